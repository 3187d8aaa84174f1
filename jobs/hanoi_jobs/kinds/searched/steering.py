"""What follows a chunk of a searched job: more chunks, success, or the news that it cannot end.

The package's docstring defines listing, part, place, tally, listed and frontier search.
"""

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
"""The steps of about a tenth of a second. Lengths that take fewer are not worth a chunk each."""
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
    """The packed diagram of each listed part, by the name to store it under."""
    every_length: dict[int, int] | None = None
    """The number of solutions of each length, if a frontier search succeeded."""
    matches: int | None = None
    """The number of all solutions that pass the filter, if counted apart from the job's window."""
    cpu_seconds: float = 0


class _Outlook(NamedTuple):
    """A guess at the whole job."""

    solutions: float
    """The number of solutions that the job's window will hold."""
    seconds_left: float
    fits: bool
    """Whether the job will stay within its limits of time and bytes."""


def lane_for_graph(puzzle: Puzzle) -> str:
    """Return the lane that a chunk needs just to build the puzzle's graph of positions."""
    return SHORT if graph_work(puzzle) <= _MOST_SHORT_GRAPH_WORK else LONG


def is_quick_to_count_next(tally: Tally, steps: int = STEPS_PER_CHUNK) -> bool:
    """Return whether the next length is forecast to take under `steps`, or has no forecast."""
    return all(guess.steps < steps for _, guess in islice(forecast_each_length(tally), 1))


