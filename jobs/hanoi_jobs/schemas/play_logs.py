"""One table of many players' moves, as the items of a verify job.

The table has a move in each row. With the header `player,disks,from,to` and split_by=player, each
player's rows become one answer. A column may be one of three things:

- A *key* is named in `split_by`, as `player` is. Its value goes into the answer's `meta`.
- A *puzzle column* is named for a field of the puzzle, as `disks` is.
- A *move column* has a *role* in a move: `disk`, `from`, `to`, `moves` (a whole move in one cell)
  or `state` (a position). The core's `column_role` tells the role from the column's name.
"""

import csv
import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from sys import intern
from typing import Any

from hanoi_core.serving import column_role, csv_cell, quoted, suggestion
from hanoi_jobs.problems import Problem, invalid

MAX_ROWS = 2_000_000
_DELIMITERS = ",;\t|"
_LINES_ABOVE_THE_HEADER = 20
_PUZZLE_COLUMNS = (
    "disks",
    "start",
    "goal",
    "variant",
    "pegs",
    "labels",
    "allowed",
    "source",
    "target",
)
_WORDS_FOR_TOTALS = ("total", "totals", "sum", "mean", "average")
_MOVE_ROLES = ("disk", "from", "to", "moves", "state")


@dataclass
class LoggedAnswer:
    """One answer: the rows of the table that agree in the columns of `split_by`."""

    meta: dict[str, str]
    puzzle_fields: dict[str, str] = field(default_factory=dict)
    rows: list[str] = field(default_factory=list)
    """The answer as lines of CSV: a header, and then only the move columns of each row."""
    lines: list[int] = field(default_factory=list)
    """The line in the file of each of `rows`."""
    problem: Problem | None = None

    def add(self, line: int, move: Sequence[str], puzzle_fields: dict[str, str]) -> None:
        """Add one row's move, if it has one, and its puzzle fields.

        A field that differs from an earlier row's sets `problem`.
        """
        if any(move):
            self.rows.append(intern(",".join([*map(csv_cell, move), ""])))
            self.lines.append(line)
        for name, value in puzzle_fields.items():
            if value and self.puzzle_fields.setdefault(name, value) != value:
                detail = f"changes at line {line}, within one answer; add its column to split_by"
                self.problem = self.problem or invalid({name: detail})

    def as_item(self) -> dict[str, Any]:
        """Return the answer as an item of a verify job, not yet checked."""
        return {**self.puzzle_fields, "meta": self.meta, "moves": "\n".join(self.rows) + "\n"}


@dataclass(frozen=True)
class _Columns:
    """The index of each column that is read, by what it holds."""

    keys: dict[str, int]
    puzzle_fields: dict[str, int]
    moves: dict[str, int]
    """The index of each move column, by its role."""
    count: int
    """The number of all columns in the header, read or not."""


def logged_answers(text: str, split_by: Sequence[str], most: int) -> list[LoggedAnswer]:
    """Split a table into its answers, in the order of their first rows.

    Lines above the header, repeated headers, ruled lines and totals are skipped. A table of more
    than `most` answers is refused, unless only its last row makes it so: the caller must check too.
    """
    rows = _numbered_rows(text, _find_delimiter(text, split_by))
    header_line, header = next(row for row in rows if _has_columns(row[1], split_by))
    columns = _find_columns(header, split_by)
    answers: dict[tuple[str, ...], LoggedAnswer] = {}
    # The last column keeps a table of one column from reading like a list.
    own_header = ",".join([*columns.moves, "note"])
    for count, (line, cells) in enumerate(rows):
        if count >= MAX_ROWS or len(answers) > most:
            raise _bad_table(f"may have at most {MAX_ROWS:,} rows and {most:,} answers")
        if cells == header or not "".join(cells).strip("-:= "):
            continue
        if any(cells[columns.count :]):
            advice = "quote cells that hold the delimiter"
            raise _bad_table(f"line {line} has more cells than the header; {advice}")
        cells += [""] * (columns.count - len(cells))
        key = tuple(cells[index] for index in columns.keys.values())
        move = [" ".join(cells[index].split()) for index in columns.moves.values()]
        if not any(move) and (not all(key) or cells[0].casefold() in _WORDS_FOR_TOTALS):
            continue  # A note or a total below the table.
        if not all(key):
            name = quoted(split_by[key.index("")])
            raise _bad_table(f"line {line} has a move and no {name}; fill that cell in every row")
        if key not in answers:
            meta = dict(zip(split_by, key, strict=True))
            answers[key] = LoggedAnswer(meta, rows=[own_header], lines=[header_line])
        fields = {name: cells[index] for name, index in columns.puzzle_fields.items()}
        answers[key].add(line, move, fields)
    return list(answers.values())


