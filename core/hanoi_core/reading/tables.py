"""What only the whole of a text shows: a table's header, numbered lines, wrapped moves."""

import csv
import re
from dataclasses import dataclass
from itertools import islice

from hanoi_core.reading.lines import LineReader, NoMoves, Reading
from hanoi_core.reading.records import from_fields, role

_HEADER_WITHIN = 50
_LONGEST_HEADER = 500
_COUNTED = re.compile(r"[|\s]{0,9}(\d{1,9})(:\s|\s{0,9}[,;|]|\s)\s{0,9}\S")
_OPEN_AT_LINE_END = re.compile(r"[\[{,][ \t]{0,9}[\r\n]")
_INNERMOST = re.compile(r"\{[^{}\[\]]{1,600}\}|\[[^{}\[\]#/]{1,300}\]")
_LINE_ENDS = re.compile(r"\r\n?|\n")
_BLOCK = 1 << 18


@dataclass(frozen=True)
class Table:
    header: str
    delimiter: str
    columns: list[str]

    @classmethod
    def find(cls, lines: list[str]) -> "Table | None":
        for line in islice(filter(str.strip, lines), _HEADER_WITHIN):
            if len(line) > _LONGEST_HEADER:
                continue
            for delimiter in ",;\t|":
                cells = _cells(line, delimiter)
                roles = set(map(role, cells))
                named = {"from", "to"} <= roles or ("moves" in roles and len(cells) > 1)
                if named and not any(char.isdigit() or char in ">[{" for char in line):
                    return cls(line, delimiter, cells)
            if set(map(role, cells := line.split())) >= {"from", "to"} and all(map(_names, cells)):
                return cls(line, " ", cells)
        return None

    def by_role(self, line: str) -> dict[str | None, str]:
        return dict(zip(map(role, self.columns), _cells(line, self.delimiter), strict=False))

    def read(self, line: str, reader: LineReader) -> Reading:
        if line == self.header:
            return []
        row = _cells(line, self.delimiter)
        roles = list(map(role, self.columns))
        if "from" in roles and "to" in roles:
            fits = not any(row[len(roles) :])
            said = fits and from_fields(zip(self.columns, row, strict=False), reader.names)
            return [said] if said and not _is_rule(row) else reader.read(line)
        place = roles.index("moves")
        if len(row) != len(roles):
            return reader.read(line)
        found = reader.read(row[place].removeprefix("'"))
        return NoMoves.UNREADABLE if found is NoMoves.PROSE else found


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


def notice_counting(lines: list[str], disks: int, reader: LineReader) -> None:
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
        line, breaks = _LINE_ENDS.subn(" ", match[0])
        if breaks and (line[0] == "{" or line.count(",") in (1, 2, 3)):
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
