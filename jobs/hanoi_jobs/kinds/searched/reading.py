"""A searched job's solutions, from its stored diagrams."""

from collections.abc import Iterator
from functools import partial

from hanoi_core.serving import MEMORY, Rows
from hanoi_core.serving.diagrams import Diagram, Reader, read_batches
from hanoi_jobs.kinds.older_formats import rows_of_format_2, stretches_of_format_3
from hanoi_jobs.kinds.records import Fetch
from hanoi_jobs.kinds.searched.state import JobState, StoredStretch
from hanoi_jobs.packing import unpack_diagram
from hanoi_jobs.record import STATE_NAME, Job


def searched_rows(job: Job, fetch: Fetch, offset: int, count: int) -> Iterator[Rows]:
    """Yield `count` solutions, which must be ready, from `offset` within the job's own window."""
    if job.format == 2:
        yield from rows_of_format_2(job, fetch, offset, count)
    elif count:
        window_begin, stretches = _stretches(job, fetch)
        begin = window_begin + offset
        yield from read_batches(stretches, partial(_reader, job, fetch), begin, begin + count)


# The time is in each key because a removed job's id can come back.
@MEMORY.cached(
    key=lambda job, _: (job.id, job.created_ms, job.format, job.ready),
    size=lambda found: 300 * len(found[1]),
)
def _stretches(job: Job, fetch: Fetch) -> tuple[int, list[StoredStretch]]:
    """Return the index in the listing at which the job's window begins, and its stretches."""
    (stored,) = fetch([STATE_NAME])
    if job.format == 3:
        return stretches_of_format_3(job, stored)
    stretches = JobState.unpack(stored).stretches
    return stretches[0].first_index, stretches


@MEMORY.cached(
    key=lambda job, _, stretch: (job.id, job.created_ms, stretch),
    size=lambda reader: reader.size_in_bytes,
    is_slow=True,
)
def _reader(job: Job, fetch: Fetch, stretch: StoredStretch) -> Reader:
    return Reader(_diagram(job, fetch, stretch.diagram_name), stretch.length)


@MEMORY.cached(
    key=lambda job, _, name: (job.id, job.created_ms, name),
    size=lambda diagram: diagram.size_in_bytes,
    is_slow=True,
)
def _diagram(job: Job, fetch: Fetch, name: str) -> Diagram:
    return unpack_diagram(*fetch([name]))
