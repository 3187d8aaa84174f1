"""How long jobs stay: by default, under older releases' time limits, and with a retention."""

import json
import time

import pytest

from hanoi_jobs.record import FORMAT
from tests.jobs.stored_format import FIXTURES, restore
from tests.support.stack import Stack, eventually, problem

ANN, BOB = ({"Authorization": f"Bearer {key}"} for key in ("a", "b"))


def keys_with_a_time_limit(stack):
    return [key for key in stack.redis.keys("hanoi:*") if stack.redis.ttl(key) >= 0]


def ids(stack, headers=None):
    """Listing is no use of a job, so this does not keep them."""
    listed = stack.client.get("/v1/jobs?format=ndjson", headers=headers).text.splitlines()
    return {json.loads(line)["id"] for line in listed}


def age(stack, seconds):
    """Put every ended job's last use this much earlier."""
    with stack.redis.pipeline() as batch:
        for index in stack.redis.keys("hanoi:ended*"):
            for job_id, expires in stack.redis.zrange(index, 0, -1, withscores=True):
                batch.zadd(index, {job_id: expires - seconds})
                batch.hset(b"hanoi:job:" + job_id, "expires", int(expires - seconds))
        batch.execute()


def test_nothing_has_a_time_limit_and_an_unread_result_is_there_a_year_later():
    with Stack(workers=1) as stack:
        job = stack.run(kind="solutions", variant="bicolor", disks=2)
        stack.kill("worker")
        waiting = [stack.submit(kind="moves", disks=disks)["id"] for disks in range(1, 9)]
        assert keys_with_a_time_limit(stack) == []
        age(stack, 365 * 86_400)
        stack.start("worker")
        assert {stack.ended({"id": each})["status"] for each in waiting} == {"succeeded"}
        assert stack.get(job["result"]).json()["total"] == "36"
        assert keys_with_a_time_limit(stack) == []


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_an_api_alone_lifts_the_limits_of_older_releases_whenever_they_appear(version):
    fixture = json.loads((FIXTURES / f"format-{version}.json").read_text())
    lapsed, *kept = (job["id"] for job in fixture["jobs"])
    with Stack(workers=0) as stack:
        restore(stack.redis, fixture["keys"])
        stack.redis.xadd("hanoi:events:anyone", {"status": "succeeded"})
        stack.redis.delete(f"hanoi:job:{lapsed}", f"hanoi:data:{lapsed}")
        # The second time, it is as if an old process still ran.
        for _ in range(2):
            with stack.redis.pipeline() as batch:
                for key in stack.redis.keys("hanoi:*"):
                    batch.expire(key, 86_400)
                batch.execute()
            eventually(lambda: not keys_with_a_time_limit(stack))
        assert stack.get("/v1/jobs").json()["total"] == str(len(kept))
        assert ids(stack) == set(kept)
        by_expiry = [stack.redis.zrange(f"hanoi:ended{whose}", 0, -1) for whose in ("", ":anyone")]
        assert by_expiry[0] == by_expiry[1] != []


def test_a_result_goes_only_if_that_makes_the_room_that_is_needed():
    with Stack(workers=0, api_keys="a,b", store_bytes="1MiB") as stack:

        def submit(headers, **body):
            return stack.client.post("/v1/jobs", json=body, headers=headers)

        bobs = submit(BOB, kind="moves", disks=0).json()["id"]
        age(stack, 86_400)
        anns = {submit(ANN, kind="moves", disks=0, tag=n).json()["id"] for n in range(200)}
        age(stack, 86_400)
        large = {"kind": "solutions", "disks": 7, "limit": 6 << 18}
        assert submit(ANN, **large).status_code == 202
        left = ids(stack, ANN) & anns
        assert 0 < len(left) < len(anns)
        problem(submit(ANN, **large, tag="no room"), 503, "store-full")
        assert (ids(stack, ANN) & anns, ids(stack, BOB)) == (left, {bobs})


def test_room_is_made_at_the_first_try_from_thousands_of_small_results():
    with Stack(workers=0, store_bytes="6MiB") as stack:
        for tag in range(2600):
            stack.submit(kind="moves", disks=0, tag=tag)
        age(stack, 86_400)
        stack.submit(kind="solutions", disks=7, limit=115 << 18)
        assert 1 < len(ids(stack)) < 600


def test_with_a_retention_an_unused_job_goes_with_its_events_and_from_the_disk():
    with Stack(workers=0, retention_seconds=3) as stack:
        feed = stack.get("/v1/events").json()["next"]
        unused, used = (stack.submit(kind="moves", disks=0, tag=tag) for tag in ("s3cret", "used"))
        live, began = stack.submit(kind="moves", disks=3), time.monotonic()
        assert len(stack.get(feed).json()["items"]) == 2
        eventually(lambda: stack.job(used) and unused["id"] not in ids(stack), pause=0.2)
        assert time.monotonic() - began > 2.5
        assert ids(stack) == {used["id"], live["id"]}
        eventually(lambda: ids(stack) == {live["id"]}, pause=0.2)
        assert stack.get("/v1/events").json()["items"] == []
        problem(stack.client.get(feed), 410, "cursor-expired")

        def is_on_disk():
            try:
                return any(b"s3cret" in log.read_bytes() for log in stack.folder.rglob("*.aof"))
            except FileNotFoundError:
                return True

        eventually(lambda: not is_on_disk(), pause=0.2)
