# openapi-python-client generate --path openapi.yaml --config examples/openapi-python-client.yaml
# The generator knows no SVG, and without this would drop the pictures' answers.
content_type_overrides:
  image/svg+xml: text/plain
