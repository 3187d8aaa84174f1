"""Hold all the items of an answer, as arrays.

An answer of a million moves has few different ones. Each is kept once, and all else is arrays of
their indexes.

- A code is an item's index in `Transcript.items`. `A->C, A->B, A->C` may have the codes 0, 1, 0.
- A column is a sequence of items, as three arrays of equal length (see `Column`).
- The others are the items that hold no move: prose, brackets, positions and so on.
- A packed line is the bytes of a (code, number) pair for each item, and then `END_OF_LINE`.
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
POSITION_NOT_KEPT = Item(ItemKind.POSITION)
"""What stands for each new position past `MAX_DIFFERENT_POSITIONS`."""
NO_NUMBER = -1
END_OF_LINE = array("i", [-1, NO_NUMBER]).tobytes()
_STATED = (ItemKind.POSITION, ItemKind.STACK)
_LINES_OF_JUNK = 2000
_MOST_WORDS_BESIDE_MOVES = 4
_OTHER_ITEMS_ALWAYS_READ = 200_000
_OTHER_ITEMS_PER_MOVE = 12


class Column(NamedTuple):
    """Some of an answer's items in order, each as its index in `Transcript.items`."""

    codes: Numbers
    lines: Numbers
    """The line of each item, counted from 1."""
    counts: Numbers
    """A number for each item, whose meaning depends on the column.

    Among moves, it is the number that the line gives the move, or `NO_NUMBER`. Among the others,
    it is how many moves come before the item.
    """

    @staticmethod
    def joined(parts: Sequence["Column"]) -> "Column":
        """Return the parts end to end. There must be at least one."""
        arrays = map(np.concatenate, zip(*parts, strict=True))
        return parts[0] if len(parts) == 1 else Column(*arrays)

    def only(self, chosen: NDArray[np.bool_] | slice) -> "Column":
        """Return the rows that a mask or a slice selects."""
        return Column(self.codes[chosen], self.lines[chosen], self.counts[chosen])

    def rows(self) -> Iterator[tuple[int, int, int]]:
        """Return an iterator over each (code, line, count), which copies no array."""
        return zip(self.codes.data, self.lines.data, self.counts.data, strict=True)


@dataclass(frozen=True)
class Transcript:
    """What an answer says, before anything is chosen from it."""

    items: list[Item]
    """The different items, each once."""
    moves: Column
    others: Column

    def without_moves(self, dropped: NDArray[np.bool_]) -> "Transcript":
        """Return a copy without the moves that the mask `dropped` marks."""
        kept_before = np.concatenate([[0], np.cumsum(~dropped)]).astype(np.int32)
        others = self.others._replace(counts=kept_before[self.others.counts])
        return replace(self, moves=self.moves.only(~dropped), others=others)

    def others_of(self, *kinds: ItemKind) -> Column:
        """Return the column of those others that have one of these kinds."""
        if not len(self.others.codes):
            return self.others
        is_wanted = self.flags_of(item.kind in kinds for item in self.items)
        return self.others.only(is_wanted[self.others.codes])

    def has_lines_after(self, *kinds: ItemKind) -> NDArray[np.bool_]:
        """Return a flag for each move but the last: whether these kinds part it from the next.

        An item counts only if it shares a line with neither move.
        """
        others, lines = self.others_of(*kinds), self.moves.lines
        others = others.only((others.counts > 0) & (others.counts < len(lines)))
        is_apart = (lines[others.counts - 1] < others.lines) & (others.lines < lines[others.counts])
        found = np.zeros(max(0, len(lines) - 1), np.bool_)
        found[others.counts[is_apart] - 1] = True
        return found

    @cached_property
    def styles(self) -> Numbers:
        """The style of each of `items`, as a number that items of one style share."""
        known: dict[object, int] = {}
        return self.column_of(known.setdefault(item.style, len(known)) for item in self.items)

    def column_of(self, values: Iterable[int]) -> Numbers:
        """Return an array of the values, one for each of `items`, to be indexed with codes."""
        return np.fromiter(values, np.int32, len(self.items))

    def flags_of(self, values: Iterable[object]) -> NDArray[np.bool_]:
        """Return the truth of the values, one for each of `items`, to be indexed with codes."""
        return self.column_of(map(bool, values)) > 0


