"""What is known about a job, and what is asked of the store to make one."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

FORMAT = 2
"""The version of everything in the store. docs/operations.md describes it."""
STATUSES = ("queued", "running", "succeeded", "failed", "cancelled")
SHORT, LONG = LANES = ("short", "long")
EVENT_MS = 86_400_000
MOST_EVENTS = 100_000
"""Of one caller. Past that the oldest are lost early."""
DURATION_BOUNDS = ("0.1", "0.5", "2", "10", "60", "300", "1800")
"""In seconds, for the histogram of how long jobs take."""


class Task(NamedTuple):
    """One chunk of a job: all that a message carries."""

    job_id: str
    chunk: int
    lane: str


class Worker(NamedTuple):
    """One Celery worker's service of one lane."""

    lane: str
    processes: int
    host: str
    pid: int

    @property
    def name(self) -> str:
        """As its heartbeat is stored."""
        return f"{self.lane} {self.processes} {self.host}:{self.pid}"

    @classmethod
    def from_name(cls, name: str) -> "Worker":
        lane, processes, address = name.split(" ", 2)
        host, _, pid = address.rpartition(":")
        return cls(lane, int(processes), host, int(pid))


def input_name(chunk: int) -> str:
    return f"in:{chunk}"


def output_name(number: int) -> str:
    """Output n holds the job's items from `n * stride` on."""
    return f"out:{number}"


def note_name(chunk: int) -> str:
    """What a chunk leaves for a later one."""
    return f"note:{chunk}"


@dataclass(frozen=True)
class Stage:
    """What a planner chunk has found out, and the chunks that it adds to its job."""

    total: int
    facts: Mapping[str, object]
    chunks: int = 0
    has_planner: bool = False
    """Whether the last of those chunks is a planner, which waits for all the others."""
    reserve: int = 0
    """The bytes of the result so far as it is known."""
    used_up: Sequence[str] = ()
    """Notes that can go."""

    def as_arguments(self) -> dict[str, object]:
        return vars(self) | {"total": str(self.total), "facts": json.dumps(self.facts)}


class Chunk(NamedTuple):
    """One task's result."""

    data: bytes | Mapping[str, bytes]
    """The output that has the chunk's own number; or, in a staged job, any data by name."""
    items: int
    counts: dict[str, int]
    """Added up over the chunks."""
    stage: Stage | None = None


@dataclass(frozen=True)
class Submission:
    """A checked request, cut into chunks."""

    request: Mapping[str, Any]
    """As the job shows it, and as workers read it."""
    total: int
    """Items, if `stride` is set. Otherwise only a yardstick for progress."""
    stride: int
    """Items in each output; 0 for a job of one chunk."""
    result_bytes: int
    """The room to reserve."""
    inputs: Sequence[bytes] = ()
    """Each chunk's share of the upload."""
    upload_digest: str = ""
    lane: str = SHORT
    is_staged: bool = False
    """Whether the only chunk is a planner, which adds the others. Then `total` is a guess."""
    facts: Mapping[str, object] = field(default_factory=dict)
    is_whole: bool = False
    """Whether `total` is exact although there is no `stride`."""

    @property
    def _total_is_exact(self) -> bool:
        return self.is_whole or (self.stride > 0 and not self.is_staged)

    @property
    def chunks(self) -> int:
        return -(-self.total // (self.stride or self.total or 1)) if self._total_is_exact else 1

    def job_id(self, caller: str) -> str:
        """Equal requests are one job. Limits that cover the same items are equal."""
        request = {**self.request, "limit": self.total} if self._total_is_exact else self.request
        identity = json.dumps([caller, request, self.upload_digest], sort_keys=True)
        return hashlib.sha256(identity.encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Job:
    """A job's record, as it stood at one moment."""

    id: str
    status: str
    request: dict[str, Any]
    total: int
    stride: int
    done: int
    ready: int
    """How many leading items can be read."""
    counts: dict[str, int]
    error: dict[str, Any] | None
    facts: dict[str, Any]
    """What was found out about it when it was submitted, or by its last planner."""
    stored: int
    room: int
    """The most bytes that it may store."""
    created_ms: int
    expires: int
    started_ms: int | None
    ended_ms: int | None
    ms_left: int | None
    """As a search itself reckons it."""
    now_ms: int

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Job":
        """From what `view` in lua/common.lua returns."""
        job_id, status, request, counts, error, facts, total, done, stride, leading, *numbers = row
        total, done = int(total), int(done)
        ready = total if status == b"succeeded" else min(total, leading * stride)
        return cls(
            job_id.decode(),
            status.decode(),
            json.loads(request),
            total,
            stride,
            done,
            ready,
            json.loads(counts) if counts else {},
            json.loads(error) if error else None,
            json.loads(facts) if facts else {},
            *numbers,
        )

    @property
    def kind(self) -> str:
        return str(self.request["kind"])

    @property
    def live(self) -> bool:
        return self.status in ("queued", "running")

    @property
    def eta_seconds(self) -> float | None:
        if self.status == "succeeded":
            return 0
        if self.status != "running" or self.started_ms is None:
            return None
        if not (self.done and self.stride):
            return None if self.ms_left is None else round(self.ms_left / 1000, 1)
        running_ms = self.now_ms - self.started_ms
        return round(running_ms * max(0, self.total - self.done) / self.done / 1000, 1)
