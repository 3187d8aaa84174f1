"""An answer to grade, and its verdict."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from marshmallow.fields import Nested

from hanoi_contract.schemas.answer_schema import (
    AnswerSchema,
    Big,
    Member,
    flag,
    integer,
    many,
    one_of,
    position,
    text,
    texts,
)
from hanoi_contract.schemas.puzzles import MoveSchema, PuzzleFields, puzzle_of
from hanoi_contract.schemas.request_fields import Charset, Choice, Flag, Text, Upload
from hanoi_contract.schemas.request_schema import JsonObject, RequestSchema, pick
from hanoi_core import QUICK, Effort, Puzzle, Verdict, verify
from hanoi_core.serving import choices, limits

GRADING_OPTIONS = ("template", "extract", "disk_numbers", "on_illegal", "trace")


class ReadingFields(PuzzleFields):
    """A puzzle, and how to read and grade an answer to it."""

    template = Text("The shape of a move in the answer, if it is none of the built-in ones.")
    charset = Charset()
    extract = Flag("Grade the last move list in a longer reply.")
    disk_numbers = Choice(
        "How the answer numbers its disks. Default: smallest_1, which the verdict always uses.",
        choices.DISK_NUMBERS,
    )
    on_illegal = Choice(
        "`skip` refuses an illegal move and plays on, as a game does. Default: stop.",
        choices.ON_ILLEGAL,
    )
    trace = Flag(
        f"Add the position and distance after each of up to {limits.MAX_TRACED_MOVES:,} moves."
    )


class AnswerFields(ReadingFields):
    """A puzzle, an answer to it, and how to read and grade that answer."""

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
    options: JsonObject
    """The fields among `GRADING_OPTIONS` that were given."""

    @classmethod
    def of(cls, checked: JsonObject) -> "AnswerToGrade":
        return cls(puzzle_of(checked), checked["moves"], pick(checked, *GRADING_OPTIONS))

    def verdict(self, effort: Effort = QUICK, peg_numbers: Collection[str] = ()) -> Verdict:
        return verify(
            self.puzzle, self.moves, **self.options, peg_numbers=peg_numbers, effort=effort
        )


def optimality(**options: Any) -> Member:
    """Declare a member that says whether a length is known to be the shortest."""
    return one_of(["proven", "conjectured", "no"], "Optimality", **options)


class MistakeSchema(AnswerSchema):
    """A move that is illegal, or that cannot be read."""

    move = integer()
    line = integer(allow_none=True)
    code = one_of(choices.ERROR_CODES)
    detail = text()


class DoubtSchema(AnswerSchema):
    """A guess in reading that could change `solved`."""

    line = integer()
    code = one_of(choices.DOUBT_CODES)
    detail = text("What was guessed, and which field or edit would settle it.")


class TracedMoveSchema(AnswerSchema):
    """Where one move, made or refused, leaves the disks."""

    move = integer()
    position = position()
    distance = Big("To the goal; null if that needs too long a search.", allow_none=True)


class VerdictSchema(AnswerSchema):
    """What an answer achieves.

    `trace` is there only if it was asked for. `doubts`, `violations` and `violation_count` are
    missing only from the results of jobs that an earlier release ran.
    """

    optional = ("doubts", "violations", "violation_count", "trace")

    legal = flag("There is no error.")
    solved = flag("Ends on the goal; and is legal, unless illegal moves are skipped.")
    optimal = flag("Legal, and solved in `shortest` moves.", allow_none=True)
    cycle_free = flag("The valid moves visit no position twice.")
    length = integer("Moves read.")
    valid_moves = integer("Moves made.")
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
    unknown = texts("The fields that are null for want of a longer search, or past a limit.")  # type: ignore[assignment]
    lines = Member(
        {"type": "array", "items": {"type": "array", "items": {"type": "integer"}}},
        "The first and last line of each stretch that was graded; null for JSON values.",
        allow_none=True,
    )
    truncated = flag("The list breaks off or leaves moves out. The moves before that are graded.")
    score = Member(
        {"type": "number"},
        "From 0 to 1: 1 - remaining / shortest. Only a solved answer scores 1.",
        allow_none=True,
    )
    first_wrong_position = integer(
        "The first move after which a wrong position is stated.", allow_none=True
    )
    doubts = many(DoubtSchema, "Empty if the reader is sure.")
    violations = many(
        MistakeSchema, f"With `skip`: the first {limits.MAX_VIOLATIONS:,} refused moves."
    )
    violation_count = integer("With `skip`: how many moves were refused.")
    trace = many(TracedMoveSchema)


class VerifyRequest(RequestSchema[AnswerToGrade], AnswerFields):
    """A puzzle and an answer to it."""

    def build(self, checked: JsonObject) -> AnswerToGrade:
        return AnswerToGrade.of(checked)
