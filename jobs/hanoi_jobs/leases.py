"""What a worker asks of the job store: claim a chunk, keep it, and hand in its result.

While a chunk is computed, a thread sends a *heartbeat* that renews its lease, and the work calls
`Lease.pulse` to report progress and learn whether to stop. The *sweep* is each worker's regular
look for lapsed leases and lost messages. `record.py` defines the words for a job's data.
"""

import json
import time
import uuid
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import Any

from hanoi_contract.problems import Problem
from hanoi_core import THOROUGH, Effort
from hanoi_jobs.connection import Connection, StoreFull, StoreUnavailable
from hanoi_jobs.queue import QUEUES
from hanoi_jobs.record import LONG, SHORT, Chunk, Growth, Job, Task, Worker

SHORT_STATES = 1 << 24
"""The most positions that a search may range over in the short lane."""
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
    """An effort that sends too large a search to the long lane, and does not refuse it."""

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
        """The effort that the chunk's lane allows. Work that uses it calls `pulse` as it goes."""
        if self.task.lane == SHORT:
            return _ShortEffort(SHORT_STATES, self.pulse, countdown=self._count_down)
        return Effort(THOROUGH.states, self.pulse, countdown=self._count_down)

    def _count_down(self, rounds_left: int) -> None:
        """Estimate the time left, as if a search's rounds to come last as long as its latest."""
        times = self._round_times
        times.append(time.monotonic())
        if len(times) == times.maxlen:
            seconds, rounds_timed = times[-1] - times[0], len(times) - 1
            self._ms_left = round(1000 * rounds_left * seconds / rounds_timed)

    def pulse(self, done: int = 0) -> None:
        """Note how far the work has come. It is cheap, and raises if the work should stop."""
        self._done = done
        if self._reason_to_stop:
            raise self._reason_to_stop

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        """Renew the lease from a thread, so that no long stretch of work can let it lapse."""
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
        """Renew the lease and store the progress. Note any reason to stop, for `pulse` to raise."""
        began = self._cpu_at_start
        cpu_seconds = 0 if began is None else time.process_time() - began
        if self.task.lane == SHORT and cpu_seconds > _SHORT_CPU_SECONDS:
            self._reason_to_stop = NeedsLongLane
        # With Redis away, work goes on: its result will be just as good when Redis is back.
        with suppress(StoreUnavailable):
            if not self._run("renew", done=self._done, ms_left=self._ms_left):
                self._reason_to_stop = LeaseLost

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """Stop the short lane's CPU clock within this block, and start it from zero afterwards.

        This is for compiling, which later chunks are spared, so that time is not this chunk's.
        """
        self._cpu_at_start = None
        yield
        self._cpu_at_start = time.process_time()

    def read(self, name: str) -> bytes | None:
        """Return what an earlier chunk stored under `name`, or None if none did.

        Raise `LeaseLost` if the job is gone.
        """
        found = self._connection.run("read", id=self.task.job_id, names=[name], by_worker=True)
        if not found:
            raise LeaseLost
        data: bytes | None = found[0]
        return data

    def move_to_long_lane(self) -> None:
        """Give the chunk up, to be queued in the long lane. This attempt is not counted."""
        self._run("renew", move_to=LONG)

    def start_again(self) -> None:
        """Restart a job of an older format as a growing job. This lease is then void."""
        self._run("restart")

    def finish(self, result: Chunk | Growth) -> bool:
        """Store the result, waiting out a short outage. Return False if it is no longer wanted."""
        deadline = time.monotonic() + _DELIVERY_SECONDS
        while True:
            try:
                return self._store(result) if isinstance(result, Chunk) else self._grow(result)
            except (StoreUnavailable, StoreFull):
                if time.monotonic() > deadline or self._reason_to_stop is LeaseLost:
                    raise
                time.sleep(0.5)

    def _store(self, chunk: Chunk) -> bool:
        about = {"items": str(chunk.items), "counts": chunk.counts}
        return bool(self._run("finish", chunk.data, **about, overhead=CHUNK_OVERHEAD_BYTES))

    def _grow(self, growth: Growth) -> bool:
        is_stored = self._run(
            "grow",
            *growth.data.values(),
            names=list(growth.data),
            ready=str(growth.ready),
            total=str(growth.total),
            facts=json.dumps(growth.facts),
            problem=growth.problem and json.dumps(growth.problem.body),
            next_lane=growth.next_lane,
            ms_left=growth.seconds_left and round(growth.seconds_left * 1000),
            overhead=CHUNK_OVERHEAD_BYTES,
            store_full=json.dumps(StoreFull().body),
        )
        return bool(is_stored)

    def fail(self, problem: Problem) -> None:
        """End the whole job with this problem, unless the chunk is no longer wanted."""
        self._run("fail", problem=json.dumps(problem.body))

    def _run(self, script: str, *blobs: bytes, **arguments: object) -> Any:
        own = {"id": self.task.job_id, "chunk": self.task.chunk, "holder": self._holder}
        return self._connection.run(script, *blobs, **own, **arguments)


def claim(connection: Connection, task: Task, worker_name: str) -> Lease | None:
    """Take the lease on a task's chunk. Return None if the message is stale or a copy.

    A chunk that has been claimed too often fails its job, and that also gives None.
    """
    attempts, holder = connection.settings.max_attempts, f"{worker_name} {uuid.uuid4().hex}"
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
    return Lease(connection, task, holder, Job.from_row(claimed[0]), upload=claimed[1] or b"")


def hand_back(connection: Connection, worker_name: str) -> int:
    """Queue again the chunks that were claimed in this name, and return how many there were."""
    return int(connection.run("hand_back", worker_name=worker_name))


def sweep(connection: Connection, worker: Worker) -> int:
    """Record that `worker` is alive, send lost chunks again, and return how many were sent."""
    return int(connection.run("sweep", worker=worker.name, queues=QUEUES))
