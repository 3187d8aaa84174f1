"""What follows a chunk of a searched job: more chunks, success, or the news that it cannot end.

The package's docstring defines listing, part, place, tally, listed, band and frontier search.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile

from hanoi_core import Puzzle
from hanoi_core.serving import to_digits
from hanoi_core.serving.diagrams import (
    BEGINNING,
    ListingPlace,
    Tally,
    diagrams_gain_little,
    forecast_each_length,
    graph_work,
    is_worth_trying_frontier,
    last_length_of_band,
)
from hanoi_jobs.kinds.length_counts import length_counts_result
from hanoi_jobs.kinds.searched.outlook import Limits, Outlook
from hanoi_jobs.kinds.searched.state import Assignment, DonePart, JobState
from hanoi_jobs.kinds.searched.wanted import Wanted
from hanoi_jobs.leases import LeaseLost
from hanoi_jobs.record import LONG, SHORT, STATE_NAME, Facts, Growth
from hanoi_jobs.schemas.puzzles import Window

STEPS_PER_CHUNK = 1 << 23
"""The steps of about a tenth of a second. Lengths that take fewer are not worth a chunk each."""
_MOST_SHORT_GRAPH_WORK = 1 << 22
_MOST_SHORT_SECONDS = 1.5
_SECONDS_WORTH_A_FRONTIER_SEARCH = 2
_LENGTHS_AT_ONCE, _LENGTHS_AT_ONCE_IF_IN_DOUBT = 8, 2
_MOST_SOLUTIONS_FOR_A_HEADER = 1 << 36

_Chunks = list[tuple[Assignment, str]]
"""New chunks, each with its lane."""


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


def lane_for_graph(puzzle: Puzzle) -> str:
    """Return the lane that a chunk needs just to build the puzzle's graph of positions."""
    return SHORT if graph_work(puzzle) <= _MOST_SHORT_GRAPH_WORK else LONG


def is_quick_to_count_next(tally: Tally, steps: int = STEPS_PER_CHUNK) -> bool:
    """Return whether the next length is forecast to take under `steps`, or has no forecast."""
    return all(guess.steps < steps for _, guess in islice(forecast_each_length(tally), 1))


