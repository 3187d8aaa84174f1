"""The `moves` job: a window of a puzzle's moves."""

from dataclasses import dataclass

from hanoi_contract.kinds.base import JobRequestSchema, KindSchemas
from hanoi_contract.schemas.puzzles import MoveSchema, PuzzleFields, Window, WindowFields, puzzle_of
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_core import Puzzle


@dataclass(frozen=True)
class MovesWanted:
    """A window of one puzzle's moves."""

    puzzle: Puzzle
    window: Window


class MovesJob(JobRequestSchema[MovesWanted], PuzzleFields, WindowFields):
    """Solve a puzzle, with a longer search than a request allows."""

    def work(self, checked: JsonObject) -> MovesWanted:
        return MovesWanted(puzzle_of(checked), Window.of(checked))


MOVES = KindSchemas("moves", MovesJob, example={"disks": 20}, item=MoveSchema)