class Recorder:
    """A builder of a transcript: pack each different line once, and `add` it wherever it occurs."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._codes: dict[Item, int] = {}
        self._holds_move = bytearray()
        self._moves, self._others = ([bytearray() for _ in Column._fields] for _ in range(2))
        self._positions = 0
        self.next_line = 1
        # The last two count the lines that are mostly not moves, and the moves on those lines.
        self.move_count = self.other_lines = self._moves_among_words = 0

    def packed(self, line: Line) -> bytes:
        """Return a line in the form that `add` takes, and give its new items their codes.

        A line that is mostly not moves counts towards `is_swamped`.
        """
        number, pairs = NO_NUMBER if line.number is None else line.number, array("i")
        is_of_use = False
        for item in line.items:
            is_position, is_new = item.kind in _STATED, item not in self._codes
            is_of_use |= is_position or item.kind is ItemKind.MOVE or bool(item.move and not is_new)
            pairs.extend((self._new_code(item) if is_new else self._codes[item], number))
        move_count = sum(item.move is not None for item in line.items)
        if not is_of_use or len(line.items) > _MOST_WORDS_BESIDE_MOVES + 3 * move_count // 2:
            self.other_lines += 1
            self._moves_among_words += move_count
        return pairs.tobytes() + END_OF_LINE

    def is_one_move(self, packed_line: bytes) -> bool:
        pairs = array("i", packed_line)
        return len(pairs) == 4 and bool(self._holds_move[pairs[0]])

    def _new_code(self, item: Item) -> int:
        """Give the item a code. Raise `TooLarge` if too many items have one."""
        self._positions += item.kind in _STATED
        if item.kind in _STATED and self._positions > MAX_DIFFERENT_POSITIONS:
            item = POSITION_NOT_KEPT
        if len(self._codes) > MAX_DIFFERENT_MOVES + MAX_DIFFERENT_POSITIONS + MAX_OTHER_LINES * 2:
            raise TooLarge(f"an answer may hold at most {MAX_DIFFERENT_MOVES:,} different moves")
        if item not in self._codes:
            self._holds_move.append(item.move is not None)
        return self._codes.setdefault(item, len(self._codes))

    def add(self, packed_lines: Iterable[bytes]) -> None:
        """Append packed lines to the transcript. Raise `TooLarge` if it then has too many moves."""
        pairs = np.frombuffer(b"".join(packed_lines), np.int32)
        is_end = pairs[::2] < 0
        item_indexes = np.flatnonzero(~is_end)
        # An item's index among the pairs, less its index among the items, counts the line ends.
        lines = (item_indexes - np.arange(len(item_indexes)) + self.next_line).astype(np.int32)
        all_items = Column(pairs[::2][item_indexes], lines, pairs[1::2][item_indexes])
        is_move = np.frombuffer(bytes(self._holds_move), np.bool_)[all_items.codes]
        if not is_move.all():
            moves_before = np.cumsum(is_move, dtype=np.int32) + np.int32(self.move_count)
            _extend(self._others, all_items._replace(counts=moves_before).only(~is_move))
            all_items = all_items.only(is_move)
        _extend(self._moves, all_items)
        self.next_line += len(is_end) - len(item_indexes)
        self.move_count += len(all_items.codes)
        self._budget.charge(len(item_indexes) + 1)
        if self.move_count > MAX_MOVES:
            raise TooLarge(f"an answer may have at most {MAX_MOVES:,} moves")

    @property
    def is_swamped(self) -> bool:
        """Whether so much of the text is not moves that reading all of it would only cost time."""
        listed = self.move_count - self._moves_among_words
        most_lines = min(MAX_OTHER_LINES, max(_LINES_OF_JUNK, 10 * listed))
        most_items = min(MAX_OTHER_ITEMS, _OTHER_ITEMS_ALWAYS_READ + _OTHER_ITEMS_PER_MOVE * listed)
        other_items = len(self._others[0]) // 4  # A code takes four bytes.
        return self.other_lines > most_lines or other_items > most_items

    def transcript(self) -> Transcript:
        """Return what was recorded. It shares this recorder's memory, so add nothing afterwards."""
        moves, others = (
            Column(*(np.frombuffer(values, np.int32) for values in column))
            for column in (self._moves, self._others)
        )
        return Transcript(list(self._codes), moves, others)


def renumbered(packed_line: bytes, number: int) -> bytes:
    """Return a packed line with `number` as the number of each of its items."""
    pairs = array("i", packed_line)
    for index in range(1, len(pairs) - 2, 2):
        pairs[index] = number
    return pairs.tobytes()


def _extend(stored: list[bytearray], column: Column) -> None:
    """Append each of a column's three arrays to its buffer in `stored`."""
    for values, added in zip(stored, column, strict=True):
        values.extend(added.tobytes())
