"""The `distances` job: how many positions lie at each distance from a goal."""

from hanoi_contract.kinds.base import JobRequestSchema, KindSchemas
from hanoi_contract.schemas.distances import DistanceCountSchema, DistancesSummary
from hanoi_contract.schemas.puzzles import PuzzleFields, puzzle_of
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_core import Puzzle


class DistancesJob(JobRequestSchema[Puzzle], PuzzleFields):
    """Count positions by their distance from the goal, with a search of up to 2^30 of them."""

    def work(self, checked: JsonObject) -> Puzzle:
        return puzzle_of(checked)


DISTANCES = KindSchemas(
    "distances",
    DistancesJob,
    example={"disks": 12, "pegs": 4},
    item=DistanceCountSchema,
    summary=DistancesSummary,
)
