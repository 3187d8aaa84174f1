"""One caller's heavy use does not stop another."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.faults import loads
from tests.faults.loads import HEAVY, LIGHT
from tests.support.stack import Stack, eventually


@pytest.fixture(scope="module")
def stack():
    with Stack(**loads.SETTINGS, lease_seconds=2, log_level="debug") as running:
        running.client.headers.update(LIGHT)
        yield running


def as_heavy(stack, method, path, **options):
    return stack.client.request(method, path, headers=HEAVY, **options).json()


def test_a_job_of_much_prose_keeps_its_lease_and_stops_at_its_cancel(stack):
    # Each line differs, and the work goes on for several leases.
    moves = "".join(f"{n}. Move disk 1 from A to B, which is move {n}\n" for n in range(19_000))
    items = [{"moves": loads.prose(20_000_000), "extract": True}, *[{"moves": moves}] * 20]
    job = as_heavy(stack, "POST", "/v1/jobs", json={"kind": "verify", "disks": 3, "items": items})
    path = f"/v1/jobs/{job['id']}"
    eventually(lambda: int(as_heavy(stack, "GET", path)["progress"]["done"]) > 4, pause=0.2)
    assert as_heavy(stack, "POST", f"{path}/cancel")["status"] == "cancelled"
    claims = stack.log("worker", job_id=job["id"], message="chunk claimed")
    assert len({(claim["chunk"], claim["lane"]) for claim in claims}) == len(claims)
    assert eventually(lambda: stack.log("worker", job_id=job["id"], message="chunk abandoned"))


def test_a_batch_of_searches_lets_another_callers_search_in(stack):
    with loads.batch_of_searches(stack) as batch:
        eventually(lambda: stack.log("worker", job_id=batch["id"], lane="long"))
        job = stack.run(kind="moves", **loads.search_of(18))
        assert stack.log("worker", job_id=job["id"], lane="long")
        assert int(as_heavy(stack, "GET", f"/v1/jobs/{batch['id']}")["progress"]["done"]) < 50


@pytest.mark.parametrize("form", ["text", "a list of one string"])
def test_a_verdict_that_nobody_waits_for_is_dropped(stack, form):
    line = "".join(f"{n % 7 + 1} A->B; " for n in range(3_000_000 if form == "text" else 100_000))
    body = json.dumps({"disks": 3, "moves": line if form == "text" else [line]})
    head = f"POST /v1/verify HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n"
    head += f"Authorization: {HEAVY['Authorization']}\r\nX-Request-Id: {len(body)}\r\n\r\n"
    with ExitStack() as held:
        for _ in range(6):
            connection = held.enter_context(socket.create_connection(("127.0.0.1", stack.port)))
            connection.sendall((head + body).encode())
        time.sleep(0.3)
    eventually(lambda: len(stack.log("api", request_id=str(len(body)), message="request")) == 6)
    assert len(stack.log("api", request_id=str(len(body)), status=503)) >= 4


def test_a_slow_verdict_is_not_dropped_while_its_client_waits(stack):
    def graded(_):
        return stack.client.post("/v1/verify?disks=3", content="1AB 1BA " * 100_000).json()

    with ThreadPoolExecutor() as pool:
        assert [verdict["valid_moves"] for verdict in pool.map(graded, range(3))] == [200_000] * 3


def test_keyless_pictures_leave_room_for_a_keyed_hint(stack):
    with loads.keyless_pictures(stack):
        eventually(lambda: stack.log("api", route="/v1/pictures/moves.svg", status=200))
        for _ in range(3):
            assert stack.get("/v1/hint", start="9,8,7,6,5,4,3,2/1//").json()["distance"] == "40"


def test_idle_connections_make_way_and_a_held_poll_does_not():
    with Stack(workers=0, max_connections=300) as stack, ThreadPoolExecutor() as pool:
        job = stack.submit(kind="moves", disks=3)
        poll = pool.submit(stack.client.get, f"/v1/jobs/{job['id']}", headers={"Prefer": "wait=20"})
        time.sleep(0.3)
        with loads.idle_connections(stack, 1000):
            assert stack.client.get("/healthz", timeout=15).json()["status"] == "ok"
            stack.client.post(f"/v1/jobs/{job['id']}/cancel")
        assert poll.result().json()["status"] == "cancelled"


def test_a_chunked_upload_that_breaks_off_makes_no_job(stack):
    head = "POST /v1/jobs?kind=audit&disks=1&tag=cut HTTP/1.1\r\nHost: x\r\nX-Request-Id: cut\r\n"
    head += f"Authorization: {LIGHT['Authorization']}\r\nTransfer-Encoding: chunked\r\n\r\n"
    # A connection that has sent as much, and was answered within one tick of the kernel's clock.
    stack.client.get("/healthz", headers={"X-Padding": "x" * 4000})
    with socket.create_connection(("127.0.0.1", stack.port)) as connection:
        connection.sendall(f"{head}{6 * 500:x}\r\n".encode() + b"1 1AC\n" * 500 + b"\r\n")
        time.sleep(0.5)
    assert eventually(lambda: stack.log("api", request_id="cut"))[0]["status"] == 400
    whole = stack.client.post("/v1/jobs?kind=audit&disks=1&tag=whole", content=iter([b"1 1AC\n"]))
    assert whole.is_success and stack.get("/v1/jobs", tag="cut").json()["total"] == "0"
