"""The work of a searched enumeration, which only shows its size as it goes.

Its first chunk is a planner. A planner adds a stage to the job: chunks that list what has been
counted, chunks that count further, and a next planner, which waits for all of those.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from hanoi_core import Enumeration
from hanoi_core.serving import (
    Bookmark,
    Budget,
    Census,
    Part,
    Reader,
    Room,
    Schedule,
    Slice,
    Stretch,
    prepared_search,
)
from hanoi_jobs.leases import Lease
from hanoi_jobs.packing import dump, load, pack_batches
from hanoi_jobs.problems import Problem
from hanoi_jobs.record import Chunk, Stage, input_name, note_name, output_name
from hanoi_jobs.schemas.puzzles import Window, enumeration_of

ROWS_AN_OUTPUT = 4096
_FIRST_PLANNERS_STEPS = 1 << 25
# Until enough has been timed to know better.
_STEPS_A_SECOND = 150_000_000
_OUTPUT_OVERHEAD_BYTES = 128
_NOTES_BYTES = 4096


class _Memory(NamedTuple):
    """What one planner tells the next."""

    rounds: tuple[tuple[int, int], ...] = ()
    bound: int = 0
    """Of the round that is under way."""
    counting_chunks: tuple[int, ...] = ()
    listed: int = 0


FIRST_PLANNER = dump(["plan", _Memory()])

Ending = Callable[[Schedule], Chunk]
"""Makes the last chunk of a job that only counts."""


def compute_stage(lease: Lease, ending: Ending | None = None) -> Chunk:
    """Any chunk of a searched job. Without `ending`, the job lists its solutions."""
    enumeration = replace(enumeration_of(lease.job.request), effort=lease.effort)
    with lease.preparing():
        census, lengths, usual_moves = prepared_search(enumeration.family)
    window = Window.from_echo(lease.job.request)
    schedule = Schedule(census, lengths, window.offset, window.limit, lists=ending is None)
    work = _Work(lease, enumeration, schedule, usual_moves, ending, time.process_time())
    task, arguments = load(lease.upload)
    chunk = {"plan": work.plan, "count": work.count, "list": work.list}[task](*arguments)
    return chunk._replace(counts={"work_ms": round(work.own_seconds * 1000), **chunk.counts})


@dataclass
class _Work:
    _lease: Lease
    _enumeration: Enumeration
    _schedule: Schedule
    _usual_moves: int
    _ending: Ending | None
    _began: float

    def __post_init__(self) -> None:
        self._budget = Budget(replace(self._enumeration.effort, progress=self._watch))

    @property
    def own_seconds(self) -> float:
        return time.process_time() - self._began

    @property
    def _seconds(self) -> float:
        return self._lease.job.counts.get("work_ms", 0) / 1000 + self.own_seconds

    def _watch(self, _done: int = 0) -> None:
        self._lease.pulse()
        is_planned = "safe_length" in self._lease.job.facts
        if is_planned and self._seconds > self._lease.settings.max_job_seconds:
            raise self._too_large(self._lease.job.facts["safe_length"])

    def count(self, *part: Any) -> Chunk:
        stretches = Part(*part).counted(self._schedule.census.graph, self._budget)
        note, steps = {note_name(self._lease.task.chunk): dump(stretches)}, self._budget.spent
        # A job that only counts shows its progress in steps.
        return Chunk(note, steps if self._ending else 0, {"steps": steps})

    def list(self, at: tuple[Any, ...], index: str, offset: int, size: int) -> Chunk:
        outputs = self._outputs(Slice(Bookmark(*at), int(index), offset, size))
        if self._lease.job.stored + sum(map(len, outputs.values())) > self._lease.job.room:
            raise self._too_large(self._lease.job.facts["safe_length"])
        return Chunk(outputs, size, {"steps": self._budget.spent})

    def _outputs(self, rows: Slice) -> dict[str, bytes]:
        reader = Reader(self._schedule.census.graph, rows.at, self._schedule.longest, self._budget)
        return {
            output_name((rows.offset + done) // ROWS_AN_OUTPUT): pack_batches(
                reader.batches(rows.first_index + done, min(ROWS_AN_OUTPUT, rows.size - done))
            )
            for done in range(0, rows.size, ROWS_AN_OUTPUT)
        }

    def plan(self, *told: Any) -> Chunk:
        memory = _Memory(*told)
        schedule = self._after_round(memory)
        bytes_a_row = self._bytes_a_row(schedule.census) if schedule.lists else 0
        room = self._room(bytes_a_row)
        fits = schedule.length_that_fits(room)
        if schedule.will_overflow(room):
            raise self._too_large(fits, room)
        notes = [note_name(chunk) for chunk in memory.counting_chunks]
        if self._ending and schedule.is_counted:
            last = self._ending(schedule)
            assert last.stage
            return last._replace(stage=replace(last.stage, used_up=notes))
        inputs, has_planner = self._next_inputs(schedule, memory)
        census = schedule.census
        facts = {
            "usual_moves": self._usual_moves,
            "is_counted": schedule.is_counted,
            "matches": str(census.count_within(schedule.lengths))
            if census.covers(schedule.longest)
            else None,
            "safe_length": None if fits is None else min(fits, census.bound),
        }
        total = (
            schedule.likely_rows if schedule.lists else self._lease.job.done + schedule.likely_steps
        )
        reserve = _NOTES_BYTES + int(schedule.counted_rows * bytes_a_row)
        stage = Stage(total, facts, len(inputs), has_planner, reserve, used_up=notes)
        first = self._lease.task.chunk + 1
        named = {input_name(chunk): dump(each) for chunk, each in enumerate(inputs, first)}
        return Chunk(named, 0, {"steps": self._budget.spent}, stage)

    def _after_round(self, memory: _Memory) -> Schedule:
        """With the last round's counts; or, at first, with a little counting of its own."""
        schedule = self._schedule
        if memory.counting_chunks:
            notes = map(load, self._lease.read(list(map(note_name, memory.counting_chunks))))
            stretches = [Stretch(*stretch) for note in notes for stretch in note]
            earlier = replace(schedule.census, rounds=memory.rounds)
            return replace(schedule, census=earlier.after_round(memory.bound, stretches))
        rounds = schedule.census.deepened(schedule.longest, self._budget, _FIRST_PLANNERS_STEPS)
        while not schedule.is_counted and (census := next(rounds, None)):
            schedule = replace(schedule, census=census)
        return schedule

    def _next_inputs(self, schedule: Schedule, memory: _Memory) -> tuple[Any, bool]:
        slices = schedule.slices(memory.listed, ROWS_AN_OUTPUT) if schedule.lists else []
        inputs: Any = [
            ["list", [at, str(index), offset, size]] for at, index, offset, size in slices
        ]
        if parts := schedule.next_round():
            first = self._lease.task.chunk + 1 + len(slices)
            counting = tuple(range(first, first + len(parts)))
            listed = memory.listed + sum(each.size for each in slices)
            told = _Memory(tuple(schedule.census.rounds), parts[0].bound, counting, listed)
            inputs += [*(["count", part] for part in parts), ["plan", told]]
        return inputs, bool(parts)

    def _bytes_a_row(self, census: Census) -> float:
        """Half as much again as some of the longest counted solutions take."""
        size = min(ROWS_AN_OUTPUT, total := census.shorter_than(self._schedule.longest + 1))
        index = max(0, total * 3 // 4 - size)
        at = census.bookmark(index) if size else None
        packed = self._outputs(Slice(at, index, 0, size)).values() if at else ()
        return 1.5 * (sum(map(len, packed)) + _OUTPUT_OVERHEAD_BYTES) / max(1, size)

    def _room(self, bytes_a_row: float) -> Room:
        steps = self._lease.job.counts.get("steps", 0) + self._budget.spent
        rate = steps / self._seconds if steps > _FIRST_PLANNERS_STEPS // 8 else _STEPS_A_SECOND
        rows = self._lease.job.room / bytes_a_row if bytes_a_row else float("inf")
        return Room(rows, rate * self._lease.settings.max_job_seconds)

    def _too_large(self, fits: int | None, room: Room | None = None) -> Problem:
        limits = f"{self._lease.settings.max_job_seconds:,} s of work"
        if not self._ending:
            limits = f"{self._lease.job.room:,} bytes and {limits}"
        detail = f"these solutions are too many for one job, which may take {limits}"
        if fits is not None:
            return Problem("too-large", f"{detail}; max_length={fits} fits", max_length=fits)
        if room and not self._ending and not self._schedule.lengths.start:
            most = min(
                int(0.7 * room.rows), max(0, self._schedule.census.total - self._schedule.offset)
            )
            if most:
                return Problem("too-large", f"{detail}; limit={most} fits", max_limit=str(most))
        return Problem("too-large", f"{detail}; ask for shorter ones, or for fewer disks")
