"""`python -m hanoi_service.openapi`, which prints the OpenAPI document."""

import sys

from hanoi_service.openapi.document import openapi_yaml

sys.stdout.buffer.write(openapi_yaml().encode())
