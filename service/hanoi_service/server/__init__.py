"""The HTTP server under Flask: an aiohttp event loop that calls the app, itself or in a thread."""
