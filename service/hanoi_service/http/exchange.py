"""What the server and the Flask app tell each other about one request.

A view never blocks its thread to wait. It raises `Pause` to say what it needs. The server waits for
that in its event loop, and then calls the app again with the same `Exchange`.
"""

import time
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass, field
from wsgiref.types import WSGIEnvironment

from hanoi_jobs.problems import Problem
from hanoi_service.http.throttles import Turn

EXCHANGE = "hanoi.exchange"


@dataclass
class Exchange:
    """One request, from its arrival to the end of its answer."""

    arrived_at: float = field(default_factory=time.monotonic)
    last_moved_at: float = field(default_factory=time.monotonic)
    """When the request was last received from, or its answer last sent to."""
    held: ExitStack = field(default_factory=ExitStack)
    """The body's file, a place in a queue, the log's line. It closes once the app answers."""

    # Set by the server.
    is_body_unread: bool = False
    upload_problem: Problem | None = None
    has_client_left: bool = False

    # Set by the app, so that a later call does not do these things again.
    caller: str | None = None
    turn: Turn | None = None
    submitted_job_id: str | None = None

    is_stream: bool = False
    """Whether the answer is to be sent block by block, and not whole."""

    @classmethod
    def of(cls, environ: WSGIEnvironment) -> "Exchange":
        exchange: Exchange = environ[EXCHANGE]
        return exchange

    @property
    def seconds_still(self) -> float:
        return time.monotonic() - self.last_moved_at

    def check(self, stall_seconds: int) -> None:
        """Raise if the work on this request is no longer wanted."""
        if self.has_client_left:
            raise ClientLeft
        if self.seconds_still > stall_seconds:
            detail = f"the answer was not ready within {stall_seconds} s; try again, or use a job"
            raise Problem("busy", detail, 2)


@dataclass(frozen=True)
class NeedsBody:
    """The server is to receive the body, and put it in `wsgi.input`."""

    held_meanwhile: ExitStack


@dataclass(frozen=True)
class NeedsSignal:
    """The server is to wait for `signal`, unless the seconds pass or the client leaves first."""

    signal: Future[None]
    seconds: float
    held_meanwhile: ExitStack = field(default_factory=ExitStack)


class Pause(BaseException):
    """Not an `Exception`, so that Flask lets it through to the server."""

    def __init__(self, need: NeedsBody | NeedsSignal) -> None:
        self.need = need


class ClientLeft(Exception):
    """The connection has closed, so nobody would read the answer."""
