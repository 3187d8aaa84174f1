"""The one task: claim a chunk, compute it, hand it in. It is safe to run twice."""

import logging
import time
from typing import Any

from celery import shared_task

from hanoi_contract.problems import Problem, problem_for
from hanoi_core import HanoiError
from hanoi_jobs.connection import StoreFull, StoreUnavailable
from hanoi_jobs.kinds import KINDS
from hanoi_jobs.leases import Lease, LeaseLost, NeedsLongLane, claim
from hanoi_jobs.logs import log_extra
from hanoi_jobs.queue import TASK_NAME
from hanoi_jobs.record import Task
from hanoi_worker.process import connection
from hanoi_worker.stopping import exiting_at_once_if_stopped

log = logging.getLogger("hanoi.worker")


@shared_task(name=TASK_NAME, bind=True)
def compute_chunk(self: Any, job_id: str, chunk: int, lane: str) -> None:
    """Claim one chunk, compute it and log the outcome. Do nothing if it cannot be claimed."""
    began, task = time.monotonic(), Task(job_id, chunk, lane)
    try:
        lease = _claim(task, worker_name=self.request.hostname)
        if not lease:
            return
        log.debug("chunk claimed", extra=log_extra(**task._asdict()))
        outcome = _compute_and_store(lease)
    except StoreUnavailable:
        outcome = "left for the sweep"
    milliseconds = round((time.monotonic() - began) * 1000, 1)
    log.info("chunk %s", outcome, extra=log_extra(**task._asdict(), ms=milliseconds))


def _claim(task: Task, worker_name: str) -> Lease | None:
    try:
        return claim(connection(), task, worker_name)
    except StoreUnavailable:
        # An idle connection may have died unnoticed. The second try makes a new one.
        return claim(connection(), task, worker_name)


def _compute_and_store(lease: Lease) -> str:
    """Compute a leased chunk and hand it in. Return the outcome, in words for the log."""
    try:
        with exiting_at_once_if_stopped(), lease.kept_alive():
            is_stored = lease.finish(KINDS[lease.job.kind].compute(lease))
        return "stored" if is_stored else "not needed"
    except LeaseLost:
        return "abandoned"
    except NeedsLongLane:
        lease.move_to_long_lane()
        return "moved to the long lane"
    except (StoreUnavailable, StoreFull, MemoryError):
        # These pass, so the lease is left to lapse and the chunk is tried again.
        log.warning("chunk not stored", extra=log_extra(**lease.task._asdict()), exc_info=True)
        return "left for the sweep"
    except HanoiError as error:
        lease.fail(problem_for(error))
    except Problem as problem:
        lease.fail(problem)
    except Exception:
        log.exception("chunk raised", extra=log_extra(**lease.task._asdict()))
        lease.fail(Problem("internal-error", "the worker's log has the cause under this job's id"))
    return "failed"
