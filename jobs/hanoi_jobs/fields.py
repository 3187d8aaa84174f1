"""From a request's checked fields to the core's objects, for the API and the workers alike."""

from collections.abc import Mapping
from typing import Any

from hanoi_core import (
    QUICK,
    Effort,
    Enumeration,
    Puzzle,
    Verdict,
    enumerate_solutions,
    make_puzzle,
    verify,
)

Fields = dict[str, Any]

PUZZLE_FIELDS = (
    "variant",
    "disks",
    "pegs",
    "labels",
    "source",
    "target",
    "start",
    "goal",
    "method",
)
READING_FIELDS = ("template", "extract")
_ENUMERATION_FIELDS = ("disks", "labels", "source", "target", "min_length", "max_length")


def pick(fields: Mapping[str, Any], names: tuple[str, ...]) -> Fields:
    return {name: fields[name] for name in names if name in fields}


def puzzle_of(fields: Fields) -> Puzzle:
    return make_puzzle(**pick(fields, PUZZLE_FIELDS))


def enumeration_of(fields: Fields) -> Enumeration:
    return enumerate_solutions(**pick(fields, _ENUMERATION_FIELDS))


def verdict_of(fields: Fields, effort: Effort = QUICK) -> Verdict:
    return verify(puzzle_of(fields), fields["moves"], **pick(fields, READING_FIELDS), effort=effort)
