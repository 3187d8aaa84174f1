"""What is known about a job, and what is asked of the store to make one.

These words are used throughout the package:

- An *item* is one entry of a job's result: a move, a solution, a verdict.
- An *output* is a stored piece of the result, and the *stride* is the number of items in each. With
  a stride of 100, item 250 is in output 2.
- An *input* is the piece of the caller's upload that one chunk works on.
- *Facts* are small values about the whole result, kept in the job's record.
- A *growing* job does not know its chunks beforehand. They run one at a time. Each reads the
  job's stored *state*, and hands in a `Growth` that replaces it and may add the next chunk.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypedDict

from hanoi_contract.job_status import JobStatus
from hanoi_contract.problems import Problem

FORMAT = 4
"""The version of everything in the store. docs/architecture.md describes it."""
SHORT, LONG = LANES = ("short", "long")
MOST_EVENTS = 100_000
"""The most events kept for one caller. Past that the oldest are dropped."""
DURATION_BOUNDS = ("0.1", "0.5", "2", "10", "60", "300", "1800")
"""The bounds, in seconds, of the buckets in the histogram of how long jobs take."""


class Task(NamedTuple):
    """One chunk of a job: all that a message carries."""

    job_id: str
    chunk: int
    lane: str


class Worker(NamedTuple):
    """One Celery worker, as it serves one lane."""

    lane: str
    processes: int
    host: str
    pid: int

    @property
    def name(self) -> str:
        """The name under which the worker's heartbeat is stored."""
        return f"{self.lane} {self.processes} {self.host}:{self.pid}"

    @classmethod
    def from_name(cls, name: str) -> "Worker":
        lane, processes, address = name.split(" ", 2)
        host, _, pid = address.rpartition(":")
        return cls(lane, int(processes), host, int(pid))


Layout = Literal["single", "even", "growing"]
"""The way that a job is cut: into one chunk, chunks of `stride` items, or as it grows."""
STATE_NAME = "state"
"""The name under which a growing job's state is stored."""


def output_name(number: int) -> str:
    """Return the stored name of the output that holds the items from `number * stride` on."""
    return f"out:{number}"


class Facts(TypedDict, total=False):
    """What a job's result needs, besides its request and its outputs."""

    meta_keys: list[str]
    """The keys that occur in the `meta` of a verify job's items."""
    group_keys: list[Any]
    """The `group_by` values of each of a verify job's groups, in the order of their numbers."""
    count: str
    """The sum of a count job's items."""
    usual_moves: int
    """The length by which pages of searched solutions are sized."""
    matches: str | None
    """The number of searched solutions that pass the length filter, in digits; None if unknown.

    Unlike the job's `total`, it includes those outside the job's window.
    """
    positions: int
    """The number of positions. With the next three, it is a distances job's summary."""
    farthest: int
    a_farthest_position: Sequence[Sequence[int]]
    mean: str


class Chunk(NamedTuple):
    """One task's result."""

    data: bytes
    """The bytes to store, as the output that has the chunk's own number."""
    items: int
    counts: dict[str, int]
    """The numbers to add, by name, to the job's counts."""


@dataclass(frozen=True)
class Growth:
    """What a chunk of a growing job adds to it. A `single` job may end with one too."""

    data: Mapping[str, bytes]
    """The bytes to store, by name. Each replaces any that has the same name."""
    ready: int
    """The number of leading items that can now be read."""
    total: int
    """The number of items in the result, which is a guess until the job ends."""
    facts: Facts
    next_lane: str | None = None
    """The next chunk's lane. With None the job ends: as a success, unless there is a `problem`."""
    problem: Problem | None = None
    seconds_left: float | None = None


