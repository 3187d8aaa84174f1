"""The direct routes. A test of `api` runs twice: on Flask's test client, and on the real server."""

import sys

import httpx
import pytest

from hanoi_jobs.settings import Settings
from hanoi_service.app import create_app
from tests.support.stack import Api


class InProcess(Api):
    """The app with no server and no Redis, behind the same client as the real service."""

    def __init__(self):
        digits = sys.get_int_max_str_digits()
        self.app = create_app(Settings())
        # The app raises this limit for its process, but the core's tests must meet the default.
        sys.set_int_max_str_digits(digits)
        self.client = httpx.Client(
            base_url="http://test", transport=httpx.MockTransport(self._send)
        )

    def _send(self, request):
        headers = {k: v for k, v in request.headers.items() if k != "transfer-encoding"}
        path, client = request.url.raw_path.decode(), self.app.test_client()
        with client.open(
            path, method=request.method, headers=headers, data=request.content
        ) as answer:
            body = httpx.ByteStream(answer.get_data())
            return httpx.Response(answer.status_code, headers=list(answer.headers), stream=body)


@pytest.fixture(scope="session")
def in_process():
    return InProcess()


@pytest.fixture(params=["in_process", pytest.param("service", marks=pytest.mark.served)])
def api(request):
    return request.getfixturevalue(request.param)