def _bad_table(detail: str) -> Problem:
    return invalid({"items": detail})


def _numbered_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the line on which each row begins, and the row's stripped cells."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, list(map(str.strip, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise _bad_table(f"line {line} is not a row of a table: {error}") from None


def _normal_name(name: str) -> str:
    """Return a column's name without its case, its extra spaces or a byte order mark."""
    return " ".join(name.removeprefix("\ufeff").casefold().split())


def _has_columns(cells: Sequence[str], names: Sequence[str]) -> bool:
    """Return whether a row could be a header that has all of these names."""
    return len(cells) > 1 and set(map(_normal_name, names)) <= set(map(_normal_name, cells))


def _find_delimiter(text: str, split_by: Sequence[str]) -> str:
    """Return the delimiter that makes an early line a header with every column of `split_by`.

    If there is none, raise a problem about the row that looks most like a header.
    """
    likeliest_header: list[str] = []
    for delimiter in _DELIMITERS:
        for _, cells in islice(
            _numbered_rows(text[: csv.field_size_limit() - 1], delimiter), _LINES_ABOVE_THE_HEADER
        ):
            if _has_columns(cells, split_by):
                return delimiter
            likeliest_header = max(
                likeliest_header,
                cells,
                key=lambda row: sum(bool(column_role(cell)) for cell in row),
            )
    missing = next(
        (name for name in split_by if not _has_columns(likeliest_header, [name])), split_by[0]
    )
    known = (
        f"its columns are {quoted(', '.join(likeliest_header))}"
        if likeliest_header
        else "no header was found"
    )
    detail = (
        f"the table has no column {quoted(missing)}{suggestion(missing, likeliest_header)}; {known}"
    )
    raise invalid({"split_by": detail})


def _find_columns(header: Sequence[str], split_by: Sequence[str]) -> _Columns:
    """Decide from the header what each column holds, or raise if that is not clear."""
    names = list(map(_normal_name, header))
    moves: dict[str, int] = {}
    # `start`, `source` and `target` are a move's pegs only if no other column is, so they go last.
    for index in sorted(range(len(names)), key=lambda index: names[index] in _PUZZLE_COLUMNS):
        role, is_a_field = column_role(names[index]), names[index] in _PUZZLE_COLUMNS
        if role not in _MOVE_ROLES or (is_a_field and (role in moves or role == "state")):
            continue
        if role in moves:
            both = f"both {quoted(header[moves[role]])} and {quoted(header[index])}"
            raise _bad_table(f"{both} could be the column for `{role}`; rename one")
        moves[str(role)] = index
    # A move is read from its separate columns, or from one `moves` column. If the table has both,
    # the separate ones win, unless a peg's column could be a field of the puzzle.
    are_pegs_clear = all(
        names[moves[role]] not in _PUZZLE_COLUMNS for role in ("from", "to") if role in moves
    )
    has_separate_columns = "to" in moves and ("from" in moves or "disk" in moves)
    if has_separate_columns and (are_pegs_clear or "moves" not in moves):
        moves.pop("moves", None)
    elif "moves" in moves:
        moves = {role: moves[role] for role in ("moves", "state") if role in moves}
    else:
        raise _bad_table("the table needs the columns `from` and `to`, `disk` and `to`, or `move`")
    fields = {name: names.index(name) for name in _PUZZLE_COLUMNS if name in names}
    for name in (*map(_normal_name, split_by), *fields):
        if names.count(name) > 1:
            raise _bad_table(f"the table has two columns named {quoted(name)}")
    return _Columns(
        keys={name: names.index(_normal_name(name)) for name in split_by},
        puzzle_fields={
            name: index for name, index in fields.items() if index not in moves.values()
        },
        moves=moves,
        count=len(header),
    )
