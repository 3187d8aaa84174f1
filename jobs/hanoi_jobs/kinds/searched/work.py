"""What one chunk of a searched job computes.

The package's docstring defines listing, part, place, tally, listed, band and frontier search.
"""

import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf

from hanoi_core import Enumeration
from hanoi_core.serving import Budget, load_compiled_search
from hanoi_core.serving.diagrams import (
    Built,
    ListingPlace,
    Part,
    SearchedFamily,
    Tally,
    build_part,
    count_band,
    diagrams_gain_little,
    graph_work,
    one_part_per_length,
    search_frontier,
    searched_family,
)
from hanoi_jobs.kinds.searched.outlook import Limits
from hanoi_jobs.kinds.searched.state import Assignment, DonePart, JobState
from hanoi_jobs.kinds.searched.steering import (
    STEPS_PER_CHUNK,
    Findings,
    Steering,
    is_quick_to_count_next,
    lane_for_graph,
)
from hanoi_jobs.kinds.searched.wanted import Wanted
from hanoi_jobs.leases import Lease, NeedsLongLane
from hanoi_jobs.packing import pack_diagram
from hanoi_jobs.problems import Problem
from hanoi_jobs.record import SHORT, STATE_NAME, Grower, Submission
from hanoi_jobs.schemas.puzzles import Window, enumeration_of
from hanoi_jobs.schemas.request_schema import JsonObject

_BYTES_RESERVED_AT_FIRST = 4096


def growing_submission(
    request: JsonObject, enumeration: Enumeration, stride: int = 0
) -> Submission:
    """Return the submission of a growing job, which starts with one chunk and little room."""
    lane = lane_for_graph(enumeration.puzzle) if enumeration.is_searched else SHORT
    return Submission(
        request,
        total=0,
        result_bytes=_BYTES_RESERVED_AT_FIRST,
        layout="growing",
        stride=stride,
        lane=lane,
    )


def compute_searched(lease: Lease) -> Grower:
    """Do a chunk's assignment, and return the `Grower` that adds its findings to the job."""
    began = time.process_time()
    enumeration = replace(enumeration_of(lease.job.request), effort=lease.effort)
    if lease.task.lane == SHORT and lane_for_graph(enumeration.puzzle) != SHORT:
        raise NeedsLongLane
    with lease.preparing():
        load_compiled_search()
    family = searched_family(enumeration)
    stored = lease.read(STATE_NAME)
    state = JobState.unpack(stored) if stored else _first_state(family, lease.task.chunk)
    window = Window.from_echo(lease.job.request)
    wanted = Wanted(lease.job.kind == "solutions", state.min_length, window)
    limits = Limits(lease.settings.max_job_seconds, lease.job.bytes_allowed)
    found = _Work(lease, family, wanted, limits, state, began).compute_findings()
    steering = Steering(lease.task.chunk, family.puzzle, wanted, limits)
    return partial(steering.growth_after, found, state)


def _first_state(family: SearchedFamily, chunk: int) -> JobState:
    """Return the state of a new job, whose one chunk is to count the shortest solutions."""
    lengths = family.lengths_to_count
    return JobState(
        shortest=lengths.start,
        period=lengths.step,
        min_length=family.lengths.start,
        max_length=lengths.stop - 1,
        usual_moves=family.usual_moves,
        next_chunk=chunk + 1,
        under_way={chunk: Assignment(ListingPlace(lengths.start))},
    )


