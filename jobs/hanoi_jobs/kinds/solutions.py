"""A window of the cycle-free solutions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hanoi_core import Enumeration, InvalidField
from hanoi_core.serving import Budget, Extent, Pageable, Rows, Style, solution_renderer
from hanoi_jobs.kinds.base import JobRequestSchema, Kind, chunk_window
from hanoi_jobs.kinds.records import Fetch, stored_spans
from hanoi_jobs.kinds.stages import FIRST_PLANNER, ROWS_AN_OUTPUT, compute_stage
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import pack_runs, unpack_batches, unpack_runs
from hanoi_jobs.record import Chunk, Job, Submission
from hanoi_jobs.schemas.puzzles import (
    EnumerationFields,
    SolutionSchema,
    Window,
    WindowFields,
    enumeration_of,
    listable_of,
)
from hanoi_jobs.schemas.request_schema import JsonObject

STRIDE = 1 << 18
# With short rows, handing out a chunk of STRIDE costs several times as much as computing it.
WIDE_STRIDE = 1 << 21
_SHORT_ROW_DISKS = 6
# A filter leaves fewer rows to share each head, so each row costs more time and room.
FILTERED_STRIDE = 1 << 15
_CHUNK_BYTES = 48 * 1024
_MOST_MOVES_A_CHUNK = 1 << 25
_FIRST_BYTES = 4096
_OUTPUTS_A_FETCH = 32


@dataclass(frozen=True)
class SolutionsWanted:
    """A window of one enumeration."""

    enumeration: Enumeration
    window: Window


class SolutionsJob(JobRequestSchema[SolutionsWanted], EnumerationFields, WindowFields):
    """List cycle-free solutions."""

    def work(self, checked: JsonObject) -> SolutionsWanted:
        return SolutionsWanted(listable_of(checked), Window.of(checked))


def _stride(enumeration: Enumeration, total: int) -> int:
    if not enumeration.puzzle.rules.unrestricted:
        # Few rows may share a head, so the chunk is sized as if none did.
        return min(FILTERED_STRIDE, _MOST_MOVES_A_CHUNK // (enumeration.family.usual_moves + 1))
    if enumeration.filtered:
        return FILTERED_STRIDE
    is_towers = None not in (enumeration.source, enumeration.target)
    wide = is_towers and total >= WIDE_STRIDE and enumeration.puzzle.disks <= _SHORT_ROW_DISKS
    return WIDE_STRIDE if wide else STRIDE


def _split(work: SolutionsWanted) -> Submission:
    request = work.enumeration.as_dict() | work.window.echo()
    if work.enumeration.is_searched:
        return Submission(request, 1, ROWS_AN_OUTPUT, _FIRST_BYTES, [FIRST_PLANNER], is_staged=True)
    total = work.enumeration.family.extent(work.window.offset, work.window.limit).size
    stride = _stride(work.enumeration, total)
    return Submission(request, total, stride, -(-total // stride) * _CHUNK_BYTES)


def _compute(lease: Lease) -> Chunk:
    enumeration = enumeration_of(lease.job.request)
    if enumeration.is_searched:
        return compute_stage(lease)
    offset, count = chunk_window(lease)
    return Chunk(
        pack_runs(Budget(lease.effort).charged(enumeration.runs(offset, count))), count, {}
    )


def _window(groups: Iterable[Rows], offset: int, count: int) -> Iterator[Rows]:
    for rows in groups:
        if offset + count <= 0:
            return
        if offset < rows.size:
            yield rows.cut(max(0, offset), offset + count)
        offset -= rows.size


def _read(job: Job, style: Style, fetch: Fetch) -> Pageable:
    enumeration = enumeration_of(job.request)
    if enumeration.is_searched:
        return _read_searched(job, enumeration, style, fetch)
    renderer = solution_renderer(enumeration, style)

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        for output, begin, taken in stored_spans(job, fetch, offset, count):
            yield from renderer.blocks(_window(unpack_runs(output), begin, taken))

    # A header gives the whole enumeration's total, as the direct route's does.
    preamble = renderer.preamble(enumeration.total)
    return Pageable(job.total, blocks, renderer.item_bytes, renderer.item_moves, preamble)


def _read_searched(job: Job, enumeration: Enumeration, style: Style, fetch: Fetch) -> Pageable:
    renderer = solution_renderer(enumeration, style, job.facts.get("usual_moves", 1))
    matches = job.facts.get("matches")
    if renderer.style.states_total and matches is None:
        raise InvalidField(
            "header", "needs the total of all solutions, which this job has not counted"
        )

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        for output, begin, taken in stored_spans(job, fetch, offset, count, _OUTPUTS_A_FETCH):
            yield from renderer.blocks(_window(unpack_batches(output), begin, taken))

    return Pageable(
        job.total if job.facts.get("is_counted") else None,
        blocks,
        renderer.item_bytes,
        renderer.item_moves,
        renderer.preamble(matches and int(matches)),
        # Until it is counted, a window with no limit reaches past what is ready.
        lambda _offset, limit: Extent(job.ready + 1 if limit is None else limit, has_more=True),
    )


KIND = Kind(
    SolutionsJob,
    example={"variant": "bicolor", "disks": 4, "max_length": 16},
    split=_split,
    compute=_compute,
    item=SolutionSchema,
    read=_read,
)
