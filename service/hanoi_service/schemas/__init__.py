"""What requests may hold. The routes, the command line and the OpenAPI document share these."""
