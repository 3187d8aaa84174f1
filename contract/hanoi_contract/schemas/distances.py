"""Positions by distance, as the direct route and the job give them."""

from marshmallow.fields import Nested

from hanoi_contract.schemas.answer_schema import AnswerSchema, Big, many, position, text
from hanoi_contract.schemas.lists import PageSchema
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_contract.schemas.rules import PuzzleSchema, echo_of
from hanoi_core import Distances, Puzzle
from hanoi_core.serving import Pageable, Style, pageable_distances


class DistanceCountSchema(AnswerSchema):
    """How many positions lie at one distance from the goal."""

    example = {"distance": "3", "count": "4"}

    distance = Big()
    count = Big()


class DistancesSummary(AnswerSchema):
    """What the counts of all distances come to."""

    positions = Big()
    farthest = Big("The largest distance.")
    a_farthest_position = position(data_key="example")
    mean = text("The mean distance, as an exact fraction such as 14/3, or a whole number.")


def about_distances(histogram: Distances) -> JsonObject:
    """Return the values that `DistancesSummary` dumps, which a job also stores as its facts."""
    return {
        "positions": histogram.positions,
        "farthest": histogram.farthest,
        "a_farthest_position": histogram.example,
        "mean": str(histogram.mean),
    }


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
