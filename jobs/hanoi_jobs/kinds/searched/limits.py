"""Whether a searched job can stay within its limits, and what to offer if it cannot."""

from dataclasses import dataclass

from hanoi_contract.problems import Problem
from hanoi_core.serving import to_digits
from hanoi_core.serving.diagrams import planner
from hanoi_jobs.kinds.searched.state import JobState

# Early guesses are poor, so a job is not given up before it has had this much CPU time.
_SECONDS_BEFORE_GIVING_UP = 12
_HOPELESS_FACTOR = 2


@dataclass(frozen=True)
class Limits:
    """The most that one job may use."""

    cpu_seconds: int
    stored_bytes: int

    def share_used(self, state: JobState, more_steps: float = 0) -> float:
        """Return the greater share of either limit, after more steps that cost as the last did."""
        used = max(state.cpu_seconds / self.cpu_seconds, state.stored_bytes / self.stored_bytes)
        return used * (1 + more_steps / max(1, state.tally.steps))

    def is_hopeless(self, state: JobState, aim: int) -> bool:
        """Return whether counting the length `aim` is far beyond the limits, even at best."""
        if state.cpu_seconds <= min(_SECONDS_BEFORE_GIVING_UP, self.cpu_seconds / 2):
            return False
        least_steps = planner.steps_to_come(state.tally, aim, at_best=True)
        return self.share_used(state, least_steps) > _HOPELESS_FACTOR

    def too_large_problem(self, state: JobState) -> Problem:
        """Return the problem for a job over its limits, with a smaller request if one would fit."""
        detail = (
            "these solutions are too many for one job, which may take "
            f"{self.stored_bytes:,} bytes and {self.cpu_seconds:,} s of work"
        )
        if (length := state.length_that_fits) is not None:
            return Problem("too-large", f"{detail}; max_length={length} fits", max_length=length)
        if state.ready > 1:
            rows = to_digits(state.ready // 2)
            return Problem("too-large", f"{detail}; limit={rows} fits", max_limit=rows)
        return Problem("too-large", f"{detail}; ask for shorter ones, or for fewer disks")
