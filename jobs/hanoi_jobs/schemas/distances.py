"""Positions by distance, as the direct route and the job give them."""

from hanoi_core import Distances
from hanoi_jobs.schemas.answer_schema import AnswerSchema, Big, position, text
from hanoi_jobs.schemas.request_schema import JsonObject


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
