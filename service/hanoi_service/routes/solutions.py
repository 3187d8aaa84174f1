"""The enumeration of cycle-free solutions."""

from functools import cache
from typing import Any

from flask import Response

from hanoi_core import InvalidField, count_solutions, solution_lengths
from hanoi_core.figures import to_digits
from hanoi_core.rendering.listing import Listing, solution_listing
from hanoi_core.rendering.solutions import SolutionRenderer
from hanoi_jobs.fields import Fields, enumeration_of
from hanoi_service.http.call import Call
from hanoi_service.http.lists import list_response, stream_response
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.http.responses import JSON, streamed
from hanoi_service.pages import MAX_PAGE_BYTES, with_items
from hanoi_service.routes.moves import seed_of
from hanoi_service.schemas import requests
from hanoi_service.schemas.requests import style_of

routes = Routes("solutions", "Every classic solution that visits no position twice.")

_MOST_SAMPLED_MOVES = 1_000_000


@routes.add(
    Operation(
        "/v1/solutions",
        requests.SolutionsRequest,
        "SolutionPage",
        streams=True,
        example={"disks": 4, "offset": "4000000000", "limit": 2},
    ),
    also_post=True,
)
def list_solutions(call: Call, fields: Fields) -> Response:
    """The cycle-free solutions, from any offset.

    With a length filter, `total` and `offset` count matches, and each keeps its `number`.
    """
    style, enumeration = style_of(fields), enumeration_of(fields)
    listing = solution_listing(enumeration, style)
    return list_response(call, fields, style, listing, lambda: {"puzzle": enumeration.as_dict()})


@routes.add(Operation("/v1/solutions/count", requests.CountRequest, "SolutionCount"))
def count_all_solutions(_call: Call, fields: Fields) -> dict[str, Any]:
    """How many cycle-free solutions there are."""
    return {"disks": fields["disks"], **_count_figures(fields["disks"])}


# Writing out 64,000 digits takes a while, and there are only 65 answers.
@cache
def _count_figures(disks: int) -> dict[str, str | None]:
    figures = count_solutions(disks)
    return {
        "count": None if figures.count is None else to_digits(figures.count),
        "digits": str(figures.digits),
        "approx": figures.approx,
        "years": figures.years,
    }


@routes.add(Operation("/v1/solutions/lengths", requests.LengthsRequest, "SolutionLengths"))
def count_by_length(_call: Call, fields: Fields) -> dict[str, Any]:
    """How many cycle-free solutions have each length."""
    counts = solution_lengths(fields["disks"])
    return {
        "disks": fields["disks"],
        "total": to_digits(sum(counts.values())),
        "items": [{"length": length, "count": to_digits(n)} for length, n in counts.items()],
    }


@routes.add(
    Operation("/v1/solutions/sample", requests.SampleRequest, "SolutionSample", streams=True)
)
def sample_solutions(call: Call, fields: Fields) -> Response:
    """Cycle-free solutions drawn uniformly and independently."""
    enumeration, count, seed = enumeration_of(fields), fields.get("count", 1), seed_of(fields)
    renderer = SolutionRenderer(enumeration, style := style_of(fields))
    most = min(_MOST_SAMPLED_MOVES // renderer.item_moves, MAX_PAGE_BYTES // renderer.item_bytes)
    if count > most:
        raise InvalidField("count", f"must be at most {most} for solutions this long")
    if count * renderer.item_moves > 5000:
        call.take_turn()
    head = {"total": to_digits(enumeration.total), "seed": seed, "puzzle": enumeration.as_dict()}
    runs = list(enumeration.sampled_runs(count, seed))
    if style.format != "json":
        listing = Listing.of(renderer, enumeration.total, lambda *_: renderer.blocks(runs))
        return stream_response(call, style, listing, 0, len(runs))
    return streamed(call, with_items(head, renderer.blocks(runs)), JSON)
