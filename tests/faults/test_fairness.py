"""No caller can hurt another."""

import socket
import time
from contextlib import ExitStack, suppress

import pytest

from tests.faults.workload import LONG_SEARCH
from tests.support.stack import Stack, eventually, problem


@pytest.fixture(scope="module")
def stack():
    with Stack(stall_seconds=12, max_live_jobs=3) as running:
        yield running


def test_a_small_job_passes_a_huge_one_and_a_search_and_cancel_frees_their_room(stack):
    before = stack.store_bytes()
    huge, search = (
        stack.submit(kind="solutions", disks=4),
        stack.submit(kind="moves", **LONG_SEARCH),
    )
    eventually(lambda: stack.job(search)["progress"]["done"] != "0")
    stack.run(kind="moves", disks=10)
    assert [stack.job(job)["status"] for job in (huge, search)] == ["running", "running"]
    problem(stack.client.get(search["result"]), 409, "result-not-ready")

    third = stack.submit(kind="solutions", disks=4, tag="third")
    fourth = stack.client.post("/v1/jobs", json={"kind": "solutions", "disks": 4, "tag": "fourth"})
    problem(fourth, 429, "too-many-jobs")
    assert stack.store_bytes() > before + 200_000_000
    for job in (huge, search, third):
        stack.client.post(f"/v1/jobs/{job['id']}/cancel")
    assert stack.store_bytes() < before + 20_000
    assert eventually(lambda: stack.log("worker", job_id=search["id"], message="chunk abandoned"))


def test_an_answer_that_needs_a_large_search_leaves_the_short_lane(stack):
    item = {"start": [list(range(18, 1, -1)), [], [1], []], "target": "D", "moves": "1CB 1BC"}
    job = stack.run(kind="verify", items=[item])
    assert job["summary"]["legal"] == 1
    assert eventually(lambda: stack.log("worker", job_id=job["id"], lane="long"))


def opened(stack, held, request):
    connection = held.enter_context(socket.socket())
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.settimeout(60)
    connection.connect(("127.0.0.1", stack.port))
    connection.sendall(request.replace("\n", "\r\n").encode())
    return connection


def status(connection):
    return int(connection.recv(12, socket.MSG_WAITALL)[9:])


def is_closed(connection):
    with suppress(ConnectionError):
        return not connection.recv(1)
    return True


def test_hundreds_of_idle_clients_leave_room_for_small_requests_and_then_lose_their_places(stack):
    job = stack.submit(kind="moves", **LONG_SEARCH, tag="polled")
    poll = f"GET /v1/jobs/{job['id']} HTTP/1.1\nHost: x\nPrefer: wait=30\n\n"
    read = "GET /v1/moves?disks=30&format=text HTTP/1.1\nHost: x\n\n"
    upload = "POST /v1/verify?disks=3 HTTP/1.1\nHost: x\nContent-Length: 5000\n\n1AC"
    with ExitStack() as held:
        polls, uploads, readers = (
            [opened(stack, held, request) for _ in range(200)] for request in (poll, upload, read)
        )
        assert sorted(map(status, readers)) == [200] * 24 + [503] * 176
        assert stack.get("/healthz").json()["status"] == "ok"
        assert stack.get("/v1/moves", disks=2, format="text").text == "1AB\n2AC\n1BC\n"
        assert stack.client.post("/v1/verify?disks=1", content="1AC").json()["solved"]
        stack.run(kind="moves", disks=2)

        assert set(map(status, polls)) == {200}
        assert all(map(is_closed, uploads))
        eventually(
            lambda: stack.client.head("/v1/moves?disks=30&format=text").is_success, pause=0.3
        )
        server = stack.family("api")[-1]
        eventually(lambda: len(server.net_connections("tcp")) < 5, pause=0.3)
    stack.client.delete(f"/v1/jobs/{job['id']}")


def test_a_download_that_is_dropped_gives_its_place_back(stack):
    for _ in range(60):
        with ExitStack() as held:
            request = "GET /v1/moves?disks=30&format=text HTTP/1.1\nHost: x\n\n"
            assert status(opened(stack, held, request)) == 200


def test_an_upload_that_only_trickles_is_cut_off_and_a_slow_one_is_not():
    upload = "POST /v1/verify?disks=1 HTTP/1.1\nHost: x\nContent-Length: {}\n\n1AC"
    with Stack(workers=0, stall_seconds=2, max_uploads=1) as stack, ExitStack() as held:
        trickle, slow = (opened(stack, held, upload.format(n)) for n in (999, 3 + 12 * 100_000))
        for _ in range(12):
            time.sleep(0.5)
            problem(stack.client.post("/v1/verify?disks=1", content=iter([b"1AC"])), 503, "busy")
            slow.sendall(b"\n" * 100_000)
            with suppress(ConnectionError):
                trickle.sendall(b" ")
        trickle.setblocking(False)
        assert (is_closed(trickle), status(slow)) == (True, 200)
