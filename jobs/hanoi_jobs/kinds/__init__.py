"""The kinds of job. A new one is a module and a row here."""

from typing import Any

from hanoi_jobs.kinds import audit, moves, solutions, verify
from hanoi_jobs.record import Job

KINDS = {
    "moves": moves.KIND,
    "solutions": solutions.KIND,
    "verify": verify.KIND,
    "audit": audit.KIND,
}


def describe(job: Job) -> dict[str, Any]:
    """The job as the API shows it."""
    return job.as_dict(KINDS[job.kind].summary(job.counts) if job.status == "succeeded" else None)
