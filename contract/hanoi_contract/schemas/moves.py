"""A puzzle's moves, positions, hints and pictures."""

from dataclasses import dataclass

from marshmallow.fields import Nested

from hanoi_contract.schemas.answer_schema import AnswerSchema, Big, many, position, text
from hanoi_contract.schemas.grading import optimality
from hanoi_contract.schemas.lists import ListFields, PageSchema, Paging
from hanoi_contract.schemas.puzzles import MoveSchema, PuzzleFields, puzzle_of
from hanoi_contract.schemas.request_fields import Whole, Words
from hanoi_contract.schemas.request_schema import JsonObject, RequestSchema
from hanoi_contract.schemas.rules import PuzzleSchema, echo_of
from hanoi_core import Hint, InvalidField, MoveList, Puzzle
from hanoi_core.serving import years

_MOST_GIVEN_CHARACTERS = 8_000_000


@dataclass(frozen=True)
class PuzzleListQuery:
    """A page or a stream of one puzzle's moves or distances."""

    paging: Paging
    puzzle: Puzzle


class MovesRequest(RequestSchema[PuzzleListQuery], PuzzleFields, ListFields):
    """A puzzle, a window and a style."""

    def build(self, checked: JsonObject) -> PuzzleListQuery:
        return PuzzleListQuery(Paging.of(checked), puzzle_of(checked))


class MovePageSchema(PageSchema):
    """A page of moves."""

    total = Big()
    puzzle = Nested(PuzzleSchema)
    optimality = optimality()
    years = text("At one move a second, such as 5.849e11.")
    items = many(MoveSchema)


def about_moves(moves: MoveList) -> JsonObject:
    """Return the members that a page of moves has besides its frame and its items."""
    return {
        "puzzle": echo_of(moves.puzzle),
        "optimality": moves.optimality,
        "years": years(moves.length),
    }


@dataclass(frozen=True)
class Moment:
    """A point in a solution."""

    puzzle: Puzzle
    step: int | None
    """The number of moves that have been made, or None if the caller did not say."""
    number: int | None = None
    """The number of a cycle-free solution, from 1, or None for the solution that `method` gives."""
    moves: str | None = None
    """The caller's own moves, in place of any solution of ours."""


class PositionRequest(RequestSchema[Moment], PuzzleFields):
    """A puzzle and a step of its solution."""

    step = Whole("How many moves have been made. Default: 0.")
    number = Whole("Take this cycle-free solution, counted from 1, in place of `method`'s.")
    moves = Words(
        "Take these moves, such as `1AC 2AB`, in place of `number` or `method`. They must be "
        "legal, and need not reach the goal. Up to 100,000.",
        most=_MOST_GIVEN_CHARACTERS,
    )

    def build(self, checked: JsonObject) -> Moment:
        if checked.get("number") == 0:
            raise InvalidField("number", "must be 1 or more: solutions are numbered from 1")
        puzzle = puzzle_of(checked)
        if "moves" in checked and ("number" in checked or puzzle.method != "shortest"):
            raise InvalidField("moves", "stands in place of `number` and `method`; give only one")
        return Moment(puzzle, *map(checked.get, ("step", "number", "moves")))


class PositionAnswerSchema(AnswerSchema):
    """The position after `step` of `total` moves."""

    position = position()
    step = Big()
    total = Big()
    puzzle = Nested(PuzzleSchema)


class PuzzleRequest(RequestSchema[Puzzle], PuzzleFields):
    """A puzzle."""

    def build(self, checked: JsonObject) -> Puzzle:
        return puzzle_of(checked)


class OptionSchema(AnswerSchema):
    """One legal move, and where it leads."""

    move = Nested(MoveSchema)
    distance = Big(
        "To the goal, after the move. Null only if it moves a settled disk that cannot go "
        "straight back, and the search from there is past a request's reach.",
        allow_none=True,
    )
    position = position()


class HintSchema(AnswerSchema):
    """The best next move, which is null at the goal, and all the others."""

    distance = Big()
    move = Nested(MoveSchema, allow_none=True)
    options = many(OptionSchema)
    optimality = optimality()
    puzzle = Nested(PuzzleSchema)


def about_hint(puzzle: Puzzle, advice: Hint) -> JsonObject:
    return vars(advice) | {"puzzle": echo_of(puzzle)}
