"""What a worker asks of the job store: claim a chunk, keep it, and hand in its result."""

import json
import time
import uuid
from dataclasses import dataclass, field

from hanoi_core import THOROUGH, Effort
from hanoi_jobs.connection import Connection, StoreFull, StoreUnavailable
from hanoi_jobs.problems import Problem
from hanoi_jobs.queue import QUEUES
from hanoi_jobs.record import LONG, SHORT, Chunk, Job, Task, Worker

SHORT_STATES = 1 << 24
CHUNK_OVERHEAD_BYTES = 128
_SHORT_CPU_SECONDS = 2
_PULSE_SECONDS = 0.4
_DELIVERY_SECONDS = 60


class LeaseLost(Exception):
    """The job has ended, or another worker has the chunk."""


class NeedsLongLane(Exception):
    """The chunk would hold up the small jobs, or needs the memory that only searches have."""


class _ShortEffort(Effort):
    def allows(self, states: int) -> bool:
        if states > self.states:
            raise NeedsLongLane
        return True


@dataclass
class Lease:
    """One worker's hold on one chunk. It lapses unless `pulse` keeps being called."""

    _connection: Connection
    task: Task
    holder: str
    job: Job
    upload: bytes
    _next_pulse: float = field(default_factory=lambda: time.monotonic() + _PULSE_SECONDS)
    _cpu_at_start: float = field(default_factory=time.process_time)

    @property
    def effort(self) -> Effort:
        if self.task.lane == SHORT:
            return _ShortEffort(SHORT_STATES, self.pulse)
        return Effort(THOROUGH.states, self.pulse)

    def pulse(self, done: int = 0) -> None:
        """Cheap enough to call very often. It raises when the work should stop."""
        if time.monotonic() < self._next_pulse:
            return
        if (
            self.task.lane == SHORT
            and time.process_time() - self._cpu_at_start > _SHORT_CPU_SECONDS
        ):
            raise NeedsLongLane
        pause = _PULSE_SECONDS
        try:
            if not self._run("renew", done=done):
                raise LeaseLost
        except StoreUnavailable:
            # Work on: the result will be just as good when Redis is back.
            pause *= 5
        self._next_pulse = time.monotonic() + pause

    def move_to_long_lane(self) -> None:
        self._run("renew", move_to=LONG)

    def finish(self, chunk: Chunk) -> bool:
        """Store the result, waiting out a short outage. False if it was no longer wanted."""
        deadline = time.monotonic() + _DELIVERY_SECONDS
        size = len(chunk.data) + CHUNK_OVERHEAD_BYTES
        while True:
            try:
                return self._run(
                    "finish", chunk.data, items=chunk.items, counts=chunk.counts, bytes=size
                )
            except (StoreUnavailable, StoreFull):
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.5)
                self.pulse()

    def fail(self, problem: Problem) -> None:
        self._run("fail", problem=json.dumps(problem.body))

    def _run(self, script: str, *blobs: bytes, **arguments: object) -> bool:
        own = {"id": self.task.job_id, "chunk": self.task.chunk, "holder": self.holder}
        return bool(self._connection.run(script, *blobs, **own, **arguments))


def claim(connection: Connection, task: Task) -> Lease | None:
    """None if the message is stale or a copy."""
    attempts, holder = connection.settings.max_attempts, uuid.uuid4().hex
    problem = Problem(
        "worker-lost",
        f"chunk {task.chunk} lost its worker process {attempts} times, perhaps for lack of memory; "
        "see the worker's log, then submit the job again",
    )
    claimed = connection.run(
        "claim",
        id=task.job_id,
        chunk=task.chunk,
        lane=task.lane,
        holder=holder,
        max_attempts=attempts,
        problem=json.dumps(problem.body),
    )
    if not claimed:
        return None
    return Lease(connection, task, holder, Job.from_row(claimed[0]), claimed[1] or b"")


def sweep(connection: Connection, worker: Worker) -> int:
    """Say that `worker` is alive, and send again whatever was lost. Returns how many were."""
    return int(connection.run("sweep", worker=worker.name, queues=QUEUES))
