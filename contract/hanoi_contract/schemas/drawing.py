"""The request and the answer for random puzzles."""

from dataclasses import dataclass

from marshmallow.fields import Nested

from hanoi_contract.schemas.answer_schema import AnswerSchema, Big, integer, many, position, text
from hanoi_contract.schemas.lists import SeedField, seed_of
from hanoi_contract.schemas.puzzles import BoardFields, MoveSchema, puzzle_of
from hanoi_contract.schemas.request_fields import Flag, Whole
from hanoi_contract.schemas.request_schema import JsonObject, RequestSchema, pick
from hanoi_contract.schemas.rules import PuzzleSchema, echo_of
from hanoi_core import Puzzle, random_puzzles
from hanoi_core.serving import limits


@dataclass(frozen=True)
class PuzzlesQuery:
    """The arguments of `random_puzzles`, which say which puzzles to draw."""

    puzzle: Puzzle
    seed: str
    count: int = 1
    distance: int | None = None
    min_distance: int | None = None
    max_distance: int | None = None
    solution: bool = False


class PuzzlesRequest(RequestSchema[PuzzlesQuery], BoardFields, SeedField):
    """A puzzle without its start, and how far from the goal the starts are to be."""

    distance = Whole("The exact number of moves from each start to the goal. Default: any.")
    min_distance = Whole("The fewest moves, in place of `distance`. Default: 1.")
    max_distance = Whole("The most moves, in place of `distance`. Default: any.")
    count = Whole("How many puzzles. Default: 1.", most=limits.MAX_PUZZLES)
    solution = Flag("Add each one's shortest `moves`: up to 100,000 in all.")

    def build(self, checked: JsonObject) -> PuzzlesQuery:
        options = pick(checked, "count", "distance", "min_distance", "max_distance", "solution")
        return PuzzlesQuery(puzzle_of(checked), seed_of(checked), **options)


class DrawnPuzzleSchema(AnswerSchema):
    """A random start, with its exact distance."""

    optional = ("moves",)

    start = position()
    goal = position()
    distance = Big()
    moves = many(MoveSchema)


class PuzzlesSchema(AnswerSchema):
    """Random starts for one goal."""

    items = many(DrawnPuzzleSchema)
    distinct = integer("How many of the starts differ. They repeat only if no more were found.")
    seed = text()
    puzzle = Nested(PuzzleSchema)


def draw_puzzles_answer(query: PuzzlesQuery) -> JsonObject:
    """Draw the puzzles, and return the values that `PuzzlesSchema` dumps."""
    items = random_puzzles(**vars(query))
    return {
        "items": items,
        "distinct": len({item.start for item in items}),
        "seed": query.seed,
        "puzzle": pick(echo_of(query.puzzle), *BoardFields._declared_fields),
    }
