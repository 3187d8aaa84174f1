"""No job can hold up another."""

import pytest

from tests.faults.faults import frozen, frozen_when
from tests.faults.workload import LONG_SEARCH
from tests.support.stack import Stack, eventually, problem


@pytest.fixture(scope="module")
def stack():
    with Stack(max_live_jobs=3) as running:
        yield running


def test_a_small_job_passes_a_huge_one_and_a_search_and_cancel_frees_their_room(stack):
    before = stack.store_bytes()
    search = stack.submit(kind="moves", **LONG_SEARCH)
    with frozen_when(stack, lambda: stack.job(search)["progress"]["done"] != "0", lane="long"):
        huge = stack.submit(kind="solutions", disks=4)
        eventually(lambda: stack.job(huge)["status"] == "running")
        stack.run(kind="moves", disks=10)
        with frozen(stack.lane("short")):
            assert [stack.job(job)["status"] for job in (huge, search)] == ["running", "running"]
            problem(stack.client.get(search["result"]), 409, "result-not-ready")

            third = stack.submit(kind="solutions", disks=4, tag="third")
            fourth = {"kind": "solutions", "disks": 4, "tag": "fourth"}
            problem(stack.client.post("/v1/jobs", json=fourth), 429, "too-many-jobs")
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
