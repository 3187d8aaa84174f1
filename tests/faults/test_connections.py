"""What the server knows of its connections: who waits, who has left, and who has stalled."""

import json
import select
import socket
import time
from contextlib import ExitStack, suppress
from itertools import count, product

import pytest

from tests.faults import loads
from tests.faults.faults import SABOTAGE
from tests.support.stack import Stack, eventually, problem
from tests.support.wire import answer, connected, head, is_closed, status

SLOW_HINT = "GET /v1/hint?start=9,8,7,6,5,4,3,2/1//"
STREAM = head("GET /v1/moves?disks=30&format=text")
GATED = [*SABOTAGE, "gates"]
_tags = count()


@pytest.fixture(scope="module")
def stack():
    """With no worker a job stays queued, and so its polls stay held."""
    with Stack(workers=0, api_command=GATED, stall_seconds=600) as running:
        yield running


@pytest.fixture(scope="module")
def impatient():
    with Stack(workers=0, api_command=GATED, stall_seconds=3, max_uploads=1) as running:
        yield running


@pytest.fixture
def held():
    with ExitStack() as connections:
        yield connections


def queued_job(stack):
    return f"/v1/jobs/{stack.submit(kind='moves', disks=3, tag=next(_tags))['id']}"


def statuses_logged(stack, request_id, how_many):
    eventually(lambda: len(stack.log("api", request_id=request_id)) == how_many)
    return {line["status"] for line in stack.log("api", request_id=request_id)}


def test_waiting_requests_of_every_kind_take_no_threads(stack, held):
    loads.allow_many_files()
    job, gate = queued_job(stack), stack.folder / "many"
    upload = head("POST /v1/verify?disks=3", Content_Length=100_000) + "1AC"
    polls, _, hints, readers = (
        [connected(stack, held, request) for _ in range(number)]
        for request, number in (
            (head(f"GET {job}", Prefer="wait=30"), 1000),
            (upload, 200),
            (head(SLOW_HINT, X_Gate=gate), 60),
            (STREAM, 60),
        )
    )
    assert sorted(map(status, readers)) == [200] * 24 + [503] * 36
    stack.wait_until_under_way(polls=1000, uploads=200, computations=60, streams=24)
    assert stack.family("api")[-1].num_threads() < 50
    assert stack.get("/v1/moves", disks=2, format="text").text == "1AB\n2AC\n1BC\n"
    assert stack.client.post("/v1/verify?disks=1", content="1AC").json()["solved"]

    gate.touch()
    stack.client.post(f"{job}/cancel")
    assert {json.loads(answer(poll)[1])["status"] for poll in polls} == {"cancelled"}
    assert {json.loads(answer(hint)[1])["distance"] for hint in hints} == {"40"}
    held.close()
    stack.wait_until_under_way(polls=0, uploads=0, computations=0, streams=0)


def test_pipelined_slow_requests_are_all_answered(stack, held):
    job, gate = queued_job(stack), stack.folder / "pipelined"
    requests = head(f"GET {job}", Prefer="wait=30") + head(SLOW_HINT, X_Gate=gate) * 2
    connection = connected(stack, held, requests)
    stack.wait_until_under_way(polls=1)
    stack.client.post(f"{job}/cancel")
    assert json.loads(answer(connection)[1])["status"] == "cancelled"
    stack.wait_until_under_way(computations=1)
    gate.touch()
    assert [json.loads(answer(connection)[1])["distance"] for _ in range(2)] == ["40", "40"]