@dataclass
class _Work:
    """One chunk's computation, which gathers its results in `_found`."""

    _lease: Lease
    _family: SearchedFamily
    _wanted: Wanted
    _limits: Limits
    _state: JobState
    """The job's state as it was when the chunk began."""
    _began: float
    """The process's CPU time when the chunk began."""
    _found: Findings = field(default_factory=Findings)

    def __post_init__(self) -> None:
        self._budget = Budget(replace(self._lease.effort, progress=self._check_limits))

    def _check_limits(self, _done: int) -> None:
        """Raise if the lease says to stop, or if the job has used up its CPU time."""
        self._lease.pulse()
        used = self._state.cpu_seconds + time.process_time() - self._began
        if used > self._limits.cpu_seconds:
            raise self._limits.too_large_problem(self._state, self._wanted)

    def compute_findings(self) -> Findings:
        """Do the chunk's assignment, and return what it found. Call this only once."""
        assignment, tally = self._state.under_way[self._lease.task.chunk], self._state.tally()
        if assignment.place is None:
            self._found.every_length = search_frontier(self._family.puzzle, self._budget)
        elif assignment.is_for_header:
            # The job has all its rows, so running out of time does not fail it.
            with suppress(Problem):
                self._count_unlisted(assignment, tally)
        elif assignment.is_band:
            self._count_unlisted(assignment, tally)
        elif len(self._state.under_way) == 1 and len(tally.parts) == len(self._state.done):
            self._count_in_order(tally)
        else:
            self._count_whole_part(assignment.place, self._lists_length(assignment.place))
        self._found.cpu_seconds = time.process_time() - self._began
        return self._found

    def _lists_length(self, place: ListingPlace) -> bool:
        return self._wanted.lists_solutions and place.length >= self._state.min_length

    def _count_unlisted(self, assignment: Assignment, tally: Tally) -> None:
        """Count the band or the part that follows the tally, and store no diagram."""
        assert assignment.place
        if assignment.is_band:
            began = time.process_time()
            parts = count_band(self._family.graph, tally, self._state.band_end, self._budget)
            # Few parts keep the state small. But a cut just before the window spares a search.
            before, others = self._wanted.split_at_window(tally, parts)
            self._keep_band(one_part_per_length(before) + one_part_per_length(others), began)
        else:
            self._count_whole_part(assignment.place, is_listed=False)

    def _count_in_order(self, tally: Tally) -> None:
        """Count from length to length while they are quick, and add each part to `tally`.

        No other chunk may be under way, and no length may have been counted out of turn. Only then
        is it known where the window lies in each part.
        """
        wanted = self._wanted
        # A process may have to build the graph for each chunk, so a chunk should be worth that.
        most_steps = max(STEPS_PER_CHUNK, graph_work(self._family.puzzle))
        while (place := tally.next_place) and not wanted.is_counted(tally):
            if self._found.done and (
                sum(done.part.steps for done in self._found.done) > most_steps
                or not is_quick_to_count_next(tally, most_steps)
            ):
                return
            parts_before = len(self._found.done)
            if not self._lists_length(place):
                self._count_whole_part(place, is_listed=False)
            elif not self._skip_towards_the_window(place, tally):
                self._count_part_in_window(place, *wanted.indexes(tally), place_index=tally.total)
            for done in self._found.done[parts_before:]:
                tally.add(done.part)
        is_bounded = self._state.max_length < self._family.states - 1
        if wanted.lists_solutions and place and is_bounded and self._state.matches is None:
            # The window has ended before the listing. A `header` still wants the listing's total.
            self._found.matches = self._family.quick_total

    def _count_whole_part(self, place: ListingPlace, is_listed: bool) -> None:
        """Count the part at `place` with no regard to the window."""
        began = time.process_time()
        self._keep_part(build_part(self._family.graph, place, self._budget), began, is_listed)

    def _skip_towards_the_window(self, place: ListingPlace, tally: Tally) -> bool:
        """Count solutions before the window as a band of one length; return whether any were.

        None are if diagrams do better, or if the window is so near that the first part reaches it.
        """
        unwanted = self._wanted.indexes(tally)[0] - tally.total
        if unwanted <= 0 or not diagrams_gain_little(tally):
            return False
        began = time.process_time()
        graph = self._family.graph
        parts = count_band(graph, tally, place.length, self._budget, enough=unwanted + 1)
        before_the_window, _ = self._wanted.split_at_window(tally, parts)
        self._keep_band(one_part_per_length(before_the_window), began)
        return bool(before_the_window)

    def _count_part_in_window(
        self, place: ListingPlace, begin: int, end: int | None, place_index: int
    ) -> None:
        """Count the part at `place` up to about the window's end, and list none before its start.

        `begin` and `end` are the window's indexes in the listing, and `place_index` is the part's.
        If the part is at 100 and `begin` is 130, it is kept as two: 30 solutions that are only
        counted, and the rest, which are listed.
        """
        graph, began = self._family.graph, time.process_time()
        enough = inf if end is None else end - place_index
        built = build_part(graph, place, self._budget, enough=enough)
        unwanted = begin - place_index
        if 0 < unwanted < built.part.count:
            # Building again, from the window's first solution, leaves the others out of the store.
            first_path = graph.choices_of(built.diagram.moves_at(unwanted))
            assert first_path
            unwanted_part = replace(built.part, count=unwanted, rest=first_path)
            self._keep_part(built._replace(part=unwanted_part), began, is_listed=False)
            began = time.process_time()
            enough = inf if end is None else end - begin
            built = build_part(
                graph, ListingPlace(place.length, first_path), self._budget, enough=enough
            )
            unwanted = 0
        self._keep_part(built, began, is_listed=unwanted <= 0)

    def _keep_part(self, built: Built, began: float, is_listed: bool) -> None:
        """Add a part to the findings, with its diagram if it is listed and not empty.

        `began` is the CPU time at which the part's building began.
        """
        name, data = None, b""
        if is_listed and built.part.count:
            name = f"diagram:{self._lease.task.chunk}:{len(self._found.done)}"
            self._found.diagrams[name] = data = pack_diagram(built.diagram)
        cpu_seconds = time.process_time() - began
        self._found.done.append(
            DonePart(built.part, cpu_seconds, stored_as=name, stored_bytes=len(data))
        )

    def _keep_band(self, parts: list[Part], began: float) -> None:
        """Add a band's parts to the findings, and share among them the CPU time since `began`."""
        seconds, steps = time.process_time() - began, sum(part.steps for part in parts)
        self._found.done += [DonePart(part, seconds * part.steps / steps) for part in parts]
