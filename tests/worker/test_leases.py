"""A worker's side of the store, step by step, against a real Redis."""

from contextlib import closing

import pytest

from hanoi_jobs.connection import Connection
from hanoi_jobs.kinds import KINDS
from hanoi_jobs.kinds.moves import STRIDE
from hanoi_jobs.leases import claim, sweep
from hanoi_jobs.queue import QUEUES, make_celery
from hanoi_jobs.record import Task
from hanoi_jobs.settings import Settings
from tests.support.stack import Stack, eventually


@pytest.fixture
def parts():
    with Stack(workers=0, lease_seconds=2) as stack:
        settings = Settings(redis_url=stack.private.url, lease_seconds=2)
        with (
            closing(Connection(settings)) as connection,
            make_celery(stack.private.url, 5) as celery,
        ):
            yield stack, connection, celery


def test_a_chunk_has_one_holder_is_stored_once_and_is_ready_only_in_order(parts):
    stack, *store = parts
    job = stack.submit(kind="moves", disks=23)
    second, first = (claim(*store, Task(job["id"], chunk, "short")) for chunk in (1, 0))
    assert claim(*store, first.task) is None

    chunk = KINDS["moves"].compute(second)
    assert (second.finish(chunk), second.finish(chunk)) == (True, False)
    assert claim(*store, second.task) is None
    assert stack.job(job)["progress"] == {"done": str(STRIDE - 1), "ready": "0", "total": "8388607"}
    assert first.finish(KINDS["moves"].compute(first))
    assert stack.job(job)["status"] == "succeeded"


def test_the_sweep_sends_a_lost_message_again_but_not_one_that_is_waiting(parts):
    stack, *store = parts
    stack.submit(kind="moves", disks=3)
    stack.redis.delete(QUEUES["short"])
    assert eventually(lambda: sweep(*store, "short 1 test")) == 1
    for _ in range(3):
        (task,) = stack.redis.zrange("hanoi:tasks", 0, -1)
        stack.redis.zadd("hanoi:tasks", {task: 0})
        assert sweep(*store, "short 1 test") == 0
    assert stack.redis.llen(QUEUES["short"]) == 1


def test_a_record_that_expired_gives_its_room_back(parts):
    stack, *store = parts
    job = stack.submit(kind="moves", disks=30)
    assert int(stack.redis.hget("hanoi:totals", "bytes")) > 1_000_000
    stack.redis.delete(f"hanoi:job:{job['id']}")
    eventually(
        lambda: sweep(*store, "short 1 test") == 0 == int(stack.redis.hget("hanoi:totals", "bytes"))
    )
    assert stack.get("/v1/jobs").json()["total"] == "0"
