"""Check that a listing's solutions are all correct and all different."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace

from hanoi_core.budget import THOROUGH, Budget, Effort
from hanoi_core.decoding import decode_text
from hanoi_core.enumeration.solutions import Enumeration
from hanoi_core.errors import NeedsSearch, TooLarge, quoted
from hanoi_core.figures import to_digits
from hanoi_core.grading.listing_rows import NO_MOVE, ListedRow, RowReader, legal_prefix
from hanoi_core.grading.replay import Referee
from hanoi_core.puzzles.position import Position, after
from hanoi_core.reading.names import WrittenMove
from hanoi_core.reading.text import name_key

MAX_ROWS = 3_000_000
# For counting a searched puzzle's solutions, to check numbers and completeness.
_COUNTING_STEPS = 1 << 31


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
        self._budget = Budget(Effort(progress=progress))
        # While solutions are counted, progress is still reported in lines of the listing.
        effort = Effort(
            states=THOROUGH.states, progress=lambda _: self._budget.charge(0), steps=_COUNTING_STEPS
        )
        self._enumeration = replace(enumeration, effort=effort)
        self._reader = RowReader(self._enumeration, text, self._budget)
        self._puzzle = self._reader.puzzle
        self._referee = Referee(self._puzzle)
        self._first_rows: dict[Hashable, int] = {}
        self._counts: Counter[str] = Counter()

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the arguments and the tallies only. The reader's caches are made afresh."""
        return Audit, self._arguments, {"_first_rows": self._first_rows, "_counts": self._counts}

    @property
    def summary(self) -> dict[str, int | bool | None]:
        """The counts of rows so far, and whether no solution that passes the filter is missing."""
        unchecked = self._counts["unchecked_numbers"]
        return {
            "rows": self._counts["rows"],
            "valid": self._counts["valid"],
            "distinct": len(self._first_rows),
            "complete": self._is_complete(),
            **({"unchecked_numbers": unchecked} if unchecked else {}),
        }

    def _is_complete(self) -> bool | None:
        """Return whether no solution that passes the filter is missing; None if out of reach."""
        # With n different matches listed, all are there if the enumeration has none after n.
        try:
            return not self._enumeration.family.extent(self._counts["distinct_matches"], 1).size
        except NeedsSearch:
            return None

    def __iter__(self) -> Iterator[Finding]:
        self._first_rows, self._counts = {}, Counter()
        for number, row in enumerate(self._reader.rows(), 1):
            self._counts["rows"] = number
            if number > MAX_ROWS:
                raise TooLarge(f"a listing may have at most {MAX_ROWS:,} rows")
            if fault := self._check(row, number):
                yield Finding(number, row.line, *fault)

    def _check(self, row: ListedRow, row_number: int) -> tuple[str, str] | None:
        """Add a row to the tallies, and return the code and detail of its finding, or None."""
        family = self._enumeration.family
        if (identity := family.identify(row.moves)) is None:
            return self._diagnose(row)
        self._counts["valid"] += 1
        if (first := self._first_rows.setdefault(identity, row_number)) != row_number:
            return "repeated", f"the same moves as row {first}"
        if len(row.moves) in family.lengths:
            self._counts["distinct_matches"] += 1
        if not row.number:
            return None
        if (index := family.index_of(identity)) is None:
            self._counts["unchecked_numbers"] += 1
        elif row.number != (number := to_digits(index + 1)):
            return "misnumbered", f"numbered {quoted(row.number)}, but is solution {number}"
        return None

    def _diagnose(self, row: ListedRow) -> tuple[str, str]:
        """Return the code and detail for a row that is known not to be a cycle-free solution."""
        position = self._puzzle.start
        played, end = legal_prefix(self._puzzle.rules, position, row.moves)
        if played < len(row.moves):
            return "illegal", f"move {played + 1}: {self._why_illegal(row, played, end)}"
        if end != self._puzzle.goal:
            is_tower = self._puzzle.target is not None and self._puzzle.rules.colors == 1
            what = "the tower is not on its target" if is_tower else "the goal is not reached"
            return "unfinished", f"{what} after all {played} moves"
        visited = {position: 0}
        for move_number, peg_move in enumerate(row.moves, 1):
            position = after(position, peg_move)
            if (before := visited.setdefault(position, move_number)) != move_number:
                break
        return "cyclic", f"move {move_number} returns to the position after {before} moves"

    def _why_illegal(self, row: ListedRow, played: int, position: Position) -> str:
        """Say why the row's move at index `played` cannot be made in `position`."""
        if row.moves[played] == NO_MOVE:
            move = self._reader.written_move(row.stray or "")
            if not move or move.disk is None:
                return f"cannot read {quoted(row.stray)} as a move, such as '1AC'"
        else:
            disk, *ends = row.moves[played]
            source, target = (name_key(self._puzzle.labels[peg]) for peg in ends)
            move = WrittenMove(disk, source, target)
        return self._referee.fault(position, move).detail
