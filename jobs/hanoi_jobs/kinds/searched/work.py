"""What one chunk of a searched job computes."""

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

_FIRST_BYTES = 4096


def growing_submission(
    request: JsonObject, enumeration: Enumeration, stride: int = 0
) -> Submission:
    lane = lane_for_graph(enumeration.puzzle) if enumeration.is_searched else SHORT
    return Submission(request, 0, _FIRST_BYTES, "growing", stride, lane=lane)


def compute_searched(lease: Lease) -> Grower:
    began = time.process_time()
    enumeration = replace(enumeration_of(lease.job.request), effort=lease.effort)
    if lease.task.lane == SHORT != lane_for_graph(enumeration.puzzle):
        raise NeedsLongLane
    with lease.preparing():
        load_compiled_search()
    family = searched_family(enumeration)
    stored = lease.read(STATE_NAME)
    state = JobState.unpack(stored) if stored else _first_state(family, lease.task.chunk)
    steering = Steering(lease, family.puzzle)
    work = _Work(lease, family, steering, state, began)
    return partial(steering.after, work.findings(), state)


def _first_state(family: SearchedFamily, chunk: int) -> JobState:
    lengths = family.lengths_to_count
    return JobState(
        lengths.start,
        lengths.step,
        family.lengths.start,
        lengths.stop - 1,
        family.usual_moves,
        next_chunk=chunk + 1,
        under_way={chunk: Assignment(ListingPlace(lengths.start))},
    )


@dataclass
class _Work:
    _lease: Lease
    _family: SearchedFamily
    _steering: Steering
    _state: JobState
    """As it was when the chunk began."""
    _began: float
    _found: Findings = field(default_factory=Findings)

    def __post_init__(self) -> None:
        self._budget = Budget(replace(self._lease.effort, progress=self._check_limits))

    def _check_limits(self, _done: int) -> None:
        self._lease.pulse()
        used = self._state.cpu_seconds + time.process_time() - self._began
        if used > self._lease.settings.max_job_seconds:
            raise self._steering.too_large(self._state)

    def findings(self) -> Findings:
        place = self._state.under_way[self._lease.task.chunk].place
        tally = self._state.tally()
        if place is None:
            self._found.every_length = search_frontier(self._family.puzzle, self._budget)
        elif len(self._state.under_way) == 1 and len(tally.parts) == len(self._state.done):
            self._count_in_order(tally)
        else:
            self._count_whole(place)
        self._found.cpu_seconds = time.process_time() - self._began
        return self._found

    def _count_in_order(self, tally: Tally) -> None:
        """With no length counted out of turn, go on from length to length while they are quick."""
        steering, state = self._steering, self._state
        # A process may have to build the graph for each chunk, so a chunk should be worth that.
        most_steps = max(STEPS_PER_CHUNK, graph_work(self._family.puzzle))
        while (place := tally.next_place) and not steering.is_window_counted(state, tally):
            if self._found.done and (
                sum(done.part.steps for done in self._found.done) > most_steps
                or not is_quick_to_count_next(tally, most_steps)
            ):
                return
            before = len(self._found.done)
            if steering.lists and place.length >= state.min_length:
                self._count_window(place, *steering.window_among(state, tally), tally.total)
            else:
                self._count_whole(place)
            for done in self._found.done[before:]:
                tally.add(done.part)
        if steering.lists and place and self._state.max_length < self._family.states - 1:
            # The window has ended before the listing. A `header` still wants the listing's total.
            self._found.matches = self._family.quick_total

    def _count_whole(self, place: ListingPlace) -> None:
        began = time.process_time()
        built = build_part(self._family.graph, place, self._budget)
        self._keep(built, began, self._steering.lists and place.length >= self._state.min_length)

    def _count_window(self, place: ListingPlace, begin: int, end: int | None, counted: int) -> None:
        """The window is from `begin` to `end` in the whole listing, and `place` at `counted`."""
        graph, began = self._family.graph, time.process_time()
        enough = inf if end is None else end - counted
        built = build_part(graph, place, self._budget, enough=enough)
        if 0 < (unwanted := begin - counted) < built.part.count:
            # Building again, from the window's first solution, leaves the others out of the store.
            first = graph.choices_of(built.diagram.moves_at(unwanted))
            assert first
            before = replace(built.part, count=unwanted, rest=first)
            self._keep(built._replace(part=before), began, is_listed=False)
            began, enough = time.process_time(), inf if end is None else end - begin
            built = build_part(
                graph, ListingPlace(place.length, first), self._budget, enough=enough
            )
            unwanted = 0
        self._keep(built, began, is_listed=unwanted <= 0)

    def _keep(self, built: Built, began: float, is_listed: bool) -> None:
        name, data = None, b""
        if is_listed and built.part.count:
            name = f"diagram:{self._lease.task.chunk}:{len(self._found.done)}"
            self._found.diagrams[name] = data = pack_diagram(built.diagram)
        self._found.done.append(DonePart(built.part, time.process_time() - began, name, len(data)))
