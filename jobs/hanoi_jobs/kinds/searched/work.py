"""What one chunk of a searched job computes.

The package's docstring defines listing, part, place, tally, listed and frontier search.
"""

import time
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf

from hanoi_core import Enumeration
from hanoi_core.serving import Budget
from hanoi_core.serving.diagrams import (
    Built,
    ListingPlace,
    SearchedFamily,
    Tally,
    build_part,
    graph_work,
    load_compiled_search,
    search_frontier,
    searched_family,
)
from hanoi_jobs.kinds.searched.state import Assignment, DonePart, JobState
from hanoi_jobs.kinds.searched.steering import (
    STEPS_PER_CHUNK,
    Findings,
    Steering,
    is_quick_to_count_next,
    lane_for_graph,
)
from hanoi_jobs.leases import Lease, NeedsLongLane
from hanoi_jobs.packing import pack_diagram
from hanoi_jobs.record import SHORT, STATE_NAME, Grower, Submission
from hanoi_jobs.schemas.puzzles import enumeration_of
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
    steering = Steering(lease, family.puzzle)
    work = _Work(lease, family, steering, state, began)
    return partial(steering.growth_after, work.compute_findings(), state)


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
    _steering: Steering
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
        if used > self._lease.settings.max_job_seconds:
            raise self._steering.too_large_problem(self._state)

    def compute_findings(self) -> Findings:
        """Do the chunk's assignment, and return what it found. Call this only once."""
        place = self._state.under_way[self._lease.task.chunk].place
        tally = self._state.tally()
        if place is None:
            self._found.every_length = search_frontier(self._family.puzzle, self._budget)
        elif len(self._state.under_way) == 1 and len(tally.parts) == len(self._state.done):
            self._count_in_order(tally)
        else:
            self._count_whole_part(place)
        self._found.cpu_seconds = time.process_time() - self._began
        return self._found

    def _count_in_order(self, tally: Tally) -> None:
        """Count from length to length while they are quick, and add each part to `tally`.

        No other chunk may be under way, and no length may have been counted out of turn. Only then
        is it known where the window lies in each part.
        """
        steering, state = self._steering, self._state
        # A process may have to build the graph for each chunk, so a chunk should be worth that.
        most_steps = max(STEPS_PER_CHUNK, graph_work(self._family.puzzle))
        while (place := tally.next_place) and not steering.is_window_counted(state, tally):
            if self._found.done and (
                sum(done.part.steps for done in self._found.done) > most_steps
                or not is_quick_to_count_next(tally, most_steps)
            ):
                return
            parts_before = len(self._found.done)
            if steering.lists_solutions and place.length >= state.min_length:
                begin, end = steering.window_in_listing(state, tally)
                self._count_part_in_window(place, begin, end, place_index=tally.total)
            else:
                self._count_whole_part(place)
            for done in self._found.done[parts_before:]:
                tally.add(done.part)
        if steering.lists_solutions and place and self._state.max_length < self._family.states - 1:
            # The window has ended before the listing. A `header` still wants the listing's total.
            self._found.matches = self._family.quick_total

    def _count_whole_part(self, place: ListingPlace) -> None:
        """Count the part at `place` with no regard to the window, and list it if it is wanted."""
        began = time.process_time()
        built = build_part(self._family.graph, place, self._budget)
        is_listed = self._steering.lists_solutions and place.length >= self._state.min_length
        self._keep_part(built, began, is_listed)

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
