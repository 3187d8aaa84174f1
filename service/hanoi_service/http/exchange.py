"""What the server and the Flask app tell each other about one request.

A view never blocks its thread to wait. It raises `Pause` to say what it needs. The server waits for
that in its event loop, and then calls the app again with the same `Exchange`. Under any other
server, `standalone.py` does the waiting.
"""

import time
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass, field
from wsgiref.types import WSGIEnvironment

from hanoi_contract.problems import Problem
from hanoi_contract.schemas.events import Cursor
from hanoi_service.http.throttles import Turn

EXCHANGE = "hanoi.exchange"
CLIENT_LEFT = 499
"""As in nginx, the status of a request whose client left. Only the log and the metrics see it."""


@dataclass
class Exchange:
    """One request, from its arrival to the end of its answer."""

    arrived_at: float = field(default_factory=time.monotonic)
    last_progress_at: float = field(default_factory=time.monotonic)
    """The time when the head or the body arrived, or the stream's latest batch was begun."""
    held: ExitStack = field(default_factory=ExitStack)
    """Clean-ups for when the app has answered: close the body's file, end a turn, log a line."""

    # Set by the server.
    is_in_the_loop: bool = False
    """Whether this call of the app holds up the event loop, and so every other request."""
    is_body_unread: bool = False
    upload_problem: Problem | None = None
    has_client_left: bool = False

    # Set by the app, so that a later call does not do these things again.
    caller: str | None = None
    turn: Turn | None = None
    submitted_job_id: str | None = None
    feed_read_to: Cursor | None = None

    is_stream: bool = False
    """Whether the answer is to be sent block by block, and not whole."""

    @classmethod
    def of(cls, environ: WSGIEnvironment) -> "Exchange":
        exchange: Exchange = environ[EXCHANGE]
        return exchange

    @property
    def seconds_since_progress(self) -> float:
        return time.monotonic() - self.last_progress_at

    def check(self, stall_seconds: int) -> None:
        """Raise if the client has left, or there has been no progress for `stall_seconds`."""
        if self.has_client_left:
            raise ClientLeft
        if self.seconds_since_progress > stall_seconds:
            detail = f"the answer was not ready within {stall_seconds} s; try again, or use a job"
            raise Problem("busy", detail, retry_after=2)


@dataclass(frozen=True)
class NeedsBody:
    """A request to the server to receive the body and put it in `wsgi.input`."""

    held_meanwhile: ExitStack
    """The upload's slot, which the server gives back when the upload ends."""


@dataclass(frozen=True)
class NeedsSignal:
    """A request to the server to wait for `signal`, until `seconds` pass or the client leaves."""

    signal: Future[None]
    seconds: float
    held_meanwhile: ExitStack = field(default_factory=ExitStack)
    """Clean-ups that the server runs when the wait ends."""


class NeedsThread:
    """A request to the server to make the next call in a thread."""


Need = NeedsBody | NeedsSignal | NeedsThread


class Pause(BaseException):
    """The signal by which a view gives way until its `need` is met.

    It is not an `Exception`, so that Flask lets it through to the server.
    """

    def __init__(self, need: Need) -> None:
        self.need = need


class ClientLeft(Exception):
    """The connection has closed, so nobody would read the answer."""
