"""A page of positions by distance."""

from marshmallow.fields import Nested

from hanoi_core import Distances, Puzzle
from hanoi_core.serving import Pageable, Style, pageable_distances
from hanoi_jobs.schemas.answer_schema import Big, many
from hanoi_jobs.schemas.distances import DistanceCountSchema, DistancesSummary, about_distances
from hanoi_jobs.schemas.request_schema import JsonObject
from hanoi_service.schemas.lists import PageSchema
from hanoi_service.schemas.rules import PuzzleSchema, echo_of


class DistancePageSchema(PageSchema, DistancesSummary):
    """A page of distances, from 0 up."""

    total = Big()
    puzzle = Nested(PuzzleSchema)
    items = many(DistanceCountSchema)


def distance_list(
    puzzle: Puzzle, histogram: Distances, style: Style
) -> tuple[Pageable, JsonObject]:
    """Return the count at each distance as a list, and the other members of a page of it."""
    items = pageable_distances(histogram.farthest + 1, histogram.blocks.__getitem__, style)
    return items, {**about_distances(histogram), "puzzle": echo_of(puzzle)}
