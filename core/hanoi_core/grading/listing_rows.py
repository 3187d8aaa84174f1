"""The rows of a printed listing: headers and gaps dropped, wrapped rows put back together."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from hanoi_core.caches import Memo
from hanoi_core.enumeration.order import index_of, pack_step, unpack_step
from hanoi_core.enumeration.solutions import Enumeration
from hanoi_core.errors import TooLarge
from hanoi_core.position import pegs_of
from hanoi_core.reading.layout import Table
from hanoi_core.reading.lines import LineReader, NoMoves
from hanoi_core.reading.pegs import Said, choose_labels
from hanoi_core.reading.records import role
from hanoi_core.reading.text import line_blocks, name_key

MAX_LINE_LENGTH = 8 << 20
NO_MOVE = 0
"""The packed move that stands for a word which is not one."""

_GAPS = str.maketrans(dict.fromkeys(',;|"[]{}\ufeff', " "))
_NUMBER = re.compile(r"(\d+)(?:[.:)]|\.0)?")
_NUMBER_AND_REMARK = re.compile(r"\s*\d+\s*(?:[(#]|//)")
_JSON_KEYS = re.compile(r'"(?:number|length|moves)" ?:')
# In a row that is already illegal, a line that opens this well starts a new row.
_CONVINCING_START = 3


@dataclass
class Row:
    line: int
    number: str | None
    moves: bytearray = field(default_factory=bytearray)
    stray: str | None = None
    """The first word that is no move of this puzzle."""


def legal_prefix(pegs: list[int], moves: bytes | bytearray) -> int:
    """Play moves on `pegs`, the peg of each disk, and count those before an illegal one."""
    for played, code in enumerate(moves):
        disk, source, target = unpack_step(code)
        smaller = pegs[: disk - 1]
        if not disk or pegs[disk - 1] != source or source in smaller or target in smaller:
            return played
        pegs[disk - 1] = target
    return len(moves)


class RowReader:
    def __init__(self, enumeration: Enumeration, text: str) -> None:
        self._text = text
        self._table = Table.find(next(line_blocks(text), []))
        self._ends = enumeration.source, enumeration.target
        self._reader = LineReader(enumeration.puzzle, None)
        opening = chain.from_iterable(_words(line[:999]) for line in islice(self._lines(), 200))
        said = [move for word in opening if (move := self.said(word)) and move.disk]
        self.puzzle = replace(enumeration.puzzle, labels=choose_labels(enumeration.puzzle, said))
        self._pegs = {name_key(label): peg for peg, label in enumerate(self.puzzle.labels)}
        self._codes: Memo[str, int] = Memo(self._code, weigh=lambda word, _: len(word))
        self._start, self._goal = pegs_of(self.puzzle.start), pegs_of(self.puzzle.goal)
        self._board: tuple[Row | None, int, list[int] | None] = (None, 0, None)

    def _lines(self) -> Iterator[str]:
        return chain.from_iterable(line_blocks(self._text))

    def said(self, word: str) -> Said | None:
        reading = self._reader.read(word) if len(word) < 99 else []
        return reading[0] if isinstance(reading, list) and len(reading) == 1 else None

    def _code(self, word: str) -> int:
        said = None if word.isdecimal() and len(word) > 6 else self.said(word)
        if not said or not 1 <= (said.disk or 0) <= self.puzzle.disks:
            return NO_MOVE
        source, target = self._pegs.get(said.source), self._pegs.get(said.target)
        if source is None or target is None or source == target:
            return NO_MOVE
        return pack_step(said.disk or 0, source, target)

    def index(self, moves: bytes | bytearray) -> int | None:
        return index_of(self.puzzle.disks, *self._ends, bytes(moves))

    def rows(self, progress: Callable[[int], None]) -> Iterator[Row]:
        row: Row | None = None
        header_lines = 0
        previous = "0"
        for place, line in enumerate(self._lines(), 1):
            progress(place)
            if len(line) > MAX_LINE_LENGTH:
                raise TooLarge(f"line {place} is longer than {MAX_LINE_LENGTH:,} characters")
            number, words = self._split(line, previous)
            moves = bytes(map(self._codes.__getitem__, words))
            if not any(moves):
                if number and not words and not row and self._is_header(number, header_lines):
                    header_lines += 1
                    continue
                if (words or not number) and not self._meant_as_row(line, words):
                    continue
            if row and not number and self._continues(row, moves):
                _extend(row, moves, words)
                continue
            if row:
                yield row
            row, previous = Row(place, number), number or previous
            _extend(row, moves, words)
        if row:
            yield row

    def _is_header(self, number: str, above: int) -> bool:
        """A lone number above the rows is one, except that the only 0-disk row is a lone 1."""
        return self.puzzle.disks > 0 or number != "1" or above == 1

    def _split(self, line: str, previous: str) -> tuple[str | None, list[str]]:
        """A line's row number, if it has one, and its other words."""
        cells = self._table.by_role(line) if self._table else {}
        if "moves" not in cells:
            words = _words(line)
            return self._take_number(words, previous), words
        if role(cells["moves"]):
            return None, []
        number = cells.get("number", "")
        return _plain_number(number) or number or None, _words(cells["moves"])

    def _take_number(self, words: list[str], previous: str) -> str | None:
        """Remove the row's number, and the length that follows it in a table."""
        number = _plain_number(words[0]) if words else None
        if not number:
            return None
        # With numbered pegs a move is all digits too.
        follows = previous.isdecimal() and len(previous) < 9 and str(int(previous) + 1) == number
        if self._is_digit_move(words[0]) and not follows:
            return None
        del words[0]
        if words and words[0] == str(len(words) - 1) and not self._is_digit_move(words[0]):
            del words[0]
        return number

    def _is_digit_move(self, word: str) -> bool:
        digits = any(name.isdecimal() for name in self._pegs)
        return digits and word.isdecimal() and bool(self._codes[word])

    def _meant_as_row(self, line: str, words: list[str]) -> bool:
        if not words or _NUMBER_AND_REMARK.match(line):
            return False
        reading = self._reader.read(line[:999])
        return reading is NoMoves.UNREADABLE or (isinstance(reading, list) and bool(reading))

    def _continues(self, row: Row, moves: bytes) -> bool:
        """Whether a line with no number is the wrapped rest of the row above it."""
        if self.index(moves) is not None:
            return False
        if row.number:
            return True
        afresh = legal_prefix(self._start.copy(), moves)
        board = self._board_after(row)
        if board is None:
            return afresh < min(len(moves), _CONVINCING_START)
        onward = legal_prefix(board.copy(), moves)
        return onward > afresh if board == self._goal else onward >= afresh

    def _board_after(self, row: Row) -> list[int] | None:
        """Where the row's moves so far lead, or None if one is illegal. Each is played once."""
        known, played, board = self._board
        if known is not row:
            played, board = 0, self._start.copy()
        if board is not None and legal_prefix(board, row.moves[played:]) < len(row.moves) - played:
            board = None
        self._board = (row, len(row.moves), board)
        return board


def _plain_number(word: str) -> str | None:
    found = _NUMBER.fullmatch(word)
    return (found[1].lstrip("0") or "0") if found else None


def _words(line: str) -> list[str]:
    if "{" in line:
        line = _JSON_KEYS.sub(" ", line)
    return line.translate(_GAPS).split()


def _extend(row: Row, moves: bytes, words: list[str]) -> None:
    if row.stray is None and NO_MOVE in moves:
        row.stray = words[moves.index(NO_MOVE)]
    row.moves += moves
