"""How workers take their messages, and give them back."""

import sys

import pytest

from hanoi_jobs.queue import QUEUES
from tests.faults import loads
from tests.faults.faults import frozen
from tests.support.stack import HANOI, Stack, eventually


def test_a_busy_worker_leaves_the_next_search_to_an_idle_one():
    with Stack(**loads.SETTINGS, workers=1, log_level="debug") as stack:
        stack.client.headers.update(loads.HEAVY)
        first = stack.submit(kind="moves", **loads.search_of(21))
        eventually(lambda: stack.job(first)["status"] == "running")
        # The search cannot end, while the process that takes messages goes on.
        with frozen(stack.pool_children()):
            stack.client.headers.update(loads.LIGHT)
            second = stack.submit(kind="moves", **loads.search_of(18))
            stack.start("idle worker", [HANOI, "worker", "--workers", "1"])
            assert stack.ended(second)["status"] == "succeeded"
        assert stack.log("idle worker", job_id=second["id"], lane="long", message="chunk claimed")


def test_messages_that_wait_for_a_busy_worker_are_not_sent_again():
    with Stack(workers=1, lease_seconds=2) as stack:
        items = [{"moves": loads.prose(600_000) + str(n), "extract": True} for n in range(12)]
        jobs = [
            stack.submit(kind="solutions", disks=6, max_length=70, limit=300_000, tag=n)
            for n in "ab"
        ]
        jobs.append(stack.submit(kind="verify", disks=3, items=items))
        assert {stack.ended(job)["status"] for job in jobs} == {"succeeded"}
        assert stack.log("worker", message="tasks sent again") == []
        assert stack.redis.llen(QUEUES["short"]) == 0


def test_connections_that_fall_silent_are_replaced_all_at_once():
    with Stack(relayed=True) as stack:
        stack.run(kind="moves", disks=2)
        with loads.repeated(stack, 8, lambda client, _: client.get("/v1/jobs")):
            eventually(lambda: stack.redis.info("clients")["connected_clients"] > 12)
        for relay in stack.relays.values():
            relay.silence_open_connections()

        body = {"kind": "moves", "disks": 3}
        assert stack.client.post("/v1/jobs", json=body).status_code == 503
        # Left to itself, kombu waits up to 51 s before it gives a connection up.
        assert stack.ended(stack.submit(**body), 25)["status"] == "succeeded"
        # Redis still has the API's silent subscription, and then its new one.
        eventually(lambda: stack.redis.publish("hanoi:probe", "") == 2)


@pytest.mark.parametrize(
    "command",
    [None, [sys.executable, "-m", "celery", "-A", "hanoi_worker", "worker", "--concurrency=1"]],
    ids=["hanoi worker", "celery"],
)
def test_a_stop_hands_the_chunk_back_at_no_cost(command):
    # No lease can lapse within the test, and one counted attempt would fail the job.
    with Stack(workers=0, max_attempts=1, lease_seconds=3600, log_level="debug") as stack:
        job = stack.submit(kind="moves", **loads.search_of(21))
        for deploys in (1, 2, 3):
            stack.start("worker", command)
            eventually(lambda n=deploys: len(stack.log("worker", message="chunk claimed")) == n)
            stack.processes["worker"].terminate()
            stack.processes["worker"].wait(60)
            assert len(stack.log("worker", message="chunks handed back", count=1)) == deploys
            assert stack.job(job)["status"] == "running"
        assert stack.log("worker", level="error") == []
