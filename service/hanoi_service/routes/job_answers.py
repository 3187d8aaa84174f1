"""A job's record and its events, as the values that their schemas dump."""

import time

from hanoi_contract.job_status import JobStatus
from hanoi_contract.problems import under_prefix
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_jobs.events import Event
from hanoi_jobs.kinds import KINDS
from hanoi_jobs.record import Job


def about_job(job: Job, prefix: str) -> JsonObject:
    """Return the values that `JobSchema` dumps.

    `prefix` is the path under which a proxy serves the API, or is empty.
    """
    return vars(job) | {
        "kind": job.kind,
        "progress": job,
        "eta_seconds": job.eta_seconds,
        "summary": KINDS[job.kind].summary(job) if job.status is JobStatus.SUCCEEDED else None,
        "created_at": timestamp(job.created_ms),
        "started_at": job.started_ms and timestamp(job.started_ms),
        "finished_at": job.ended_ms and timestamp(job.ended_ms),
        "expires_at": timestamp(job.expires * 1000),
        "error": job.error and under_prefix(job.error, prefix),
        "result": f"{prefix}/v1/jobs/{job.id}/result",
    }


def timestamp(milliseconds: int) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(milliseconds // 1000))


def about_event(event: Event) -> JsonObject:
    return vars(event) | {"cursor": str(event.cursor), "at": timestamp(event.cursor.ms)}
