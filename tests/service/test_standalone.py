"""The Flask app with no event loop in front of it."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hanoi_service.app import create_app
from tests.e2e.launching import TOOLS
from tests.support.stack import Stack, problem

GUNICORN = [
    *("sh", "-c", 'exec "$0" --threads 8 --bind "127.0.0.1:$1" "hanoi_service.app:create_app()"'),
    str(TOOLS / "gunicorn"),
]


@pytest.fixture
def client(monkeypatch):
    for name in [name for name in os.environ if name.startswith(("HANOI_", "REDIS_URL"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HANOI_MAX_BODY_BYTES", "100000")
    digits = sys.get_int_max_str_digits()
    yield create_app().test_client()
    sys.set_int_max_str_digits(digits)


@pytest.fixture(scope="module")
def gunicorn():
    with Stack(workers=1, api_command=GUNICORN) as running:
        yield running


def test_with_no_arguments_it_reads_the_environment_and_needs_no_redis(client):
    assert client.get("/v1/moves?disks=2&format=text").text == "1AB\n2AC\n1BC\n"
    assert client.post("/v1/verify?disks=1", data="1AC").json["solved"]
    assert client.post("/v1/verify?disks=1", data=" " * 100_001).status_code == 413
    refusal = client.post("/v1/jobs", json={"kind": "moves", "disks": 3})
    assert (refusal.status_code, "REDIS_URL" in refusal.json["detail"]) == (503, True)


def test_under_gunicorn_a_job_is_waited_for_and_streamed(gunicorn):
    body, wait = {"kind": "moves", "disks": 18}, {"Prefer": "wait=30"}
    job = gunicorn.client.post("/v1/jobs", json=body, headers=wait).json()
    assert job["status"] == "succeeded"
    moves = gunicorn.get(job["result"], format="text").content
    assert moves.count(b"\n") == 2**18 - 1
    in_chunks = iter([moves[:1000], moves[1000:]])
    assert gunicorn.client.post("/v1/verify?disks=18", content=in_chunks).json()["optimal"]
    problem(gunicorn.client.get("/v1/moves?disks=x"), 422, "invalid-request")


def test_under_gunicorn_slow_requests_take_their_turns(gunicorn):
    def distance(_):
        return gunicorn.get("/v1/hint", start="9,8,7,6,5,4,3,2/1//").json()["distance"]

    with ThreadPoolExecutor(6) as threads:
        assert set(threads.map(distance, range(12))) == {"40"}
    gunicorn.wait_until_under_way(computations=0, streams=0, uploads=0)
