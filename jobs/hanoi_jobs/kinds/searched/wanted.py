"""What a searched job was asked for, and how much of that a tally holds.

The package's docstring defines listing and tally.
"""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

from hanoi_core.serving.diagrams import Part, Tally, forecast_each_length
from hanoi_jobs.schemas.puzzles import Window


@dataclass(frozen=True)
class Wanted:
    """The stretch of the listing that a job is for. A `count` job's window is all of it."""

    lists_solutions: bool
    """Whether the job lists solutions, and does not only count them."""
    min_length: int
    window: Window

    def indexes(self, tally: Tally) -> tuple[int, int | None]:
        """Return the indexes in the listing at which the job's window begins and ends.

        The end is None if the job has no limit. Both rise until every solution under `min_length`
        has been counted.
        """
        begin = tally.shorter_than(self.min_length) + self.window.offset
        return begin, None if self.window.limit is None else begin + self.window.limit

    def rows_in(self, tally: Tally) -> int:
        """Return how many solutions of the window the tally holds."""
        return self.window.size(tally.total - tally.shorter_than(self.min_length))

    def is_counted(self, tally: Tally) -> bool:
        """Return whether the tally reaches the end of the window, or of the listing."""
        return not tally.next_place or self.rows_in(tally) == self.window.limit

    def lists_next(self, tally: Tally) -> bool:
        """Return whether the solution that follows the tally is one that the job lists."""
        place = tally.next_place
        if not (self.lists_solutions and place) or self.is_counted(tally):
            return False
        return place.length >= self.min_length and tally.total >= self.indexes(tally)[0]

    def split_at_window(self, tally: Tally, parts: list[Part]) -> tuple[list[Part], list[Part]]:
        """Split the parts that follow the tally into those before the window, and the others."""
        counts = (part.count if part.place.length >= self.min_length else 0 for part in parts)
        split = bisect_right(list(accumulate(counts)), self.indexes(tally)[0] - tally.total)
        return parts[:split], parts[split:]

    def last_length_before_listing(self, tally: Tally) -> int:
        """Return how far the job has only to count. With an offset, that is a guess."""
        if self.lists_solutions and not self.window.offset:
            return self.min_length - 1
        if self.lists_solutions:
            unwanted: float = self.indexes(tally)[0] - tally.total
            for length, guess in forecast_each_length(tally):
                if length >= self.min_length:
                    if guess.solutions > unwanted:
                        return length
                    unwanted = min(unwanted, 1e300) - guess.solutions
        return tally.possible_lengths[-1]
