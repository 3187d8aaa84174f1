"""An answer to grade, and its verdict."""

from dataclasses import dataclass
from typing import Any

from marshmallow.fields import Nested

from hanoi_core import QUICK, Effort, Puzzle, Verdict, verify
from hanoi_core.serving import ERROR_CODES
from hanoi_jobs.schemas.answer_schema import (
    AnswerSchema,
    Big,
    Member,
    flag,
    integer,
    one_of,
    position,
    text,
    texts,
)
from hanoi_jobs.schemas.puzzles import MoveSchema, PuzzleFields, puzzle_of
from hanoi_jobs.schemas.request_fields import Flag, Text, Upload
from hanoi_jobs.schemas.request_schema import JsonObject


class ReadingFields(PuzzleFields):
    """A puzzle, and how to read an answer to it."""

    template = Text("The shape of a move in the answer, if it is none of the built-in ones.")
    extract = Flag("Grade the last move list in a longer reply.")


class AnswerFields(ReadingFields):
    """The same, with the answer."""

    moves = Upload(
        "The answer: text, or a list of move objects, `[disk, from, to]`, `[from, to]` or strings.",
        {"anyOf": [{"type": "string"}, {"type": "array", "items": {}}, {"type": "object"}]},
        str,
        list,
        dict,
    )


@dataclass(frozen=True)
class AnswerToGrade:
    """One answer, with its puzzle and how to read it."""

    puzzle: Puzzle
    moves: str | list[Any] | dict[str, Any]
    template: str | None
    extract: bool

    @classmethod
    def of(cls, checked: JsonObject) -> "AnswerToGrade":
        reading = checked.get("template"), checked.get("extract", False)
        return cls(puzzle_of(checked), checked["moves"], *reading)

    def verdict(self, effort: Effort = QUICK) -> Verdict:
        return verify(
            self.puzzle, self.moves, template=self.template, extract=self.extract, effort=effort
        )


def optimality(**options: Any) -> Member:
    return one_of(["proven", "conjectured", "no"], "Optimality", **options)


class MistakeSchema(AnswerSchema):
    """The first move that is illegal, or that cannot be read."""

    move = integer()
    line = integer(allow_none=True)
    code = one_of(ERROR_CODES)
    detail = text()


class VerdictSchema(AnswerSchema):
    """What an answer achieves."""

    legal = flag("There is no error.")
    solved = flag("Legal, and ends on the goal.")
    optimal = flag("Solved in `shortest` moves.", allow_none=True)
    cycle_free = flag("The valid moves visit no position twice.")
    length = integer("Moves read.")
    valid_moves = integer("Moves before the first error.")
    read_as = texts("The labels that the answer was read with.")
    error = Nested(MistakeSchema, allow_none=True)
    position = position()
    remaining = Big("From the last legal position to the goal.", allow_none=True)
    hint = Nested(MoveSchema, allow_none=True)
    shortest = Big(allow_none=True)
    optimality = optimality(allow_none=True)
    first_detour = integer("The first valid move on no shortest path.", allow_none=True)
    number = Big("The answer's number in /v1/solutions.", allow_none=True)
    # `unknown` is also one of marshmallow's options, which a field does not disturb.
    unknown = texts("The fields that are null for want of a longer search.")  # type: ignore[assignment]
    lines = Member(
        {"type": "array", "items": {"type": "array", "items": {"type": "integer"}}},
        "The first and last line of each stretch that was graded; null for JSON values.",
        allow_none=True,
    )
    truncated = flag("The list breaks off or leaves moves out. The moves before that are graded.")
    score = Member({"type": "number"}, "From 0 to 1: 1 - remaining / shortest.", allow_none=True)
    first_wrong_position = integer(
        "The first move after which a wrong position is stated.", allow_none=True
    )
