"""The enumeration of cycle-free solutions."""

from functools import cache

from flask import Response

from hanoi_core import InvalidField, count_solutions, solution_lengths
from hanoi_core.serving import Pageable, SolutionRenderer, pageable_solutions
from hanoi_jobs.schemas.request_schema import JsonObject
from hanoi_service.http.context import RequestContext
from hanoi_service.http.lists import list_response, stream_response
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.http.responses import JSON, json_response, streamed
from hanoi_service.pages import MAX_PAGE_BYTES, with_items
from hanoi_service.schemas.solutions import (
    CountRequest,
    LengthsRequest,
    SampleQuery,
    SampleRequest,
    SolutionCountSchema,
    SolutionLengthsSchema,
    SolutionPageSchema,
    SolutionSampleSchema,
    SolutionsQuery,
    SolutionsRequest,
)

routes = Routes("solutions", "Every classic solution that visits no position twice.")

_MOST_SAMPLED_MOVES = 1_000_000
_QUICKLY_SAMPLED_MOVES = 5000


@routes.add(
    Operation(
        "/v1/solutions",
        SolutionsRequest,
        SolutionPageSchema,
        streams=True,
        example={"disks": 4, "offset": "4000000000", "limit": 2},
    ),
    also_post=True,
)
def list_solutions(context: RequestContext, query: SolutionsQuery) -> Response:
    """The cycle-free solutions, from any offset.

    With a length filter, `total` and `offset` count matches, and each keeps its `number`.
    """
    items = pageable_solutions(query.enumeration, query.paging.style)
    echo = {"puzzle": query.enumeration.as_dict()}
    return list_response(context, query.paging, items, SolutionPageSchema, lambda: echo)


@routes.add(Operation("/v1/solutions/count", CountRequest, SolutionCountSchema))
def count_all_solutions(context: RequestContext, disks: int) -> Response:
    """How many cycle-free solutions there are."""
    return json_response(context, _count_answer(disks))


# Writing out 64,000 digits takes a while, and there are only 65 answers.
@cache
def _count_answer(disks: int) -> JsonObject:
    return SolutionCountSchema.shape({"disks": disks, **vars(count_solutions(disks))})


@routes.add(Operation("/v1/solutions/lengths", LengthsRequest, SolutionLengthsSchema))
def count_by_length(_context: RequestContext, disks: int) -> JsonObject:
    """How many cycle-free solutions have each length."""
    counts = solution_lengths(disks)
    return {
        "disks": disks,
        "total": sum(counts.values()),
        "items": [{"length": length, "count": n} for length, n in counts.items()],
    }


@routes.add(Operation("/v1/solutions/sample", SampleRequest, SolutionSampleSchema, streams=True))
def sample_solutions(context: RequestContext, query: SampleQuery) -> Response:
    """Cycle-free solutions drawn uniformly and independently."""
    enumeration, count, seed = query.enumeration, query.count, query.seed
    renderer = SolutionRenderer(enumeration, style := query.style)
    most = min(_MOST_SAMPLED_MOVES // renderer.item_moves, MAX_PAGE_BYTES // renderer.item_bytes)
    if count > most:
        raise InvalidField("count", f"must be at most {most} for solutions this long")
    if count * renderer.item_moves > _QUICKLY_SAMPLED_MOVES:
        context.queue_for_slow_work()
    head = {"total": enumeration.total, "seed": seed, "puzzle": enumeration.as_dict()}
    runs = list(enumeration.sampled_runs(count, seed))
    if style.format != "json":
        items = Pageable.of(renderer, enumeration.total, lambda *_: renderer.blocks(runs))
        return stream_response(context, style, items, 0, len(runs))
    return streamed(
        context, with_items(SolutionSampleSchema.shape(head), renderer.blocks(runs)), JSON
    )