@dataclass(frozen=True)
class Submission:
    """A checked request, cut into chunks."""

    request: Mapping[str, Any]
    """The request, as the job shows it and as workers read it."""
    total: int
    """The number of items if `total_is_exact`, and otherwise only a yardstick for progress."""
    result_bytes: int
    """The room to reserve."""
    layout: Layout = "single"
    stride: int = 0
    """The number of items in each output, or 0 if the result is not cut evenly."""
    total_is_exact: bool = False
    inputs: Sequence[bytes] = ()
    """The piece of the upload for each chunk, in order."""
    upload_digest: str = ""
    lane: str = SHORT
    facts: Facts = field(default_factory=Facts)

    @property
    def chunks(self) -> int:
        """The number of chunks that the job starts with. A growing job adds more."""
        if self.layout == "even":
            return -(-self.total // self.stride)
        return 0 if self.total_is_exact and not self.total else 1

    def job_id(self, caller: str) -> str:
        """Return the job's id: a hash, so that a caller's equal requests are one job.

        Two limits that cover the same items count as equal, if the total is exact.
        """
        request = {**self.request, "limit": self.total} if self.total_is_exact else self.request
        identity = json.dumps([caller, request, self.upload_digest], sort_keys=True)
        return hashlib.sha256(identity.encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Job:
    """A job's record, as it stood at one moment."""

    id: str
    format: int
    status: JobStatus
    request: dict[str, Any]
    layout: Layout
    total: int
    total_is_exact: bool
    stride: int
    done: int
    """The job's progress, out of `total`."""
    ready: int
    """The number of leading items that can be read."""
    counts: dict[str, int]
    error: dict[str, Any] | None
    facts: Facts
    stored: int
    """The number of bytes that the job's result takes so far."""
    bytes_allowed: int
    """The most bytes that the job may store."""
    created_ms: int
    expires: int
    """The time after which an ended job may be dropped, in seconds since the epoch."""
    started_ms: int | None
    ended_ms: int | None
    ends_at_ms: int | None
    """The time at which the worker expects the job to end, if it has a guess."""
    now_ms: int
    """The time on Redis's clock when this record was read."""

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Job":
        """Build a job from the row that `view` in lua/common.lua returns."""
        job_id, now_ms, layout, (version, status, request, counts, error, facts, *numbers) = row
        (
            total,
            is_exact,
            done,
            ready,
            stride,
            leading_outputs,
            stored,
            bytes_allowed,
            created,
            expires,
            *times,
        ) = (int(number or 0) for number in numbers)
        status = JobStatus(status.decode())
        if status is JobStatus.SUCCEEDED:
            ready, is_exact = total, True
        elif layout != b"growing":
            ready = min(total, leading_outputs * stride)
        started, ended, ends_at = (time or None for time in times)
        return cls(
            id=job_id.decode(),
            format=int(version),
            status=status,
            request=json.loads(request),
            layout=layout.decode(),
            total=total,
            total_is_exact=bool(is_exact),
            stride=stride,
            done=done,
            ready=ready,
            counts=json.loads(counts) if counts else {},
            error=json.loads(error) if error else None,
            facts=json.loads(facts) if facts else {},
            stored=stored,
            bytes_allowed=bytes_allowed,
            created_ms=created,
            expires=expires,
            started_ms=started,
            ended_ms=ended,
            ends_at_ms=ends_at,
            now_ms=now_ms,
        )

    @property
    def kind(self) -> str:
        return str(self.request["kind"])

    @property
    def eta_seconds(self) -> float | None:
        """The time that the job is likely still to take; None if there is no good guess.

        An even job goes by its pace so far, and any other by `ends_at_ms`.
        """
        if self.status is JobStatus.SUCCEEDED:
            return 0
        if self.status is not JobStatus.RUNNING or self.started_ms is None:
            return None
        if not (self.layout == "even" and self.total_is_exact and self.done):
            # A time that has passed was a bad guess, and there is no better one.
            ms_left = (self.ends_at_ms or 0) - self.now_ms
            return round(ms_left / 1000, 1) if ms_left > 0 else None
        running_ms = self.now_ms - self.started_ms
        return round(running_ms * max(0, self.total - self.done) / self.done / 1000, 1)