class Steering:
    """The decisions about one job, from its request and its limits."""

    def __init__(self, lease: Lease, puzzle: Puzzle) -> None:
        self.lists_solutions = lease.job.kind == "solutions"
        """Whether the job lists solutions, and does not only count them."""
        self._window = Window.from_echo(lease.job.request)
        self._puzzle, self._chunk = puzzle, lease.task.chunk
        self._most_bytes = lease.job.bytes_allowed
        self._most_seconds = lease.settings.max_job_seconds

    def window_in_listing(self, state: JobState, tally: Tally) -> tuple[int, int | None]:
        """Return the indexes in the listing at which the job's window begins and ends.

        The end is None if the job has no limit. Both rise until every solution under `min_length`
        has been counted.
        """
        begin = tally.shorter_than(state.min_length) + self._window.offset
        return begin, None if self._window.limit is None else begin + self._window.limit

    def is_window_counted(self, state: JobState, tally: Tally) -> bool:
        """Return whether the tally reaches the end of the window, or of the listing."""
        return not tally.next_place or self._rows_in_window(state, tally) == self._window.limit

    def _rows_in_window(self, state: JobState, tally: Tally) -> int:
        """Return how many solutions of the job's window the tally holds."""
        return self._window.size(tally.total - tally.shorter_than(state.min_length))

    def growth_after(self, found: Findings, first_state: JobState, stored: bytes | None) -> Growth:
        """Add a chunk's findings to the job's state, and decide what follows.

        `stored` is the job's latest state, or None for its first chunk, which uses `first_state`.
        No argument is changed, since this is called again if another chunk stores its state first.
        """
        # Packing and unpacking `first_state` makes a copy that can be changed.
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
            found = self._findings_that_fit(found, state)
        assignment = state.under_way.pop(self._chunk)
        if assignment.place is None:
            state.has_tried_frontier = True
        state.done = sorted([*state.done, *found.done], key=lambda done: done.part.place)
        state.cpu_seconds += found.cpu_seconds

        tally = state.tally()
        growth = self._result_so_far(state, tally, found)
        was_cut_off = new_bytes > sum(done.stored_bytes for done in found.done)
        if was_cut_off:
            growth = replace(growth, problem=self.too_large_problem(state))
        elif not self.is_window_counted(state, tally):
            growth = self._add_next_chunks(growth, state, tally)
        return replace(growth, data={**growth.data, STATE_NAME: state.pack()})

    def _findings_that_fit(self, found: Findings, state: JobState) -> Findings:
        """Return the findings, cut off before the first part that the job has no room to store."""
        bytes_left, kept = self._most_bytes - sum(done.stored_bytes for done in state.done), []
        for done in found.done:
            bytes_left -= done.stored_bytes
            if bytes_left < 0:
                break
            kept.append(done)
        diagrams = {
            each.stored_as: found.diagrams[each.stored_as] for each in kept if each.stored_as
        }
        return replace(found, done=kept, diagrams=diagrams)

    def _result_so_far(self, state: JobState, tally: Tally, found: Findings) -> Growth:
        """Return the job's result, as it would be if the job ended here."""
        counts = tally.counts_by_length(state.wanted_lengths)
        if not self.lists_solutions:
            return length_counts_result(counts)
        matches = found.matches if tally.next_place else sum(counts.values())
        facts: Facts = {
            "usual_moves": state.usual_moves,
            "matches": None if matches is None else to_digits(matches),
        }
        rows = self._rows_in_window(state, tally)
        return Growth(found.diagrams, ready=rows, total=rows, facts=facts)

    def _add_next_chunks(self, growth: Growth, state: JobState, tally: Tally) -> Growth:
        """Return `growth` with the next chunks and a forecast, or with `too-large` if hopeless.

        The new chunks are also added to `state`, in place.
        """
        outlook = self._outlook(state, tally)
        patience_seconds = min(_SECONDS_BEFORE_GIVING_UP, self._most_seconds / 2)
        if self._should_try_frontier(state, outlook):
            # The frontier search waits until the chunks under way have ended.
            assignments = [] if state.under_way else [(Assignment(place=None), SHORT)]
        elif not outlook.fits and state.cpu_seconds > patience_seconds:
            return replace(growth, problem=self.too_large_problem(state))
        else:
            assignments = list(self._next_assignments(state, tally, outlook))
        for assignment, _ in assignments:
            state.under_way[state.next_chunk] = assignment
            state.next_chunk += 1
        growth = replace(growth, is_last=False, lanes=[lane for _, lane in assignments])
        if not outlook.fits:
            return growth
        total = max(growth.ready, int(outlook.solutions))
        if not self.lists_solutions:
            # A count job has one item for each length.
            lengths_left = range(state.max_length, tally.last_finished, -state.period)
            total = growth.ready + len(lengths_left)
        return replace(growth, total=total, seconds_left=outlook.seconds_left)

    def _should_try_frontier(self, state: JobState, outlook: _Outlook) -> bool:
        """Return whether a slow `count` job should now have its one try at the frontier search."""
        may_try = not self.lists_solutions and not state.has_tried_frontier
        is_slow = outlook.seconds_left > _SECONDS_WORTH_A_FRONTIER_SEARCH
        return may_try and is_slow and is_worth_trying_frontier(self._puzzle)

    def _outlook(self, state: JobState, tally: Tally) -> _Outlook:
        """Forecast the whole job, from the time and bytes that its steps have cost so far."""
        begin, end = self.window_in_listing(state, tally)
        finished_solutions = tally.shorter_than(tally.last_finished + 1)
        still_wanted = inf if end is None else end - finished_solutions
        rest = forecast_the_rest(tally, state.min_length, still_wanted)
        # The forecast is for whole lengths, so the parts of them that are done are taken off.
        unfinished = [done for done in state.done if done.part.place.length > tally.last_finished]
        steps_left = max(0, rest.steps - sum(done.part.steps for done in unfinished))
        seconds_left = steps_left * _seconds_per_step(state)
        stored = sum(done.stored_bytes for done in state.done)
        listed_steps = sum(done.part.steps for done in state.done if done.stored_as)
        # The steps to come are taken to store as many bytes each as those of the listed parts did.
        all_bytes = stored * (1 + steps_left / max(1, listed_steps))
        fits = (
            state.cpu_seconds + seconds_left <= self._most_seconds and all_bytes <= self._most_bytes
        )
        solutions = max(0, finished_solutions - begin + int(rest.solutions))
        return _Outlook(solutions, seconds_left, fits)

    def _next_assignments(
        self, state: JobState, tally: Tally, outlook: _Outlook
    ) -> Iterator[tuple[Assignment, str]]:
        """Yield the next part of each of the next few lengths, with its lane.

        A length that is finished, or that a chunk is working on, yields nothing.
        """
        lengths_at_once = _LENGTHS_AT_ONCE if outlook.fits else _LENGTHS_AT_ONCE_IF_IN_DOUBT
        # Where a window lies in one length is known only once all before it have been counted.
        if self._window != Window() or is_quick_to_count_next(tally):
            lengths_at_once = 1
        assert tally.next_place
        guesses = dict(islice(forecast_each_length(tally), lengths_at_once))
        busy_lengths = {each.place.length for each in state.under_way.values() if each.place}
        last_parts = {done.part.place.length: done.part for done in state.done}
        lengths_left = range(tally.next_place.length, state.max_length + 1, state.period)
        for length in lengths_left[:lengths_at_once]:
            if length in busy_lengths:
                continue
            if length not in last_parts:
                seconds = (
                    guesses[length].steps * _seconds_per_step(state) if length in guesses else 0
                )
                lane = LONG if seconds > _MOST_SHORT_SECONDS else lane_for_graph(self._puzzle)
                yield Assignment(ListingPlace(length)), lane
            elif rest := last_parts[length].rest:
                # The length has outgrown one part, so its next is likely to be long too.
                yield Assignment(ListingPlace(length, rest)), LONG

    def too_large_problem(self, state: JobState) -> Problem:
        """Return the problem for a job over its limits, with a smaller request if one would fit."""
        limits = f"{self._most_seconds:,} s of work"
        if self.lists_solutions:
            limits = f"{self._most_bytes:,} bytes and {limits}"
        detail = f"these solutions are too many for one job, which may take {limits}"
        tally = state.tally()
        if (length := self._length_that_fits(state, tally)) is not None:
            return Problem("too-large", f"{detail}; max_length={length} fits", max_length=length)
        if self.lists_solutions and (half_of_the_rows := self._rows_in_window(state, tally) // 2):
            rows = to_digits(half_of_the_rows)
            return Problem("too-large", f"{detail}; limit={rows} fits", max_limit=rows)
        return Problem("too-large", f"{detail}; ask for shorter ones, or for fewer disks")

    def _length_that_fits(self, state: JobState, tally: Tally) -> int | None:
        """Return the greatest length that the job finished within half its limits.

        Return None if no such length gives any item.
        """
        seconds, stored, fitting = 0.0, 0, None
        first_wanted = self.window_in_listing(state, tally)[0]
        for done, part_end in zip(state.done, tally.first_indexes[1:], strict=False):
            seconds, stored = seconds + done.cpu_seconds, stored + done.stored_bytes
            if seconds > self._most_seconds / 2 or stored > self._most_bytes / 2:
                break
            if not done.part.rest and part_end > first_wanted:
                fitting = done.part.place.length
        return fitting


def _seconds_per_step(state: JobState) -> float:
    steps = sum(done.part.steps for done in state.done)
    return sum(done.cpu_seconds for done in state.done) / max(1, steps)
