import json

import pytest

from hanoi_jobs.record import FORMAT
from tests.jobs.stored_format import FIXTURES, outcome, restore
from tests.support.stack import Stack, problem


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_what_any_release_stored_opens_whole_and_its_queued_jobs_run(version):
    fixture = json.loads((FIXTURES / f"format-{version}.json").read_text())
    with Stack() as stack:
        restore(stack.redis, fixture["keys"])
        assert [outcome(stack, job) for job in fixture["jobs"]] == fixture["jobs"]
        assert stack.get("/v1/jobs").json()["total"] == str(len(fixture["jobs"]))
        for job in fixture["jobs"]:
            if job["status"] == "succeeded" and job["kind"] not in ("verify", "audit"):
                again = stack.submit(**job["request"])
                assert (again["id"], again["status"]) == (job["id"], "succeeded")


def test_a_job_in_a_newer_format_is_refused_rather_than_misread(service):
    job = service.run(kind="moves", disks=2, tag="from the future")
    service.redis.hset(f"hanoi:job:{job['id']}", "format", FORMAT + 1)
    refusal = service.client.get(job["result"])
    service.redis.hset(f"hanoi:job:{job['id']}", "format", FORMAT)
    assert "newer release" in problem(refusal, 503, "store-unavailable")["detail"]
