"""All the items of an answer, as arrays.

An answer of a million moves has few different ones. Each is kept once, and all else is arrays of
their indexes.
"""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.errors import TooLarge
from hanoi_core.reading.items import Item, ItemKind, Line

Numbers = NDArray[np.int32]

MAX_MOVES = 1 << 24
MAX_DIFFERENT_MOVES = 250_000
MAX_OTHER_LINES = 20_000
MAX_OTHER_ITEMS = 1 << 23
MAX_DIFFERENT_POSITIONS = 100_000
NO_NUMBER = -1
END_OF_LINE = array("i", [-1, NO_NUMBER]).tobytes()
_LINES_OF_JUNK = 2000
_MOST_WORDS_BESIDE_MOVES = 4
_OTHER_ITEMS_ALWAYS_READ = 200_000
_OTHER_ITEMS_PER_MOVE = 12
_ROWS_AT_ONCE = 1 << 14


class Column(NamedTuple):
    """Some of an answer's items in order, each as its index in `Transcript.items`."""

    codes: Numbers
    lines: Numbers
    counts: Numbers
    """For a move, the number that its line gives it. For others, the moves before them."""

    @staticmethod
    def joined(parts: Sequence["Column"]) -> "Column":
        return (
            parts[0] if len(parts) == 1 else Column(*map(np.concatenate, zip(*parts, strict=True)))
        )

    def only(self, chosen: NDArray[np.bool_] | slice) -> "Column":
        return Column(self.codes[chosen], self.lines[chosen], self.counts[chosen])

    def rows(self) -> Iterator[tuple[int, int, int]]:
        for begin in range(0, len(self.codes), _ROWS_AT_ONCE):
            some = self.only(slice(begin, begin + _ROWS_AT_ONCE))
            yield from zip(
                some.codes.tolist(), some.lines.tolist(), some.counts.tolist(), strict=True
            )


@dataclass(frozen=True)
class Transcript:
    """What an answer says, before anything is chosen from it."""

    items: list[Item]
    """Each different item once."""
    moves: Column
    others: Column

    def without_moves(self, dropped: NDArray[np.bool_]) -> "Transcript":
        kept_before = np.concatenate([[0], np.cumsum(~dropped)]).astype(np.int32)
        others = self.others._replace(counts=kept_before[self.others.counts])
        return replace(self, moves=self.moves.only(~dropped), others=others)

    def others_of(self, *kinds: ItemKind) -> Column:
        if not len(self.others.codes):
            return self.others
        is_wanted = self.flags_of(item.kind in kinds for item in self.items)
        return self.others.only(is_wanted[self.others.codes])

    def has_lines_after(self, *kinds: ItemKind) -> NDArray[np.bool_]:
        """For each move but the last: does a whole line of these kinds stand before the next?"""
        others, lines = self.others_of(*kinds), self.moves.lines
        others = others.only((others.counts > 0) & (others.counts < len(lines)))
        is_apart = (lines[others.counts - 1] < others.lines) & (others.lines < lines[others.counts])
        found = np.zeros(max(0, len(lines) - 1), np.bool_)
        found[others.counts[is_apart] - 1] = True
        return found

    @cached_property
    def styles(self) -> Numbers:
        """For each item, a number that it shares with the items of its style."""
        known: dict[object, int] = {}
        return self.column_of(known.setdefault(item.style, len(known)) for item in self.items)

    def column_of(self, values: Iterable[int]) -> Numbers:
        """An array with a value for each of `items`, to be indexed with codes."""
        return np.fromiter(values, np.int32, len(self.items))

    def flags_of(self, values: Iterable[object]) -> NDArray[np.bool_]:
        return self.column_of(map(bool, values)) > 0


class Recorder:
    """Collects items, line by line."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._codes: dict[Item, int] = {}
        self._holds_move = bytearray()
        self._moves, self._others = ([bytearray() for _ in Column._fields] for _ in range(2))
        self._positions = 0
        self.next_line = 1
        self.move_count = self.other_lines = self._moves_among_words = 0

    def packed(self, line: Line) -> bytes:
        """A line in the form that `add` takes: pairs of a code and a number."""
        number, pairs = NO_NUMBER if line.number is None else line.number, array("i")
        is_other = True
        for item in line.items:
            is_position = item.kind is ItemKind.POSITION or item.kind is ItemKind.STACK
            is_new = item not in self._codes
            is_other &= not (
                is_position or item.kind is ItemKind.MOVE or (item.move and not is_new)
            )
            if is_new:
                self._positions += is_position
                if is_position and self._positions > MAX_DIFFERENT_POSITIONS:
                    item = Item(ItemKind.POSITION)
                self._register(item)
            pairs.extend((self._codes[item], number))
        moves = sum(item.move is not None for item in line.items)
        if is_other or len(line.items) > moves + _MOST_WORDS_BESIDE_MOVES + moves // 2:
            self.other_lines += 1
            self._moves_among_words += moves
        return pairs.tobytes() + END_OF_LINE

    def _register(self, item: Item) -> None:
        if item not in self._codes:
            self._codes[item] = len(self._codes)
            self._holds_move.append(item.move is not None)
        if len(self._codes) > MAX_DIFFERENT_MOVES + MAX_DIFFERENT_POSITIONS + MAX_OTHER_LINES * 2:
            raise TooLarge(f"an answer may hold at most {MAX_DIFFERENT_MOVES:,} different moves")

    def add(self, packed_lines: Iterable[bytes]) -> None:
        pairs = np.frombuffer(b"".join(packed_lines), np.int32)
        is_end = pairs[::2] < 0
        is_item = np.flatnonzero(~is_end).astype(np.int32)
        lines = np.subtract(is_item + self.next_line, np.arange(len(is_item)), dtype=np.int32)
        all_items = Column(pairs[::2][is_item], lines, pairs[1::2][is_item])
        is_move = np.frombuffer(bytes(self._holds_move), np.bool_)[all_items.codes]
        if not is_move.all():
            moves_before = np.cumsum(is_move, dtype=np.int32) + np.int32(self.move_count)
            _extend(self._others, all_items._replace(counts=moves_before).only(~is_move))
            all_items = all_items.only(is_move)
        _extend(self._moves, all_items)
        self.next_line += len(is_end) - len(is_item)
        self.move_count += len(all_items.codes)
        self._budget.charge(len(is_item) + 1)
        if self.move_count > MAX_MOVES:
            raise TooLarge(f"an answer may have at most {MAX_MOVES:,} moves")

    @property
    def is_swamped(self) -> bool:
        """So much is not moves that reading all of it would only cost time."""
        listed = self.move_count - self._moves_among_words
        most_lines = min(MAX_OTHER_LINES, max(_LINES_OF_JUNK, 10 * listed))
        most_items = min(MAX_OTHER_ITEMS, _OTHER_ITEMS_ALWAYS_READ + _OTHER_ITEMS_PER_MOVE * listed)
        return self.other_lines > most_lines or len(self._others[0]) // 4 > most_items

    def transcript(self) -> Transcript:
        moves, others = (
            Column(*(np.frombuffer(values, np.int32) for values in column))
            for column in (self._moves, self._others)
        )
        return Transcript(list(self._codes), moves, others)


def renumbered(packed_line: bytes, number: int) -> bytes:
    pairs = array("i", packed_line)
    for index in range(1, len(pairs) - 2, 2):
        pairs[index] = number
    return pairs.tobytes()


def _extend(stored: list[bytearray], column: Column) -> None:
    for values, added in zip(stored, column, strict=True):
        values.extend(added.tobytes())
