"""The `distances` job: how many positions lie at each distance from a goal.

It is one chunk, which stores an output for each block of consecutive distances.
"""

from functools import partial
from typing import Any, cast

from numpy.typing import NDArray

from hanoi_contract.kinds.distances import DISTANCES
from hanoi_contract.schemas.distances import about_distances
from hanoi_contract.schemas.puzzles import puzzle_of
from hanoi_core import Puzzle, distances, make_puzzle
from hanoi_core.serving import MEMORY, Pageable, Style, costs, pageable_distances
from hanoi_jobs.kinds.base import JobKind
from hanoi_jobs.kinds.records import Fetch
from hanoi_jobs.leases import SHORT_STATES, Lease
from hanoi_jobs.packing import pack_counts, unpack_counts
from hanoi_jobs.record import LONG, SHORT, Facts, Growth, Job, Submission, output_name

_BYTES_RESERVED_AT_FIRST = 4096


def _split(puzzle: Puzzle) -> Submission:
    """Make a job of one chunk. Until it ends, its progress counts positions and not items."""
    states = costs.states_for_distances(puzzle)
    lane = SHORT if states <= SHORT_STATES else LONG
    # A puzzle that needs no search has three pegs.
    positions = states or 3**puzzle.disks
    return Submission(
        puzzle.as_dict(), total=positions, result_bytes=_BYTES_RESERVED_AT_FIRST, lane=lane
    )


def _compute(lease: Lease) -> Growth:
    """Count the positions, and return a `Growth` because a `Chunk` can hold only one output."""
    puzzle = puzzle_of(lease.job.request)
    if costs.states_for_distances(puzzle):
        with lease.preparing():
            # The smallest search is enough to compile the loops.
            distances(make_puzzle(1, pegs=4))
    histogram, outputs = distances(puzzle, lease.effort), {}
    for number, block in enumerate(histogram.blocks):
        lease.pulse(histogram.positions - 1)
        outputs[output_name(number)] = pack_counts(block)
    rows = histogram.farthest + 1
    facts = cast(Facts, about_distances(histogram))
    return Growth(outputs, ready=rows, total=rows, facts=facts)


@MEMORY.cached(
    key=lambda job, _, number: (job.id, job.created_ms, number), size=lambda counts: counts.nbytes
)
def _stored_block(job: Job, fetch: Fetch, number: int) -> NDArray[Any]:
    """Return the counts in one output. They are cached, since an output never changes."""
    return unpack_counts(*fetch([output_name(number)]))


def _read(job: Job, style: Style, fetch: Fetch) -> Pageable:
    return pageable_distances(job.total, partial(_stored_block, job, fetch), style)


KIND = JobKind(
    DISTANCES,
    split=_split,
    compute=_compute,
    read=_read,
)
