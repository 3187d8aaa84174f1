"""Caps on the requests that hold a thread for long, so that quick ones always find one."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Condition, Lock

from hanoi_jobs.problems import Problem
from hanoi_jobs.settings import Settings
from hanoi_service.http.access import ANYONE

_QUICK_THREADS = 32
# Many, since every POST needs one, and a thread that waits for a small body costs little.
_SMALL_UPLOADS = 400
_MOST_QUEUED = 64
_MOST_QUEUED_IN_ALL = 256
_LONGEST_WAIT_SECONDS = 20


def busy(what: str) -> Problem:
    return Problem("busy", f"too many {what} are under way; try again shortly", 2)


class Slots:
    """A cap on how many of something run at once, in all and for each caller."""

    def __init__(self, count: int, most_for: Callable[[str], int]) -> None:
        self._free = count
        self._most_for = most_for
        self._held: Counter[str] = Counter()
        self._lock = Lock()

    def take(self, caller: str) -> Callable[[], None] | None:
        """How to give the slot back, which is safe to do twice; or None if there is no slot."""
        with self._lock:
            if not self._free or self._held[caller] >= self._most_for(caller):
                return None
            self._free -= 1
            self._held[caller] += 1
        once = Lock()

        def release() -> None:
            if once.acquire(blocking=False):
                with self._lock:
                    self._free += 1
                    self._held[caller] -= 1

        return release


class WorkQueue:
    """Costly work runs a few at a time, with a short queue, to bound memory and share the CPU.

    The next to run is the waiting caller that was served longest ago.
    """

    def __init__(self, what: str, at_once: int, has_to_share: Callable[[str], bool]) -> None:
        self._what, self._at_once, self._has_to_share = what, at_once, has_to_share
        self._slots = Slots(_MOST_QUEUED_IN_ALL, lambda _: _MOST_QUEUED)
        self._changed = Condition()
        self._running: Counter[str] = Counter()
        self._waiting: list[_Ticket] = []
        self._last_served: dict[str, float] = {}

    @contextmanager
    def admitted(self, caller: str, check: Callable[[], None]) -> Iterator[None]:
        """`check` is called before the work begins, and may raise to give its turn away."""
        if not (release := self._slots.take(caller)):
            raise busy(self._what)
        try:
            self._wait_for_a_turn(_Ticket(caller))
            try:
                check()
                yield
            finally:
                with self._changed:
                    self._running[caller] -= 1
                    self._changed.notify_all()
        finally:
            release()

    def _wait_for_a_turn(self, ticket: "_Ticket") -> None:
        with self._changed:
            self._waiting.append(ticket)
            is_next = self._changed.wait_for(lambda: self._next() is ticket, _LONGEST_WAIT_SECONDS)
            self._waiting.remove(ticket)
            self._changed.notify_all()
            if not is_next:
                raise busy(self._what)
            self._running[ticket.caller] += 1
            self._last_served[ticket.caller] = time.monotonic()

    def _next(self) -> "_Ticket | None":
        if self._running.total() >= self._at_once:
            return None
        may_run = (
            ticket
            for ticket in self._waiting
            if not (self._running[ticket.caller] and self._has_to_share(ticket.caller))
        )
        return min(may_run, key=lambda each: self._last_served.get(each.caller, 0), default=None)


@dataclass(eq=False)
class _Ticket:
    caller: str


class Throttles:
    """All of one API process's caps."""

    def __init__(self, settings: Settings) -> None:
        def has_to_share(caller: str) -> bool:
            """Pictures need no key, so even a single key has those without one beside it."""
            return settings.has_many_callers or (caller == ANYONE and bool(settings.api_keys))

        def slots(count: int) -> Slots:
            return Slots(
                count, lambda caller: max(1, count // 2) if has_to_share(caller) else count
            )

        self.polls = slots(settings.max_polls)
        self.streams = slots(settings.max_streams)
        self.large_uploads = slots(settings.max_uploads)
        self.small_uploads = slots(_SMALL_UPLOADS)
        self.large_bodies = WorkQueue("large uploads", 1, has_to_share)
        self.computations = WorkQueue("long computations", 2, has_to_share)


def threads_needed(settings: Settings) -> int:
    held = settings.max_polls + settings.max_streams + settings.max_uploads + _SMALL_UPLOADS
    return held + 2 * _MOST_QUEUED_IN_ALL + _QUICK_THREADS
