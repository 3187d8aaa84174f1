"""What is known about a job, and what is asked of the store to make one."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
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
        lane, processes, place = name.split(" ", 2)
        host, _, pid = place.rpartition(":")
        return cls(lane, int(processes), host, int(pid))


class Chunk(NamedTuple):
    data: bytes
    items: int
    counts: dict[str, int]
    """Added up over the chunks for the job's summary."""


@dataclass(frozen=True)
class Order:
    """A checked request, cut into chunks."""

    request: dict[str, Any]
    total: int
    """Items, if `stride` is set. Otherwise only a yardstick for progress."""
    stride: int
    """Items in each chunk; 0 for one chunk whose items cannot be counted beforehand."""
    result_bytes: int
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
    id: str
    status: str
    request: dict[str, Any]
    total: int
    stride: int
    done: int
    ready: int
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

    def as_dict(self, summary: Mapping[str, Any] | None) -> dict[str, Any]:
        progress = {"done": self.done, "ready": self.ready, "total": self.total}
        return {
            "id": self.id,
            "kind": self.kind,
            "status": self.status,
            "request": self.request,
            "progress": {name: str(count) for name, count in progress.items()},
            "eta_seconds": self.eta_seconds,
            "summary": summary,
            "error": self.error,
            "created_at": _timestamp(self.created_ms / 1000),
            "expires_at": _timestamp(self.expires),
            "result": f"/v1/jobs/{self.id}/result",
        }


def _timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
