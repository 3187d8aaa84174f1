"""Each route's request and answer. The command line and the OpenAPI document use them too."""
