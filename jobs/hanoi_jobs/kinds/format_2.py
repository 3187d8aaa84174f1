"""Reading of the searched enumerations that release 1.1.0 stored. Nothing writes this form now.

It kept rows and not diagrams: each output is a list of batches. Its unfinished jobs start again.
"""

from collections.abc import Iterator

import numpy as np

from hanoi_core.serving import Rows, from_digits
from hanoi_core.serving.diagrams import SolutionBatch
from hanoi_jobs.kinds.records import Fetch, rows_within, stored_spans
from hanoi_jobs.leases import Lease, LeaseLost
from hanoi_jobs.packing import load
from hanoi_jobs.record import Job

_OUTPUTS_PER_FETCH = 32


def has_stored_rows(job: Job) -> bool:
    """Return whether a searched job is of format 2, and so holds rows and not diagrams."""
    return job.format == 2


def rows_from_batches(job: Job, fetch: Fetch, offset: int, count: int) -> Iterator[Rows]:
    """Yield a window of a format 2 job's solutions, in batches."""
    for output, begin, taken in stored_spans(job, fetch, offset, count, _OUTPUTS_PER_FETCH):
        batches = (
            SolutionBatch(
                from_digits(index), length, size, np.frombuffer(codes, "<u2").astype(np.uint16)
            )
            for index, length, size, codes in load(output)
        )
        yield from rows_within(batches, begin, taken)


def start_again_if_old(lease: Lease) -> None:
    """Restart a job of format 2 and raise `LeaseLost`. Do nothing to any other job."""
    if has_stored_rows(lease.job):
        lease.start_again()
        raise LeaseLost
