"""Whether a searched job will fit its limits, and what to offer if it will not.

The package's docstring defines listing, part, tally and listed.
"""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from hanoi_core.serving import to_digits
from hanoi_core.serving.diagrams import (
    Tally,
    all_together,
    diagrams_gain_little,
    forecast_each_length,
    hope_for_each_length,
)
from hanoi_jobs.kinds.searched.state import JobState
from hanoi_jobs.kinds.searched.wanted import Wanted
from hanoi_jobs.problems import Problem

# Early forecasts are poor, so a job is not given up before it has had this much CPU time.
_SECONDS_BEFORE_GIVING_UP = 12


class Outlook(NamedTuple):
    """A guess at the whole job."""

    solutions: float
    """The number of solutions that the job's window will hold."""
    seconds_left: float
    fits: bool
    """Whether the job will stay within its limits of time and bytes."""


@dataclass(frozen=True)
class Limits:
    """The most that one job may use."""

    cpu_seconds: int
    stored_bytes: int

    def outlook(
        self, state: JobState, tally: Tally, wanted: Wanted, at_best: bool = False
    ) -> Outlook:
        """Forecast the whole job, from the time and bytes that its steps have cost so far."""
        begin, end = wanted.indexes(tally)
        finished_solutions = tally.shorter_than(tally.last_finished + 1)
        still_wanted = inf if end is None else end - finished_solutions
        guesses = hope_for_each_length(tally) if at_best else forecast_each_length(tally)
        rest = all_together(guesses, state.min_length, still_wanted)
        # The forecast is for whole lengths, so the parts of them that are done are taken off.
        unfinished = [done for done in state.done if done.part.place.length > tally.last_finished]
        steps_left = max(0, rest.steps - sum(done.part.steps for done in unfinished))
        seconds_left = steps_left * state.seconds_per_step
        listed_steps = sum(done.part.steps for done in state.done if done.stored_as)
        # The steps to come are taken to store as many bytes each as those of the listed parts did.
        all_bytes = state.stored_bytes * (1 + steps_left / max(1, listed_steps))
        all_seconds = state.cpu_seconds + seconds_left
        fits = all_seconds <= self.cpu_seconds and all_bytes <= self.stored_bytes
        solutions = max(0, finished_solutions - begin + int(rest.solutions))
        return Outlook(solutions, seconds_left, fits)

    def is_hopeless(self, state: JobState, tally: Tally, wanted: Wanted) -> bool:
        """Return whether the job should be given up now.

        Where diagrams gain little, the solutions may soon run out, so the best case decides.
        """
        if state.cpu_seconds <= min(_SECONDS_BEFORE_GIVING_UP, self.cpu_seconds / 2):
            return False
        return not self.outlook(state, tally, wanted, at_best=diagrams_gain_little(tally)).fits

    def too_large_problem(self, state: JobState, wanted: Wanted) -> Problem:
        """Return the problem for a job over its limits, with a smaller request if one would fit."""
        limits = f"{self.cpu_seconds:,} s of work"
        if wanted.lists_solutions:
            limits = f"{self.stored_bytes:,} bytes and {limits}"
        detail = f"these solutions are too many for one job, which may take {limits}"
        tally = state.tally()
        if (length := self._length_that_fits(state, tally, wanted)) is not None:
            return Problem("too-large", f"{detail}; max_length={length} fits", max_length=length)
        if wanted.lists_solutions and (half_of_the_rows := wanted.rows_in(tally) // 2):
            rows = to_digits(half_of_the_rows)
            return Problem("too-large", f"{detail}; limit={rows} fits", max_limit=rows)
        return Problem("too-large", f"{detail}; ask for shorter ones, or for fewer disks")

    def _length_that_fits(self, state: JobState, tally: Tally, wanted: Wanted) -> int | None:
        """Return the greatest length that the job finished within half its limits.

        Return None if no such length gives any item.
        """
        seconds, stored, fitting = 0.0, 0, None
        first_wanted = wanted.indexes(tally)[0]
        for done, part_end in zip(state.done, tally.first_indexes[1:], strict=False):
            seconds, stored = seconds + done.cpu_seconds, stored + done.stored_bytes
            if seconds > self.cpu_seconds / 2 or stored > self.stored_bytes / 2:
                break
            if not done.part.rest and part_end > first_wanted:
                fitting = done.part.place.length
        return fitting
