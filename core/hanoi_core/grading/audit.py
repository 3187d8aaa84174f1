"""Check that a listing's solutions are all correct and all different."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from hanoi_core.budget import THOROUGH, Budget, Effort
from hanoi_core.enumeration.counting import exact_count
from hanoi_core.enumeration.order import unpack_step
from hanoi_core.enumeration.solutions import Enumeration
from hanoi_core.errors import TooLarge, quoted
from hanoi_core.figures import to_digits
from hanoi_core.grading.listing_rows import NO_MOVE, Row, RowReader, legal_prefix
from hanoi_core.grading.replay import Referee
from hanoi_core.position import Position, after
from hanoi_core.reading.pegs import WrittenMove
from hanoi_core.reading.text import decode_text, name_key

MAX_ROWS = 3_000_000
FINDING_CODES = ("illegal", "unfinished", "cyclic", "repeated", "misnumbered")


@dataclass(frozen=True)
class Finding:
    """What is wrong with one row of a listing. Rows and lines count from 1."""

    row: int
    line: int
    code: str
    detail: str


class Audit:
    """The check of a listing of solutions.

    Iterate for the findings, at most one a row. `summary` is whole once they are exhausted.

    >>> from hanoi_core import enumerate_solutions
    >>> [finding.code for finding in Audit(enumerate_solutions(1), "1 1AC\\n2 1AC")]
    ['repeated']
    """

    def __init__(
        self,
        enumeration: Enumeration,
        listing: str | bytes,
        progress: Callable[[int], None] = THOROUGH.progress,
    ) -> None:
        text = decode_text(listing) if isinstance(listing, bytes) else listing
        self._arguments = enumeration, text, progress
        self._reader = RowReader(enumeration, text, Budget(Effort(progress=progress)))
        self._puzzle = self._reader.puzzle
        self._referee = Referee(self._puzzle)
        self._first_rows: dict[int, int] = {}
        self._rows = self._valid = 0

    def __reduce__(self) -> tuple[object, ...]:
        """The reader's caches are made afresh."""
        counts = {name: vars(self)[name] for name in ("_first_rows", "_rows", "_valid")}
        return Audit, self._arguments, counts

    @property
    def summary(self) -> dict[str, int | bool]:
        distinct = len(self._first_rows)
        complete = distinct == exact_count(self._puzzle.disks)
        return {
            "rows": self._rows,
            "valid": self._valid,
            "distinct": distinct,
            "complete": complete,
        }

    def __iter__(self) -> Iterator[Finding]:
        self._first_rows, self._rows, self._valid = {}, 0, 0
        for row in self._reader.rows():
            self._rows += 1
            if self._rows > MAX_ROWS:
                raise TooLarge(f"a listing may have at most {MAX_ROWS:,} rows")
            if fault := self._check(row):
                yield Finding(self._rows, row.line, *fault)

    def _check(self, row: Row) -> tuple[str, str] | None:
        index = self._reader.index(row.moves)
        if index is None:
            return self._diagnose(row)
        self._valid += 1
        if (first := self._first_rows.setdefault(index, self._rows)) != self._rows:
            return "repeated", f"the same moves as row {first}"
        if row.number and row.number != (number := to_digits(index + 1)):
            return "misnumbered", f"numbered {quoted(row.number)}, but is solution {number}"
        return None

    def _diagnose(self, row: Row) -> tuple[str, str]:
        position = self._puzzle.start
        played, end = legal_prefix(self._puzzle.rules, position, row.moves)
        if played < len(row.moves):
            return "illegal", f"move {played + 1}: {self._why(row, played, end)}"
        if end != self._puzzle.goal:
            return "unfinished", f"the tower is not on its target after all {played} moves"
        visited = {position: 0}
        for move, code in enumerate(row.moves, 1):
            position = after(position, unpack_step(code))
            if (before := visited.setdefault(position, move)) != move:
                break
        return "cyclic", f"move {move} returns to the position after {before} moves"

    def _why(self, row: Row, played: int, position: Position) -> str:
        if row.moves[played] == NO_MOVE:
            move = self._reader.written_move(row.stray or "")
            if not move or move.disk is None:
                return f"cannot read {quoted(row.stray)} as a move, such as '1AC'"
        else:
            disk, *ends = unpack_step(row.moves[played])
            move = WrittenMove(disk, *(name_key(self._puzzle.labels[peg]) for peg in ends))
        return self._referee.fault(position, move).detail