@pytest.mark.parametrize(
    ("framing", "ending"),
    [*product(["chunked", "tiny", "large"], ["close", "half close"]), ("chunked", "bad chunk")],
)
def test_an_upload_that_breaks_off_makes_no_job_though_a_poll_waits(stack, held, framing, ending):
    tag, rows = f"cut{next(_tags)}", "1 1AC\n" * 500
    connected(stack, held, head(f"GET {queued_job(stack)}", Prefer="wait=30", X_Pad="x" * 9000))
    stack.wait_until_under_way(polls=1)
    sizing, sent = {
        "chunked": ({"Transfer_Encoding": "chunked"}, f"{len(rows):x}\r\n{rows}\r\n"),
        "tiny": ({"Content_Length": 5000}, rows),
        "large": ({"Content_Length": 5_000_000}, rows),
    }[framing]
    line = f"POST /v1/jobs?kind=audit&disks=1&tag={tag}"
    upload = connected(stack, held, head(line, X_Request_Id=tag, Expect="100-continue", **sizing))
    assert upload.recv(25, socket.MSG_WAITALL) == b"HTTP/1.1 100 Continue\r\n\r\n"
    upload.sendall(sent.encode())
    if ending == "bad chunk":
        upload.sendall(b"no size\r\n")
    else:
        upload.shutdown(socket.SHUT_WR if ending == "half close" else socket.SHUT_RDWR)
    assert statuses_logged(stack, tag, 1) == {400}
    assert stack.get("/v1/jobs", tag=tag).json()["total"] == "0"


def test_a_whole_chunked_upload_makes_a_job(stack):
    content = iter([b"1 1A", b"C\n"])
    assert stack.client.post("/v1/jobs?kind=audit&disks=1", content=content).status_code == 202


def test_a_client_that_half_closes_gets_every_brief_answer_and_a_whole_stream(stack, held):
    job, body = queued_job(stack), json.dumps({"kind": "moves", "disks": 0})
    requests = [
        head(SLOW_HINT),
        head("POST /v1/jobs", Content_Length=len(body), Prefer="wait=30") + body,
        *[head(f"GET {job}")] * 50,
    ]
    connection = connected(stack, held, "".join(requests))
    download = connected(stack, held, head("GET /v1/moves?disks=22&format=text"))
    poll = connected(stack, held, head(f"GET {job}", Prefer="wait=30"))
    for each in (connection, download, poll):
        each.shutdown(socket.SHUT_WR)
    assert [answer(connection)[0] for _ in requests] == [200] * len(requests)
    assert is_closed(connection)
    # The poll is dropped with no answer, and by then the download has waited as long.
    assert is_closed(poll)
    assert answer(download)[1].count(b"\n") == 2**22 - 1 and is_closed(download)


@pytest.mark.parametrize("size", [100_000, 1 << 30])
def test_a_refusal_before_the_body_says_that_the_connection_closes(stack, held, size):
    connection = connected(stack, held, head("POST /v1/nowhere", Content_Length=size) + "1AC")
    assert b"\r\nConnection: close\r\n" in connection.recv(4096)


def test_a_refused_upload_is_not_asked_for(stack, held):
    request = head("POST /v1/verify?disks=1", Content_Length=1 << 30, Expect="100-continue")
    assert status(connected(stack, held, request)) == 413


def test_polls_and_computations_whose_clients_have_left_are_dropped(stack, held):
    job, marked = queued_job(stack), {"X_Request_Id": "left", "Prefer": "wait=30"}
    body = json.dumps({"kind": "moves", "disks": 3, "tag": "left"})
    connected(stack, held, head("POST /v1/jobs", Content_Length=len(body), **marked) + body)
    for path in (job, f"{job}/result", "/v1/events?after=9999999999999-0"):
        connected(stack, held, head(f"GET {path}", **marked))
    for _ in range(5):
        connected(stack, held, head(SLOW_HINT, X_Gate=stack.folder / "never", **marked))
    stack.wait_until_under_way(polls=4, computations=5)
    held.close()
    assert statuses_logged(stack, "left", 9) == {499}
    stack.wait_until_under_way(polls=0, computations=0)
    assert stack.get("/v1/jobs", tag="left").json()["total"] == "1"


