"""The searched enumerations that earlier releases stored. Nothing writes these forms now.

Format 2 kept rows: each output is a list of batches. Format 3 kept a diagram for each length, which
is a diagram as any other. Unfinished jobs of both start again.
"""

import json
from collections.abc import Iterator

import numpy as np

from hanoi_contract.schemas.puzzles import Window
from hanoi_core.serving import Rows, from_digits
from hanoi_core.serving.diagrams import SolutionBatch
from hanoi_jobs.kinds.records import Fetch, rows_within, stored_spans
from hanoi_jobs.kinds.searched.state import StoredStretch
from hanoi_jobs.leases import Lease, LeaseLost
from hanoi_jobs.packing import decompress, load
from hanoi_jobs.record import FORMAT, Job

_OUTPUTS_PER_FETCH = 32


def rows_of_format_2(job: Job, fetch: Fetch, offset: int, count: int) -> Iterator[Rows]:
    """Yield a window of a format 2 job's solutions, in batches."""
    for output, begin, taken in stored_spans(job, fetch, offset, count, _OUTPUTS_PER_FETCH):
        batches = (
            SolutionBatch(
                from_digits(index), length, size, np.frombuffer(codes, "<u2").astype(np.uint16)
            )
            for index, length, size, codes in load(output)
        )
        yield from rows_within(batches, begin, taken)


def stretches_of_format_3(job: Job, stored_state: bytes) -> tuple[int, list[StoredStretch]]:
    """Return the index in the listing at which the job's window begins, and its stretches.

    The state lists parts of one length each, in order. Any after a gap lie past what is ready.
    """
    state, stretches = json.loads(decompress(stored_state)), []
    index, window_begin = 0, Window.from_echo(job.request).offset
    for done in state["done"]:
        length, count = done["part"]["place"]["length"], done["part"]["count"]
        if done["stored_as"]:
            stretches.append(StoredStretch(index, length, done["stored_as"]))
        if length < state["min_length"]:
            window_begin += count
        index += count
    return window_begin, stretches


def start_again_if_old(lease: Lease) -> None:
    """Restart a job of an older format and raise `LeaseLost`. Do nothing to any other job."""
    if lease.job.format < FORMAT:
        lease.start_again()
        raise LeaseLost
