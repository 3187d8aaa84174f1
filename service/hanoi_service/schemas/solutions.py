"""The enumeration of cycle-free solutions."""

from dataclasses import dataclass

from marshmallow.fields import Nested

from hanoi_core import Enumeration, InvalidField
from hanoi_core.serving import MIB, Pageable, Style, solution_renderer
from hanoi_jobs.schemas.answer_schema import AnswerSchema, Big, integer, many, text
from hanoi_jobs.schemas.puzzles import (
    EnumerationFields,
    LengthCountSchema,
    SolutionSchema,
    enumeration_of,
    listable_of,
)
from hanoi_jobs.schemas.request_fields import Whole
from hanoi_jobs.schemas.request_schema import JsonObject, RequestSchema
from hanoi_service.schemas.lists import (
    ListFields,
    PageSchema,
    Paging,
    SeedField,
    StyleFields,
    seed_of,
    style_of,
)
from hanoi_service.schemas.rules import PuzzleSchema, echo_of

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


class EnumerationSchema(PuzzleSchema):
    """An enumeration with its defaults filled in. It is itself a valid request."""

    optional = (*PuzzleSchema.optional, "min_length", "max_length", "slack")

    min_length = integer()
    max_length = integer()
    slack = integer()


def about_enumeration(enumeration: Enumeration) -> JsonObject:
    """Return the members that every answer about an enumeration has."""
    echo = {**echo_of(enumeration.puzzle), "method": None, **enumeration.filter_fields()}
    return {"disks": enumeration.puzzle.disks, "puzzle": echo}


class SolutionPageSchema(PageSchema):
    """A page of solutions."""

    puzzle = Nested(EnumerationSchema)
    items = many(SolutionSchema)


@dataclass(frozen=True)
class SampleQuery:
    """A request to draw `count` solutions and write them in a style."""

    enumeration: Enumeration
    count: int
    seed: str
    style: Style


class SampleRequest(RequestSchema[SampleQuery], EnumerationFields, SeedField, StyleFields):
    """An enumeration, a count, a seed and a style."""

    count = Whole("How many to draw, with replacement. Default: 1.", most=MAX_SAMPLES)

    def build(self, checked: JsonObject) -> SampleQuery:
        count = checked.get("count", 1)
        return SampleQuery(listable_of(checked), count, seed_of(checked), style_of(checked))


class SolutionSampleSchema(AnswerSchema):
    """Solutions drawn from `total`."""

    total = Big()
    seed = text()
    puzzle = Nested(EnumerationSchema)
    items = many(SolutionSchema)


def draw_sample(query: SampleQuery) -> tuple[Pageable, JsonObject]:
    """Draw the solutions, and return them with the other members of a JSON answer.

    The list's `blocks` ignores its offset and count, and always gives the whole sample.
    """
    enumeration, renderer = query.enumeration, solution_renderer(query.enumeration, query.style)
    most_solutions = min(
        _MOST_SAMPLED_MOVES // renderer.item_moves, _MOST_SAMPLED_BYTES // renderer.item_bytes
    )
    if query.count > most_solutions:
        raise InvalidField("count", f"must be at most {most_solutions} for solutions this long")
    runs, total = list(enumeration.sampled_runs(query.count, query.seed)), enumeration.total
    items = Pageable(
        len(runs),
        lambda *_: renderer.blocks(runs),
        renderer.item_bytes,
        preamble=renderer.preamble(total),
    )
    about = {"total": total, "seed": query.seed, **about_enumeration(enumeration)}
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
