"""What one chunk of a searched job computes."""

import hashlib
import time
from dataclasses import replace

from hanoi_contract.schemas.puzzles import Window, enumeration_of
from hanoi_contract.schemas.request_schema import JsonObject
from hanoi_core import Enumeration, Puzzle
from hanoi_core.serving import load_compiled_search, to_digits
from hanoi_core.serving.diagrams import (
    Counter,
    Diagram,
    Part,
    Piece,
    Search,
    SearchedFamily,
    graph_work,
    planner,
    stretch_holding,
)
from hanoi_jobs.kinds.length_counts import length_counts_result
from hanoi_jobs.kinds.searched.limits import Limits
from hanoi_jobs.kinds.searched.state import JobState, StoredStretch
from hanoi_jobs.leases import Lease, NeedsLongLane
from hanoi_jobs.packing import pack_diagram
from hanoi_jobs.record import LONG, SHORT, STATE_NAME, Facts, Growth, Submission

STEPS_PER_CHUNK = 1 << 24
"""The steps of a tenth of a second or two. Searches that take fewer are not worth a chunk each."""
_MOST_SHORT_STEPS = 1 << 26
_MOST_SHORT_GRAPH_WORK = 1 << 22
_BYTES_RESERVED_AT_FIRST = 4096
_MOST_SOLUTIONS_FOR_A_HEADER = 1 << 36


class _OverItsLimits(Exception):
    """The job has used up its time or its room, or plainly would."""


def growing_submission(
    request: JsonObject, enumeration: Enumeration, stride: int = 0
) -> Submission:
    """Return the submission of a growing job, which starts with one chunk and little room."""
    return Submission(
        request,
        total=0,
        result_bytes=_BYTES_RESERVED_AT_FIRST,
        layout="growing",
        stride=stride,
        lane=_lane_for(enumeration.puzzle) if enumeration.is_searched else SHORT,
    )


def _lane_for(puzzle: Puzzle, steps: float = 0) -> str:
    """Return the lane for a search of so many steps, if the graph has to be made too."""
    is_short = graph_work(puzzle) <= _MOST_SHORT_GRAPH_WORK and steps <= _MOST_SHORT_STEPS
    return SHORT if is_short else LONG


def compute_searched(lease: Lease) -> Growth:
    """Go on with a searched job for one chunk, and return what that adds to it."""
    enumeration = replace(enumeration_of(lease.job.request), effort=lease.effort)
    if lease.task.lane == SHORT and _lane_for(enumeration.puzzle) != SHORT:
        raise NeedsLongLane
    with lease.preparing():
        load_compiled_search()
    family, stored = enumeration.family, lease.read(STATE_NAME)
    assert isinstance(family, SearchedFamily)
    is_a_new_count = not stored and lease.job.kind == "count"
    if is_a_new_count and (counts := family.counts_by_frontier()) is not None:
        return length_counts_result(counts)
    state = JobState.unpack(stored) if stored else JobState(family.new_tally())
    return _Chunk(lease, family, state).compute()


