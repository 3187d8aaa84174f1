"""The OpenAPI document, built from the routes and schemas that the app itself uses."""
