"""Counted solutions as bytes: a run's shared head is joined to tails that are rendered once."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.caches import MIB, Memo
from hanoi_core.enumeration.counted.path_sets import BETWEEN_PATHS, unpack_peg_move
from hanoi_core.enumeration.counted.runs import HOLE, SolutionRun, length_of
from hanoi_core.figures import to_digits
from hanoi_core.rendering.solution_style import LONGEST_WHOLE_ROW, SolutionStyle
from hanoi_core.rendering.style import BLOCK_BYTES

# A row's number is a prefix that seldom changes and four digits from a table.
_LOW = 10_000
_MANY = 200
_KEPT_TABLE_BYTES = 8 * MIB

_Column = Sequence[bytes]
"""One piece of each row."""


class _Table(NamedTuple):
    """Tails as text."""

    tails: Sequence[bytes]
    """Held so that their id, by which this is found, stays their own."""
    columns: list[_Column]
    """One for each path."""
    starts: NDArray[np.int64]
    """Where each text of the first column would start, were they joined."""


@cache
def _low_digits(padded: bool) -> list[bytes]:
    return [b"%04d" % low if padded else b"%d" % low for low in range(_LOW)]


@cache
def _low_digit_words() -> NDArray[np.uint32]:
    return np.frombuffer(b"".join(_low_digits(padded=True)), np.uint32)


class RunRenderer:
    """Writes one enumeration's runs. Every move is rendered with the separator before it."""

    def __init__(self, style: SolutionStyle, row_bytes: int) -> None:
        self._style = style
        self._rows_per_block = max(1, BLOCK_BYTES // row_bytes)
        self._has_long_rows = row_bytes > LONGEST_WHOLE_ROW
        self._moves: Memo[int, bytes] = Memo(
            lambda code: style.separator + style.move(unpack_peg_move(code))
        )
        self._paths: Memo[bytes, bytes] = Memo(self._text)
        self._tables: dict[tuple[int, bytes], _Table] = {}
        self._table_bytes = 0

    def blocks(self, run: SolutionRun) -> Iterator[bytes]:
        if self._has_long_rows:
            for index, moves in run.packed_rows():
                yield from self._style.row_in_pieces(index, moves, self._text)
            return
        for begin in range(0, run.size, self._rows_per_block):
            yield self._rows(run.cut(begin, begin + self._rows_per_block))

    def _rows(self, run: SolutionRun) -> bytes:
        first, *others = run.head.split(HOLE)
        if not first:
            return b"".join([self._row(index, moves) for index, moves in run.packed_rows()])
        is_unbroken = run.indexes[-1] - run.indexes[0] < run.size
        has_five_digits = run.base + run.indexes[0] >= _LOW
        is_plain_text = not others and not self._style.states_length
        if is_plain_text and is_unbroken and has_five_digits and run.size > _MANY:
            return self._text_rows(run)
        columns = [*self._numbers(run.base + 1, run.indexes), self._middles(run, first)]
        if others:
            for paths, fixed in zip(self._table(run.tails, b"").columns, others, strict=True):
                columns += paths, [self._text(fixed)] * run.size
            columns.append([self._style.closing] * run.size)
        else:
            columns += self._table(run.tails, self._style.closing).columns
        pieces = [b""] * (len(columns) * run.size)
        for number, column in enumerate(columns):
            pieces[number :: len(columns)] = column
        return b"".join(pieces)

    def _text_rows(self, run: SolutionRun) -> bytes:
        """The same for consecutive lines of text, which differ only in four digits and the tail.

        One join writes all else, and then the digits are filled in: twice as fast as four pieces.
        """
        _, (tails,), starts = self._table(run.tails, self._style.closing)
        head, blocks, begin = self._text(run.head), [], 0
        while begin < run.size:
            high, low = divmod(run.base + run.indexes[begin] + 1, _LOW)
            end = min(run.size, begin + _LOW - low)
            prefix = to_digits(high).encode()
            shared = bytearray(prefix + b"0000" + head)
            block = shared.join([b"", *tails[begin:end]])
            at = (
                starts[begin:end]
                - starts[begin]
                + np.arange(len(prefix), len(shared) * (end - begin), len(shared))
            )
            words = np.ndarray((len(block) - 3,), np.uint32, block, strides=(1,))
            words[at] = _low_digit_words()[low : low + end - begin]
            blocks.append(block)
            begin = end
        return b"".join(blocks)

    def _row(self, index: int, moves: bytes) -> bytes:
        style, number = self._style, to_digits(index + 1).encode()
        text = self._paths[moves][len(style.separator) :]
        return b"".join((style.opening, number, style.middle(len(moves)), text, style.closing))

    def _numbers(self, base: int, indexes: Sequence[int]) -> tuple[_Column, _Column]:
        """What opens each row, and the last four digits of its number."""
        openings: list[bytes] = []
        digits: list[bytes] = []
        while (begin := len(digits)) < len(indexes):
            high, low = divmod(base + indexes[begin], _LOW)
            table, shift = _low_digits(high > 0), low - indexes[begin]
            alike = indexes[begin : bisect_left(indexes, _LOW - shift)]
            opening = self._style.opening + (to_digits(high).encode() if high else b"")
            openings += [opening] * len(alike)
            if alike[-1] - alike[0] < len(alike):
                digits += table[low : low + len(alike)]
            else:
                digits += [table[index + shift] for index in alike]
        return openings, digits

    def _middles(self, run: SolutionRun, first_moves: bytes) -> _Column:
        """What stands between each row's number and its tail."""
        text = self._text(first_moves)[len(self._style.separator) :]
        if not self._style.states_length:
            return [self._style.middle(1) + text] * run.size
        shared = (
            len(run.head) - run.head.count(HOLE) - (len(run.tails[0]) - length_of(run.tails[0]))
        )
        sizes = list(map(len, run.tails))
        middles = {size: self._style.middle(shared + size) + text for size in set(sizes)}
        return list(map(middles.__getitem__, sizes))

    def _table(self, tails: Sequence[bytes], ending: bytes) -> _Table:
        key = id(tails), ending
        if key not in self._tables:
            if self._table_bytes > _KEPT_TABLE_BYTES:
                self._tables, self._table_bytes = {}, 0
            by_path = zip(*(tail.split(BETWEEN_PATHS) for tail in tails), strict=True)
            columns: list[_Column] = [[self._paths[p] + ending for p in paths] for paths in by_path]
            self._tables[key] = _Table(tails, columns, np.cumsum([0, *map(len, columns[0])]))
            self._table_bytes += sum(len(text) + 50 for column in columns for text in column)
        return self._tables[key]

    def _text(self, moves: bytes) -> bytes:
        return b"".join(map(self._moves.__getitem__, moves))
