"""The enumeration of cycle-free solutions."""

from dataclasses import dataclass

from marshmallow.fields import Nested

from hanoi_core import Enumeration
from hanoi_core.serving import MAX_COUNTED_DISKS, MAX_LENGTHS_DISKS, Style
from hanoi_jobs.schemas.answer_schema import AnswerSchema, Big, integer, many, text, texts
from hanoi_jobs.schemas.puzzles import EnumerationFields, SolutionSchema, enumeration_of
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

MAX_SAMPLES = 1000


@dataclass(frozen=True)
class SolutionsQuery:
    """A page or a stream of one enumeration."""

    paging: Paging
    enumeration: Enumeration


class SolutionsRequest(RequestSchema[SolutionsQuery], EnumerationFields, ListFields):
    """An enumeration, a window and a style."""

    def build(self, checked: JsonObject) -> SolutionsQuery:
        return SolutionsQuery(Paging.of(checked), enumeration_of(checked))


class EnumerationSchema(AnswerSchema):
    """An enumeration with its defaults filled in. It is itself a valid request."""

    optional = ("min_length", "max_length")

    disks = integer()
    labels = texts()
    source = text()
    target = text()
    min_length = integer()
    max_length = integer()


class SolutionPageSchema(PageSchema):
    """A page of solutions."""

    puzzle = Nested(EnumerationSchema)
    items = many(SolutionSchema)


@dataclass(frozen=True)
class SampleQuery:
    """How many solutions to draw, and how to write them."""

    enumeration: Enumeration
    count: int
    seed: str
    style: Style


class SampleRequest(RequestSchema[SampleQuery], EnumerationFields, SeedField, StyleFields):
    """An enumeration, a count, a seed and a style."""

    count = Whole("How many to draw, with replacement. Default: 1.", most=MAX_SAMPLES)

    def build(self, checked: JsonObject) -> SampleQuery:
        count = checked.get("count", 1)
        return SampleQuery(enumeration_of(checked), count, seed_of(checked), style_of(checked))


class SolutionSampleSchema(AnswerSchema):
    """Solutions drawn from `total`."""

    total = Big()
    seed = text()
    puzzle = Nested(EnumerationSchema)
    items = many(SolutionSchema)


class CountRequest(RequestSchema[int]):
    """A tower's height."""

    disks = Whole("Up to 64; the count is exact up to 12.", 5, MAX_COUNTED_DISKS, required=True)

    def build(self, checked: JsonObject) -> int:
        return int(checked["disks"])


class SolutionCountSchema(AnswerSchema):
    """How many cycle-free solutions there are."""

    example = {"disks": 3, "count": "1872", "digits": "4", "approx": "1.872e3", "years": "5.936e-5"}

    disks = integer()
    count = Big("Null above 12 disks.", allow_none=True)
    digits = Big()
    approx = text()
    years = text("At one solution a second.")


class LengthsRequest(CountRequest):
    """A tower's height."""

    disks = Whole("Up to 7.", 3, MAX_LENGTHS_DISKS, required=True)


class LengthCountSchema(AnswerSchema):
    """How many solutions have one length."""

    length = integer()
    count = Big()


class SolutionLengthsSchema(AnswerSchema):
    """The counts of all lengths that occur, ascending."""

    disks = integer()
    total = Big()
    items = many(LengthCountSchema)
