"""The one task: claim a chunk, compute it, hand it in. It is safe to run twice."""

import logging
import time

from hanoi_core import HanoiError
from hanoi_jobs.connection import Connection, StoreFull, StoreUnavailable
from hanoi_jobs.kinds import KINDS
from hanoi_jobs.leases import Lease, LeaseLost, NeedsLongLane, claim
from hanoi_jobs.logs import log_extra
from hanoi_jobs.problems import Problem, problem_for
from hanoi_jobs.record import Task

log = logging.getLogger("hanoi.worker")


def compute_chunk(connection: Connection, task: Task) -> None:
    began = time.monotonic()
    try:
        lease = claim(connection, task)
        if not lease:
            return
        log.debug("chunk claimed", extra=log_extra(**task._asdict()))
        outcome = _work(lease)
    except StoreUnavailable:
        outcome = "left for the sweep"
    milliseconds = round((time.monotonic() - began) * 1000, 1)
    log.info("chunk %s", outcome, extra=log_extra(**task._asdict(), ms=milliseconds))


def _work(lease: Lease) -> str:
    try:
        return "stored" if lease.finish(KINDS[lease.job.kind].compute(lease)) else "not needed"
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
    except Exception:
        log.exception("chunk raised", extra=log_extra(**lease.task._asdict()))
        lease.fail(Problem("internal-error", "the worker's log has the cause under this job's id"))
    return "failed"
