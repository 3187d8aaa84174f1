"""A window of the cycle-free solutions."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from hanoi_core.enumeration.order import Run
from hanoi_core.enumeration.solutions import Enumeration
from hanoi_core.rendering.listing import Listing
from hanoi_core.rendering.solutions import SolutionRenderer
from hanoi_core.rendering.style import Style
from hanoi_core.solving import window_size
from hanoi_jobs.fields import Fields, enumeration_of
from hanoi_jobs.kinds.base import Fetch, Kind, chunk_spans, chunk_window, echo, window_echo
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import pack_runs, unpack_runs
from hanoi_jobs.record import Chunk, Job, Order

STRIDE = 1 << 18
# With short rows, handing out a chunk of STRIDE costs several times as much as computing it.
WIDE_STRIDE = 1 << 21
_SHORT_ROW_DISKS = 6
# A filter leaves fewer rows to share each head, so each row costs more time and room.
FILTERED_STRIDE = 1 << 15
_CHUNK_BYTES = 48 * 1024


def _stride(enumeration: Enumeration, total: int) -> int:
    if enumeration.filtered:
        return FILTERED_STRIDE
    wide = total >= WIDE_STRIDE and enumeration.puzzle.disks <= _SHORT_ROW_DISKS
    return WIDE_STRIDE if wide else STRIDE


def _order(fields: Fields) -> Order:
    enumeration = enumeration_of(fields)
    total = window_size(enumeration.total, fields.get("offset", 0), fields.get("limit"))
    stride = _stride(enumeration, total)
    request = echo(fields, enumeration.as_dict() | window_echo(fields))
    return Order(request, total, stride, -(-total // stride) * _CHUNK_BYTES)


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


def _read(job: Job, style: Style, fetch: Fetch) -> Listing:
    enumeration = enumeration_of(job.request)
    renderer = SolutionRenderer(enumeration, style)

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        for chunk, begin, taken in chunk_spans(job, offset, count):
            yield from renderer.blocks(_window(unpack_runs(fetch(chunk)), begin, taken))

    # A header gives the whole enumeration's total, as the direct route's does.
    return replace(Listing.of(renderer, enumeration.total, blocks), total=job.total)


KIND = Kind(_order, _compute, _read)
