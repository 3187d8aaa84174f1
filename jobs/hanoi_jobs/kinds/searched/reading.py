"""A searched job's solutions, from its stored diagrams."""

from collections.abc import Iterator
from threading import Lock

from cachetools import LRUCache, cached

from hanoi_core.serving import MIB, Rows
from hanoi_core.serving.diagrams import Diagram, Tally
from hanoi_jobs.kinds.records import Fetch
from hanoi_jobs.kinds.searched.state import JobState
from hanoi_jobs.packing import unpack_diagram
from hanoi_jobs.record import STATE_NAME, Job
from hanoi_jobs.schemas.puzzles import Window


def rows_from_diagrams(job: Job, fetch: Fetch, offset: int, count: int) -> Iterator[Rows]:
    """Yield `count` solutions in batches, from `offset` within the job's own window.

    They must all be ready.
    """
    if not count:
        return
    state, tally = _stored_state(job, fetch)
    window_begin = tally.shorter_than(state.min_length) + Window.from_echo(job.request).offset
    index = window_begin + offset
    end = index + count
    while index < end:
        part_number = tally.part_holding(index)
        part_begin, part_end = tally.first_indexes[part_number : part_number + 2]
        name = state.done[part_number].stored_as
        assert name
        # The diagram is looked up for each batch, so that a slow reader holds none in memory.
        batch = _stored_diagram(job, fetch, name).batch(
            index - part_begin, min(end, part_end) - index, part_begin
        )
        yield batch
        index += batch.size


@cached(LRUCache(64), key=lambda job, _: (job.id, job.created_ms, job.ready), lock=Lock())
def _stored_state(job: Job, fetch: Fetch) -> tuple[JobState, Tally]:
    """Return the job's state and its tally, which are cached until more items are ready."""
    state = JobState.unpack(*fetch([STATE_NAME]))
    return state, state.tally()


@cached(
    LRUCache(192 * MIB, getsizeof=lambda diagram: diagram.size_in_bytes),
    key=lambda job, _, name: (job.id, job.created_ms, name),
    lock=Lock(),
)
def _stored_diagram(job: Job, fetch: Fetch, name: str) -> Diagram:
    """Return one of the job's diagrams. It is cached, since it never changes."""
    return unpack_diagram(*fetch([name]))
