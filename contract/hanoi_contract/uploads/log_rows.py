"""The rows and columns of a play log. `play_logs.py` defines the kinds of column."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from hanoi_contract.problems import Problem, invalid
from hanoi_core.serving import column_role, quoted, suggestion

Row = tuple[int, list[str]]
"""The line on which a row begins, and its cells."""

DELIMITERS = ",;\t|"
_LINES_ABOVE_THE_HEADER = 20
_CHARACTERS_ABOVE_THE_HEADER = 1 << 17
_PUZZLE_COLUMNS = (
    "disks", "start", "goal", "variant", "pegs", "labels", "color_names", "allowed", "source",
    "target",
)  # fmt: skip
_MOVE_ROLES = ("disk", "from", "to", "moves", "state")
_ROLES_THAT_ARE_CHECKED = ("size", "color", "number")
_MOST_VALUES_OF_A_KIND = 32
_MOST_COLUMNS_BESIDE = 30
_INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00\x1a\ufeff\u200b\u200e\u200f\u2060\u00ad]")

# A cell may hold a whole answer, so the limit on a body is the only one.
csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Columns:
    """The index of each column that is read, by what it holds."""

    keys: dict[str, int]
    puzzle_fields: dict[str, int]
    moves: dict[str, int]
    """The index of each move column, by its role."""
    beside: dict[int, str]
    """The other columns that the grader is shown, each with a name that gives its role."""
    count: int
    """The number of all columns in the header, read or not."""


def bad_table(detail: str) -> Problem:
    return invalid({"items": detail})


def numbered_rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise bad_table(f"line {line} is not a row of a table: {error}") from None


def as_seen(cell: str) -> str:
    """Return a cell with single plain spaces, one Unicode spelling and no invisible marks."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    return " ".join(cell.split())


def _normal_name(name: str) -> str:
    return as_seen(name[:500]).casefold()


def is_header(cells: Sequence[str], names: Sequence[str]) -> bool:
    """Return whether a row could be a header that has all of these names."""
    return len(cells) > 1 and set(map(_normal_name, names)) <= set(map(_normal_name, cells))


def find_delimiter(text: str, split_by: Sequence[str]) -> str:
    """Return the delimiter that makes an early line a header with every column of `split_by`.

    If there is none, raise a problem about the row that looks most like a header.
    """
    likeliest: list[str] = []
    for delimiter in DELIMITERS:
        rows = numbered_rows(text[:_CHARACTERS_ABOVE_THE_HEADER], delimiter)
        for _, cells in islice(rows, _LINES_ABOVE_THE_HEADER):
            if is_header(cells, split_by):
                return delimiter
            likeliest = max(likeliest, cells, key=lambda row: sum(map(bool, map(column_role, row))))
    likeliest = list(map(as_seen, likeliest))
    missing = next((name for name in split_by if not is_header(likeliest, [name])), split_by[0])
    known = (
        f"its columns are {quoted(', '.join(likeliest))}" if likeliest else "no header was found"
    )
    detail = f"the table has no column {quoted(missing)}{suggestion(missing, likeliest)}; {known}"
    raise invalid({"split_by": detail})


def find_columns(header: Sequence[str], split_by: Sequence[str], sample: Sequence[Row]) -> Columns:
    """Decide what each column holds, or raise if that is not clear. `sample` is the first rows."""
    names = list(map(_normal_name, header))
    moves = _move_columns(names)
    fields = {name: names.index(name) for name in _PUZZLE_COLUMNS if name in names}
    for name in (*map(_normal_name, split_by), *fields):
        if names.count(name) > 1:
            raise bad_table(f"the table has two columns named {quoted(name)}")
    keys = {name: names.index(_normal_name(name)) for name in split_by}
    beside = {}
    for index in sorted(
        set(range(len(names))) - {*moves.values(), *fields.values(), *keys.values()}
    ):
        role = column_role(names[index])
        # A column of few values may say "undo" or name the disk. One of many is a clock or prose.
        values = {cell for _, cells in sample for cell in cells[index : index + 1]}
        if role in _ROLES_THAT_ARE_CHECKED or len(values) <= _MOST_VALUES_OF_A_KIND:
            beside[index] = "note" if role in _MOVE_ROLES else role or "other"
    puzzle_fields = {name: index for name, index in fields.items() if index not in moves.values()}
    return Columns(
        keys, puzzle_fields, moves, dict(islice(beside.items(), _MOST_COLUMNS_BESIDE)), len(header)
    )


def _move_columns(names: Sequence[str]) -> dict[str, int]:
    moves: dict[str, int] = {}
    # `start`, `source` and `target` are a move's pegs only if no other column is, so they go last.
    for index in sorted(range(len(names)), key=lambda index: names[index] in _PUZZLE_COLUMNS):
        role, is_a_field = column_role(names[index]), names[index] in _PUZZLE_COLUMNS
        if role not in _MOVE_ROLES or (is_a_field and (role in moves or role == "state")):
            continue
        if role in moves:
            both = f"both {quoted(names[moves[role]])} and {quoted(names[index])}"
            raise bad_table(f"{both} could be the column for `{role}`; rename one")
        moves[str(role)] = index
    # A move is read from its separate columns, or from one `moves` column. If the table has both,
    # the separate ones win, unless a peg's column could be a field of the puzzle.
    are_pegs_clear = all(
        names[moves[role]] not in _PUZZLE_COLUMNS for role in ("from", "to") if role in moves
    )
    has_separate_columns = "to" in moves and ("from" in moves or "disk" in moves)
    if has_separate_columns and (are_pegs_clear or "moves" not in moves):
        return {role: index for role, index in moves.items() if role != "moves"}
    if "moves" not in moves:
        raise bad_table("the table needs the columns `from` and `to`, `disk` and `to`, or `move`")
    return {role: moves[role] for role in ("moves", "state") if role in moves}
