"""Read the rows of a printed listing: drop headers and gaps, and rejoin wrapped rows.

A *listing* is a text of many solutions, and a *row* is one of them, perhaps with its number. A
*header* is a lone number above the rows: the disks, and then the total. This listing has two
headers and two rows, of which the second is wrapped:

    2
    12
    1 1AB 2AC 1BC
    2 1AB 2AC
    1BA 1AC
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from hanoi_core.budget import Budget
from hanoi_core.caches import Memo
from hanoi_core.enumeration.solutions import Enumeration
from hanoi_core.errors import TooLarge
from hanoi_core.puzzles.position import PegMove, Position, after
from hanoi_core.puzzles.rules import Rules
from hanoi_core.reading.items import ItemKind
from hanoi_core.reading.names import WrittenMove, choose_labels
from hanoi_core.reading.numbering import DiskNumbering
from hanoi_core.reading.parsing.dialect import Dialect, dialect_of
from hanoi_core.reading.parsing.lines import LineReader
from hanoi_core.reading.parsing.records import column_role
from hanoi_core.reading.parsing.tables import find_table
from hanoi_core.reading.text import line_blocks, name_key

MAX_LINE_LENGTH = 8 << 20
NO_MOVE = PegMove(0, 0, 0)
"""The stand-in for a word that is not a move of the puzzle."""

_GAPS = str.maketrans(dict.fromkeys(',;|"[]{}\ufeff', " "))
_NUMBER = re.compile(r"(\d+)(?:[.:)]|\.0)?")
_NUMBER_AND_REMARK = re.compile(r"\s*\d+\s*(?:[(#]|//)")
_JSON_KEYS = re.compile(r'"(?:number|length|moves)" ?:')
# In a row that is already illegal, a line that opens this well starts a new row.
_CONVINCING_START = 3
_LINES_SAMPLED = 200
_LONGEST_SAMPLE = 999
_LONGEST_MOVE = 98
_LONGEST_DIGIT_MOVE = 6
_LONGEST_COUNTED_NUMBER = 8


@dataclass
class ListedRow:
    """One solution as a listing gives it, perhaps over several lines."""

    line: int
    number: str | None
    moves: list[PegMove] = field(default_factory=list)
    stray: str | None = None
    """The first word that is no move of this puzzle."""


def legal_prefix(
    rules: Rules, position: Position, moves: Sequence[PegMove]
) -> tuple[int, Position]:
    """Return how many moves come before the first illegal one, and the position they lead to."""
    for played, peg_move in enumerate(moves):
        is_on_top = position[peg_move.source][-1:] == (peg_move.disk,)
        if not is_on_top or rules.fault(position, peg_move.source, peg_move.target):
            return played, position
        position = after(position, peg_move)
    return len(moves), position


class RowReader:
    """A reader that finds the rows in a listing's text, and the labels that it uses."""

    def __init__(self, enumeration: Enumeration, text: str, budget: Budget) -> None:
        self._text = text
        self._budget = budget
        self._table = find_table(
            next(line_blocks(text), [])[:_LINES_SAMPLED], enumeration.puzzle.pegs
        )
        self._family = enumeration.family
        puzzle = enumeration.puzzle
        dialect = Dialect(dialect_of(puzzle, text).names, joins_digits=puzzle.labels_given)
        self._reader = LineReader(puzzle, dialect, None, DiskNumbering("smallest_1", puzzle.disks))
        opening = islice(self._lines(), _LINES_SAMPLED)
        words = chain.from_iterable(_words(line[:_LONGEST_SAMPLE]) for line in opening)
        moves = [move for move in map(self.written_move, words) if move and move.disk]
        self.puzzle = replace(enumeration.puzzle, labels=choose_labels(enumeration.puzzle, moves))
        self._pegs = {name_key(label): peg for peg, label in enumerate(self.puzzle.labels)}
        self._peg_moves_by_word: Memo[str, PegMove] = Memo(
            self._peg_move_of, weigh=lambda word, _: len(word)
        )
        self._replayed: tuple[ListedRow | None, int, Position | None] = (None, 0, None)

    @property
    def _has_several_words(self) -> bool:
        return len(self._text.split(None, 1)) > 1

    def _lines(self) -> Iterator[str]:
        return chain.from_iterable(line_blocks(self._text))

    def written_move(self, word: str) -> WrittenMove | None:
        """Return the move that a word spells, or None if it is not just one move."""
        items = self._reader.read([word])[0].items if len(word) <= _LONGEST_MOVE else ()
        return items[0].move if len(items) == 1 else None

    def _peg_move_of(self, word: str) -> PegMove:
        """Return a word's move, or `NO_MOVE` unless it names a known disk and two known pegs."""
        is_long_number = word.isdecimal() and len(word) > _LONGEST_DIGIT_MOVE
        move = None if is_long_number else self.written_move(word)
        if not move or move.disk is None or not 1 <= move.disk <= self.puzzle.disks:
            return NO_MOVE
        source, target = (self._pegs.get(str(place)) for place in (move.source, move.target))
        if source is None or target is None or source == target:
            return NO_MOVE
        return PegMove(move.disk, source, target)

    def rows(self) -> Iterator[ListedRow]:
        """Yield each row, once the next has begun or the text has ended.

        A line is skipped, or continues the row above it, or starts a new row.
        """
        row: ListedRow | None = None
        header_lines = 0
        previous_number = "0"
        for line_number, line in enumerate(self._lines(), 1):
            if len(line) > MAX_LINE_LENGTH:
                raise TooLarge(f"line {line_number} is longer than {MAX_LINE_LENGTH:,} characters")
            row_number, words = self._split(line, previous_number)
            self._budget.done = line_number
            self._budget.charge(1 + len(words))
            moves = list(map(self._peg_moves_by_word.__getitem__, words))
            has_no_move = moves.count(NO_MOVE) == len(moves)
            if row_number and not words:
                # A lone number, such as "12", is a header or starts a row with no moves yet.
                if row is None and self._is_header(row_number, header_lines):
                    header_lines += 1
                    continue
            elif has_no_move and not self._meant_as_row(line, words):
                # The line is blank, or is a title or a remark, such as "12 (solutions)".
                continue
            if row and not row_number and self._continues(row, moves):
                _extend(row, moves, words)
                continue
            if row:
                yield row
            row = ListedRow(line_number, row_number)
            previous_number = row_number or previous_number
            _extend(row, moves, words)
        if row:
            yield row

    def _is_header(self, number: str, headers_above: int) -> bool:
        """Return whether a lone number above the rows is a header.

        It always is, unless the start is the goal: then a lone 1 may be the row of no moves.
        """
        could_be_the_empty_row = self.puzzle.start == self.puzzle.goal and number == "1"
        is_the_headers_total = headers_above == 1
        is_the_headers_disks = (
            headers_above == 0 and self.puzzle.disks == 1 and self._has_several_words
        )
        return not could_be_the_empty_row or is_the_headers_total or is_the_headers_disks

    def _split(self, line: str, previous_number: str) -> tuple[str | None, list[str]]:
        """Return a line's row number, or None if it has none, and its other words."""
        fields = self._table.fields_of(line) if self._table else ()
        cells = {column_role(name): cell for name, cell in fields}
        if "moves" not in cells:
            words = _words(line)
            return self._take_number(words, previous_number), words
        if column_role(cells["moves"]):
            return None, []
        number = cells.get("number", "")
        return _plain_number(number) or number or None, _words(cells["moves"])

    def _take_number(self, words: list[str], previous_number: str) -> str | None:
        """Remove the row's number from `words` and return it, or return None if there is none.

        A length after the number goes too: `7 3 1AB 2AC 1BC` gives "7" and leaves the three moves.
        """
        number = _plain_number(words[0]) if words else None
        if not number:
            return None
        # With numbered pegs a move is all digits too.
        if self._is_digit_move(words[0]) and not _follows(number, previous_number):
            return None
        del words[0]
        counts_the_rest = bool(words) and words[0] == str(len(words) - 1)
        if counts_the_rest and not self._is_digit_move(words[0]):
            del words[0]
        return number

    def _is_digit_move(self, word: str) -> bool:
        """Return whether a word is a move between numbered pegs, such as `113`."""
        pegs_are_numbered = any(name.isdecimal() for name in self._pegs)
        return pegs_are_numbered and word.isdecimal() and self._peg_moves_by_word[word] != NO_MOVE

    def _meant_as_row(self, line: str, words: list[str]) -> bool:
        """Return whether a line with no move of this puzzle still looks like an attempt at one."""
        if not words or _NUMBER_AND_REMARK.match(line):
            return False
        (read,) = self._reader.read([line[:_LONGEST_SAMPLE]])
        return any(item.kind in (ItemKind.MOVE, ItemKind.BROKEN) for item in read.items)

    def _continues(self, row: ListedRow, moves: list[PegMove]) -> bool:
        """Return whether a line with no number is the wrapped rest of the row above it.

        A whole solution never is. Any other line continues a numbered row. Under a row with no
        number, it is played both afresh from the start and onward from that row, to see which goes
        further.
        """
        if self._family.identify(moves) is not None:
            return False
        if row.number:
            return True
        legal_afresh, _ = legal_prefix(self.puzzle.rules, self.puzzle.start, moves)
        position = self._position_after(row)
        if position is None:
            return legal_afresh < min(len(moves), _CONVINCING_START)
        legal_onward, _ = legal_prefix(self.puzzle.rules, position, moves)
        row_is_finished = position == self.puzzle.goal
        return legal_onward > legal_afresh if row_is_finished else legal_onward >= legal_afresh

    def _position_after(self, row: ListedRow) -> Position | None:
        """Return where the row's moves so far lead, or None if one is illegal.

        The last result is kept, so that each move of a growing row is played only once.
        """
        known_row, played, position = self._replayed
        if known_row is not row:
            played, position = 0, self.puzzle.start
        if position is not None:
            new_moves = row.moves[played:]
            legal, reached = legal_prefix(self.puzzle.rules, position, new_moves)
            position = reached if legal == len(new_moves) else None
        self._replayed = (row, len(row.moves), position)
        return position


def _follows(number: str, previous_number: str) -> bool:
    """Return whether `number` is one more than `previous_number`."""
    is_countable = previous_number.isdecimal() and len(previous_number) <= _LONGEST_COUNTED_NUMBER
    return is_countable and str(int(previous_number) + 1) == number


def _plain_number(word: str) -> str | None:
    """Return the bare digits of a number such as `007.` or `7)`, or None for another word."""
    found = _NUMBER.fullmatch(word)
    return (found[1].lstrip("0") or "0") if found else None


def _words(line: str) -> list[str]:
    """Split a line into words, without the separators of CSV or JSON and the keys of a row."""
    if "{" in line:
        line = _JSON_KEYS.sub(" ", line)
    return line.translate(_GAPS).split()


def _extend(row: ListedRow, moves: list[PegMove], words: list[str]) -> None:
    """Add a line's moves to a row, and note the row's first word that is no move."""
    if row.stray is None and NO_MOVE in moves:
        row.stray = words[moves.index(NO_MOVE)]
    row.moves += moves
