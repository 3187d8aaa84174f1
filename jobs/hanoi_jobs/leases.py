"""What a worker asks of the job store: claim a chunk, keep it, and hand in its result."""

import json
import time
import uuid
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from threading import Event, Thread

from hanoi_core import THOROUGH, Effort
from hanoi_jobs.connection import Connection, StoreFull, StoreUnavailable
from hanoi_jobs.problems import Problem
from hanoi_jobs.queue import QUEUES
from hanoi_jobs.record import LONG, SHORT, Chunk, Job, Task, Worker, output_name

SHORT_STATES = 1 << 24
CHUNK_OVERHEAD_BYTES = 128
_SHORT_CPU_SECONDS = 2
_HEARTBEAT_SECONDS = 0.4
_DELIVERY_SECONDS = 60
_ROUNDS_TIMED = 9


class LeaseLost(Exception):
    """The job has ended, or another worker has the chunk."""


class NeedsLongLane(Exception):
    """The chunk would hold up the small jobs, or needs the memory that only searches have."""


class _ShortEffort(Effort):
    def allows(self, states: int) -> bool:
        if states > self.states:
            raise NeedsLongLane
        return True


class Lease:
    """One worker's hold on one chunk. It lapses unless the work is done within `kept_alive`."""

    def __init__(
        self, connection: Connection, task: Task, holder: str, job: Job, upload: bytes
    ) -> None:
        self._connection = connection
        self._holder = holder
        self.settings = connection.settings
        self.task = task
        self.job = job
        self.upload = upload
        self._done = 0
        self._round_times: deque[float] = deque(maxlen=_ROUNDS_TIMED)
        self._ms_left: int | None = None
        self._cpu_at_start: float | None = time.process_time()
        self._reason_to_stop: type[Exception] | None = None

    @property
    def effort(self) -> Effort:
        if self.task.lane == SHORT:
            return _ShortEffort(SHORT_STATES, self.pulse, countdown=self._count_down)
        return Effort(THOROUGH.states, self.pulse, countdown=self._count_down)

    def _count_down(self, rounds_left: int) -> None:
        """The rounds to come are taken to last as long as the latest ones."""
        times = self._round_times
        times.append(time.monotonic())
        if len(times) == times.maxlen:
            self._ms_left = round(1000 * rounds_left * (times[-1] - times[0]) / (len(times) - 1))

    def pulse(self, done: int = 0) -> None:
        """Note how far the work has come. It is cheap, and raises if the work should stop."""
        self._done = done
        if self._reason_to_stop:
            raise self._reason_to_stop

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        """A thread renews the lease, so that no long step of the work can let it lapse."""
        ended = Event()

        def beat() -> None:
            while not ended.wait(_HEARTBEAT_SECONDS):
                self.heartbeat()

        thread = Thread(target=beat, name="heartbeat", daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()

    def heartbeat(self) -> None:
        began = self._cpu_at_start
        used = 0 if began is None else time.process_time() - began
        if self.task.lane == SHORT and used > _SHORT_CPU_SECONDS:
            self._reason_to_stop = NeedsLongLane
        # With Redis away, work goes on: its result will be just as good when Redis is back.
        with suppress(StoreUnavailable):
            if not self._run("renew", done=self._done, ms_left=self._ms_left):
                self._reason_to_stop = LeaseLost

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """For tables and compiled code that later chunks reuse. That time is not this chunk's."""
        self._cpu_at_start = None
        yield
        self._cpu_at_start = time.process_time()

    def read(self, names: Sequence[str]) -> list[bytes]:
        """What earlier chunks of the job stored."""
        found = self._connection.run("read", id=self.task.job_id, names=names, by_worker=True)
        if not found or None in found:
            raise LeaseLost
        return list(found)

    def move_to_long_lane(self) -> None:
        self._run("renew", move_to=LONG)

    def finish(self, chunk: Chunk) -> bool:
        """Store the result, waiting out a short outage. False if it was no longer wanted."""
        data = chunk.data
        named = data if isinstance(data, Mapping) else {output_name(self.task.chunk): data}
        arguments = {
            "names": list(named),
            "items": str(chunk.items),
            "counts": chunk.counts,
            "overhead": CHUNK_OVERHEAD_BYTES,
            "stage": chunk.stage and chunk.stage.as_arguments(),
            "problem": chunk.stage and json.dumps(StoreFull().body),
        }
        deadline = time.monotonic() + _DELIVERY_SECONDS
        while True:
            try:
                return self._run("finish", *named.values(), **arguments)
            except (StoreUnavailable, StoreFull):
                if time.monotonic() > deadline or self._reason_to_stop is LeaseLost:
                    raise
                time.sleep(0.5)

    def fail(self, problem: Problem) -> None:
        self._run("fail", problem=json.dumps(problem.body))

    def _run(self, script: str, *blobs: bytes, **arguments: object) -> bool:
        own = {"id": self.task.job_id, "chunk": self.task.chunk, "holder": self._holder}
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
