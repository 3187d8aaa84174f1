"""A worker's side of the store, step by step, against a real Redis."""

import base64
import json
import time
from contextlib import closing
from itertools import islice

import pytest

from hanoi_contract.problems import Problem
from hanoi_jobs import leases
from hanoi_jobs.connection import Connection
from hanoi_jobs.kinds import KINDS
from hanoi_jobs.kinds.solutions import STRIDE
from hanoi_jobs.leases import LeaseLost, NeedsLongLane, hand_back, sweep
from hanoi_jobs.queue import QUEUES
from hanoi_jobs.record import Chunk, Task, Worker
from hanoi_jobs.settings import Settings
from tests.faults.workload import LONG_SEARCH
from tests.support.stack import Stack, eventually

WORKER = Worker("short", 1, "test", 1)
SEARCH = {"kind": "moves", **LONG_SEARCH}


def claim(store, task):
    return leases.claim(store, task, "a worker")


def of_chunks(count):
    return {"kind": "solutions", "disks": 7, "limit": count * STRIDE}


@pytest.fixture
def parts():
    with Stack(workers=0, lease_seconds=2, api_keys="ann,bob") as stack:
        stack.client.headers["Authorization"] = "Bearer ann"
        with closing(Connection(Settings(redis_url=stack.private.url, lease_seconds=2))) as store:
            yield stack, store


def next_task(stack, lane="short"):
    """Takes a message from the queue, as a worker does."""
    message = stack.redis.rpop(QUEUES[lane])
    return message and Task(*json.loads(base64.b64decode(json.loads(message)["body"]))[0])


def work(stack, store, lane="short"):
    """Ends chunk after chunk until the queue is empty, and gives each one's job id."""
    while task := next_task(stack, lane):
        if lease := claim(store, task):
            assert lease.finish(Chunk(b"", 1, {}))
            yield task.job_id


def test_a_chunk_has_one_holder_is_stored_once_and_is_ready_only_in_order(parts):
    stack, store = parts
    job = stack.submit(kind="solutions", disks=4, limit=2 * STRIDE - 1)
    second, first = (claim(store, Task(job["id"], chunk, "short")) for chunk in (1, 0))
    assert claim(store, first.task) is None

    chunk = KINDS["solutions"].compute(second)
    assert (second.finish(chunk), second.finish(chunk)) == (True, False)
    assert claim(store, second.task) is None
    assert stack.job(job)["progress"] == {"done": str(STRIDE - 1), "ready": "0", "total": "524287"}
    assert first.finish(KINDS["solutions"].compute(first))
    assert stack.job(job)["status"] == "succeeded"


def test_a_worker_hands_back_its_own_chunks_and_no_others(parts):
    stack, store = parts
    stack.submit(**of_chunks(2))
    ours, theirs = next_task(stack), next_task(stack)
    assert leases.claim(store, theirs, "a worker too")
    for _ in range(2 * store.settings.max_attempts):
        assert claim(store, ours)
        assert hand_back(store, "a worker") == 1
        assert (next_task(stack), next_task(stack)) == (ours, None)


def test_the_sweep_sends_a_lost_message_again_but_not_one_that_is_waiting(parts):
    stack, store = parts
    stack.submit(kind="moves", disks=3)
    stack.redis.delete(QUEUES["short"])
    assert eventually(lambda: sweep(store, WORKER)) == 1
    for _ in range(3):
        (task,) = stack.redis.zrange("hanoi:tasks", 0, -1)
        stack.redis.zadd("hanoi:tasks", {task: 0})
        assert sweep(store, WORKER) == 0
    assert stack.redis.llen(QUEUES["short"]) == 1


def test_a_record_that_expired_gives_its_room_back(parts):
    stack, store = parts
    job = stack.submit(**of_chunks(30))
    assert int(stack.redis.hget("hanoi:totals", "bytes")) > 1_000_000
    stack.redis.delete(f"hanoi:job:{job['id']}")
    eventually(lambda: sweep(store, WORKER) == 0 == int(stack.redis.hget("hanoi:totals", "bytes")))
    assert stack.get("/v1/jobs").json()["total"] == "0"


@pytest.mark.parametrize(
    ("lane", "body", "allowance", "chunks"),
    [("short", of_chunks(8), 4, 8), ("long", SEARCH, 1, 1)],
)
def test_a_callers_backlog_does_not_stand_before_another_caller(
    parts, lane, body, allowance, chunks
):
    stack, store = parts
    backlog = [stack.submit(**body, tag=tag)["id"] for tag in range(30)]
    stack.client.headers["Authorization"] = "Bearer bob"
    other = stack.submit(**body)["id"]
    order = list(work(stack, store, lane))
    assert order.index(other) == allowance
    assert other not in order[2 * chunks :]
    assert sorted(order) == sorted([*backlog, other] * chunks)


def test_a_small_job_passes_its_own_callers_larger_ones(parts):
    stack, store = parts
    for tag in range(30):
        stack.submit(**of_chunks(32), tag=tag)
    small = stack.submit(kind="moves", disks=3)["id"]
    assert list(islice(work(stack, store), 5))[-1] == small


@pytest.mark.parametrize("ending", ["cancel", "delete", "fail", "expire"])
def test_however_a_job_ends_the_next_is_sent(parts, ending):
    stack, store = parts
    first, second = (stack.submit(**SEARCH, tag=tag)["id"] for tag in (1, 2))
    lease = claim(store, next_task(stack, "long"))
    assert next_task(stack, "long") is None
    if ending == "cancel":
        stack.client.post(f"/v1/jobs/{first}/cancel")
    elif ending == "delete":
        stack.client.delete(f"/v1/jobs/{first}")
    elif ending == "fail":
        lease.fail(Problem("internal-error", "planted"))
    else:
        stack.redis.delete(f"hanoi:job:{first}", *stack.redis.keys("hanoi:waiting:*"))
        eventually(lambda: sweep(store, WORKER) or stack.redis.llen(QUEUES["long"]))
    assert list(work(stack, store, "long")) == [second]


def test_a_chunk_that_has_used_its_cpu_time_moves_to_the_long_lane(parts, monkeypatch):
    stack, store = parts
    job = stack.submit(kind="moves", disks=3)
    lease = claim(store, next_task(stack))
    began = time.process_time()
    with lease.preparing():
        monkeypatch.setattr(time, "process_time", lambda: began + 3)
        lease.heartbeat()
    lease.heartbeat()
    lease.pulse()
    monkeypatch.setattr(time, "process_time", lambda: began + 6)
    lease.heartbeat()
    with pytest.raises(NeedsLongLane):
        lease.pulse()
    lease.move_to_long_lane()
    assert claim(store, lease.task) is None
    assert list(work(stack, store, "long")) == [job["id"]]


def test_a_lease_outlives_a_step_that_never_reports_and_a_cancel_is_noticed(parts):
    stack, store = parts
    job = stack.submit(kind="moves", disks=3)
    lease = claim(store, next_task(stack))
    with lease.kept_alive():
        time.sleep(2.5)
        assert sweep(store, WORKER) == 0
        stack.client.post(f"/v1/jobs/{job['id']}/cancel")
        with pytest.raises(LeaseLost):
            eventually(lease.pulse, 2)
