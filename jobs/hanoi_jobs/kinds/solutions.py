"""The `solutions` job: a window of the cycle-free solutions.

A counted enumeration is cut into even chunks here. A searched one is a growing job, which
`searched/` computes.
"""

from collections.abc import Iterator

from hanoi_contract.kinds.solutions import SOLUTIONS, SolutionsWanted
from hanoi_contract.schemas.puzzles import Window, enumeration_of
from hanoi_contract.schemas.solutions import StoredSolutions
from hanoi_core import Enumeration, InvalidField
from hanoi_core.serving import Budget, Pageable, Rows, Style, costs, from_digits, solution_renderer
from hanoi_jobs.kinds.base import JobKind, chunk_window
from hanoi_jobs.kinds.older_formats import start_again_if_old
from hanoi_jobs.kinds.records import Fetch, rows_within, stored_spans
from hanoi_jobs.kinds.searched.reading import searched_rows
from hanoi_jobs.kinds.searched.work import compute_searched, growing_submission
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import pack_runs, unpack_runs
from hanoi_jobs.record import Chunk, Growth, Job, Submission

STRIDE = 1 << 18
# With short rows, handing out a chunk of STRIDE costs several times as much as computing it.
WIDE_STRIDE = 1 << 21
_SHORT_ROW_DISKS = 6
# A filter leaves fewer rows to share each head, so each row costs more time and room.
FILTERED_STRIDE = 1 << 15
_LONG_FILTERED_STRIDE = 1 << 9
_CHUNK_BYTES = 48 * 1024
_MOST_MOVES_PER_CHUNK = 1 << 25


def _choose_stride(enumeration: Enumeration, total: int) -> int:
    """Return how many of a counted job's `total` solutions go in each chunk."""
    if enumeration.filtered and enumeration.puzzle.disks > _SHORT_ROW_DISKS:
        return _LONG_FILTERED_STRIDE
    if not enumeration.puzzle.rules.unrestricted:
        # Few rows may share a head, so the chunk is sized as if none did.
        return min(FILTERED_STRIDE, _MOST_MOVES_PER_CHUNK // (costs.usual_moves(enumeration) + 1))
    if enumeration.filtered:
        return FILTERED_STRIDE
    is_tower_to_tower = None not in (enumeration.source, enumeration.target)
    is_wide = (
        is_tower_to_tower and total >= WIDE_STRIDE and enumeration.puzzle.disks <= _SHORT_ROW_DISKS
    )
    return WIDE_STRIDE if is_wide else STRIDE


def _split(work: SolutionsWanted) -> Submission:
    request = work.enumeration.as_dict() | work.window.echo()
    if work.enumeration.is_searched:
        return growing_submission(request, work.enumeration)
    total = costs.solutions_in_window(work.enumeration, work.window.offset, work.window.limit)
    stride = _choose_stride(work.enumeration, total)
    result_bytes = -(-total // stride) * _CHUNK_BYTES
    return Submission(
        request, total, result_bytes, layout="even", stride=stride, total_is_exact=True
    )


def _compute(lease: Lease) -> Chunk | Growth:
    enumeration = enumeration_of(lease.job.request)
    if enumeration.is_searched:
        start_again_if_old(lease)
        return compute_searched(lease)
    offset, count = chunk_window(lease)
    runs = Budget(lease.effort).charged(enumeration.runs(offset, count))
    return Chunk(pack_runs(runs), items=count, counts={})


def _read(job: Job, style: Style, fetch: Fetch) -> Pageable:
    """Return the job's stored solutions as a list that can be paged or streamed."""
    enumeration = enumeration_of(job.request)
    if enumeration.is_searched:
        return _read_searched_solutions(job, enumeration, style, fetch)
    renderer = solution_renderer(enumeration, style)

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        for output, begin, taken in stored_spans(job, fetch, offset, count):
            yield from renderer.blocks(rows_within(unpack_runs(output), begin, taken))

    # A header gives the whole enumeration's total, as the direct route's does.
    preamble = renderer.preamble(enumeration.total)
    return Pageable(job.total, blocks, renderer.item_bytes, renderer.item_moves, preamble)


def _read_searched_solutions(
    job: Job, enumeration: Enumeration, style: Style, fetch: Fetch
) -> Pageable:
    """Return the solutions of a searched job, or raise if `header` needs an unknown total.

    `job.total` counts the solutions in the job's window. A header prints the fact `matches`, which
    counts all that pass the length filter. With limit=10 of 500 solutions, they are 10 and 500. A
    job that stopped at the end of its window may not know `matches`.
    """
    renderer = solution_renderer(enumeration, style, job.facts.get("usual_moves", 1))
    matches_in_digits = job.facts.get("matches")
    if renderer.style.prints_total and matches_in_digits is None:
        raise InvalidField(
            "header", "needs the total of all solutions, which this job has not counted"
        )

    enumeration_total = None if matches_in_digits is None else from_digits(matches_in_digits)
    return Pageable(
        job.total,
        lambda offset, count: renderer.blocks(searched_rows(job, fetch, offset, count)),
        renderer.item_bytes,
        renderer.item_moves,
        renderer.preamble(enumeration_total),
    )


def stored_solutions(job: Job, fetch: Fetch) -> tuple[Enumeration, StoredSolutions]:
    enumeration, first = enumeration_of(job.request), Window.from_echo(job.request).offset

    def runs(offset: int, count: int) -> Iterator[Rows]:
        if enumeration.is_searched:
            return searched_rows(job, fetch, offset, count)
        # A counted row is quicker to work out than its chunk is to fetch.
        return enumeration.runs(first + offset, count)

    return enumeration, StoredSolutions(job.total, runs, job.facts.get("usual_moves"))


KIND = JobKind(
    SOLUTIONS,
    split=_split,
    compute=_compute,
    read=_read,
)
