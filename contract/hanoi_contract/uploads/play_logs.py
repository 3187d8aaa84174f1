"""One table of many players' moves, as the items of a verify job.

The table has a move in each row. With the header `player,disks,from,to` and split_by=player, each
player's rows become one answer. A column may be one of three things:

- A *key* is named in `split_by`, as `player` is. Its value goes into the answer's `meta`.
- A *puzzle column* is named for a field of the puzzle, as `disks` is.
- A *move column* has a *role* in a move: `disk`, `from`, `to`, `moves` (a whole move in one cell)
  or `state` (a position). The core's `column_role` tells the role from the column's name.

Of the other columns, the grader is shown those that it checks, and those with few values.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from sys import intern
from typing import Any

from hanoi_contract.problems import Problem, invalid
from hanoi_contract.uploads.log_rows import (
    DELIMITERS,
    Columns,
    as_seen,
    bad_table,
    find_columns,
    find_delimiter,
    is_header,
    numbered_rows,
)
from hanoi_core.serving import column_role, csv_cell, limits, quoted, words

MAX_ROWS = 2_000_000
_ROWS_SAMPLED = 200
# The grader reads a much longer row as a line of moves, and no longer by its columns.
_LONGEST_ROW = 4000
_LONGEST_CELL_BESIDE = 40


@dataclass
class LoggedAnswer:
    """One answer: the rows of the table that agree in the columns of `split_by`."""

    meta: dict[str, str]
    puzzle_fields: dict[str, str] = field(default_factory=dict)
    rows: list[str] = field(default_factory=list)
    """The answer as lines of CSV, each under a header for the columns that the grader is shown."""
    lines: list[int] = field(default_factory=list)
    """The line in the file of each of `rows`."""
    peg_numbers: Sequence[str] = ()
    """The numbers that the whole table uses for pegs."""
    problem: Problem | None = None
    _columns: Columns | None = None

    def add(self, line: int, cells: Sequence[str], columns: Columns, header_line: int) -> None:
        """Add one row. A puzzle field that differs from an earlier row's sets `problem`."""
        if columns is not self._columns:
            self._columns = columns
            # The last column keeps a table of one column from reading like a list.
            self._append(header_line, [*columns.moves, *columns.beside.values(), "note"])
        move = [cells[index] for index in columns.moves.values()]
        beside = [cells[index][:_LONGEST_CELL_BESIDE] for index in columns.beside]
        if len(move[0]) > _LONGEST_ROW:
            self._append(line, move[:1])
        elif any(move) or not words.REVERSALS.isdisjoint(map(str.lower, beside)):
            self._append(line, [*move, *beside, ""])
        for name, index in columns.puzzle_fields.items():
            is_given = cells[index].lower() not in words.MISSING
            if is_given and self.puzzle_fields.setdefault(name, cells[index]) != cells[index]:
                detail = f"changes at line {line}, within one answer; add its column to split_by"
                self.problem = self.problem or invalid({name: detail})

    def _append(self, line: int, cells: Sequence[str]) -> None:
        self.rows.append(intern(",".join(map(csv_cell, cells))))
        self.lines.append(line)

    def as_item(self) -> dict[str, Any]:
        """Return the answer as an item of a verify job, not yet checked."""
        return {**self.puzzle_fields, "meta": self.meta, "moves": "\n".join(self.rows) + "\n"}


def logged_answers(text: str, split_by: Sequence[str], most: int) -> list[LoggedAnswer]:
    """Split a table into its answers, in the order of their first rows.

    Titles, fences, ruled lines and totals are skipped, and a later header may have other columns. A
    table of more than `most` answers is refused, unless only its last row makes it so: the caller
    must check too.
    """
    delimiter = find_delimiter(text, split_by)
    rows = numbered_rows(text, delimiter)
    header_line, header = next(row for row in rows if is_header(row[1], split_by))
    sample = list(islice(rows, _ROWS_SAMPLED))
    columns = find_columns(header, split_by, sample)
    answers: dict[tuple[str, ...], LoggedAnswer] = {}
    peg_names: set[str] = set()
    first_key = as_seen(split_by[0]).casefold()
    for count, (line, written) in enumerate(chain(sample, rows)):
        if count >= MAX_ROWS or len(answers) > most:
            raise bad_table(f"may have at most {MAX_ROWS:,} rows and {most:,} answers")
        _refuse_lost_rows(line, written, columns, delimiter)
        cells = list(map(as_seen, written))
        if first_key in map(str.casefold, cells) and _is_another_header(cells, split_by):
            if cells != header:
                header_line, header, columns = line, cells, find_columns(cells, split_by, sample)
        elif key := _key_of(line, cells, columns):
            if key not in answers:
                answers[key] = LoggedAnswer(dict(zip(split_by, key, strict=True)))
            answers[key].add(line, cells, columns, header_line)
            peg_names.update(cells[columns.moves[r]] for r in ("from", "to") if r in columns.moves)
    numbers = [n for n in map(str, range(limits.MAX_PEGS + 1)) if {n, f"{n}.0"} & peg_names]
    for answer in answers.values():
        answer.peg_numbers = numbers
    return list(answers.values())


def _is_another_header(cells: Sequence[str], split_by: Sequence[str]) -> bool:
    """Return whether the row is a header, and not that of a player who is called "player"."""
    return is_header(cells, split_by) and not {"to", "moves"}.isdisjoint(map(column_role, cells))


def _refuse_lost_rows(line: int, cells: Sequence[str], columns: Columns, delimiter: str) -> None:
    """Refuse a row that hides others: in a quote that is left open, or with another delimiter."""
    needed = max(*columns.keys.values(), *columns.moves.values())
    for index, cell in enumerate(cells):
        if "\n" not in cell and "\r" not in cell:
            continue
        holds_rows = any(each.count(delimiter) >= needed for each in cell.splitlines()[1:])
        if holds_rows or len(cells) - 1 == index < needed:
            raise bad_table(
                f"a quote in line {line} is not closed before the next row; close or remove it"
            )
    others = DELIMITERS if len(cells) == 1 else ""
    if any(is_header(cells[0].split(other), list(columns.keys)) for other in others):
        raise bad_table(f"line {line} is a header with another delimiter; use one throughout")


def _key_of(line: int, cells: list[str], columns: Columns) -> tuple[str, ...]:
    """Return whose row it is, or () for a title, a fence or a total. Short rows are filled up."""
    if len(cells) < 2 or not "".join(cells).strip("-:= "):
        return ()
    if any(cells[columns.count :]):
        advice = "quote cells that hold the delimiter"
        raise bad_table(f"line {line} has more cells than the header; {advice}")
    cells += [""] * (columns.count - len(cells))
    key = tuple(cells[index] for index in columns.keys.values())
    has_a_move = any(cells[index].lower() not in words.MISSING for index in columns.moves.values())
    if not has_a_move and (not all(key) or cells[0].casefold() in words.TOTALS):
        return ()
    if not all(key):
        name = quoted(list(columns.keys)[key.index("")])
        raise bad_table(f"line {line} has a move and no {name}; fill that cell in every row")
    return key
