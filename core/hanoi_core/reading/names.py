"""Work out which peg each name in an answer means.

- A name key is a name as `text.name_key` returns it: `left` for `Left`.
- A naming lists the words for each peg, from left to right: `[["L"], ["C", "M"], ["R"]]`.
- An order is a naming turned into a lookup by name key: `{"l": 0, "c": 1, "m": 1, "r": 2}`.
- A place is where a move starts or ends. `WrittenMove` gives its two forms.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from hanoi_core.errors import AmbiguousAnswer, quoted
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.reading.parsing.words import PEG_WORD, PEGS_BY_ROLE, PEGS_IN_A_ROW
from hanoi_core.reading.text import name_key

Naming = Sequence[Sequence[str]]
"""The words that may name each peg, from left to right."""
PegsByName = Mapping[str, int]
"""An order: the index of the peg that each name key means."""

_PEG_PREFIX = re.compile(PEG_WORD)


class WrittenMove(NamedTuple):
    """A move as an answer gives it, before anything is checked.

    A place is a peg's name key, or the number of the disk that the moved disk lies on.
    A move that names only its disk and target has no source.
    """

    disk: int | None
    source: str | int | None
    target: str | int
    size: int | None = None
    color: int | None = None

    def described(self, size: int | None, color: int | None, colors: int) -> "WrittenMove":
        """Return the move with a stated size and colour, and any disk that they single out."""
        disk = self.disk
        if disk is None and size is not None and (color is not None or colors == 1):
            disk = (size - 1) * colors + (color or 1)
        return WrittenMove(disk, self.source, self.target, size, color)

    @property
    def names(self) -> list[str]:
        """The move's places that are pegs' names, and not disks."""
        return [place for place in (self.source, self.target) if isinstance(place, str)]


def peg_at(place: object, stacks: Sequence[Sequence[int]], pegs: PegsByName) -> int | None:
    """Return the peg that has this name or holds this disk, or None if there is none."""
    if isinstance(place, str):
        return pegs.get(place)
    return next((peg for peg, stack in enumerate(stacks) if place in stack), None)


def alternatives(names: Collection[str]) -> str:
    """Return a pattern for any of the names, longest first. With no names it never matches."""
    return "|".join(map(re.escape, sorted(names, key=lambda name: (-len(name), name)))) or "(?!)"


def word_namings(puzzle: Puzzle) -> Iterator[Naming]:
    """Yield each naming of the pegs in words whose order is obvious, the likeliest first.

    The puzzle's own labels come first. If the caller gave them, nothing follows.
    """
    yield [[label] for label in puzzle.labels]
    if puzzle.labels_given:
        return
    for row in map(str.split, PEGS_IN_A_ROW):
        if len(row) >= puzzle.pegs:
            yield [words.split("/") for words in row[: puzzle.pegs]]
    source, target = puzzle.source, puzzle.target
    is_one_transfer = puzzle.pegs == 3 and puzzle.rules.colors == 1 and source != target
    if is_one_transfer and source is not None and target is not None:
        roles = dict(zip((source, 3 - source - target, target), PEGS_BY_ROLE, strict=True))
        yield [roles[peg].split("/") for peg in range(3)]


@lru_cache(64)
def peg_orders(puzzle: Puzzle) -> tuple[PegsByName, ...]:
    """Return every order: those of `word_namings`, then numbers from 0, then numbers from 1."""
    numbered = ([[str(first + peg)] for peg in range(puzzle.pegs)] for first in (0, 1))
    return tuple(
        {name_key(word): peg for peg, words in enumerate(naming) for word in words}
        for naming in (*word_namings(puzzle), *numbered)
    )


def keys_of(naming: Naming) -> frozenset[str]:
    """Return the name keys of all the words in a naming."""
    return frozenset(name_key(word) for words in naming for word in words)


@lru_cache(64)
def usual_names(puzzle: Puzzle) -> frozenset[str]:
    """Return the name keys that may be pegs before anything is known about the answer.

    Raise `AmbiguousAnswer` if the caller's labels do not give a different key for each peg.
    """
    if not puzzle.labels_given:
        return frozenset(map(name_key, (*puzzle.labels, *map(str, range(puzzle.pegs + 1)))))
    names = frozenset(filter(None, map(name_key, puzzle.labels)))
    if len(names) < puzzle.pegs:
        raise AmbiguousAnswer(
            "labels",
            "these cannot be told apart in an answer, where invisible marks and the style "
            "of dashes and quotes are ignored; use plainer ones",
        )
    return names


def known_name(name: str, names: frozenset[str]) -> str:
    """Return `name` without a leading word such as "peg", if that makes it one of `names`."""
    prefix = None if name in names else _PEG_PREFIX.match(name)
    return name[prefix.end() :] if prefix and name[prefix.end() :] in names else name


def choose_labels(
    puzzle: Puzzle, moves: Sequence[WrittenMove], peg_numbers: Collection[str] = ()
) -> tuple[str, ...]:
    """Return the labels to read the moves with. Given labels are never reinterpreted.

    Otherwise the naming that best fits the first move wins, and all the moves break a tie. Raise
    `AmbiguousAnswer` if the names do not show which peg is which.
    """
    if puzzle.labels_given:
        return puzzle.labels
    used = {name for move in moves for name in move.names}
    first_names = next((set(move.names) for move in moves if move.names), None)
    if not first_names:
        return puzzle.labels
    if all(name.isdecimal() for name in first_names):
        return _numbered_labels(used, puzzle.pegs, peg_numbers)

    def fit(naming: Naming) -> tuple[int, int]:
        return len(first_names & keys_of(naming)), len(used & keys_of(naming))

    naming = max(word_namings(puzzle), key=fit)
    labels = tuple(max(words, key=lambda word: name_key(word) in used) for words in naming)
    unplaced = used - set(map(name_key, labels))
    # With more names than pegs, or a number among words, some move is wrong, and gets a verdict.
    # So does a single unknown name. Only several look like a naming that we do not know.
    could_all_be_pegs = len(used) <= puzzle.pegs and not any(map(str.isdecimal, used))
    if could_all_be_pegs and len(unplaced) > 1:
        raise unplaced_names(used)
    return labels


def unplaced_names(used: Collection[str]) -> AmbiguousAnswer:
    """Return the error for an answer whose names for the pegs have no obvious order."""
    return AmbiguousAnswer(
        "labels",
        f"the answer calls its pegs {', '.join(map(quoted, sorted(used)))}, whose order is not "
        "plain; send them as labels, from left to right",
    )


def _numbered_labels(used: set[str], pegs: int, peg_numbers: Collection[str]) -> tuple[str, ...]:
    """Return the pegs' numbers, from 0 or from 1. Raise if the names used do not show which."""
    from_zero, from_one = (tuple(map(str, range(first, first + pegs))) for first in (0, 1))
    if "0" in used or str(pegs) in used:
        return from_zero if "0" in used else from_one
    if ("0" in peg_numbers) != (str(pegs) in peg_numbers):
        return from_zero if "0" in peg_numbers else from_one
    raise AmbiguousAnswer(
        "labels",
        "the answer numbers its pegs, and does not show whether it counts from 0 or from 1; "
        f"send labels, such as {','.join(from_zero)} or {','.join(from_one)}",
    )
