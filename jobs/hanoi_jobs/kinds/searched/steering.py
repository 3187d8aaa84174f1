"""What follows a chunk of a searched job: more chunks, success, or the news that it cannot end."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from math import inf
from typing import NamedTuple

from hanoi_core import Puzzle
from hanoi_core.serving import to_digits
from hanoi_core.serving.diagrams import (
    ListingPlace,
    Tally,
    forecast_each_length,
    forecast_the_rest,
    graph_work,
    is_worth_trying_frontier,
)
from hanoi_jobs.kinds.length_counts import length_counts_result
from hanoi_jobs.kinds.searched.state import Assignment, DonePart, JobState
from hanoi_jobs.leases import Lease, LeaseLost
from hanoi_jobs.problems import Problem
from hanoi_jobs.record import LONG, SHORT, STATE_NAME, Facts, Growth
from hanoi_jobs.schemas.puzzles import Window

STEPS_PER_CHUNK = 1 << 23
"""About a tenth of a second. Lengths that take less are not worth a chunk each."""
_MOST_SHORT_GRAPH_WORK = 1 << 22
_MOST_SHORT_SECONDS = 1.5
_SECONDS_WORTH_A_FRONTIER_SEARCH = 2
# Early forecasts are poor, so a job is not given up before it has had this much CPU time.
_SECONDS_BEFORE_GIVING_UP = 12
_LENGTHS_AT_ONCE, _LENGTHS_AT_ONCE_IF_IN_DOUBT = 8, 2


@dataclass
class Findings:
    """What one chunk has computed."""

    done: list[DonePart] = field(default_factory=list)
    diagrams: dict[str, bytes] = field(default_factory=dict)
    every_length: dict[int, int] | None = None
    """From a frontier search that succeeded."""
    matches: int | None = None
    """The total of the whole listing, if it was counted apart from the job's window."""
    cpu_seconds: float = 0


class _Outlook(NamedTuple):
    """A guess at the whole job."""

    solutions: float
    seconds_left: float
    fits: bool


def lane_for_graph(puzzle: Puzzle) -> str:
    return SHORT if graph_work(puzzle) <= _MOST_SHORT_GRAPH_WORK else LONG


def is_quick_to_count_next(tally: Tally, steps: int = STEPS_PER_CHUNK) -> bool:
    return all(guess.steps < steps for _, guess in islice(forecast_each_length(tally), 1))


