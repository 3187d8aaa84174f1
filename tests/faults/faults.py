"""Each fault submits the jobs, does its harm while they are under way, and returns them."""

import sys
import time
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psutil
import pytest

from hanoi_jobs.queue import QUEUES
from tests.faults.workload import check_result, mixed_jobs
from tests.support.stack import HANOI, eventually

RESUME_SECONDS = 30
SABOTAGE = [sys.executable, "-m", "tests.faults.sabotage"]


def submitted(stack, bodies):
    return [stack.submit(**body) for body in bodies]


@contextmanager
def under_way(stack, bodies):
    """Holds the workers still in the middle of the last job, so that the fault surely hits it."""
    jobs = submitted(stack, bodies)
    with frozen_when(stack, lambda: stack.job(jobs[-1])["progress"]["done"] != "0"):
        assert stack.job(jobs[-1])["status"] == "running"
        yield jobs


@contextmanager
def frozen_when(stack, condition, lane=None):
    """The workers run only between looks, so that they cannot go far past the condition."""
    with ExitStack() as held:

        def holds_while_frozen():
            held.enter_context(frozen(stack.lane(lane) if lane else stack.family("worker")))
            return condition() or held.close()

        eventually(holds_while_frozen, pause=0.02)
        yield


@contextmanager
def frozen(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.suspend()
    try:
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def kill_a_pool_child(stack, bodies, _rng):
    with under_way(stack, bodies) as jobs:
        # The one that has done the most work is in the short lane, as the last job is.
        max(stack.pool_children(), key=lambda child: child.cpu_times().user).kill()
    return jobs


def kill_the_worker(stack, bodies, _rng):
    with under_way(stack, bodies) as jobs:
        stack.kill("worker")
    stack.start("worker")
    return jobs


def terminate_the_worker(stack, bodies, _rng):
    with under_way(stack, bodies) as jobs:
        stack.processes["worker"].terminate()
    stack.processes["worker"].wait()
    stack.start("worker")
    return jobs


def kill_the_api_between_saving_and_enqueuing(stack, bodies, _rng):
    """That job comes first, so that its chunk is not held back behind the others'."""
    stack.restart_api([*SABOTAGE, "api", str(stack.port)])
    with pytest.raises(httpx.TransportError):
        stack.submit(**bodies[-1])
    assert stack.redis.zcard("hanoi:list:anyone:queued")
    stack.restart_api()
    saved = stack.get("/v1/jobs", limit=1).json()["items"][0]
    return [*submitted(stack, bodies[:-1]), saved]


def kill_redis(stack, bodies, rng):
    with under_way(stack, bodies[1:]) as jobs:
        jobs.insert(0, stack.submit(**bodies[0]))
        stack.kill("redis")
    time.sleep(rng.uniform(0, 3))
    stack.start("redis")
    eventually(stack.private.is_answering)
    return jobs


def freeze_redis(stack, bodies, _rng):
    with ExitStack() as redis_frozen:
        with under_way(stack, bodies) as jobs:
            redis_frozen.enter_context(frozen(stack.family("redis")))
        time.sleep(2 * stack.lease_seconds)
    return jobs


def fail_over(stack, bodies, _rng):
    with under_way(stack, bodies) as jobs:
        stack.fail_over()
    return jobs


def cut_the_worker_off_for_longer_than_its_lease(stack, bodies, _rng):
    """Another worker takes its chunks meanwhile, and then it comes back with its own results."""
    with under_way(stack, bodies) as jobs:
        stack.relays["worker"].passing.clear()
    stack.start("second worker", [HANOI, "worker", "--workers", "1"])
    time.sleep(1.5 * stack.lease_seconds)
    stack.relays["worker"].passing.set()
    stack.kill("second worker")
    return jobs


def kill_several_at_once(stack, bodies, rng):
    """Each comes back while the others may still be down."""
    roles = rng.sample(["redis", "api", "worker"], rng.randint(2, 3))
    with under_way(stack, bodies) as jobs:
        for role in roles:
            stack.kill(role)
    for role in roles:
        time.sleep(rng.uniform(0, 1))
        stack.start(role)
    eventually(stack.private.is_answering)
    stack.wait_for("/healthz")
    return jobs


def kill_the_worker_during_a_failover(stack, bodies, _rng):
    with under_way(stack, bodies) as jobs:
        stack.fail_over()
    stack.kill("worker")
    stack.start("worker")
    return jobs


def _with_messages_waiting(stack, bodies, meddle):
    # After a failover, the API's first messages go to the old Redis, and none would be waiting.
    stack.restart_api()
    with frozen(stack.family("worker")):
        jobs = submitted(stack, bodies)
        meddle(QUEUES["short"], stack.redis.lrange(QUEUES["short"], 0, -1))
        assert stack.job(jobs[-1])["status"] == "queued"
    return jobs


def delete_a_message(stack, bodies, rng):
    def delete(queue, messages):
        # Older ones may be copies that an earlier fault left.
        assert stack.redis.lrem(queue, 1, rng.choice(messages[:3])) == 1

    return _with_messages_waiting(stack, bodies, delete)


def deliver_messages_twice(stack, bodies, _rng):
    return _with_messages_waiting(
        stack, bodies, lambda queue, all_: stack.redis.lpush(queue, *all_)
    )


FAULTS = [
    kill_a_pool_child,
    kill_the_worker,
    terminate_the_worker,
    kill_the_api_between_saving_and_enqueuing,
    kill_redis,
    freeze_redis,
    delete_a_message,
    deliver_messages_twice,
    fail_over,
    cut_the_worker_off_for_longer_than_its_lease,
    kill_several_at_once,
    kill_the_worker_during_a_failover,
]


def events_after(stack, link):
    """Each one's job and type, and the link to later events."""
    found = []
    while True:
        page = eventually(
            lambda link=link: (got := stack.client.get(link)).is_success and got.json()
        )
        found += [(event["job_id"], event["type"]) for event in page["items"]]
        link = page["next"]
        if not page["items"]:
            return found, link


def survive(stack, fault, rng):
    """Returns the number of jobs, and the seconds from the fault's end until all had ended."""
    stack.wait_for("/readyz")
    bodies, bytes_before = mixed_jobs(rng), stack.store_bytes()
    _, feed = events_after(stack, "/v1/events")
    jobs = fault(stack, bodies, rng)
    began = time.monotonic()
    ended = [stack.ended(job, 2 * RESUME_SECONDS) for job in jobs]
    seconds = time.monotonic() - began
    for body, job in zip(bodies, ended, strict=True):
        check_result(stack, body, job)
    assert sorted(events_after(stack, feed)[0]) == sorted((j["id"], "job.succeeded") for j in jobs)
    # Kept, the results of a long run would fill the store.
    for job in jobs:
        assert stack.client.delete(f"/v1/jobs/{job['id']}").status_code == 204
    assert stack.store_bytes() == bytes_before, "the fault left room reserved"
    return len(jobs), seconds
