"""What is known about a job, and what is asked of the store to make one."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypedDict

from hanoi_jobs.problems import Problem

FORMAT = 3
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


Layout = Literal["single", "even", "growing"]
"""How a job is cut: into one chunk; into chunks of `stride` items; or as its chunks find out."""
STATE_NAME = "state"
"""What a growing job knows, among its stored data."""


def output_name(number: int) -> str:
    """Output n holds the job's items from `n * stride` on."""
    return f"out:{number}"


class Facts(TypedDict, total=False):
    """What a job's result needs, besides its request and its outputs."""

    meta_keys: list[str]
    """Of a verify job's items."""
    group_keys: list[Any]
    """A verify job's groups, by their numbers."""
    count: str
    """The sum of a count job's items."""
    usual_moves: int
    """The length by which pages of searched solutions are sized."""
    matches: str | None
    """How many searched solutions pass the filter, within the window or not; None if unknown."""
    positions: int
    """This and the rest are a distances job's summary."""
    farthest: int
    a_farthest_position: Sequence[Sequence[int]]
    mean: str


class Chunk(NamedTuple):
    """One task's result."""

    data: bytes
    """The output that has the chunk's own number."""
    items: int
    counts: dict[str, int]
    """Added up over the chunks."""


@dataclass(frozen=True)
class Growth:
    """What a chunk of a growing job adds to it."""

    data: Mapping[str, bytes]
    """By name. It replaces what has the same name."""
    ready: int
    total: int
    facts: Facts
    is_last: bool = True
    """Whether the job ends here: as a success, unless there is a `problem`."""
    problem: Problem | None = None
    lanes: Sequence[str] = ()
    """One for each chunk that is added. They take the next numbers."""
    seconds_left: float | None = None


Grower = Callable[[bytes | None], Growth]
"""Takes the job's stored state, if it has one yet. It is called again if that changes meanwhile."""


@dataclass(frozen=True)
class Submission:
    """A checked request, cut into chunks."""

    request: Mapping[str, Any]
    """As the job shows it, and as workers read it."""
    total: int
    """Items, if `total_is_exact`. Otherwise only a yardstick for progress."""
    result_bytes: int
    """The room to reserve."""
    layout: Layout = "single"
    stride: int = 0
    """Items in each output, if there can be several."""
    total_is_exact: bool = False
    inputs: Sequence[bytes] = ()
    """Each chunk's share of the upload."""
    upload_digest: str = ""
    lane: str = SHORT
    facts: Facts = field(default_factory=Facts)

    @property
    def chunks(self) -> int:
        """At the start."""
        if self.layout == "even":
            return -(-self.total // self.stride)
        return 0 if self.total_is_exact and not self.total else 1

    def job_id(self, caller: str) -> str:
        """Equal requests are one job. Limits that cover the same items are equal."""
        request = {**self.request, "limit": self.total} if self.total_is_exact else self.request
        identity = json.dumps([caller, request, self.upload_digest], sort_keys=True)
        return hashlib.sha256(identity.encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Job:
    """A job's record, as it stood at one moment."""

    id: str
    format: int
    status: str
    request: dict[str, Any]
    layout: Layout
    total: int
    total_is_exact: bool
    stride: int
    done: int
    ready: int
    """How many leading items can be read."""
    counts: dict[str, int]
    error: dict[str, Any] | None
    facts: Facts
    stored: int
    bytes_allowed: int
    """The most bytes that it may store."""
    created_ms: int
    expires: int
    started_ms: int | None
    ended_ms: int | None
    ends_at_ms: int | None
    """As its work reckons it."""
    now_ms: int

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Job":
        """From what `view` in lua/common.lua returns."""
        job_id, now_ms, layout, (version, status, request, counts, error, facts, *numbers) = row
        (
            total,
            is_exact,
            done,
            ready,
            stride,
            leading,
            stored,
            bytes_allowed,
            created,
            expires,
            *times,
        ) = (int(number or 0) for number in numbers)
        if status == b"succeeded":
            ready, is_exact = total, True
        elif layout != b"growing":
            ready = min(total, leading * stride)
        started, ended, ends_at = (time or None for time in times)
        return cls(
            job_id.decode(),
            int(version),
            status.decode(),
            json.loads(request),
            layout.decode(),
            total,
            bool(is_exact),
            stride,
            done,
            ready,
            json.loads(counts) if counts else {},
            json.loads(error) if error else None,
            json.loads(facts) if facts else {},
            stored,
            bytes_allowed,
            created,
            expires,
            started,
            ended,
            ends_at,
            now_ms,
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
        if not (self.layout == "even" and self.total_is_exact and self.done):
            # A time that has passed was a bad guess, and there is no better one.
            ms_left = (self.ends_at_ms or 0) - self.now_ms
            return round(ms_left / 1000, 1) if ms_left > 0 else None
        running_ms = self.now_ms - self.started_ms
        return round(running_ms * max(0, self.total - self.done) / self.done / 1000, 1)