class Steering:
    """The decisions about one job, from its request and its limits."""

    def __init__(self, lease: Lease, puzzle: Puzzle) -> None:
        self.lists = lease.job.kind == "solutions"
        """False if the job only counts."""
        self._window = Window.from_echo(lease.job.request)
        self._puzzle, self._chunk = puzzle, lease.task.chunk
        self._most_bytes, self._most_seconds = (
            lease.job.bytes_allowed,
            lease.settings.max_job_seconds,
        )

    def window_among(self, state: JobState, tally: Tally) -> tuple[int, int | None]:
        """Its ends in the whole listing. They rise until all that is too short has been counted."""
        begin = tally.shorter_than(state.min_length) + self._window.offset
        return begin, None if self._window.limit is None else begin + self._window.limit

    def is_window_counted(self, state: JobState, tally: Tally) -> bool:
        return not tally.next_place or self._rows(state, tally) == self._window.limit

    def _rows(self, state: JobState, tally: Tally) -> int:
        return self._window.size(tally.total - tally.shorter_than(state.min_length))

    def after(self, found: Findings, first_state: JobState, stored: bytes | None) -> Growth:
        """`stored` is the job's latest state. Its first chunk has none but `first_state`."""
        state = JobState.unpack(stored or first_state.pack())
        if self._chunk not in state.under_way:
            raise LeaseLost  # Another worker has handed this chunk in.
        if found.every_length:
            wanted = state.wanted_lengths
            return length_counts_result(
                {n: c for n, c in found.every_length.items() if n in wanted}
            )
        new_bytes = sum(done.stored_bytes for done in found.done)
        if new_bytes + sum(done.stored_bytes for done in state.done) > self._most_bytes:
            found = self._as_far_as_it_fits(found, state)
        state.has_tried_frontier |= state.under_way.pop(self._chunk).place is None
        state.done = sorted([*state.done, *found.done], key=lambda done: done.part.place)
        state.cpu_seconds += found.cpu_seconds

        tally = state.tally()
        growth = self._so_far(state, tally, found)
        if new_bytes > sum(done.stored_bytes for done in found.done):
            growth = replace(growth, problem=self.too_large(state))
        elif not self.is_window_counted(state, tally):
            growth = self._going_on(growth, state, tally)
        return replace(growth, data={**growth.data, STATE_NAME: state.pack()})

    def _as_far_as_it_fits(self, found: Findings, state: JobState) -> Findings:
        bytes_left, kept = self._most_bytes - sum(done.stored_bytes for done in state.done), []
        for done in found.done:
            if (bytes_left := bytes_left - done.stored_bytes) < 0:
                break
            kept.append(done)
        diagrams = {
            each.stored_as: found.diagrams[each.stored_as] for each in kept if each.stored_as
        }
        return replace(found, done=kept, diagrams=diagrams)

    def _so_far(self, state: JobState, tally: Tally, found: Findings) -> Growth:
        """The job's result, were it to end here."""
        counts = tally.counts_by_length(state.wanted_lengths)
        if not self.lists:
            return length_counts_result(counts)
        matches = found.matches if tally.next_place else sum(counts.values())
        facts: Facts = {
            "usual_moves": state.usual_moves,
            "matches": None if matches is None else to_digits(matches),
        }
        rows = self._rows(state, tally)
        return Growth(found.diagrams, rows, rows, facts)

    def _going_on(self, growth: Growth, state: JobState, tally: Tally) -> Growth:
        outlook = self._outlook(state, tally)
        patience = min(_SECONDS_BEFORE_GIVING_UP, self._most_seconds / 2)
        if self._should_try_frontier(state, outlook):
            assignments = [] if state.under_way else [(Assignment(None), SHORT)]
        elif not outlook.fits and state.cpu_seconds > patience:
            return replace(growth, problem=self.too_large(state))
        else:
            assignments = list(self._next_assignments(state, tally, outlook))
        for assignment, _ in assignments:
            state.under_way[state.next_chunk] = assignment
            state.next_chunk += 1
        growth = replace(growth, is_last=False, lanes=[lane for _, lane in assignments])
        if not outlook.fits:
            return growth
        total = max(growth.ready, int(outlook.solutions))
        if not self.lists:
            total = growth.ready + len(range(state.max_length, tally.last_finished, -state.period))
        return replace(growth, total=total, seconds_left=outlook.seconds_left)

    def _should_try_frontier(self, state: JobState, outlook: _Outlook) -> bool:
        is_open = not self.lists and not state.has_tried_frontier
        is_slow = outlook.seconds_left > _SECONDS_WORTH_A_FRONTIER_SEARCH
        return is_open and is_slow and is_worth_trying_frontier(self._puzzle)

    def _outlook(self, state: JobState, tally: Tally) -> _Outlook:
        begin, end = self.window_among(state, tally)
        finished = tally.shorter_than(tally.last_finished + 1)
        rest = forecast_the_rest(tally, state.min_length, inf if end is None else end - finished)
        unfinished = [done for done in state.done if done.part.place.length > tally.last_finished]
        steps_left = max(0, rest.steps - sum(done.part.steps for done in unfinished))
        seconds_left = steps_left * _seconds_per_step(state)
        stored = sum(done.stored_bytes for done in state.done)
        listed_steps = sum(done.part.steps for done in state.done if done.stored_as)
        all_bytes = stored * (1 + steps_left / max(1, listed_steps))
        fits = (
            state.cpu_seconds + seconds_left <= self._most_seconds and all_bytes <= self._most_bytes
        )
        return _Outlook(max(0, finished - begin + int(rest.solutions)), seconds_left, fits)

    def _next_assignments(
        self, state: JobState, tally: Tally, outlook: _Outlook
    ) -> Iterator[tuple[Assignment, str]]:
        """The next part of each of the next few lengths, with its lane."""
        at_once = _LENGTHS_AT_ONCE if outlook.fits else _LENGTHS_AT_ONCE_IF_IN_DOUBT
        # Where a window lies in one length is known only once all before it have been counted.
        if self._window != Window() or is_quick_to_count_next(tally):
            at_once = 1
        assert tally.next_place
        guesses = dict(islice(forecast_each_length(tally), at_once))
        busy = {each.place.length for each in state.under_way.values() if each.place}
        latest = {done.part.place.length: done.part for done in state.done}
        for length in range(tally.next_place.length, state.max_length + 1, state.period)[:at_once]:
            if length in busy:
                continue
            if length not in latest:
                seconds = (
                    guesses[length].steps * _seconds_per_step(state) if length in guesses else 0
                )
                lane = LONG if seconds > _MOST_SHORT_SECONDS else lane_for_graph(self._puzzle)
                yield Assignment(ListingPlace(length)), lane
            elif rest := latest[length].rest:
                yield Assignment(ListingPlace(length, rest)), LONG

    def too_large(self, state: JobState) -> Problem:
        limits = f"{self._most_seconds:,} s of work"
        if self.lists:
            limits = f"{self._most_bytes:,} bytes and {limits}"
        detail = f"these solutions are too many for one job, which may take {limits}"
        tally = state.tally()
        if (length := self._length_that_fits(state, tally)) is not None:
            return Problem("too-large", f"{detail}; max_length={length} fits", max_length=length)
        if self.lists and (rows := to_digits(self._rows(state, tally) // 2)) != "0":
            return Problem("too-large", f"{detail}; limit={rows} fits", max_limit=rows)
        return Problem("too-large", f"{detail}; ask for shorter ones, or for fewer disks")

    def _length_that_fits(self, state: JobState, tally: Tally) -> int | None:
        """The greatest that this job finished within half its limits, if that gives any item."""
        seconds, stored, fitting = 0.0, 0, None
        first_wanted = self.window_among(state, tally)[0]
        for done, counted in zip(state.done, tally.first_indexes[1:], strict=False):
            seconds, stored = seconds + done.cpu_seconds, stored + done.stored_bytes
            if seconds > self._most_seconds / 2 or stored > self._most_bytes / 2:
                break
            if not done.part.rest and counted > first_wanted:
                fitting = done.part.place.length
        return fitting


def _seconds_per_step(state: JobState) -> float:
    steps = sum(done.part.steps for done in state.done)
    return sum(done.cpu_seconds for done in state.done) / max(1, steps)
