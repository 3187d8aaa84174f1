import sys

from hanoi_service.openapi.document import openapi_yaml

sys.stdout.buffer.write(openapi_yaml().encode())
