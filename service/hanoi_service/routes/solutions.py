"""The enumeration of cycle-free solutions."""

from dataclasses import replace

from flask import Response

from hanoi_contract.pages import DEFAULT_LIMIT
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_contract.schemas.solutions import (
    CountRequest,
    SampleQuery,
    SampleRequest,
    SolutionCountSchema,
    SolutionLengthsSchema,
    SolutionPageSchema,
    SolutionSampleSchema,
    SolutionsQuery,
    SolutionsRequest,
    about_count,
    about_enumeration,
    about_lengths,
    draw_sample,
)
from hanoi_core import Enumeration
from hanoi_core.serving import costs, pageable_solutions
from hanoi_service.http.context import RequestContext
from hanoi_service.http.lists import list_response, sample_response
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.routes.job_offers import offering_a_job

routes = Routes("solutions", "Every solution that visits no position twice.")

_QUICKLY_SAMPLED_MOVES = 5000


def _queue_if_slow(context: RequestContext, enumeration: Enumeration) -> None:
    if costs.is_slow_to_enumerate(enumeration):
        context.queue_for_slow_work()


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

    With a length filter, `total` and `offset` count matches, and each keeps its `number`. With
    colours or more pegs they come shortest first, and a window that is far in needs a job.
    """
    enumeration, paging, window = query.enumeration, query.paging, query.paging.window
    _queue_if_slow(context, enumeration)
    if paging.style.format == "json" and window.limit is None:
        window = replace(window, limit=DEFAULT_LIMIT)
    offer = offering_a_job("solutions", enumeration, **window.echo())
    if paging.style.format == "text" and paging.style.header and window.limit is not None:
        # The header has the total of the whole listing, which a job with a limit does not count.
        then = "read its result with this request's offset, limit and header"
        offer = offering_a_job("solutions", enumeration, then)
    with offer:
        items = pageable_solutions(enumeration, paging.style)
        about = about_enumeration(enumeration)
        return list_response(context, paging, items, SolutionPageSchema, lambda: about)


@routes.add(
    Operation("/v1/solutions/count", CountRequest, SolutionCountSchema, example={"disks": 5}),
    also_post=True,
)
def count_all_solutions(context: RequestContext, enumeration: Enumeration) -> JsonObject:
    """How many cycle-free solutions there are."""
    _queue_if_slow(context, enumeration)
    with offering_a_job("count", enumeration, then="read `count` in its `summary`"):
        return about_count(enumeration)


@routes.add(
    Operation("/v1/solutions/lengths", CountRequest, SolutionLengthsSchema, example={"disks": 3}),
    also_post=True,
)
def count_by_length(context: RequestContext, enumeration: Enumeration) -> JsonObject:
    """How many cycle-free solutions have each length."""
    _queue_if_slow(context, enumeration)
    with offering_a_job("count", enumeration):
        return about_lengths(enumeration)


@routes.add(
    Operation(
        "/v1/solutions/sample",
        SampleRequest,
        SolutionSampleSchema,
        streams=True,
        example={"disks": 5, "count": 2, "seed": "x"},
    ),
    also_post=True,
)
def sample_solutions(context: RequestContext, query: SampleQuery) -> Response:
    """Cycle-free solutions drawn uniformly and independently."""
    enumeration = query.enumeration
    _queue_if_slow(context, enumeration)
    then = "ask /v1/jobs/{id}/sample, with this request's count and seed"
    with offering_a_job("solutions", enumeration, then):
        if query.draw.count * costs.usual_moves(enumeration) > _QUICKLY_SAMPLED_MOVES:
            context.queue_for_slow_work()
        sample = draw_sample(enumeration, query.draw)
    return sample_response(context, query.draw, *sample)
