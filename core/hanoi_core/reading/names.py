"""Which peg each name in an answer means."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hanoi_core.errors import AmbiguousAnswer
from hanoi_core.puzzle import Puzzle
from hanoi_core.reading.text import name_key

PEG_WORD = r"(?:peg|rod|pole|post|tower|stack|pillar|column|needle|spindle)[ _]?#? ?"

_PEG_PREFIX = re.compile(PEG_WORD)
_BY_PLACE = (
    ("L", "C", "R"),
    ("L", "M", "R"),
    ("left", "middle", "right"),
    ("left", "center", "right"),
    ("left", "centre", "right"),
)


class WrittenMove(NamedTuple):
    """A move as an answer gives it, before anything is checked. The pegs are name keys."""

    disk: int | None
    source: str
    target: str


def _word_labels(puzzle: Puzzle) -> Sequence[tuple[str, ...]]:
    return (puzzle.labels, *_BY_PLACE) if puzzle.pegs == 3 else (puzzle.labels,)


def possible_names(puzzle: Puzzle) -> frozenset[str]:
    if puzzle.labels_given:
        names = frozenset(filter(None, map(name_key, puzzle.labels)))
        if len(names) < puzzle.pegs:
            raise AmbiguousAnswer(
                "labels",
                "these cannot be told apart in an answer, where invisible marks and the style "
                "of dashes and quotes are ignored; use plainer ones",
            )
        return names
    words = (name_key(label) for labels in _word_labels(puzzle) for label in labels)
    return frozenset((*words, *map(str, range(puzzle.pegs + 1))))


def known_name(name: str, names: frozenset[str]) -> str:
    """`name`, without a leading "peg" unless that is part of a label."""
    prefix = None if name in names else _PEG_PREFIX.match(name)
    return name[prefix.end() :] if prefix and name[prefix.end() :] in names else name


def choose_labels(puzzle: Puzzle, moves: Sequence[WrittenMove]) -> tuple[str, ...]:
    """The labels to read the moves with. Given labels are never reinterpreted."""
    if puzzle.labels_given or not moves:
        return puzzle.labels
    used = {name for move in moves for name in move[1:]}
    opening = set(moves[0][1:])
    if all(name.isdecimal() for name in opening):
        return _numbered(used, puzzle.pegs)

    def fit(labels: tuple[str, ...]) -> tuple[int, int]:
        keys = set(map(name_key, labels))
        return len(opening & keys), len(used & keys)

    return max(_word_labels(puzzle), key=fit)


def _numbered(used: set[str], pegs: int) -> tuple[str, ...]:
    from_zero, from_one = (tuple(map(str, range(first, first + pegs))) for first in (0, 1))
    if "0" in used:
        return from_zero
    if str(pegs) in used:
        return from_one
    raise AmbiguousAnswer(
        "labels",
        "the answer numbers its pegs, and does not show whether it counts from 0 or from 1; "
        f"send labels, such as {','.join(from_zero)} or {','.join(from_one)}",
    )
