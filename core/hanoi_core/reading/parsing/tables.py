"""Read tables whose header says what each column holds.

A column's role is what `records.column_role` makes of its name: `Source peg` has the role `from`. A
stack column lists the disks on one peg, under a name such as `Peg A`.
"""

import csv
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from hanoi_core.puzzles.position import Position
from hanoi_core.reading.markup import on_its_first_line
from hanoi_core.reading.parsing.records import column_role
from hanoi_core.reading.parsing.words import COLUMN_NAMES, STACK_COLUMN

_NAMES_A_ROLE = re.compile(f"{COLUMN_NAMES['to']} {COLUMN_NAMES['moves']}".replace(" ", "|"))
# Words and perhaps a remark: neither data nor a piece of code.
_COLUMN_NAME = re.compile(r"""[^\d\[\]{}()>=]{0,40}(?:\([^()]{0,30}\))?""")
_STACK_COLUMN = re.compile(STACK_COLUMN, re.IGNORECASE)
_LONGEST_HEADER = 500
_DISK = re.compile(r"\d{1,4}")


@dataclass(frozen=True)
class Table:
    """A table's header, which says how to read the lines under it."""

    header: str
    delimiter: str
    columns: list[str]
    stack_columns: tuple[int, ...] = ()
    """The indexes of the stack columns, if there is one for each peg."""

    @cached_property
    def _roles(self) -> list[str | None]:
        return list(map(column_role, self.columns))

    def fields_of(self, line: str) -> list[tuple[str, str]]:
        """Return a row's cells with their columns' names, or nothing for another line."""
        cells, roles = _cells(line, self.delimiter), self._roles
        if _has_move_columns(roles):
            # A stated position may have commas of its own.
            fits = self.stack_columns or "state" in roles or not any(cells[len(roles) :])
        else:
            fits = len(cells) == len(roles)
        is_a_rule = not "".join(cells).strip("-:=")  # As Markdown's `---|---` is.
        return list(zip(self.columns, cells, strict=False)) if fits and not is_a_rule else []

    def with_rows_on_one_line(self, text: str) -> str:
        """Return the text with each row that has a line break in a quoted cell on its first line.

        A quote that is left open would seem to hold the rows after it, so those stay as they are.
        """

        def joined(row: re.Match[str]) -> str:
            later = (line.count(self.delimiter) for line in row[1].split("\n")[1:])
            return row[0] if max(later) >= len(self.columns) - 2 > 0 else on_its_first_line(row)

        cell = rf'{re.escape(self.delimiter)}"((?:[^"\n]|""){{0,999}}+\n(?:[^"]|""){{0,999}}+)"'
        return re.sub(rf"(?m)(?<=[^\n]){cell}(?:{re.escape(self.delimiter)}.*)?$", joined, text)

    def position_in(self, line: str) -> Position:
        """Return the position in a row's stack columns, or () if it has none."""
        cells = _cells(line, self.delimiter) if self.stack_columns else []
        if len(cells) != len(self.columns):
            return ()
        return tuple(tuple(map(int, _DISK.findall(cells[n]))) for n in self.stack_columns)


def find_table(
    lines: Sequence[str], pegs: int, is_data: Callable[[str], bool] = lambda _: False
) -> Table | None:
    """Return the table that the first header opens, or None. A line that `is_data` is none.

    Nor is one of two cells, such as `source destination`, if another such line shares a word.
    """
    short = (line for line in lines if len(line) <= _LONGEST_HEADER and not line[:1].isdecimal())
    likely = (line for line in short if _NAMES_A_ROLE.search(line.lower()) and not is_data(line))
    table = next(filter(None, (_table_under(line, pegs) for line in likely)), None)
    if table and len(ends := set(table.columns)) == 2:
        rows = (set(_cells(line, table.delimiter)) for line in lines)
        return None if any(len(row) == 2 and len(row & ends) == 1 for row in rows) else table
    return table


def _table_under(line: str, pegs: int) -> Table | None:
    """Return the table of which the line is the header, or None if it is no header.

    A header names the columns of a move, as `disk,from,to` does, or has a `moves` column among
    others. One that only spaces divide could be prose, so each of its words must be known.
    """
    for delimiter in filter(line.__contains__, ",;\t|"):
        cells = _cells(line, delimiter)
        roles = set(map(column_role, cells))
        holds_moves = _has_move_columns(roles) or ("moves" in roles and len(cells) > 1)
        if holds_moves and all(map(_is_column_name, cells)):
            stacks = tuple(n for n, cell in enumerate(cells) if _STACK_COLUMN.fullmatch(cell))
            return Table(line, delimiter, cells, stacks if len(stacks) == pegs else ())
    words = line.split()
    roles = {column_role(word) if _is_column_name(word) else None for word in words if word != "#"}
    is_known = roles >= {"from", "to"} and roles.isdisjoint({None, "note"})
    return Table(line, " ", words) if is_known else None


def _has_move_columns(roles: Collection[str | None]) -> bool:
    """Return whether columns with these roles give a move: a target, and a source or a disk."""
    return "to" in roles and ("from" in roles or "disk" in roles)


def _is_column_name(cell: str) -> bool:
    """Return whether the cell could name a column, and is neither data nor code."""
    return bool(_COLUMN_NAME.fullmatch(cell) or _STACK_COLUMN.fullmatch(cell))


def _cells(line: str, delimiter: str) -> list[str]:
    """Split a line into stripped cells, respecting CSV quotes. A malformed line has none."""
    if delimiter == " ":
        return line.split(None, _LONGEST_HEADER)
    try:
        quoted = '"' in line and len(line) < csv.field_size_limit()
        rows = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
        cells = next(rows) if quoted else line.split(delimiter, _LONGEST_HEADER)
    except csv.Error:
        return []
    return [cell.strip() for cell in cells]
