"""What a client is told about rules: a puzzle's echo, and the variants with their limits."""

from functools import lru_cache
from typing import ClassVar

from marshmallow.fields import Nested

from hanoi_core import QUICK, THOROUGH, Puzzle, Rules
from hanoi_core.serving import DEFAULT_LABELS, METHODS, VARIANTS, Variant, costs, methods_for
from hanoi_jobs.schemas.answer_schema import (
    AnswerSchema,
    Member,
    integer,
    many,
    one_of,
    position,
    text,
    texts,
)
from hanoi_jobs.schemas.request_schema import JsonObject

_PAIRS = {"type": "array", "items": {"type": "array", "items": {"type": "string"}}}
_RULES = {
    "type": "object",
    "description": "All that is needed to check a move: the top disk goes along a pair in "
    "`allowed`, and not onto a smaller size. Disk d has size ceil(d / colors).",
    "properties": {"allowed": _PAIRS, "colors": {"type": "integer"}},
    "required": ["allowed", "colors"],
}
_BY_PEGS = {"type": "object", "additionalProperties": {"type": "integer"}}


@lru_cache(256)
def _spelled_out(rules: Rules, labels: tuple[str, ...]) -> JsonObject:
    pairs = [(labels[source], labels[target]) for source, target in sorted(rules.allowed)]
    return {"allowed": pairs, "colors": rules.colors}


def echo_of(puzzle: Puzzle) -> JsonObject:
    return puzzle.as_dict() | {"effective_rules": _spelled_out(puzzle.rules, puzzle.labels)}


class PuzzleSchema(AnswerSchema):
    """A puzzle with its defaults filled in. It is itself a valid request."""

    optional: ClassVar[tuple[str, ...]] = ("allowed", "source", "target", "start", "method")

    variant = one_of(VARIANTS, "VariantName")
    disks = integer()
    pegs = integer()
    labels = texts()
    allowed = Member(_PAIRS, "Absent unless the request gave it.")
    source = text("Absent unless `start` is a whole tower.")
    target = text("Absent unless `goal` is the variant's own.")
    start = position()
    goal = position()
    method = one_of(METHODS, "Method")
    effective_rules = Member(_RULES, component="Rules")


class ReachSchema(AnswerSchema):
    """How many disks can be solved between any two positions."""

    max_hint_disks = Member(_BY_PEGS, "By peg count: the most unsettled disks in a request.")
    max_job_disks = Member(_BY_PEGS, "By peg count: the most unsettled disks in a job.")


class LimitsSchema(ReachSchema):
    """How large a variant's puzzles may be. `with_allowed` is null unless it takes `allowed`."""

    max_disks = integer()
    disks_multiple_of = integer()
    min_pegs = integer()
    max_pegs = integer()
    with_allowed = Nested(ReachSchema, allow_none=True)


class VariantSchema(AnswerSchema):
    """A name for some rules."""

    name = text()
    rules = text("In words.")
    methods = texts("On three pegs.")
    colors = integer()
    limits = Nested(LimitsSchema)
    effective_rules = Member(
        {"type": "object", "additionalProperties": _RULES}, "By peg count, with the default labels."
    )


class VariantsSchema(AnswerSchema):
    """All variants."""

    items = many(VariantSchema)


def about_variant(variant: Variant) -> JsonObject:
    own = [variant.rules_on(pegs) for pegs in range(variant.min_pegs, variant.max_pegs + 1)]
    # Every rule that forbids some direction has the same reach.
    restricted = [variant.rules_on(each.pegs, each.allowed - {(0, 1)}) for each in own]
    return {
        "name": variant.name,
        "rules": variant.description,
        "methods": methods_for(own[0]),
        "colors": variant.colors,
        "limits": {
            "max_disks": variant.max_disks,
            "disks_multiple_of": variant.colors,
            "min_pegs": variant.min_pegs,
            "max_pegs": variant.max_pegs,
            **_reach(variant, own),
            "with_allowed": None if variant.allows else _reach(variant, restricted),
        },
        "effective_rules": {str(each.pegs): _spelled_out(each, DEFAULT_LABELS) for each in own},
    }


def _reach(variant: Variant, by_pegs: list[Rules]) -> JsonObject:
    return {
        name: {
            str(rules.pegs): costs.most_unsettled_disks(rules, effort) or variant.max_disks
            for rules in by_pegs
        }
        for name, effort in (("max_hint_disks", QUICK), ("max_job_disks", THOROUGH))
    }
