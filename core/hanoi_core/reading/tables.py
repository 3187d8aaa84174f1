"""What only the whole of a text shows: a table's header, numbered lines, wrapped moves."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from hanoi_core.position import Position
from hanoi_core.reading.lines import LineReader, NoMoves, Reading
from hanoi_core.reading.names import PEG_WORD
from hanoi_core.reading.positions import stacks_of
from hanoi_core.reading.records import from_values, role
from hanoi_core.reading.text import name_key

_MAY_BE_HEADER = re.compile("from|source|src|start|origin|move", re.IGNORECASE)
# Words and perhaps a remark: neither data nor a piece of code.
_COLUMN_NAME = re.compile(r"""[^\d\[\]{}()>=]{0,40}(?:\([^()]{0,30}\))?""")
_STACK_COLUMN = re.compile(rf"{PEG_WORD}[a-z\d]{{1,8}}|[a-p]|left|middle|right", re.IGNORECASE)
_LONGEST_HEADER = 500
_COUNTED = re.compile(r"[|\s]{0,9}(\d{1,9})(:\s|\s{0,9}[,;|]|\s)\s{0,9}\S")
_OPEN_AT_LINE_END = re.compile(r"[\[{,][ \t]{0,9}[\r\n]")
_INNERMOST = re.compile(r"\{[^{}\[\]]{1,600}\}|\[[^{}\[\]#/]{1,300}\]")
_LINE_ENDS = re.compile(r"\r\n?|\n")
_BLOCK = 1 << 18


class Row(NamedTuple):
    """What one row of a table says."""

    reading: Reading
    position: Position | None = None
    """From a column for each peg."""
    state: str = ""
    """A cell that may hold a whole position."""


@dataclass(frozen=True)
class Table:
    """Lines under a header, which says what each column holds."""

    header: str
    delimiter: str
    columns: list[str]
    stack_columns: tuple[int, ...] = ()

    @classmethod
    def find(cls, lines: Sequence[str], pegs: int) -> "Table | None":
        table = cls._first(lines, pegs)
        return None if table is None or table._header_is_a_move(lines) else table

    def _header_is_a_move(self, lines: Sequence[str]) -> bool:
        """`source destination` is one if other lines have those pegs too."""
        ends, rows = set(self.columns), (set(_cells(line, self.delimiter)) for line in lines)
        return len(ends) == 2 and any(len(row) == 2 and len(row & ends) == 1 for row in rows)

    @classmethod
    def _first(cls, lines: Sequence[str], pegs: int) -> "Table | None":
        for line in filter(_MAY_BE_HEADER.search, lines):
            if len(line) > _LONGEST_HEADER:
                continue
            for delimiter in ",;\t|":
                cells = _cells(line, delimiter)
                roles = set(map(role, cells))
                named = {"from", "to"} <= roles or ("moves" in roles and len(cells) > 1)
                if named and all(map(_is_column_name, cells)):
                    stacks = tuple(
                        n for n, cell in enumerate(cells) if _STACK_COLUMN.fullmatch(cell)
                    )
                    return cls(line, delimiter, cells, stacks if len(stacks) == pegs else ())
            if set(map(role, cells := line.split())) >= {"from", "to"} and all(map(_names, cells)):
                return cls(line, " ", cells)
        return None

    @cached_property
    def _roles(self) -> list[str | None]:
        return list(map(role, self.columns))

    def by_role(self, line: str) -> dict[str | None, str]:
        return dict(zip(self._roles, _cells(line, self.delimiter), strict=False))

    def counter_of(self, line: str) -> int | None:
        cell = self.by_role(line).get("number", "")
        return int(cell) if cell.isdecimal() and len(cell) < 10 else None

    def read(self, line: str, reader: LineReader) -> Row | None:
        """None for a line that is no row of it."""
        if line == self.header:
            return Row([])
        cells, roles = _cells(line, self.delimiter), self._roles
        values = dict(zip(roles, cells, strict=False))
        if "from" in roles and "to" in roles:
            fits = self.stack_columns or "state" in roles or not any(cells[len(roles) :])
            move = fits and from_values(
                [values.get(n) for n in ("disk", "from", "to")], reader.names
            )
            is_prose = (
                move
                and move.source not in reader.names
                and not (move.source + move.target).isalnum()
            )
            if not move and {name_key(values.get(n, "")) for n in ("from", "to")} <= reader.names:
                return Row(NoMoves.UNREADABLE)
            if not move or is_prose or _is_rule(cells):
                return None
            reading: Reading = [move]
        elif len(cells) == len(roles):
            reading = reader.read(values["moves"].removeprefix("'"))
            reading = NoMoves.UNREADABLE if reading is NoMoves.PROSE else reading
        else:
            return None
        has_stacks = self.stack_columns and len(cells) == len(roles)
        position = stacks_of(cells[column] for column in self.stack_columns) if has_stacks else None
        return Row(reading, position if any(position or ()) else None, values.get("state", ""))


def _is_column_name(cell: str) -> bool:
    return bool(_COLUMN_NAME.fullmatch(cell) or _STACK_COLUMN.fullmatch(cell))


def _names(cell: str) -> bool:
    return role(cell) is not None or cell.lower() in ("step", "#", "size", "color", "colour")


def _is_rule(row: list[str]) -> bool:
    return not "".join(row).strip("-:=")


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return line.split(None, _LONGEST_HEADER)
    try:
        quoted = '"' in line and len(line) < csv.field_size_limit()
        rows = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        cells = next(rows) if quoted else line.split(delimiter, _LONGEST_HEADER)
    except csv.Error:
        return []
    return [cell.strip() for cell in cells]


def notice_counting(lines: Sequence[str], disks: int, reader: LineReader) -> None:
    """`1 A C` names a disk, unless the lines go on 2, 3, 4 past any disk."""
    openings = list(islice(filter(None, map(_COUNTED.match, lines)), disks + 2))
    numbers = [int(opening[1]) for opening in openings]
    if (
        len(numbers) > 1
        and numbers[0] < 2
        and numbers == [*range(numbers[0], numbers[0] + len(numbers))]
    ):
        reader.counts = True
        reader.counts_first = len(numbers) > disks or openings[0][2].startswith(":")


def rejoined(text: str, reader: LineReader) -> str:
    """The text with each pretty-printed move on the line where it opens. No other line moves."""
    if not (("[" in text or "{" in text) and _OPEN_AT_LINE_END.search(text)):
        return text

    def join(match: re.Match[str]) -> str:
        if not _OPEN_AT_LINE_END.search(match[0]):
            return match[0]
        line, breaks = _LINE_ENDS.subn(" ", match[0])
        if line[0] == "{" or line.count(",") in (1, 2, 3):
            moves = reader.read(line)
            if isinstance(moves, list) and len(moves) == 1:
                return line + "\n" * breaks
        return match[0]

    pieces, begin = [], 0
    while begin < len(text):
        following = _INNERMOST.search(text, begin + _BLOCK)
        end = following.end() if following else len(text)
        pieces.append(_INNERMOST.sub(join, text[begin:end]))
        reader.budget.charge(1)
        begin = end
    return "".join(pieces)
