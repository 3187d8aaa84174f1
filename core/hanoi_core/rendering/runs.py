"""Counted solutions as bytes: a run's shared head is joined to tails that are rendered once.

`enumeration/counted/runs.py` defines runs, heads, tails and holes, and `SolutionStyle` the pieces
of a row. Rows are built by *columns*: a column is a list that holds the same piece of every row.
"""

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
_LOW_MODULUS = 10_000
_FEW_ROWS = 200
"""The most rows that are too few to be worth `_text_rows`."""
_KEPT_TABLE_BYTES = 8 * MIB

_Column = Sequence[bytes]
"""One piece of each row."""


class _Table(NamedTuple):
    """The tails of a run, rendered as text."""

    tails: Sequence[bytes]
    """The packed tails. They are held so that their `id`, the key to this table, is not reused."""
    columns: list[_Column]
    """A column of texts for each of the tails' paths."""
    starts: NDArray[np.int64]
    """Where each text of the first column would start, were they joined."""


@cache
def _low_digits(padded: bool) -> list[bytes]:
    """Return the text of each number from 0 to 9999, with leading zeros if `padded`."""
    return [b"%04d" % low if padded else b"%d" % low for low in range(_LOW_MODULUS)]


@cache
def _low_digit_words() -> NDArray[np.uint32]:
    """Return the texts 0000 to 9999, each as one 32-bit word."""
    return np.frombuffer(b"".join(_low_digits(padded=True)), np.uint32)


class RunRenderer:
    """A writer of one enumeration's runs. Every move is rendered with the separator before it."""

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
        """Yield the run's rows in blocks. A very long row is spread over several."""
        if self._has_long_rows:
            for index, moves in run.packed_rows():
                yield from self._style.row_in_pieces(index, moves, self._text)
            return
        for begin in range(0, run.size, self._rows_per_block):
            yield self._rows(run.cut(begin, begin + self._rows_per_block))

    def _rows(self, run: SolutionRun) -> bytes:
        """Return the run's rows, as `_row` would write them one by one, but by columns."""
        first_moves, *moves_after_holes = run.head.split(HOLE)
        if not first_moves:
            # A row's first move has no separator, so it cannot come from a table of tails.
            return b"".join([self._row(index, moves) for index, moves in run.packed_rows()])
        is_consecutive = run.indexes[-1] - run.indexes[0] < run.size
        has_five_digits = run.base + run.indexes[0] >= _LOW_MODULUS
        is_plain_text = not moves_after_holes and not self._style.states_length
        if is_plain_text and is_consecutive and has_five_digits and run.size > _FEW_ROWS:
            return self._text_rows(run)
        columns = [*self._numbers(run.base + 1, run.indexes), self._middles(run, first_moves)]
        if moves_after_holes:
            for paths, fixed in zip(
                self._table(run.tails, b"").columns, moves_after_holes, strict=True
            ):
                columns += paths, [self._text(fixed)] * run.size
            columns.append([self._style.closing] * run.size)
        else:
            columns += self._table(run.tails, self._style.closing).columns
        # Interleave the columns, so that one join writes every row.
        pieces = [b""] * (len(columns) * run.size)
        for number, column in enumerate(columns):
            pieces[number :: len(columns)] = column
        return b"".join(pieces)

    def _text_rows(self, run: SolutionRun) -> bytes:
        """Return the rows of a run in the text format, twice as fast as by columns.

        The head must have no holes, and the numbers must be consecutive and have at least five
        digits. Then rows differ only in four digits and the tail. One join writes all else, with
        0000 for those digits, which are filled in afterwards.
        """
        _, (tails,), starts = self._table(run.tails, self._style.closing)
        head, blocks, begin = self._text(run.head), [], 0
        while begin < run.size:
            high, low = divmod(run.base + run.indexes[begin] + 1, _LOW_MODULUS)
            end = min(run.size, begin + _LOW_MODULUS - low)
            prefix = to_digits(high).encode()
            shared = bytearray(prefix + b"0000" + head)
            block = shared.join([b"", *tails[begin:end]])
            digit_offsets = (
                starts[begin:end]
                - starts[begin]
                + np.arange(len(prefix), len(shared) * (end - begin), len(shared))
            )
            # This view has a 32-bit word at every byte, so one assignment sets all the digits.
            words = np.ndarray((len(block) - 3,), np.uint32, block, strides=(1,))
            words[digit_offsets] = _low_digit_words()[low : low + end - begin]
            blocks.append(block)
            begin = end
        return b"".join(blocks)

    def _row(self, index: int, moves: bytes) -> bytes:
        """Return the row of one solution, given its index and packed moves."""
        style, number = self._style, to_digits(index + 1).encode()
        text = self._paths[moves][len(style.separator) :]
        return b"".join((style.opening, number, style.middle(len(moves)), text, style.closing))

    def _numbers(self, base: int, indexes: Sequence[int]) -> tuple[_Column, _Column]:
        """Return two columns for the numbers `base + index`.

        The first has each row up to the last four digits of its number, and the second has those
        digits. For 123456 in the text format, they are 12 and 3456.
        """
        openings: list[bytes] = []
        digits: list[bytes] = []
        while (begin := len(digits)) < len(indexes):
            high, low = divmod(base + indexes[begin], _LOW_MODULUS)
            table, shift = _low_digits(high > 0), low - indexes[begin]
            same_opening = indexes[begin : bisect_left(indexes, _LOW_MODULUS - shift)]
            opening = self._style.opening + (to_digits(high).encode() if high else b"")
            openings += [opening] * len(same_opening)
            if same_opening[-1] - same_opening[0] < len(same_opening):
                digits += table[low : low + len(same_opening)]
            else:
                digits += [table[index + shift] for index in same_opening]
        return openings, digits

    def _middles(self, run: SolutionRun, first_moves: bytes) -> _Column:
        """Return the column of what stands between each row's number and its tail."""
        text = self._text(first_moves)[len(self._style.separator) :]
        if not self._style.states_length:
            return [self._style.middle(1) + text] * run.size
        # A tail's size counts the bytes between its paths, and every tail has equally many.
        head_moves = len(run.head) - run.head.count(HOLE)
        bytes_between_paths = len(run.tails[0]) - length_of(run.tails[0])
        added = head_moves - bytes_between_paths
        sizes = list(map(len, run.tails))
        middles = {size: self._style.middle(added + size) + text for size in set(sizes)}
        return list(map(middles.__getitem__, sizes))

    def _table(self, tails: Sequence[bytes], ending: bytes) -> _Table:
        """Return the tails as text, with `ending` after each path. The result is cached."""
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
        """Return the text of packed moves, each with the separator before it."""
        return b"".join(map(self._moves.__getitem__, moves))
