"""The short form of `make chaos`, and the faults that a job does not simply survive."""

import time
from random import Random

import httpx
import pytest

from hanoi_jobs.queue import QUEUES
from tests.faults.faults import FAULTS, SABOTAGE, frozen, survive, under_way
from tests.faults.workload import check_no_finished_chunk_was_computed_again
from tests.support.stack import Stack, eventually, problem


@pytest.fixture(scope="module")
def stack():
    with Stack(relayed=True, log_level="debug", lease_seconds=3) as running:
        yield running


@pytest.mark.parametrize("fault", FAULTS)
def test_every_accepted_job_succeeds_after(stack, fault):
    survive(stack, fault, Random(fault.__name__))
    check_no_finished_chunk_was_computed_again(stack)


def check_only_job_routes_fail(stack, job):
    body = {"kind": "moves", "disks": 5}
    for response in (
        stack.client.post("/v1/jobs", json=body),
        stack.client.get(job["result"]),
        stack.client.get("/readyz"),
    ):
        assert problem(response, 503, "store-unavailable") and response.headers["Retry-After"]
    assert stack.get("/v1/moves", disks=3).json()["total"] == "7"
    assert "hanoi_store_up 0" in stack.get("/metrics").text


def test_with_redis_frozen_or_down_only_job_routes_fail_and_all_recovers(stack):
    job = stack.run(kind="moves", disks=3)
    with frozen(stack.family("redis")):
        check_only_job_routes_fail(stack, job)
    stack.kill("redis")
    check_only_job_routes_fail(stack, job)
    stack.start("redis")
    stack.wait_for("/readyz")
    assert stack.get(job["result"]).json()["total"] == "7"
    assert stack.run(kind="moves", disks=6)["progress"]["done"] == "63"


def test_a_stream_whose_job_is_deleted_breaks_visibly(stack):
    job = stack.run(kind="solutions", disks=4, limit=8_000_000)
    request = {"params": {"format": "text"}, "headers": {"Accept-Encoding": "identity"}}
    with stack.client.stream("GET", job["result"], **request) as response:
        stack.client.delete(f"/v1/jobs/{job['id']}")
        with pytest.raises(httpx.RemoteProtocolError):
            response.read()


def test_jobs_wait_for_a_worker_and_a_chunk_that_kills_its_process_fails_alone():
    with Stack(workers=0, lease_seconds=2, max_attempts=3) as stack:
        poisoned = stack.submit(kind="moves", disks=3, tag="poison")
        healthy = stack.submit(kind="moves", disks=3)
        assert "no live worker" in problem(stack.client.get("/readyz"), 503, "not-ready")["detail"]
        time.sleep(2.5)
        assert (stack.job(healthy)["status"], stack.redis.llen(QUEUES["short"])) == ("queued", 2)

        stack.start("worker", [*SABOTAGE, "worker"])
        error = stack.ended(poisoned)["error"]
        assert (error["type"], "3 times" in error["detail"]) == ("/problems/worker-lost", True)
        assert (
            "3 times" in problem(stack.client.get(poisoned["result"]), 409, "job-failed")["detail"]
        )
        assert stack.ended(healthy)["status"] == "succeeded"
        assert stack.submit(kind="moves", disks=3, tag="poison")["status"] == "queued"


def test_a_stop_that_arrives_in_compiled_code_does_not_fail_the_job():
    with Stack(workers=0, lease_seconds=2, log_level="debug") as stack:
        stack.start("worker", [*SABOTAGE, "worker"])
        for name in ("SIGTERM", "SIGQUIT", "SIGHUP"):
            job = stack.run(kind="moves", disks=3, tag=name)
            assert len(stack.log("worker", job_id=job["id"], message="chunk claimed")) >= 2
            assert stack.get(job["result"]).json()["total"] == "7"


def test_a_full_store_refuses_and_then_drops_only_what_has_expired():
    with Stack(store_bytes="150KiB", result_ttl_seconds=6) as stack:
        kept, stale = stack.run(kind="moves", disks=4), stack.run(kind="moves", disks=5)
        large = {"kind": "solutions", "disks": 4, "limit": 3 << 18}
        stack.job(kept), stack.job(stale)
        refused = stack.client.post("/v1/jobs", json=large)
        assert problem(refused, 503, "store-full") and refused.headers["Retry-After"]

        def accepted():
            stack.get(kept["result"])
            return stack.client.post("/v1/jobs", json=large).is_success

        eventually(accepted, pause=0.3)
        problem(stack.client.get(stale["result"]), 404, "not-found")
        assert stack.get(kept["result"]).json()["total"] == "15"
        assert stack.run(**large)["progress"]["done"] == str(3 << 18)


def test_redis_out_of_memory_refuses_new_jobs_and_loses_none(stack):
    done = stack.run(kind="moves", disks=7)
    limit = stack.redis.config_get("maxmemory")["maxmemory"]
    with under_way(stack, [{"kind": "solutions", "disks": 4, "limit": 10**8}]) as (running,):
        stack.redis.set("ballast", bytes(20 << 20))
        stack.redis.config_set("maxmemory", 16 << 20)
    problem(stack.client.post("/v1/jobs", json={"kind": "moves", "disks": 8}), 503, "store-full")
    assert stack.submit(kind="moves", disks=7)["id"] == done["id"]
    assert stack.get(done["result"]).json()["total"] == "127"
    time.sleep(1)
    stack.redis.delete("ballast")
    stack.redis.config_set("maxmemory", limit)
    assert stack.ended(running)["status"] == "succeeded"
