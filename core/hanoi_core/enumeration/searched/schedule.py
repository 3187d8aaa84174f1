"""Cutting a long enumeration into pieces that workers can do side by side.

Counting goes in rounds. After each, the solutions that it found can be listed, in pieces of known
size, and the growth so far tells whether the rest will fit.
"""

from dataclasses import dataclass
from itertools import pairwise, takewhile
from math import ceil, sqrt
from typing import NamedTuple

from hanoi_core.enumeration.searched.census import Census
from hanoi_core.enumeration.searched.graph import MAX_LENGTH
from hanoi_core.enumeration.searched.tally import Bookmark, Part
from hanoi_core.enumeration.searched.walk import BEGINNING

STEPS_A_PIECE = 1 << 25
"""A few tenths of a second."""
_MOST_ROWS_A_PIECE = 1 << 20
_MOST_PARTS = 4096
# A job's whole work, as a multiple of its last round's steps.
_WORK_TO_COUNT, _WORK_TO_LIST = 1.2, 4


class Slice(NamedTuple):
    """Solutions in a row that one worker lists."""

    at: Bookmark
    first_index: int
    """In the whole enumeration."""
    offset: int
    """Within the job's window."""
    size: int


class Room(NamedTuple):
    """What a job may use."""

    rows: float
    steps: float


@dataclass(frozen=True)
class Schedule:
    """What to do next for a window of the solutions that have one of `lengths`."""

    census: Census
    lengths: range
    offset: int = 0
    limit: int | None = None
    lists: bool = True
    """False if the solutions are only counted."""

    @property
    def longest(self) -> int:
        return self.lengths.stop - 1 if self.lengths else 0

    @property
    def _first_index(self) -> int:
        """Too low until the solutions that are too short have all been counted."""
        return self.census.shorter_than(self.lengths.start) + self.offset

    def _rows_among(self, solutions: float) -> float:
        """How many of the enumeration's first `solutions` lie in the window."""
        rows = max(0, solutions - self._first_index)
        return rows if self.limit is None else min(rows, self.limit)

    @property
    def counted_rows(self) -> int:
        return int(self._rows_among(self.census.shorter_than(self.longest + 1)))

    @property
    def is_counted(self) -> bool:
        return self.census.covers(self.longest) or self.counted_rows == self.limit

    @property
    def _last_length(self) -> int:
        """How far the counting will have to go, at least."""
        if self.limit is None or self.is_counted:
            return self.longest
        growth, wanted = self.census.solution_growth, self._first_index + self.limit
        further = range(
            max(self.census.bound + 1, self.lengths.start), min(self.longest, MAX_LENGTH)
        )
        return next((length for length in further if growth.high(length) >= wanted), self.longest)

    @property
    def likely_rows(self) -> int:
        if self.is_counted:
            return self.counted_rows
        growth = self.census.solution_growth
        likely = sqrt(growth.low(self.longest)) * sqrt(growth.high(self.longest))
        return max(
            self.counted_rows + 1, int(self._rows_among(min(likely, 10 * growth.low(self.longest))))
        )

    @property
    def likely_steps(self) -> int:
        """Of the counting that is still to come."""
        return 0 if self.is_counted else int(self.census.step_growth.high(self._last_length))

    def _work(self, steps: float) -> float:
        return steps * (_WORK_TO_LIST if self.lists else _WORK_TO_COUNT)

    def will_overflow(self, room: Room) -> bool:
        """Whether it passes the room even if its growth dies out quickly."""
        if self.is_counted:
            return self.counted_rows > room.rows
        counted = self.census.covers(self.lengths.start - 1)
        rows = self._rows_among(self.census.solution_growth.low(self.longest)) if counted else 0
        steps = self._work(self.census.step_growth.low(self._last_length))
        return rows > room.rows or steps > room.steps

    def length_that_fits(self, room: Room) -> int | None:
        """A `max_length` that leaves a margin, even if growth does not slow; None if none does."""
        census = self.census
        solutions, steps = census.solution_growth, census.step_growth

        def fits(length: int) -> bool:
            if length <= census.bound:
                rounds = (cost for bound, cost in census.rounds if bound >= length)
                cost = next(rounds) if length > census.graph.shortest else 0
                return fits_with(census.shorter_than(length + 1), cost)
            return fits_with(solutions.high(length), steps.high(length))

        def fits_with(count: float, cost: float) -> bool:
            return (
                self._rows_among(count) <= 0.7 * room.rows and self._work(cost) <= 0.5 * room.steps
            )

        lengths = range(census.graph.shortest, min(self.longest, 2 * census.bound, MAX_LENGTH) + 1)
        greatest = max(takewhile(fits, lengths), default=None)
        return greatest if greatest is not None and greatest >= self.lengths.start else None

    def slices(self, listed: int, unit: int) -> list[Slice]:
        """The counted rows after the first `listed`. All but the last end on a whole `unit`."""
        census = self.census
        end = self.counted_rows if self.is_counted else self.counted_rows // unit * unit
        steps_a_row = census.tally.steps / census.total if census.tally else census.graph.directions
        size = max(1, int(min(_MOST_ROWS_A_PIECE, STEPS_A_PIECE / steps_a_row)) // unit) * unit
        slices = []
        for offset in range(listed, end, size):
            at = census.bookmark(index := self._first_index + offset)
            assert at
            slices.append(Slice(at, index, offset, min(size, end - offset)))
        return slices

    def next_round(self) -> list[Part]:
        """Nothing once the window is counted."""
        if self.is_counted:
            return []
        whole, likely_steps = self.census.next_round(self._last_length)
        count = min(_MOST_PARTS, ceil(likely_steps / STEPS_A_PIECE))
        points = [BEGINNING, *self.census.even_cuts(count), None]
        return [whole._replace(begin=begin, end=end) for begin, end in pairwise(points) if begin]
