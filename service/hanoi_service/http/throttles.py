"""Caps on the requests that hold a thread for long, so that quick ones always find one."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore

from hanoi_jobs.problems import Problem
from hanoi_jobs.settings import Settings

_QUICK_THREADS = 32
# Many, since every POST needs one, and a thread that waits for a small body costs little.
_SMALL_UPLOADS = 400
_MOST_QUEUED = 16
_LONGEST_WAIT_SECONDS = 20


def busy(what: str) -> Problem:
    return Problem("busy", f"too many {what} are under way; try again shortly", 2)


class Slots:
    """A cap on how many of something run at once.

    Where callers can be told apart, none may hold more than half.
    """

    def __init__(self, count: int, shared: bool) -> None:
        self._free = count
        self._each = max(1, count // 2) if shared else count
        self._held: Counter[str] = Counter()
        self._lock = Lock()

    def take(self, caller: str) -> Callable[[], None] | None:
        """How to give the slot back, which is safe to do twice; or None if there is no slot."""
        with self._lock:
            if not self._free or self._held[caller] >= self._each:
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
    """Costly work runs a few at a time, with a short queue, to bound memory and share the CPU."""

    def __init__(self, what: str, at_once: int, shared: bool) -> None:
        self._what = what
        self._running = Semaphore(at_once)
        self._slots = Slots(_MOST_QUEUED, shared)

    @contextmanager
    def admitted(self, caller: str) -> Iterator[None]:
        if not (release := self._slots.take(caller)):
            raise busy(self._what)
        try:
            if not self._running.acquire(timeout=_LONGEST_WAIT_SECONDS):
                raise busy(self._what)
            try:
                yield
            finally:
                self._running.release()
        finally:
            release()


class Throttles:
    """All of one API process's caps."""

    def __init__(self, settings: Settings) -> None:
        shared = settings.has_many_callers
        self.polls = Slots(settings.max_polls, shared)
        self.streams = Slots(settings.max_streams, shared)
        self.large_uploads = Slots(settings.max_uploads, shared)
        self.small_uploads = Slots(_SMALL_UPLOADS, shared)
        self.large_bodies = WorkQueue("large uploads", 1, shared)
        self.computations = WorkQueue("long computations", 2, shared)


def threads_needed(settings: Settings) -> int:
    held = settings.max_polls + settings.max_streams + settings.max_uploads + _SMALL_UPLOADS
    return held + 2 * _MOST_QUEUED + _QUICK_THREADS
