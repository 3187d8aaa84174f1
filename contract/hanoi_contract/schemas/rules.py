"""What a client is told about rules: a puzzle's echo, and the variants with their limits."""

from functools import lru_cache
from typing import ClassVar

from marshmallow.fields import Nested

from hanoi_contract.schemas.answer_schema import (
    AnswerSchema,
    Member,
    integer,
    many,
    one_of,
    position,
    text,
    texts,
)
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_core import QUICK, THOROUGH, Puzzle, Rules
from hanoi_core.serving import DEFAULT_LABELS, METHODS, VARIANTS, Variant, costs, methods_for

_PAIRS = {"type": "array", "items": {"type": "array", "items": {"type": "string"}}}
_RULES = {
    "type": "object",
    "description": "All that is needed to check a move: the top disk goes along a pair in "
    "`allowed`, and not onto a smaller size. Disk d has size ceil(d / colors).",
    "properties": {"allowed": _PAIRS, "colors": {"type": "integer"}},
    "required": ["allowed", "colors"],
}
_BY_PEGS = {"type": "object", "additionalProperties": {"type": "integer"}}


@lru_cache(maxsize=256)
def _effective_rules(rules: Rules, labels: tuple[str, ...]) -> JsonObject:
    """Return the rules as JSON, with pegs as labels. The result is cached, so do not change it."""
    pairs = [(labels[source], labels[target]) for source, target in sorted(rules.allowed)]
    return {"allowed": pairs, "colors": rules.colors}


def echo_of(puzzle: Puzzle) -> JsonObject:
    """Return the puzzle as an answer repeats it: with its defaults, and its rules spelled out."""
    return puzzle.as_dict() | {"effective_rules": _effective_rules(puzzle.rules, puzzle.labels)}


class PuzzleSchema(AnswerSchema):
    """A puzzle with its defaults filled in. It is itself a valid request."""

    optional: ClassVar[tuple[str, ...]] = (
        "color_names",
        "allowed",
        "source",
        "target",
        "start",
        "method",
    )

    variant = one_of(VARIANTS, "VariantName")
    disks = integer()
    pegs = integer()
    labels = texts()
    color_names = texts("Absent unless the request gave them.")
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
    own_rules = [variant.rules_on(pegs) for pegs in range(variant.min_pegs, variant.max_pegs + 1)]
    # All rules that forbid some direction have the same reach, so forbidding one stands for all.
    restricted_rules = [variant.rules_on(each.pegs, each.allowed - {(0, 1)}) for each in own_rules]
    return {
        "name": variant.name,
        "rules": variant.description,
        "methods": methods_for(own_rules[0]),
        "colors": variant.colors,
        "limits": {
            "max_disks": variant.max_disks,
            "disks_multiple_of": variant.colors,
            "min_pegs": variant.min_pegs,
            "max_pegs": variant.max_pegs,
            **_reach(variant, own_rules),
            "with_allowed": None if variant.allows else _reach(variant, restricted_rules),
        },
        "effective_rules": {
            str(each.pegs): _effective_rules(each, DEFAULT_LABELS) for each in own_rules
        },
    }


def _reach(variant: Variant, by_pegs: list[Rules]) -> JsonObject:
    """Return the *reach* of a request and of a job: the most unsettled disks that each can solve.

    `by_pegs` holds the rules for each number of pegs, by which the result is keyed too.
    """
    return {
        name: {
            str(rules.pegs): costs.most_unsettled_disks(rules, effort) or variant.max_disks
            for rules in by_pegs
        }
        for name, effort in (("max_hint_disks", QUICK), ("max_job_disks", THOROUGH))
    }
