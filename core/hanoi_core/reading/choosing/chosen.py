"""Define what the reader returns: the moves that are graded, and the guesses that led to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from hanoi_core.puzzles.position import Position
from hanoi_core.reading.choosing.runs import ItemPlace
from hanoi_core.reading.items import Item
from hanoi_core.reading.names import WrittenMove
from hanoi_core.reading.transcript import Numbers


class Guess(NamedTuple):
    """Something that the reader was not sure of."""

    line: int
    code: str
    detail: str
    other_reading: "Callable[[], Answer] | None" = None
    """A function that returns the answer as otherwise read, or None if that cannot be tried."""
    matters_from: int | None = None
    """The fewest valid moves at which the guess matters. If set, it never matters once solved."""
    is_remote: bool = False
    """Whether nothing suggests the other reading, which then matters only if it alone solves."""
    is_a_last_remark: bool = False
    """Whether it is about a lone move below the last list."""


@dataclass(frozen=True)
class Answer:
    """The moves that were read, and what else was found among them."""

    items: Sequence[Item]
    codes: Numbers
    """The moves in order, each as its index in `items`."""
    move_lines: Numbers
    unreadable: ItemPlace | None = None
    """The first thing that could not be read. Its `moves_before` counts this answer's moves."""
    truncated: bool = False
    """Whether the answer breaks off, or leaves moves out."""
    stated: Sequence[tuple[int, Position]] = ()
    """The positions that it states, each with the number of moves before it."""
    spans: tuple[tuple[int, int], ...] = ()
    """The first and last line of each stretch of text that the answer was taken from."""
    guesses: Sequence[Guess] = ()

    @property
    def readable(self) -> Numbers:
        """The codes of the moves before the first thing that could not be read."""
        return self.codes[: self.unreadable.moves_before] if self.unreadable else self.codes

    @cached_property
    def first_uses(self) -> list[tuple[int, Item]]:
        """A pair (index of first use, item) for each different item among the moves, in order."""
        first = np.full(len(self.items), len(self.codes), np.int32)
        np.minimum.at(first, self.codes, np.arange(len(self.codes), dtype=np.int32))
        used = zip(first.tolist(), self.items, strict=True)
        return sorted(((n, item) for n, item in used if n < len(self.codes)), key=itemgetter(0))

    def different_moves(self) -> list[WrittenMove]:
        """Return the move of each different item, in the order of first use."""
        return [item.move for _, item in self.first_uses if item.move]
