"""Solutions as bytes: a run's shared head is joined to tails that are rendered only once."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from hanoi_core.caches import MIB, Memo
from hanoi_core.enumeration.counting import exact_count
from hanoi_core.enumeration.order import Run, unpack_step
from hanoi_core.enumeration.solutions import Enumeration
from hanoi_core.errors import InvalidField
from hanoi_core.figures import to_digits
from hanoi_core.labels import FORMULA_STARTS, fold
from hanoi_core.position import Step
from hanoi_core.rendering.style import BLOCK_BYTES, Style, csv_needs_quotes, to_json, widest_step

MAX_ROW_BYTES = 8 * MIB
# A row's number is a prefix that seldom changes and four digits from a table.
_LOW = 10_000
_FRAME_BYTES = 50
_KEPT_TABLE_BYTES = 8 * MIB


@cache
def _low_digits(padded: bool) -> list[bytes]:
    return [b"%04d" % low if padded else b"%d" % low for low in range(_LOW)]


class SolutionRenderer:
    """Writes one enumeration's solutions in one style."""

    def __init__(self, enumeration: Enumeration, style: Style) -> None:
        self._puzzle = puzzle = enumeration.puzzle
        self._style = style
        self._separator = b"," if style.is_json else b" "
        self._quoted = style.format == "csv" and csv_needs_quotes(
            style.template.text + "".join(puzzle.labels)
        )
        self._opening, self._closing = self._frame()
        self._moves: Memo[int, bytes] = Memo(lambda code: self._move(unpack_step(code)))
        self._tails: Memo[bytes, bytes] = Memo(lambda tail: self._joined(tail) + self._closing)
        self._tables: dict[int, tuple[Sequence[bytes], list[bytes]]] = {}
        self._table_bytes = 0
        self.item_moves = max(1, enumeration.lengths[1])
        move_bytes = len(self._move(widest_step(puzzle))) + 1
        number_bytes = len(to_digits(exact_count(puzzle.disks)))
        self.item_bytes = self.item_moves * move_bytes + number_bytes + _FRAME_BYTES
        """No row takes more."""
        if self.item_bytes > MAX_ROW_BYTES:
            raise InvalidField(
                "template",
                f"one solution could take {self.item_bytes:,} bytes, over the limit of "
                f"{MAX_ROW_BYTES:,}; shorten the template or the labels",
            )

    def preamble(self, total: int) -> bytes:
        if self._style.format == "csv" and self._style.header is not False:
            return b"number,length,moves\n"
        if self._style.format == "text" and self._style.header:
            return f"{self._puzzle.disks}\n{to_digits(total)}\n".encode()
        return b""

    def blocks(self, runs: Iterable[Run]) -> Iterator[bytes]:
        most = max(1, BLOCK_BYTES // self.item_bytes)
        for run in runs:
            head = self._joined(run.head) + self._separator if run.head else b""
            for begin in range(0, len(run.tails), most):
                yield self._rows(run.cut(begin, begin + most), head)

    def _rows(self, run: Run, head: bytes) -> bytes:
        parts = [b""] * (4 * len(run.tails))
        parts[0::4], parts[1::4] = self._numbers(run.base + 1, run.indexes)
        parts[2::4] = self._middles(run, head)
        parts[3::4] = self._endings(run.tails)
        return b"".join(parts)

    def _numbers(self, base: int, indexes: Sequence[int]) -> tuple[list[bytes], list[bytes]]:
        """What opens each row, and the last four digits of its number."""
        openings: list[bytes] = []
        digits: list[bytes] = []
        while (begin := len(digits)) < len(indexes):
            high, low = divmod(base + indexes[begin], _LOW)
            table, shift = _low_digits(high > 0), low - indexes[begin]
            alike = indexes[begin : bisect_left(indexes, _LOW - shift)]
            openings += [self._opening + (to_digits(high).encode() if high else b"")] * len(alike)
            if alike[-1] - alike[0] < len(alike):
                digits += table[low : low + len(alike)]
            else:
                digits += [table[index + shift] for index in alike]
        return openings, digits

    def _endings(self, tails: Sequence[bytes]) -> list[bytes]:
        """Runs share a few tables of tails. The entry holds its table, so the id stays its own."""
        if id(tails) not in self._tables:
            if self._table_bytes > _KEPT_TABLE_BYTES:
                self._tables, self._table_bytes = {}, 0
            self._tables[id(tails)] = tails, list(map(self._tails.__getitem__, tails))
            self._table_bytes += len(tails) * self.item_bytes
        return self._tables[id(tails)][1]

    def _middles(self, run: Run, head: bytes) -> Sequence[bytes]:
        """What stands between each row's number and its tail."""
        if self._style.format == "text":
            return [(b" " if self._puzzle.disks else b"") + head] * len(run.tails)
        form = b'","length":%d,"moves":[' if self._style.is_json else b",%d," + self._cell_start()
        lengths = list(map(len, run.tails))
        middles = {length: form % (len(run.head) + length) + head for length in set(lengths)}
        return list(map(middles.__getitem__, lengths))

    def _cell_start(self) -> bytes:
        """An apostrophe keeps a spreadsheet from running the cell as a formula."""
        formula = self._puzzle.disks and fold(self._style.template.parts[0]).startswith(
            FORMULA_STARTS
        )
        return (b'"' if self._quoted else b"") + (b"'" if formula else b"")

    def _frame(self) -> tuple[bytes, bytes]:
        if self._style.is_json:
            return b'{"number":"', b"]}" + self._style.ending.encode()
        return b"", b'"\n' if self._quoted else b"\n"

    def _joined(self, moves: bytes) -> bytes:
        return self._separator.join(map(self._moves.__getitem__, moves))

    def _move(self, step: Step) -> bytes:
        text = self._style.template.fill(self._puzzle, step)
        if self._style.is_json:
            return to_json(text).encode()
        return (text.replace('"', '""') if self._quoted else text).encode()
