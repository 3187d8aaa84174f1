"""What is known about a job, and what is asked of the store to make one."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

FORMAT = 1
"""The version of everything in the store. docs/operations.md describes it."""
STATUSES = ("queued", "running", "succeeded", "failed", "cancelled")
SHORT, LONG = LANES = ("short", "long")


class Task(NamedTuple):
    """One chunk of a job: all that a message carries."""

    job_id: str
    chunk: int
    lane: str


class Worker(NamedTuple):
    """One Celery worker, which serves one lane."""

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


class Chunk(NamedTuple):
    """One task's result."""

    data: bytes
    items: int
    counts: dict[str, int]
    """Added up over the chunks for the job's summary."""


@dataclass(frozen=True)
class Submission:
    """A checked request, cut into chunks."""

    request: Mapping[str, Any]
    """As the job shows it, and as workers read it."""
    total: int
    """Items, if `stride` is set. Otherwise only a yardstick for progress."""
    stride: int
    """Items in each chunk; 0 for one chunk whose items cannot be counted beforehand."""
    result_bytes: int
    """The room to reserve."""
    inputs: Sequence[bytes] = ()
    """Each chunk's share of the upload."""
    upload_digest: str = ""
    lane: str = SHORT

    @property
    def chunks(self) -> int:
        return -(-self.total // self.stride) if self.stride else 1

    def job_id(self, caller: str) -> str:
        """Equal requests are one job. Limits that cover the same items are equal."""
        request = {**self.request, "limit": self.total} if self.stride else self.request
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
    created_ms: int
    running_ms: int
    expires: int

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Job":
        """From what `view` in lua/common.lua returns."""
        job_id, status, request, counts, error, total, stride, done, leading, *times = row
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
            *times,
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
        if self.status != "running" or not (self.done and self.stride):
            return None
        return round(self.running_ms * (self.total - self.done) / self.done / 1000, 1)
