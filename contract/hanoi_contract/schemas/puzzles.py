"""The fields that name a puzzle, an enumeration or a window; and moves and solutions as items.

An *echo* is a request's fields as an answer gives them back, or as a job stores them. It is itself
a valid request. The echo of `Window(5, 10)` is {"offset": "5", "limit": "10"}.
"""

from dataclasses import dataclass

from marshmallow import Schema

from hanoi_contract.schemas.answer_schema import AnswerSchema, Big, integer, text, texts
from hanoi_contract.schemas.request_fields import (
    Choice,
    Directions,
    Ignored,
    Labels,
    Name,
    Stacks,
    Whole,
)
from hanoi_contract.schemas.request_schema import JsonObject, pick
from hanoi_core import Enumeration, Puzzle, make_puzzle
from hanoi_core.serving import (
    METHODS,
    VARIANTS,
    LengthFilter,
    enumeration_to_count,
    enumeration_to_list,
    from_digits,
    limits,
    to_digits,
    window_size,
)

PUZZLE_FIELDS = (
    "variant",
    "disks",
    "pegs",
    "labels",
    "color_names",
    "allowed",
    "source",
    "target",
    "start",
    "goal",
    "method",
)


class BoardFields(Schema):
    """A puzzle without its start."""

    variant = Choice("The puzzle's rules. Default: classic.", tuple(VARIANTS))
    disks = Whole(
        "All disks together: up to 1,000, or 300 in the colour variants. "
        "Required unless a position is given.",
        example=3,
        most=limits.MAX_DISKS,
    )
    pegs = Whole("3 to 16, or 3 in the colour variants. Default: 3.", most=limits.MAX_PEGS)
    labels = Labels("Peg names, left to right, such as L,C,R. Default: A, B, C and so on.")
    color_names = Labels(
        "One name for each colour, such as yellow,blue. `{color}` in a template is then the name, "
        "each move gains `color_name`, and an answer may say 'the yellow disk'.",
        fewest=2,
    )
    allowed = Directions(
        'The only moves that may be made, as [["A","B"],["B","C"],["C","A"]] or A>B,B>C,C>A. '
        "For classic and the colour variants. Default: all."
    )
    goal = Stacks("Any legal position, in place of `target`.")
    effective_rules = Ignored("Part of an echo. It changes nothing: use `allowed`.")


class EndFields(Schema):
    """The pegs of a puzzle's first and last tower."""

    source = Name("The label of the first tower's peg. Default: the first.")
    target = Name("The label of the last tower's peg. Default: the last.")


class PuzzleFields(BoardFields, EndFields):
    """A whole puzzle."""

    start = Stacks(
        "Any legal position, in place of `source`: each peg's disks, bottom first, "
        "as [[3,2],[1],[]] or 3,2/1/."
    )
    method = Choice("Which solution. Default: shortest.", METHODS)


def puzzle_of(fields: JsonObject) -> Puzzle:
    """Return the puzzle that checked fields, or a job's stored request, describe."""
    return make_puzzle(**pick(fields, *PUZZLE_FIELDS))


class EnumerationFields(PuzzleFields):
    """A puzzle's cycle-free solutions, perhaps only those of some lengths."""

    min_length = Whole("Only solutions of at least this many moves.")
    max_length = Whole("Only solutions of at most this many moves.")
    slack = Whole("Only solutions of at most this many moves over the shortest.")


def enumeration_of(fields: JsonObject) -> Enumeration:
    """Return the enumeration that checked fields, or a job's stored request, describe.

    It may be too large to list.
    """
    return enumeration_to_count(
        puzzle_of(fields), LengthFilter.of(*map(fields.get, LengthFilter._fields))
    )


def listable_of(fields: JsonObject) -> Enumeration:
    """Return the same enumeration as `enumeration_of`, but raise if it is too large to list."""
    return enumeration_to_list(
        puzzle_of(fields), LengthFilter.of(*map(fields.get, LengthFilter._fields))
    )


class WindowFields(Schema):
    """A part of a list."""

    offset = Whole("How many items to skip. Default: 0.")
    limit = Whole(
        "How many items to give. Default: 1,000 for a JSON page, otherwise all.", example=10
    )


@dataclass(frozen=True)
class Window:
    """The items of a list from `offset` on: at most `limit` of them, or all if that is None."""

    offset: int = 0
    limit: int | None = None

    @classmethod
    def of(cls, checked: JsonObject) -> "Window":
        return cls(checked.get("offset", 0), checked.get("limit"))

    @classmethod
    def from_echo(cls, echo: JsonObject) -> "Window":
        """Return the window in a job's stored request, as `echo` wrote it."""
        return cls(**{name: from_digits(echo[name]) for name in pick(echo, "offset", "limit")})

    def echo(self) -> dict[str, str]:
        """Return the window's fields as strings of digits, without a limit that is None."""
        return {name: to_digits(value) for name, value in vars(self).items() if value is not None}

    def size(self, total: int) -> int:
        """Return how many items of a list of `total` lie in the window."""
        return window_size(total, self.offset, self.limit)


class MoveSchema(AnswerSchema):
    """One move. `size` and `color` are there in the colour variants."""

    optional = ("size", "color", "color_name")
    example = {"disk": 1, "from": "A", "to": "C"}

    disk = integer()
    source = text(data_key="from")
    target = text(data_key="to")
    size = integer()
    color = integer()
    color_name = text("Absent unless the puzzle has `color_names`.")


class SolutionSchema(AnswerSchema):
    """One cycle-free solution."""

    example = {"number": "2", "length": 2, "moves": ["1AB", "1BC"]}

    number = Big()
    length = integer()
    moves = texts()


class LengthCountSchema(AnswerSchema):
    """How many solutions have one length."""

    length = integer()
    count = Big()