@dataclass(frozen=True)
class Steering:
    """The decisions that follow one chunk, from its job's request and limits."""

    _chunk: int
    _puzzle: Puzzle
    _wanted: Wanted
    _limits: Limits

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
        if was_cut_off := new_bytes + state.stored_bytes > self._limits.stored_bytes:
            found = self._findings_that_fit(found, state)
        assignment = state.under_way.pop(self._chunk)
        if assignment.place is None:
            state.has_tried_frontier = True
        state.done = sorted([*state.done, *found.done], key=lambda done: done.part.place)
        state.cpu_seconds += found.cpu_seconds
        if found.matches is not None:
            state.matches = found.matches
        if assignment.is_band and self._wanted.lists_solutions:
            self._forget_band_in_window(state)

        tally = state.tally()
        growth = self._result_so_far(state, tally, found)
        if was_cut_off:
            growth = replace(growth, problem=self._limits.too_large_problem(state, self._wanted))
        elif not self._wanted.is_counted(tally):
            growth = self._go_on_to_the_window_end(growth, state, tally)
        elif tally.next_place and state.matches is None:
            growth = self._go_on_for_a_header(growth, state, tally)
        return replace(growth, data={**growth.data, STATE_NAME: state.pack()})

    def _findings_that_fit(self, found: Findings, state: JobState) -> Findings:
        """Return the findings, cut off before the first part that the job has no room to store."""
        bytes_left, kept = self._limits.stored_bytes - state.stored_bytes, []
        for done in found.done:
            bytes_left -= done.stored_bytes
            if bytes_left < 0:
                break
            kept.append(done)
        diagrams = {
            each.stored_as: found.diagrams[each.stored_as] for each in kept if each.stored_as
        }
        return replace(found, done=kept, diagrams=diagrams)

    def _forget_band_in_window(self, state: JobState) -> None:
        """Drop a band's parts from the first that holds a row of the window, which needs diagrams.

        Where the window begins in a length is known only once all before it are counted.
        """
        tally = state.tally()
        if self._wanted.rows_in(tally):
            first_with_a_row = tally.part_holding(self._wanted.indexes(tally)[0])
            if tally.parts[first_with_a_row].is_from_band:
                if not tally.next_place:
                    state.matches = tally.total - tally.shorter_than(state.min_length)
                del state.done[first_with_a_row:]
                state.has_found_the_window = True
        elif self._wanted.lists_next(tally):
            # The window begins just where the band stopped, so its longer lengths lie in there.
            counted = len(tally.parts)
            state.done[counted:] = [d for d in state.done[counted:] if not d.part.is_from_band]

    def _result_so_far(self, state: JobState, tally: Tally, found: Findings) -> Growth:
        """Return the job's result, as it would be if the job ended here."""
        counts = tally.counts_by_length(state.wanted_lengths)
        if not self._wanted.lists_solutions:
            return length_counts_result(counts)
        matches = state.matches if tally.next_place else sum(counts.values())
        facts: Facts = {
            "usual_moves": state.usual_moves,
            "matches": None if matches is None else to_digits(matches),
        }
        rows = self._wanted.rows_in(tally)
        return Growth(found.diagrams, ready=rows, total=rows, facts=facts)

    def _go_on_to_the_window_end(self, growth: Growth, state: JobState, tally: Tally) -> Growth:
        """Return `growth` with the next chunks and a forecast, or with `too-large` if hopeless."""
        outlook = self._limits.outlook(state, tally, self._wanted)
        is_before_the_window = not (state.has_found_the_window or self._wanted.lists_next(tally))
        # The frontier search and a band each wait until the chunks under way have ended.
        if self._should_try_frontier(state, outlook):
            chunks = [] if state.under_way else [(Assignment(place=None), SHORT)]
        elif self._limits.is_hopeless(state, tally, self._wanted):
            return replace(growth, problem=self._limits.too_large_problem(state, self._wanted))
        elif is_before_the_window and diagrams_gain_little(tally):
            chunks = [] if state.under_way else self._next_band(state, tally)
        else:
            chunks = list(self._next_parts(state, tally, outlook))
        growth = _with_chunks(growth, state, chunks)
        if not outlook.fits:
            return growth
        total = max(growth.ready, int(outlook.solutions))
        if not self._wanted.lists_solutions:
            # A count job has one item for each length.
            lengths_left = range(state.max_length, tally.last_finished, -state.period)
            total = growth.ready + len(lengths_left)
        return replace(growth, total=total, seconds_left=outlook.seconds_left)

    def _go_on_for_a_header(self, growth: Growth, state: JobState, tally: Tally) -> Growth:
        """Return `growth` with a chunk that counts past the window, if that is in the last length.

        A `header` prints the total of the whole listing. The job succeeds without it if it is dear.
        """
        if not tally.is_in_the_last_length:
            return growth
        outlook = self._limits.outlook(state, tally, replace(self._wanted, window=Window()))
        if not outlook.fits or outlook.solutions > _MOST_SOLUTIONS_FOR_A_HEADER:
            return growth
        state.band_end = state.max_length
        assignment = Assignment(tally.next_place, diagrams_gain_little(tally), is_for_header=True)
        growth = _with_chunks(growth, state, [(assignment, LONG)])
        return replace(growth, seconds_left=outlook.seconds_left)

    def _should_try_frontier(self, state: JobState, outlook: Outlook) -> bool:
        """Return whether a slow `count` job should now have its one try at the frontier search."""
        may_try = not self._wanted.lists_solutions and not state.has_tried_frontier
        is_slow = outlook.seconds_left > _SECONDS_WORTH_A_FRONTIER_SEARCH
        return may_try and is_slow and is_worth_trying_frontier(self._puzzle)

    def _next_band(self, state: JobState, tally: Tally) -> _Chunks:
        """Return the chunk for the band that follows the tally, and put its end in `state`."""
        place = tally.next_place
        assert place
        # It ends before any length that a diagram has begun out of turn.
        begun = (done.part.place.length for done in state.done)
        longest = min((n - 1 for n in begun if n > place.length), default=state.max_length)
        longest = min(longest, self._wanted.last_length_before_listing(tally))
        state.band_end = last_length_of_band(tally, state.band_end, longest)
        guesses = takewhile(lambda guess: guess[0] <= state.band_end, forecast_each_length(tally))
        steps = tally.steps + sum(guess.steps for _, guess in guesses)
        lane = self._lane_for(steps, state) if place.path == BEGINNING else LONG
        return [(Assignment(place, is_band=True), lane)]

    def _next_parts(
        self, state: JobState, tally: Tally, outlook: Outlook
    ) -> Iterator[tuple[Assignment, str]]:
        """Yield the next part of each of the next few lengths, with its lane.

        A length that is finished, or that a chunk is working on, yields nothing.
        """
        lengths_at_once = _LENGTHS_AT_ONCE if outlook.fits else _LENGTHS_AT_ONCE_IF_IN_DOUBT
        # Where a window lies in one length is known only once all before it have been counted.
        if self._wanted.window != Window() or is_quick_to_count_next(tally):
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
                steps = guesses[length].steps if length in guesses else 0
                yield Assignment(ListingPlace(length)), self._lane_for(steps, state)
            elif rest := last_parts[length].rest:
                # The length has outgrown one part, so its next is likely to be long too.
                yield Assignment(ListingPlace(length, rest)), LONG

    def _lane_for(self, steps: float, state: JobState) -> str:
        is_long = steps * state.seconds_per_step > _MOST_SHORT_SECONDS
        return LONG if is_long else lane_for_graph(self._puzzle)


def _with_chunks(growth: Growth, state: JobState, chunks: _Chunks) -> Growth:
    """Return the growth of a job that goes on with these chunks, and add them to `state`."""
    for assignment, _ in chunks:
        state.under_way[state.next_chunk] = assignment
        state.next_chunk += 1
    return replace(growth, is_last=False, lanes=[lane for _, lane in chunks])