class _Chunk:
    """One chunk's work, which changes the job's state as it goes."""

    def __init__(self, lease: Lease, family: SearchedFamily, state: JobState) -> None:
        self._lease, self._family, self._state, self._tally = lease, family, state, state.tally
        self._lists_solutions = lease.job.kind == "solutions"
        self._window = Window.from_echo(lease.job.request)
        self._limits = Limits(lease.settings.max_job_seconds, lease.job.bytes_allowed)
        effort = replace(lease.effort, progress=self._note_progress)
        self._counter = Counter(family.puzzle, family.graph, state.tally, effort)
        self._clock_at_job_start = time.process_time() - state.cpu_seconds
        self._new_diagrams: dict[str, bytes] = {}
        self._steps = 0
        self._latest_part: Part | None = None
        """The last part that this chunk has found, whose diagram is still in the cache."""

    def _note_progress(self, _done: int = 0) -> None:
        self._lease.pulse()
        self._state.cpu_seconds = time.process_time() - self._clock_at_job_start
        if self._state.cpu_seconds > self._limits.cpu_seconds:
            raise _OverItsLimits

    def compute(self) -> Growth:
        """Work while the next search is a quick one, and return the chunk's growth."""
        # A process may have to make the graph for each chunk, so a chunk should be worth that.
        most_steps = max(STEPS_PER_CHUNK, graph_work(self._family.puzzle))
        try:
            while not self._is_finished:
                steps = self._next_steps()
                if steps and self._steps and self._steps + steps > most_steps:
                    return self._going_on(_lane_for(self._family.puzzle, steps))
                self._work_once()
        except _OverItsLimits:
            if not self._has_all_its_items:
                return replace(self._result(), problem=self._limits.too_large_problem(self._state))
        return self._result()

    def _work_once(self) -> None:
        """Store the next counted solutions of the window or, if there are none, count more."""
        state, tally = self._state, self._tally
        if state.ready < self._rows_counted:
            self._store_next_stretch()
        elif self._limits.is_hopeless(state, self._aim):
            raise _OverItsLimits
        else:
            self._latest_part = part = self._counter.count_a_part(self._aim)
            self._steps += part.steps
            is_in_the_window = self._window.limit is None and self._rows_counted
            if is_in_the_window and max(part.counts, default=-1) >= self._family.lengths.start:
                # Its longer solutions have no place yet, but are sure to be wanted.
                self._store_whole(part.search)
        self._note_progress()
        finished_matches = tally.shorter_than(tally.finished_length + 1) - self._too_short
        has_items = finished_matches > self._window.offset and state.ready == self._rows_counted
        if has_items and self._limits.share_used(state) <= 1 / 2:
            state.length_that_fits = tally.finished_length

    @property
    def _too_short(self) -> int:
        """The number of solutions counted so far that are under `min_length`."""
        return self._tally.shorter_than(self._family.lengths.start)

    @property
    def _rows_counted(self) -> int:
        """The number of solutions in the job's window that have been counted."""
        return (
            self._window.size(self._tally.total - self._too_short) if self._lists_solutions else 0
        )

    @property
    def _has_all_its_items(self) -> bool:
        is_counted = self._tally.is_complete or self._rows_counted == self._window.limit
        return is_counted and self._state.ready == self._rows_counted

    @property
    def _is_finished(self) -> bool:
        """A `header` prints the listing's total, so a job finishes its last pass unless dear."""
        tally, part = self._tally, self._tally.unfinished_part
        is_in_the_last_pass = part and part.search.bound + tally.period > tally.longest
        counts_on = is_in_the_last_pass and tally.total < _MOST_SOLUTIONS_FOR_A_HEADER
        return self._has_all_its_items and not counts_on

    @property
    def _aim(self) -> int:
        """The length that the job is likely to have to count."""
        tally, window, min_length = self._tally, self._window, self._family.lengths.start
        if window.limit is None:
            return tally.longest
        last_index = self._too_short + window.offset + window.limit
        return max(min_length, planner.length_likely_to_hold(tally, last_index))

    def _next_steps(self) -> float:
        """Guess the steps of the search that `_work_once` needs next; 0 if it needs none."""
        if self._state.ready < self._rows_counted:
            part = self._next_piece.part
            is_stored = _key_to(part.search) in self._state.stored_parts
            return 0 if part is self._latest_part or is_stored else part.steps
        if unfinished := self._tally.unfinished_part:
            return unfinished.steps
        return planner.steps_to_come(self._tally, self._counter.next_search(self._aim).bound)

    @property
    def _next_index(self) -> int:
        """The index in the listing of the first solution of the window that is not stored yet."""
        return self._too_short + self._window.offset + self._state.ready

    @property
    def _next_piece(self) -> Piece:
        return stretch_holding(self._tally.pieces, self._next_index)

    def _store_next_stretch(self) -> None:
        """Store the next piece, as its part's whole diagram unless the window cuts through it."""
        piece, begin = self._next_piece, self._next_index
        rows = min(piece.end_index - begin, self._rows_counted - self._state.ready)
        self._steps += int(self._next_steps())
        if rows == piece.end_index - piece.first_index:
            name = self._store_whole(piece.part.search)
        else:
            skipped = begin - piece.first_index
            name = self._store(self._counter.reader_of(piece).excerpt(skipped, skipped + rows))
        self._state.stretches.append(StoredStretch(begin, piece.length, name))
        self._state.ready += rows

    def _store_whole(self, search: Search) -> str:
        if (key := _key_to(search)) not in self._state.stored_parts:
            self._state.stored_parts[key] = self._store(self._counter.found_by(search)[1])
        return self._state.stored_parts[key]

    def _store(self, diagram: Diagram) -> str:
        """Add a diagram to the chunk's growth, and return its name."""
        data = pack_diagram(diagram)
        if self._state.stored_bytes + len(data) > self._limits.stored_bytes:
            raise _OverItsLimits
        name = f"diagram:{self._lease.task.chunk}:{len(self._new_diagrams)}"
        self._new_diagrams[name] = data
        self._state.stored_bytes += len(data)
        return name

    def _result(self) -> Growth:
        """Return the growth with which the job would end here."""
        tally, ready = self._tally, self._state.ready
        if self._lists_solutions:
            matches = tally.total - self._too_short if tally.is_complete else None
            is_bounded = tally.longest < self._family.states - 1
            if matches is None and is_bounded and self._has_all_its_items:
                matches = self._family.quick_total
            facts: Facts = {
                "usual_moves": self._family.usual_moves,
                "matches": None if matches is None else to_digits(matches),
            }
            growth = Growth(self._new_diagrams, ready, total=ready, facts=facts)
        else:
            growth = length_counts_result(tally.counts_by_length(self._family.lengths))
        return replace(growth, data={**growth.data, STATE_NAME: self._state.pack()})

    def _going_on(self, lane: str) -> Growth:
        """Return the growth of a job that goes on, with estimates if it seems able to finish."""
        growth, tally = replace(self._result(), next_lane=lane), self._tally
        steps_left = planner.steps_to_come(tally, self._aim)
        if self._limits.share_used(self._state, steps_left) > 1:
            return growth
        if self._lists_solutions:
            total = self._window.size(planner.likely_total(tally, self._aim) - self._too_short)
        else:
            total = growth.ready + (tally.longest - tally.finished_length) // tally.period
        seconds_left = steps_left * self._state.cpu_seconds / tally.steps
        return replace(growth, total=total, seconds_left=seconds_left)


def _key_to(search: Search) -> str:
    return hashlib.sha256(repr(search).encode()).hexdigest()[:16]
