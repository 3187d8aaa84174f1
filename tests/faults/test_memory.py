"""Memory stays flat under variety, and under 1 GB at the limits."""

import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import psutil
import pytest

from benchmarks.harness import peak_megabytes
from tests.faults import loads
from tests.support.stack import Stack, eventually

BODY_LIMIT = 64 << 20
LIMIT = 1 << 30


@pytest.fixture(scope="module")
def stack():
    with Stack(workers=0, afresh=True, log_level="warning") as running:
        # Past this, allocating fails. It counts what is only reserved, too.
        running.family("api")[-1].rlimit(psutil.RLIMIT_DATA, (LIMIT, LIMIT))
        yield running


def test_ten_thousand_different_labels_and_templates_leave_memory_flat(stack):
    def request_of(n):
        query = {
            "disks": 12 if n % 5 == 2 else 9,
            "labels": f"a{n},b{n},c{n}",
            "template": f"{{from}} {n} {{to}}",
        }
        if n % 20 == 0:
            return "POST", f"/v1/verify?{urlencode(query)}", "?"
        if n % 20 == 1:
            return "GET", f"/v1/solutions?{urlencode(query | {'disks': 3, 'limit': 50})}"
        variant = ("classic", "bicolor")[n % 20 == 2]
        return "GET", f"/v1/moves?{urlencode(query | {'variant': variant, 'format': 'text'})}"

    def resident_after(numbers):
        # httpx would take longer than the server does.
        with closing(HTTPConnection("127.0.0.1", stack.port)) as connection:
            for n in numbers:
                connection.request(*request_of(n))
                response = connection.getresponse()
                assert response.status == 200 and response.read()
        return stack.family("api")[-1].memory_info().rss

    warm = resident_after(range(1000))
    assert resident_after(range(1000, 11_000)) < warm + 50_000_000


def repeated(unit, opening="", closing="", most=BODY_LIMIT):
    unit, opening = unit.encode(), opening.encode()
    return opening + unit * ((most - len(opening) - len(closing)) // len(unit)) + closing.encode()


@pytest.mark.parametrize(
    ("body", "status"),
    [
        pytest.param(lambda: repeated("AB\nBA\n", "# 😀\n", most=48 << 20), 200, id="moves"),
        pytest.param(lambda: repeated("A -> B\r\nB -> A\r\n", "# 😀\n"), 200, id="wide text"),
        pytest.param(
            lambda: repeated("A -> B\\nB -> A\\n", '{"extract":true,"moves":"# 😀\\n', '"}'),
            200,
            id="wide reply",
        ),
        pytest.param(loads.nested_json, 422, id="nested objects"),
        pytest.param(lambda: repeated("AB\n"), 422, id="too many moves"),
        pytest.param(lambda: repeated("\ufdfa"), 200, id="one line that normalising expands"),
        pytest.param(lambda: repeated("[],", '{"moves":[', "[]]}"), 422, id="too many values"),
        pytest.param(
            lambda: repeated('{"a":0},', '{"moves":[', "0]}", 23_900_000), 200, id="objects"
        ),
    ],
)
def test_a_body_at_the_limit_takes_under_a_gigabyte(stack, body, status):
    content = body()
    headers = {"Content-Type": "application/json" if content.startswith(b"{") else "text/plain"}
    response = stack.client.post("/v1/verify?disks=3", content=content, headers=headers)
    assert response.status_code == status, response.text
    assert peak_megabytes(stack.family("api")) < 1000


@pytest.mark.parametrize("encoding", ["identity", "gzip"])
def test_unread_streams_of_long_rows_take_under_a_gigabyte(stack, encoding):
    with loads.unread_streams(stack, 24, f"Accept-Encoding: {encoding}\r\n") as readers:
        assert {reader.recv(12, socket.MSG_WAITALL) for reader in readers} == {b"HTTP/1.1 200"}
        server = stack.family("api")[-1]
        eventually(lambda: server.cpu_percent(0.5) < 10, 120)
        assert peak_megabytes([server]) < 1000 and not stack.log("api", level="error")
    eventually(lambda: stack.client.head("/v1/moves?disks=30&format=text").is_success)
