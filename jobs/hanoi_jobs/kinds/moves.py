"""The `moves` job: a window of a puzzle's moves. It is one chunk, which stores one plan."""

from collections.abc import Iterator

from hanoi_contract.kinds.moves import MOVES, MovesWanted
from hanoi_contract.schemas.puzzles import Window, puzzle_of
from hanoi_contract.schemas.request_schema import pick
from hanoi_core import make_puzzle, solve
from hanoi_core.serving import MEMORY, Pageable, Plan, Style, costs, move_renderer, plan_bytes
from hanoi_jobs.kinds.base import JobKind, chunk_window
from hanoi_jobs.kinds.records import Fetch, output_spans
from hanoi_jobs.leases import SHORT_STATES, Lease
from hanoi_jobs.packing import pack_plan, unpack_plan
from hanoi_jobs.record import LONG, SHORT, Chunk, Job, Submission, output_name


def _split(work: MovesWanted) -> Submission:
    """Make a job of one chunk. Its total is exact only if the plan's length is quick to find."""
    request, cost = work.puzzle.as_dict() | work.window.echo(), costs.cost_of(work.puzzle)
    if cost.length_is_at_hand:
        total = work.window.size(solve(work.puzzle).length)
        return Submission(request, total, cost.stored_bytes, total_is_exact=True)
    # Progress counts the moves known to be needed, against an estimate.
    lane = SHORT if cost.states <= SHORT_STATES else LONG
    return Submission(request, costs.likely_distance(work.puzzle), cost.stored_bytes, lane=lane)


def _compute(lease: Lease) -> Chunk:
    plan = solve(puzzle_of(lease.job.request), lease.effort).plan
    if lease.job.layout == "even":
        # Format 1 cut a plan into chunks.
        offset, count = chunk_window(lease)
    else:
        window = Window.from_echo(lease.job.request)
        offset, count = window.offset, window.size(plan.length)
    return Chunk(pack_plan(plan.window(offset, count)), items=count, counts={})


def _output_key(job: Job, output: int, _fetch: Fetch) -> object:
    """Return an output's cache key. The time is in it because a removed job's id can come back."""
    return job.id, job.created_ms, output


@MEMORY.cached(key=_output_key, size=plan_bytes)
def _stored_plan(job: Job, output: int, fetch: Fetch) -> Plan:
    """Return the plan in one output. It is cached, as it holds many pages and never changes."""
    return unpack_plan(*fetch([output_name(output)]))


def _read(job: Job, style: Style, fetch: Fetch) -> Pageable:
    # Only what affects how a move is written is needed here.
    appearance = make_puzzle(**pick(job.request, "variant", "disks", "labels", "color_names"))
    renderer = move_renderer(appearance, style)

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        for output, begin, taken in output_spans(job, offset, count):
            yield from renderer.blocks(_stored_plan(job, output, fetch), begin, taken)

    return Pageable.of(renderer, job.total, blocks)


KIND = JobKind(
    MOVES,
    split=_split,
    compute=_compute,
    read=_read,
    is_slow_to_split=lambda work: costs.is_slow(work.puzzle),
)
