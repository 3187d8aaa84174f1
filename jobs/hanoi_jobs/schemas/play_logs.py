"""One table of many players' moves, as the items of a verify job."""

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
_SUMS = ("total", "totals", "sum", "mean", "average")
_MOVE_ROLES = ("disk", "from", "to", "moves", "state")


@dataclass
class LoggedAnswer:
    """The rows that agree in the columns of `split_by`."""

    meta: dict[str, str]
    puzzle_fields: dict[str, str] = field(default_factory=dict)
    rows: list[str] = field(default_factory=list)
    """A table of only the columns that make the moves, with its header."""
    lines: list[int] = field(default_factory=list)
    """For each of `rows`, its line in the file."""
    problem: Problem | None = None

    def add(self, line: int, move: Sequence[str], puzzle_fields: dict[str, str]) -> None:
        if any(move):
            self.rows.append(intern(",".join([*map(csv_cell, move), ""])))
            self.lines.append(line)
        for name, value in puzzle_fields.items():
            if value and self.puzzle_fields.setdefault(name, value) != value:
                detail = f"changes at line {line}, within one answer; add its column to split_by"
                self.problem = self.problem or invalid({name: detail})

    def as_item(self) -> dict[str, Any]:
        return {**self.puzzle_fields, "meta": self.meta, "moves": "\n".join(self.rows) + "\n"}


@dataclass(frozen=True)
class _Columns:
    """The index of each column that is read, by what it holds."""

    keys: dict[str, int]
    puzzle_fields: dict[str, int]
    moves: dict[str, int]
    count: int


def logged_answers(text: str, split_by: Sequence[str], most: int) -> list[LoggedAnswer]:
    """The table's answers, in the order of their first rows."""
    rows = _rows(text, _delimiter(text, split_by))
    header_line, header = next(row for row in rows if _has_columns(row[1], split_by))
    columns, answers = _columns(header, split_by), dict[tuple[str, ...], LoggedAnswer]()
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
        if not any(move) and (not all(key) or cells[0].casefold() in _SUMS):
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


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with the line on which it begins."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, list(map(str.strip, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise _bad_table(f"line {line} is not a row of a table: {error}") from None


def _key(name: str) -> str:
    return " ".join(name.removeprefix("\ufeff").casefold().split())


def _has_columns(cells: Sequence[str], names: Sequence[str]) -> bool:
    return len(cells) > 1 and set(map(_key, names)) <= set(map(_key, cells))


def _delimiter(text: str, split_by: Sequence[str]) -> str:
    """The one that makes some line a header with all the columns of `split_by`."""
    widest: list[str] = []
    for delimiter in _DELIMITERS:
        for _, cells in islice(
            _rows(text[: csv.field_size_limit() - 1], delimiter), _LINES_ABOVE_THE_HEADER
        ):
            if _has_columns(cells, split_by):
                return delimiter
            widest = max(
                widest, cells, key=lambda row: sum(bool(column_role(cell)) for cell in row)
            )
    missing = next((name for name in split_by if not _has_columns(widest, [name])), split_by[0])
    known = f"its columns are {quoted(', '.join(widest))}" if widest else "no header was found"
    detail = f"the table has no column {quoted(missing)}{suggestion(missing, widest)}; {known}"
    raise invalid({"split_by": detail})


def _columns(header: Sequence[str], split_by: Sequence[str]) -> _Columns:
    names = list(map(_key, header))
    moves: dict[str, int] = {}
    # `start`, `source` and `target` are a move's pegs only if no other column is.
    for index in sorted(range(len(names)), key=lambda index: names[index] in _PUZZLE_COLUMNS):
        role, is_a_field = column_role(names[index]), names[index] in _PUZZLE_COLUMNS
        if role not in _MOVE_ROLES or (is_a_field and (role in moves or role == "state")):
            continue
        if role in moves:
            both = f"both {quoted(header[moves[role]])} and {quoted(header[index])}"
            raise _bad_table(f"{both} could be the column for `{role}`; rename one")
        moves[str(role)] = index
    is_plain = all(
        names[moves[role]] not in _PUZZLE_COLUMNS for role in ("from", "to") if role in moves
    )
    if "to" in moves and moves.keys() & {"from", "disk"} and (is_plain or "moves" not in moves):
        moves.pop("moves", None)
    elif "moves" in moves:
        moves = {role: moves[role] for role in ("moves", "state") if role in moves}
    else:
        raise _bad_table("the table needs the columns `from` and `to`, `disk` and `to`, or `move`")
    fields = {name: names.index(name) for name in _PUZZLE_COLUMNS if name in names}
    for name in (*map(_key, split_by), *fields):
        if names.count(name) > 1:
            raise _bad_table(f"the table has two columns named {quoted(name)}")
    return _Columns(
        keys={name: names.index(_key(name)) for name in split_by},
        puzzle_fields={
            name: index for name, index in fields.items() if index not in moves.values()
        },
        moves=moves,
        count=len(header),
    )