def test_a_submit_that_waits_does_not_run_its_cancelled_job_again(stack, held):
    body = json.dumps({"kind": "moves", "disks": 3, "tag": "once"})
    request = head("POST /v1/jobs", Content_Length=len(body), Prefer="wait=30") + body
    submit = connected(stack, held, request)
    stack.wait_until_under_way(polls=1)
    (job,) = stack.get("/v1/jobs", tag="once").json()["items"]
    stack.client.post(f"/v1/jobs/{job['id']}/cancel")
    assert json.loads(answer(submit)[1])["status"] == stack.job(job)["status"] == "cancelled"


def test_a_poll_hears_of_an_end_that_came_while_the_subscription_was_down(stack, held):
    job = queued_job(stack)
    poll = connected(stack, held, head(f"GET {job}", Prefer="wait=30"))
    stack.wait_until_under_way(polls=1)
    eventually(lambda: stack.redis.client_kill_filter(_type="pubsub"))
    stack.client.post(f"{job}/cancel")
    poll.settimeout(20)
    assert json.loads(answer(poll)[1])["status"] == "cancelled"


def test_a_download_that_is_dropped_gives_its_place_back(stack, held):
    assert status(connected(stack, held, STREAM)) == 200
    stack.wait_until_under_way(streams=1)
    held.close()
    stack.wait_until_under_way(streams=0)


def test_a_client_that_offers_http_2_has_its_body_read(stack, held):
    """Java's own client does so with every request."""
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2_Settings": "AAM"}
    request = head("POST /v1/verify?disks=1", Content_Length=3, **offer).replace("\n", "\r\n")
    connection = connected(stack, held)
    for _ in range(2):
        connection.sendall(f"{request}1AC".encode())
        assert json.loads(answer(connection)[1])["solved"]


def test_a_url_may_hold_letters_that_are_not_escaped(stack, held):
    connection = connected(stack, held, head("GET /v1/moves?disks=1&format=text&labels=அ,ஆ,இ"))
    assert answer(connection) == (200, "1அஇ\n".encode())
    request = head("POST /v1/verify?disks=1&labels=அ,ஆ,இ", Content_Length=7, Expect="100-continue")
    connection.sendall(request.replace("\n", "\r\n").encode())
    assert connection.recv(25, socket.MSG_WAITALL).startswith(b"HTTP/1.1 100")
    connection.sendall("1அஇ".encode())
    assert json.loads(answer(connection)[1])["solved"]


@pytest.mark.parametrize(
    ("sent", "code", "name"),
    [
        pytest.param(head("GET /?" + "s3cret" * 12_000), 414, "head-too-large", id="long URL"),
        pytest.param(head("GET /", X="s3cret" * 12_000), 414, "head-too-large", id="long header"),
        pytest.param("s3cret\n\n", 400, "unreadable-request", id="no HTTP"),
        pytest.param(head("GET /a s3cret"), 400, "unreadable-request", id="a space in the URL"),
    ],
)
def test_a_request_that_is_no_http_gets_a_problem_and_is_not_logged(stack, held, sent, code, name):
    got, body = answer(connected(stack, held, sent))
    assert (got, json.loads(body)["type"]) == (code, f"/problems/{name}")
    assert "s3cret" not in stack.log_text("api")


def test_endless_headers_are_cut_off(stack, held):
    connection = connected(stack, held, "GET / HTTP/1.1\n")
    with suppress(ConnectionError):
        connection.sendall(f"X: {'x' * 60_000}\r\n".encode() * 20)
    assert is_closed(connection)


