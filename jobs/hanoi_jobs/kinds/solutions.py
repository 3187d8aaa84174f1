"""A window of the cycle-free solutions."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from hanoi_core import Enumeration
from hanoi_core.serving import Pageable, Run, SolutionRenderer, Style
from hanoi_jobs.kinds.base import Fetch, JobRequestSchema, Kind, chunk_spans, chunk_window
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import pack_runs, unpack_runs
from hanoi_jobs.record import Chunk, Job, Submission
from hanoi_jobs.schemas.puzzles import (
    EnumerationFields,
    SolutionSchema,
    Window,
    WindowFields,
    enumeration_of,
)
from hanoi_jobs.schemas.request_schema import JsonObject

STRIDE = 1 << 18
# With short rows, handing out a chunk of STRIDE costs several times as much as computing it.
WIDE_STRIDE = 1 << 21
_SHORT_ROW_DISKS = 6
# A filter leaves fewer rows to share each head, so each row costs more time and room.
FILTERED_STRIDE = 1 << 15
_CHUNK_BYTES = 48 * 1024


@dataclass(frozen=True)
class SolutionsWanted:
    """A window of one enumeration."""

    enumeration: Enumeration
    window: Window


class SolutionsJob(JobRequestSchema[SolutionsWanted], EnumerationFields, WindowFields):
    """List cycle-free solutions."""

    def work(self, checked: JsonObject) -> SolutionsWanted:
        return SolutionsWanted(enumeration_of(checked), Window.of(checked))


def _stride(enumeration: Enumeration, total: int) -> int:
    if enumeration.filtered:
        return FILTERED_STRIDE
    wide = total >= WIDE_STRIDE and enumeration.puzzle.disks <= _SHORT_ROW_DISKS
    return WIDE_STRIDE if wide else STRIDE


def _split(work: SolutionsWanted) -> Submission:
    total = work.window.size(work.enumeration.total)
    stride = _stride(work.enumeration, total)
    request = work.enumeration.as_dict() | work.window.echo()
    return Submission(request, total, stride, -(-total // stride) * _CHUNK_BYTES)


def _compute(lease: Lease) -> Chunk:
    offset, count = chunk_window(lease)
    enumeration = enumeration_of(lease.job.request)
    return Chunk(pack_runs(enumeration.runs(offset, count)), count, {})


def _window(runs: Iterable[Run], offset: int, count: int) -> Iterator[Run]:
    for run in runs:
        if offset + count <= 0:
            return
        if offset < len(run.tails):
            yield run.cut(max(0, offset), offset + count)
        offset -= len(run.tails)


def _read(job: Job, style: Style, fetch: Fetch) -> Pageable:
    enumeration = enumeration_of(job.request)
    renderer = SolutionRenderer(enumeration, style)

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        for chunk, begin, taken in chunk_spans(job, offset, count):
            yield from renderer.blocks(_window(unpack_runs(fetch(chunk)), begin, taken))

    # A header gives the whole enumeration's total, as the direct route's does.
    return replace(Pageable.of(renderer, enumeration.total, blocks), total=job.total)


KIND = Kind(
    SolutionsJob,
    example={"disks": 4, "offset": "4000000000", "limit": 10000},
    split=_split,
    compute=_compute,
    item=SolutionSchema,
    read=_read,
)
