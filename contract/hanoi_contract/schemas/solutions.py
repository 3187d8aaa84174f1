"""The enumeration of cycle-free solutions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from marshmallow.fields import Nested

from hanoi_contract.schemas.answer_schema import (
    DIGITS,
    AnswerSchema,
    Big,
    Member,
    integer,
    many,
    text,
)
from hanoi_contract.schemas.lists import (
    ListFields,
    PageSchema,
    Paging,
    SeedField,
    StyleFields,
    seed_of,
    style_of,
)
from hanoi_contract.schemas.puzzles import (
    EnumerationFields,
    LengthCountSchema,
    SolutionSchema,
    enumeration_of,
    listable_of,
)
from hanoi_contract.schemas.request_fields import Whole
from hanoi_contract.schemas.request_schema import JsonObject, RequestSchema
from hanoi_contract.schemas.rules import PuzzleSchema, echo_of
from hanoi_core import Enumeration, InvalidField
from hanoi_core.serving import MIB, Pageable, Rows, Style, costs, draw_rows, solution_renderer

MAX_SAMPLES = 1000
_MOST_SAMPLED_MOVES = 1_000_000
_MOST_SAMPLED_BYTES = 16 * MIB


@dataclass(frozen=True)
class SolutionsQuery:
    """A page or a stream of one enumeration."""

    paging: Paging
    enumeration: Enumeration


class SolutionsRequest(RequestSchema[SolutionsQuery], EnumerationFields, ListFields):
    """An enumeration, a window and a style."""

    def build(self, checked: JsonObject) -> SolutionsQuery:
        return SolutionsQuery(Paging.of(checked), listable_of(checked))


def _bound() -> Member:
    return Member({"anyOf": [{"type": "integer"}, DIGITS]}, "A string of digits from 2^53 on.")


class EnumerationSchema(PuzzleSchema):
    """An enumeration with its defaults filled in. It is itself a valid request."""

    optional = (*PuzzleSchema.optional, "min_length", "max_length", "slack")

    min_length = _bound()
    max_length = _bound()
    slack = _bound()


def about_enumeration(enumeration: Enumeration) -> JsonObject:
    """Return the members that every answer about an enumeration has."""
    echo = {**echo_of(enumeration.puzzle), "method": None, **enumeration.filter_fields()}
    return {"disks": enumeration.puzzle.disks, "puzzle": echo}


class SolutionPageSchema(PageSchema):
    """A page of solutions."""

    puzzle = Nested(EnumerationSchema)
    items = many(SolutionSchema)


@dataclass(frozen=True)
class Draw:
    """A request to draw `count` solutions and write them in a style."""

    count: int
    seed: str
    style: Style

    @classmethod
    def of(cls, checked: JsonObject) -> "Draw":
        return cls(checked.get("count", 1), seed_of(checked), style_of(checked))


class DrawFields(SeedField, StyleFields):
    """A count, a seed and a style."""

    count = Whole("How many to draw, with replacement. Default: 1.", most=MAX_SAMPLES)


class DrawRequest(RequestSchema[Draw], DrawFields):
    """For solutions that the path names."""

    def build(self, checked: JsonObject) -> Draw:
        return Draw.of(checked)


@dataclass(frozen=True)
class SampleQuery:
    """A draw from one enumeration."""

    enumeration: Enumeration
    draw: Draw


class SampleRequest(RequestSchema[SampleQuery], EnumerationFields, DrawFields):
    """An enumeration, a count, a seed and a style."""

    def build(self, checked: JsonObject) -> SampleQuery:
        return SampleQuery(listable_of(checked), Draw.of(checked))


class SolutionSampleSchema(AnswerSchema):
    """Solutions drawn from `total`."""

    total = Big()
    seed = text()
    puzzle = Nested(EnumerationSchema)
    items = many(SolutionSchema)


class StoredSolutions(NamedTuple):
    """A finished job's rows, to be drawn from."""

    total: int
    runs: Callable[[int, int], Iterator[Rows]]
    """A function that gives the rows of a window, from its offset and count."""
    usual_moves: int | None


def draw_sample(
    enumeration: Enumeration, draw: Draw, stored: StoredSolutions | None = None
) -> tuple[Pageable, JsonObject]:
    """Draw from the enumeration, or from a job's rows of it. Return them with the JSON's others.

    The list's `blocks` ignores its offset and count, and always gives the whole sample.
    """
    renderer = solution_renderer(enumeration, draw.style, stored.usual_moves if stored else None)
    most_solutions = min(
        _MOST_SAMPLED_MOVES // renderer.item_moves,
        _MOST_SAMPLED_BYTES // renderer.item_bytes,
        costs.most_draws(enumeration),
    )
    if draw.count > most_solutions:
        raise InvalidField("count", f"must be at most {most_solutions:.0f} for these solutions")
    total = stored.total if stored else costs.solutions_in_window(enumeration, 0, None)
    runs = draw_rows(stored.runs if stored else enumeration.runs, total, draw.count, draw.seed)
    items = Pageable(
        len(runs),
        lambda *_: renderer.blocks(runs),
        renderer.item_bytes,
        preamble=renderer.preamble(total),
    )
    about = {"total": total, "seed": draw.seed, **about_enumeration(enumeration)}
    return items, SolutionSampleSchema.to_answer(about)


class CountRequest(RequestSchema[Enumeration], EnumerationFields):
    """An enumeration, which may be too large to list."""

    def build(self, checked: JsonObject) -> Enumeration:
        return enumeration_of(checked)


class SolutionCountSchema(AnswerSchema):
    """How many cycle-free solutions there are."""

    disks = integer()
    count = Big("Null above 12 disks, unless it has under 10,000 digits.", allow_none=True)
    digits = Big()
    approx = text()
    years = text("At one solution a second.")
    puzzle = Nested(EnumerationSchema)


def about_count(enumeration: Enumeration) -> JsonObject:
    return {**vars(enumeration.count()), **about_enumeration(enumeration)}


class SolutionLengthsSchema(AnswerSchema):
    """The counts of all lengths that occur, ascending."""

    disks = integer()
    total = Big()
    items = many(LengthCountSchema)
    puzzle = Nested(EnumerationSchema)


def about_lengths(enumeration: Enumeration) -> JsonObject:
    counts = enumeration.counts_by_length()
    items = [{"length": length, "count": count} for length, count in counts.items()]
    return {"total": sum(counts.values()), "items": items, **about_enumeration(enumeration)}
