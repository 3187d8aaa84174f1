"""A window of a puzzle's moves, or the search that finds them."""

from collections.abc import Iterator
from threading import Lock

from cachetools import LRUCache, cached

from hanoi_core import NeedsSearch, Puzzle, make_puzzle, solve
from hanoi_core.caches import MIB
from hanoi_core.figures import from_digits
from hanoi_core.plan import Plan
from hanoi_core.rendering.listing import Listing
from hanoi_core.rendering.moves import move_renderer
from hanoi_core.rendering.style import Style
from hanoi_core.solvers.frame_stewart import frame_stewart
from hanoi_core.solvers.more_pegs import Remainder
from hanoi_core.solving import plan_bytes, window_size
from hanoi_jobs.fields import Fields, pick, puzzle_of
from hanoi_jobs.kinds.base import Fetch, Kind, chunk_spans, chunk_window, echo, window_echo
from hanoi_jobs.leases import SHORT_STATES, Lease
from hanoi_jobs.packing import pack_plan, unpack_plan
from hanoi_jobs.record import LONG, SHORT, Chunk, Job, Order

STRIDE = 1 << 22
_CHUNK_BYTES = 4096
# On more pegs fewer stretches repeat, and the more so the more disks there are.
_CHUNK_BYTES_A_DISK = 200


def _order(fields: Fields) -> Order:
    puzzle = puzzle_of(fields)
    request = echo(fields, puzzle.as_dict() | window_echo(fields))
    try:
        length = solve(puzzle).length
    except NeedsSearch:
        return _search_order(request, puzzle)
    total = window_size(length, fields.get("offset", 0), fields.get("limit"))
    chunk_bytes = _CHUNK_BYTES + (puzzle.disks * _CHUNK_BYTES_A_DISK if puzzle.pegs > 3 else 0)
    return Order(request, total, STRIDE, -(-total // STRIDE) * chunk_bytes)


def _search_order(request: Fields, puzzle: Puzzle) -> Order:
    """Progress counts the moves known to be needed, against what a whole tower would take."""
    disks = Remainder.of(puzzle.start, puzzle.goal).disks
    yardstick = frame_stewart(disks, puzzle.pegs, 0, 1).length
    lane = SHORT if puzzle.pegs**disks <= SHORT_STATES else LONG
    return Order(request, yardstick, 0, _CHUNK_BYTES, lane=lane)


def _compute(lease: Lease) -> Chunk:
    request = lease.job.request
    plan = solve(puzzle_of(request), lease.effort).plan
    if lease.job.stride:
        offset, count = chunk_window(lease)
    else:
        offset, limit = from_digits(request["offset"]), request.get("limit")
        count = window_size(plan.length, offset, limit and from_digits(limit))
    return Chunk(pack_plan(plan.window(offset, count)), count, {})


def _chunk_key(job: Job, chunk: int, _fetch: Fetch) -> object:
    return job.id, job.created_ms, chunk


@cached(LRUCache(16 * MIB, getsizeof=plan_bytes), key=_chunk_key, lock=Lock())
def _stored_plan(job: Job, chunk: int, fetch: Fetch) -> Plan:
    """Cached, because one chunk holds thousands of pages and never changes."""
    return unpack_plan(fetch(chunk))


def _read(job: Job, style: Style, fetch: Fetch) -> Listing:
    renderer = move_renderer(
        make_puzzle(**pick(job.request, ("variant", "disks", "labels"))), style
    )

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        for chunk, begin, taken in chunk_spans(job, offset, count):
            yield from renderer.blocks(_stored_plan(job, chunk, fetch), begin, taken)

    return Listing.of(renderer, job.total, blocks)


KIND = Kind(_order, _compute, _read)
