"""Requests to the service, tried again through faults, and the waiting for jobs."""

import json
import os
import random
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple
from urllib.parse import quote

import httpx

from hanoi_client.big_integers import as_sent, with_integers
from hanoi_client.flows import READ, Flow, Sleep
from hanoi_client.problems import Problem, Unreachable, problem_body

Json = dict[str, Any]

_WORTH_REPEATING = (429, 502, 503, 504)
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.05, 5
_POLL_SECONDS = 20
# The service answers within 40 s, or says that it is busy.
_TIMEOUT = httpx.Timeout(60, connect=5).as_dict()
_BLOCK_BYTES = 1 << 18
MOST_RESUBMITS = 3


class Progress(NamedTuple):
    """How far a job or a download has come, in items. `job` is the job as it stands, if any."""

    done: int
    total: int | None
    job: Json | None = None


OnProgress = Callable[[Progress], object]


class _TryAgain(Exception):
    """A refusal that will pass."""

    def __init__(self, problem: Problem, retry_after: str) -> None:
        self.problem = problem
        self.seconds = int(retry_after) if retry_after.isdecimal() else 0


PASSING_FAULTS = (httpx.TransportError, _TryAgain)


class Retries:
    """The pauses between tries, which grow until the time for retries is used up."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self.note_progress()

    def note_progress(self) -> None:
        self._deadline: float | None = None
        self._pause: float = _FIRST_PAUSE_SECONDS

    def pause_after(self, fault: Exception) -> Flow[None]:
        """Wait for the next try, or raise a `Problem` if there is no time for one."""
        self._deadline = self._deadline or time.monotonic() + self._seconds
        asked = fault.seconds if isinstance(fault, _TryAgain) else 0
        seconds = max(asked, self._pause * random.uniform(0.5, 1))
        if time.monotonic() + seconds > self._deadline:
            if isinstance(fault, _TryAgain):
                raise fault.problem from None
            detail = f"the service gave no whole answer in {self._seconds:g} s of tries: {fault!r}"
            raise Unreachable(problem_body("unreachable", 0, detail)) from fault
        self._pause = min(2 * self._pause, _LONGEST_PAUSE_SECONDS)
        yield Sleep(seconds)


class Body:
    """A response's body, unpacked a block at a time: move lists shrink a hundredfold in gzip."""

    def __init__(self, response: httpx.Response) -> None:
        is_packed = response.headers.get("Content-Encoding") == "gzip"
        self._gzip = zlib.decompressobj(wbits=31) if is_packed else None

    def blocks(self, received: bytes) -> Iterator[bytes]:
        if not self._gzip:
            yield received
            return
        while block := self._gzip.decompress(received, _BLOCK_BYTES):
            yield block
            received = self._gzip.unconsumed_tail

    def whole(self) -> Flow[bytes]:
        blocks: list[bytes] = []
        while received := (yield READ):
            blocks += self.blocks(received)
        return b"".join(blocks)


@dataclass
class Service:
    """A service, and how to treat it. Only its `url` is asked: no link or redirect is followed."""

    url: str
    headers: dict[str, str]
    run_jobs: bool
    retry_seconds: float
    on_progress: OnProgress | None

    @classmethod
    def at(cls, url: str | None, key: str | None, *options: Any) -> "Service":
        url = url or os.environ.get("HANOI_URL") or "http://127.0.0.1:8000"
        if not url.startswith(("http://", "https://")):
            raise ValueError("the service's URL must begin with http:// or https://")
        key = (os.environ.get("HANOI_KEY", "") if key is None else key).strip()
        if not (key.isascii() and key.isprintable()):
            raise ValueError("the key must be printable ASCII")
        return cls(url.rstrip("/"), {"Authorization": f"Bearer {key}"} if key else {}, *options)

    def __repr__(self) -> str:
        return f"Service({self.url!r})"

    def send(
        self, method: str, path: str, fields: Mapping[str, Any], **headers: str
    ) -> Flow[httpx.Response]:
        """Send one request, and return its response unread. Raise unless it is a success."""
        place: Json = {"json" if method == "POST" else "params": as_sent(fields)}
        headers = {**self.headers, "Accept-Encoding": "gzip", **headers}
        response: httpx.Response = yield httpx.Request(
            method, self.url + path, headers=headers, extensions={"timeout": _TIMEOUT}, **place
        )
        if response.is_success:
            return response
        body, status = (yield from Body(response).whole()), response.status_code
        if response.headers.get("Content-Type") == "application/problem+json":
            problem = Problem(with_integers(json.loads(body)))
        else:
            detail = f"HTTP {status} from {self.url}, which is no answer of hanoi-service's own"
            problem = Problem(problem_body("not-the-service", status, detail))
        if status in _WORTH_REPEATING:
            raise _TryAgain(problem, response.headers.get("Retry-After", ""))
        raise problem

    def call(self, method: str, path: str, fields: Mapping[str, Any], **headers: str) -> Flow[Any]:
        """Return a route's JSON answer. Every request of the API is safe to repeat."""
        retries = Retries(self.retry_seconds)
        while True:
            try:
                response = yield from self.send(method, path, fields, **headers)
                body = yield from Body(response).whole()
                return None if response.status_code == 204 else with_integers(json.loads(body))
            except PASSING_FAULTS as fault:
                yield from retries.pause_after(fault)

    def wait(self, job: Json, timeout: float | None, on_progress: OnProgress | None) -> Flow[None]:
        """Keep `job` up to date until it has ended, and raise unless it has succeeded."""
        deadline = inf if timeout is None else time.monotonic() + timeout
        on_progress = on_progress or self.on_progress
        while True:
            if on_progress:
                on_progress(Progress(job["progress"]["done"], job["progress"]["total"], dict(job)))
            if job["status"] not in ("queued", "running"):
                break
            if (seconds_left := deadline - (asked_at := time.monotonic())) <= 0:
                raise TimeoutError(f"job {job['id']} is still {job['status']} after {timeout} s")
            seconds = min(seconds_left, 1 if on_progress else _POLL_SECONDS)
            job |= yield from self.call(
                "GET", job_path(job["id"]), {}, Prefer=f"wait={seconds:.3f}"
            )
            if job["status"] in ("queued", "running"):
                # A busy service answers a poll early, and must not be asked again at once.
                yield Sleep(max(0, asked_at + min(seconds, 1) - time.monotonic()))
        if job["status"] != "succeeded":
            cancelled = problem_body("job-cancelled", 409, f"job {job['id']} was cancelled")
            raise Problem(job["error"] or cancelled)

    def run(self, request: Json) -> Flow[Json]:
        """Submit a job and return it once it has succeeded. If it goes meanwhile, begin again."""
        for resubmits in range(MOST_RESUBMITS + 1):
            job: Json = yield from self.call("POST", "/v1/jobs", request)
            try:
                yield from self.wait(job, None, None)
                break
            except Problem as problem:
                if problem.name != "not-found" or resubmits == MOST_RESUBMITS:
                    raise
        return job

    def offer_in(self, problem: Problem) -> Json:
        """Return the job that a problem offers. Raise the problem if there is none to be run."""
        if problem.name != "needs-job" or not self.run_jobs:
            raise problem
        return dict(problem.body["job"])


def job_path(job_id: str, ending: str = "") -> str:
    return f"/v1/jobs/{quote(job_id, safe='')}{ending}"
