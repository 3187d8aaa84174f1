"""What stands around a solution's number and moves, in each format."""

from collections.abc import Callable, Iterator

from hanoi_core.caches import MIB
from hanoi_core.errors import InvalidField
from hanoi_core.figures import to_digits
from hanoi_core.puzzles.labels import FORMULA_STARTS, fold
from hanoi_core.puzzles.position import PegMove
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.rendering.style import Style, csv_needs_quotes, to_json, widest_peg_moves

MAX_ROW_BYTES = 8 * MIB
LONGEST_WHOLE_ROW = MIB // 2
"""The most bytes in a row that is written as a whole.

A stream that nobody reads holds several of its blocks, so longer rows go in pieces.
"""
_FRAME_BYTES = 50


class SolutionStyle:
    """The pieces of a solution's row, for one puzzle and style.

    A row is `opening`, its number, `middle`, its moves with `separator` between, and `closing`. In
    `{"number":"1","length":1,"moves":["1AC"]}`, the middle is `","length":1,"moves":[`.
    """

    def __init__(self, puzzle: Puzzle, style: Style) -> None:
        self.puzzle = puzzle
        self._style = style
        color_names = puzzle.color_names if "color" in style.template.parts[1::2] else ()
        self._quoted = style.format == "csv" and csv_needs_quotes(
            style.template.text + "".join(puzzle.labels + color_names)
        )
        self.separator = b"," if style.is_json else b" "
        self.opening = b'{"number":"' if style.is_json else b""
        self.closing = b'"\n' if self._quoted else b"\n"
        if style.is_json:
            self.closing = b"]}" + style.ending.encode()
        self.states_length = style.format != "text"
        """Whether a row gives its solution's length."""
        widest = max(len(self.move(move)) for move in widest_peg_moves(puzzle))
        self.move_bytes = widest + len(self.separator)
        """The most bytes that one move takes, with its separator."""

    @property
    def prints_total(self) -> bool:
        """Whether the preamble gives the number of solutions."""
        return self._style.format == "text" and bool(self._style.header)

    def preamble(self, total: int | None) -> bytes:
        """Return what comes before the first row. `total` may be None unless `prints_total`."""
        if self.prints_total:
            assert total is not None
            return f"{self.puzzle.disks}\n{to_digits(total)}\n".encode()
        has_header = self._style.format == "csv" and self._style.header is not False
        return b"number,length,moves\n" if has_header else b""

    def middle(self, length: int) -> bytes:
        """Return what stands between the number and the moves of a solution of this length."""
        if self._style.is_json:
            return b'","length":%d,"moves":[' % length
        if not self.states_length:
            return b" " if length else b""
        # An apostrophe keeps a spreadsheet from running the cell as a formula.
        is_formula = length and fold(self._style.template.parts[0]).startswith(FORMULA_STARTS)
        return b",%d," % length + (b'"' if self._quoted else b"") + (b"'" if is_formula else b"")

    def move(self, peg_move: PegMove) -> bytes:
        """Return one move's text, escaped for the format, with no separator."""
        text = self._style.template.fill(self.puzzle, peg_move)
        if self._style.is_json:
            return to_json(text).encode()
        return (text.replace('"', '""') if self._quoted else text).encode()

    def row_in_pieces(
        self, index: int, moves: bytes, text_of: Callable[[bytes], bytes]
    ) -> Iterator[bytes]:
        """Yield one long row in several blocks.

        `text_of` must take packed moves, and write each with the separator before it.
        """
        yield self.opening + to_digits(index + 1).encode() + self.middle(len(moves))
        moves_at_once = max(1, LONGEST_WHOLE_ROW // 4 // self.move_bytes)
        for begin in range(0, len(moves), moves_at_once):
            # The row's first move has no separator before it.
            unwanted = 0 if begin else len(self.separator)
            yield text_of(moves[begin : begin + moves_at_once])[unwanted:]
        yield self.closing

    def row_bytes(self, moves: int, digits: int) -> int:
        """Return the most bytes in a row with so many moves and so many digits in its number.

        It raises `InvalidField` if that passes `MAX_ROW_BYTES`.
        """
        size = moves * self.move_bytes + digits + _FRAME_BYTES
        if size > MAX_ROW_BYTES:
            raise InvalidField(
                "template",
                f"one solution could take {size:,} bytes, over the limit of "
                f"{MAX_ROW_BYTES:,}; shorten the template or the labels",
            )
        return size
