"""What has been counted of one listing, from its beginning and with no gap.

The listing is in order of length, and then of part. So the solutions of one length in one part, a
*piece*, are successive. While a pass is unfinished, only its first length has a known place.

A job stores a `Tally` by the names of its members, so a new name changes the stored format.
"""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from hanoi_core.enumeration.searched.graph import Choices

BEGINNING: Choices = (0,)
"""The path at which a pass begins. No solution with a move comes before it."""


@dataclass(frozen=True)
class Search:
    """All that decides what one run of the search finds."""

    bound: int
    beginning: Choices
    most_steps: int
    most_bytes: int


@dataclass(frozen=True)
class Part:
    """What one search has found: mostly, all of its pass."""

    search: Search
    counts: dict[int, int]
    """How many solutions of each length it holds, if it holds any."""
    rest: Choices | None
    """The path at which the pass's next part begins; None if there is none."""
    may_have_longer: bool
    """Whether a path ran out of moves. If none of a pass's did, no solution is longer."""
    steps: int


class Piece(NamedTuple):
    """The solutions of one length in one part."""

    first_index: int
    length: int
    part: Part

    @property
    def end_index(self) -> int:
        return self.first_index + self.part.counts[self.length]


@dataclass
class Tally:
    """The passes that have been made over a listing, without their diagrams."""

    shortest: int
    longest: int
    """The longest length that is wanted."""
    period: int
    """The difference between one possible length and the next."""
    passes: list[list[Part]] = field(default_factory=list)

    def __post_init__(self) -> None:
        passes, self.passes = self.passes, []
        self.pieces: list[Piece] = []
        """The pieces whose place is known. Each length's come from the first pass that has it."""
        self.finished_length = self.shortest - self.period
        """The length up to which every solution is counted."""
        self.is_complete = self.longest < self.shortest
        for parts in passes:
            for part in parts:
                self.add(part)

    @property
    def total(self) -> int:
        """The number of solutions whose place is known."""
        return self.pieces[-1].end_index if self.pieces else 0

    @property
    def steps(self) -> int:
        return sum(part.steps for parts in self.passes for part in parts)

    @property
    def unfinished_part(self) -> Part | None:
        """The latest part, if its pass has yet to go on from it."""
        return self.passes[-1][-1] if self.passes and self.passes[-1][-1].rest else None

    def add(self, part: Part) -> None:
        """Append a part, which must go on with an unfinished pass, or else begin a longer one."""
        if not self.unfinished_part:
            self.passes.append([])
        (parts := self.passes[-1]).append(part)
        first_length, bound = self.finished_length + self.period, part.search.bound
        self._place(first_length, [part])
        if not part.rest:
            for length in range(first_length + self.period, bound + 1, self.period):
                self._place(length, parts)
            has_longer = any(each.may_have_longer for each in parts)
            self.finished_length = bound
            self.is_complete = not has_longer or bound + self.period > self.longest

    def _place(self, length: int, parts: list[Part]) -> None:
        for part in parts:
            if length in part.counts:
                self.pieces.append(Piece(self.total, length, part))

    def covers(self, length: int) -> bool:
        """Return whether every wanted solution of up to this length is counted."""
        return self.is_complete or length < self.finished_length + self.period

    def counts_by_length(self, wanted: range) -> dict[int, int]:
        """Return how many solutions each finished length in `wanted` has, if it has any."""
        counts = Counter[int]()
        for _, length, part in self.pieces:
            if length in wanted and length <= self.finished_length:
                counts[length] += part.counts[length]
        return dict(counts)

    def shorter_than(self, length: int) -> int:
        """Return how many of the solutions counted so far are shorter than this."""
        shorter = self._pieces_shorter_than(length)
        return self.pieces[shorter - 1].end_index if shorter else 0

    def piece_with(self, solution: Choices) -> Piece | None:
        """Return the piece that holds a solution; None if the tally has not reached it."""
        begin, end = map(self._pieces_shorter_than, (len(solution), len(solution) + 1))
        pieces = self.pieces[begin:end]
        return next((p for p in pieces if not p.part.rest or solution < p.part.rest), None)

    def _pieces_shorter_than(self, length: int) -> int:
        return bisect_left(self.pieces, length, key=lambda piece: piece.length)