def test_clients_that_stall_are_cut_off_and_an_idle_one_is_not(impatient, held):
    idle = connected(impatient, held, head("GET /healthz"))
    assert answer(idle)[0] == 200
    begun_again = connected(impatient, held, head("GET /healthz"))
    assert answer(begun_again)[0] == 200
    begun_again.sendall(b"GET /hea")
    uploads = (head("POST /v1/verify?disks=3", Content_Length=n) + "1AC" for n in (9, 99_999))
    silent = [connected(impatient, held, sent) for sent in ("", "GET / HTTP/1.1\nHo", *uploads)]
    pages = head("GET /v1/moves?disks=30&limit=10000") * 20
    readers = [connected(impatient, held, request) for request in (STREAM, pages)]
    assert set(map(status, readers)) == {200}

    assert all(map(is_closed, [begun_again, *silent]))
    for reader in readers:
        eventually(lambda reader=reader: reader.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))
    impatient.wait_until_under_way(streams=0, uploads=0)
    idle.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
    assert answer(idle)[0] == 200


def test_a_computation_is_given_up_after_the_stall_time(impatient):
    gated = {"X-Gate": str(impatient.folder / "never")}
    refusal = problem(impatient.client.get(SLOW_HINT.split()[1], headers=gated), 503, "busy")
    assert "within 3 s" in refusal["detail"]


def test_a_trickle_is_cut_off_and_a_slow_upload_or_download_is_not(impatient, held):
    slow_upload = connected(
        impatient, held, head("POST /v1/verify?disks=1", Transfer_Encoding="chunked") + "3\n1AC\n"
    )
    download = held.enter_context(connected(impatient, held, STREAM).makefile("rb"))
    impatient.wait_until_under_way(uploads=1, streams=1)
    problem(impatient.client.post("/v1/verify?disks=1", content=iter([b"1AC"])), 503, "busy")
    trickles = [
        connected(impatient, held, sent)
        for sent in (head("POST /v1/verify?disks=1", Content_Length=9999), "GET /")
    ]
    while len(select.select(trickles, [], [], 0)[0]) < len(trickles):
        time.sleep(0.1)  # The pace of these clients.
        slow_upload.sendall(b"400\r\n" + b"\n" * 0x400 + b"\r\n")
        assert len(download.read(30_000)) == 30_000
        for trickle in trickles:
            with suppress(ConnectionError):
                trickle.sendall(b"x")
    slow_upload.sendall(b"0\r\n\r\n")
    assert all(map(is_closed, trickles)) and json.loads(answer(slow_upload)[1])["solved"]
    impatient.wait_until_under_way(streams=1)


def test_an_idle_connection_is_closed_after_the_keep_alive_time(held):
    with Stack(workers=0, keep_alive_seconds=1, stall_seconds=600) as stack:
        job = queued_job(stack)
        poll = connected(stack, held, head(f"GET {job}", Prefer="wait=30"))
        idle = connected(stack, held, head("GET /healthz"))
        idle.settimeout(25)
        assert answer(idle)[0] == 200 and is_closed(idle)
        stack.client.post(f"{job}/cancel")
        assert json.loads(answer(poll)[1])["status"] == "cancelled"


def test_idle_connections_make_way_at_the_limit_and_held_polls_do_not(held):
    with Stack(workers=0, max_connections=100) as stack:
        job = queued_job(stack)
        polls = [connected(stack, held, head(f"GET {job}", Prefer="wait=30")) for _ in range(90)]
        stack.wait_until_under_way(polls=90)
        early = connected(stack, held, head(f"GET {job}", Prefer="wait=30"))
        assert json.loads(answer(early)[1])["status"] == "queued"
        with loads.idle_connections(stack, 300) as idle, stack.new_client() as client:
            assert all(map(is_closed, idle[:290]))
            client.post(f"{job}/cancel")
        assert {json.loads(answer(poll)[1])["status"] for poll in polls} == {"cancelled"}


def test_an_api_process_that_dies_is_replaced_and_no_connection_is_refused_meanwhile():
    with Stack(workers=0) as stack, stack.new_client() as client:
        first = stack.family("api")[-1]
        first.kill()
        eventually(lambda: first not in stack.family("api"))
        assert client.get("/healthz").is_success
