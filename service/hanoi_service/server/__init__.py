"""The HTTP server under Flask: an aiohttp event loop that calls the app in a few threads."""
