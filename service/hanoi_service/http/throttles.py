"""Caps on the requests that take much memory or CPU, so that every caller gets a share.

A *slot* is permission to hold one of a limited number of things, such as a download. A request that
finds no slot does not wait for one. A *turn* is a place in a queue for costly work, such as a
search. A request waits until its turn *begins*.
"""

import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass, field
from threading import Lock

from hanoi_contract.problems import Problem
from hanoi_jobs.settings import Settings
from hanoi_service.http.access import NO_KEY

_SMALL_UPLOADS = 400
_MOST_QUEUED = 64
_MOST_QUEUED_IN_ALL = 256


def busy(what: str) -> Problem:
    """Return the problem which says that too many of `what`, a plural noun, are under way."""
    return Problem("busy", f"too many {what} are under way; try again shortly", retry_after=2)


class Slots:
    """A cap on how many of something run at once, in all and for each caller."""

    def __init__(self, count: int, most_for: Callable[[str], int]) -> None:
        self._count = count
        self._most_for = most_for
        self._held: Counter[str] = Counter()
        self._lock = Lock()

    @property
    def taken(self) -> int:
        with self._lock:
            return self._held.total()

    def take(self, caller: str) -> ExitStack | None:
        """Take a slot, which is given back by closing it. Return None if the caller gets none."""
        with self._lock:
            if self._held.total() >= self._count or self._held[caller] >= self._most_for(caller):
                return None
            self._held[caller] += 1
        slot = ExitStack()
        slot.callback(self._give_back, caller)
        return slot

    def _give_back(self, caller: str) -> None:
        with self._lock:
            self._held[caller] -= 1


@dataclass(eq=False)
class Turn:
    """One request's place in a `WorkQueue`."""

    caller: str
    begun: Future[None] = field(default_factory=Future)


class WorkQueue:
    """A short queue that runs costly work a few at a time, to bound memory and share the CPU.

    The next to run is the waiting caller that was served longest ago. A caller that has to share
    runs only one turn at a time.
    """

    def __init__(self, what: str, at_once: int, has_to_share: Callable[[str], bool]) -> None:
        self.what = what
        self.places = Slots(_MOST_QUEUED_IN_ALL, lambda _: _MOST_QUEUED)
        self._at_once, self._has_to_share = at_once, has_to_share
        self._lock = Lock()
        self._running: Counter[str] = Counter()
        self._waiting: list[Turn] = []
        self._last_served: dict[str, float] = {}

    def join(self, caller: str, held: ExitStack) -> Turn:
        """Return a new turn, which may have begun already. Raise `busy` if the queue is full.

        The turn ends, or is given up, when `held` is closed.
        """
        if not (place := self.places.take(caller)):
            raise busy(self.what)
        turn = Turn(caller)
        held.enter_context(place)
        held.callback(self._leave, turn)
        with self._lock:
            self._waiting.append(turn)
            self._begin_the_next()
        return turn

    def _leave(self, turn: Turn) -> None:
        with self._lock:
            if turn.begun.done():
                self._running[turn.caller] -= 1
            else:
                self._waiting.remove(turn)
            self._begin_the_next()

    def _begin_the_next(self) -> None:
        """Begin one waiting turn, if there is room for it. The lock must be held."""
        may_begin = [
            turn
            for turn in self._waiting
            if not (self._running[turn.caller] and self._has_to_share(turn.caller))
        ]
        if may_begin and self._running.total() < self._at_once:
            turn = min(may_begin, key=lambda each: self._last_served.get(each.caller, 0))
            self._waiting.remove(turn)
            self._running[turn.caller] += 1
            self._last_served[turn.caller] = time.monotonic()
            turn.begun.set_result(None)


class Throttles:
    """All of one API process's caps."""

    def __init__(self, settings: Settings) -> None:
        def has_to_share(caller: str) -> bool:
            """Return whether the caller must leave room for others.

            Pictures need no key, so even with a single key, those who lack it must leave room.
            """
            return settings.has_many_callers or caller == NO_KEY

        def slots(count: int) -> Slots:
            return Slots(
                count, lambda caller: max(1, count // 2) if has_to_share(caller) else count
            )

        # A held poll's connection is never closed to make room, so polls must not take them all.
        self.polls = slots(min(settings.max_polls, settings.max_connections * 9 // 10))
        self.streams = slots(settings.max_streams)
        self.large_uploads = slots(settings.max_uploads)
        self.small_uploads = slots(_SMALL_UPLOADS)
        self.large_bodies = WorkQueue("large uploads", at_once=1, has_to_share=has_to_share)
        self.computations = WorkQueue("long computations", at_once=2, has_to_share=has_to_share)

    def under_way(self) -> dict[str, int]:
        """Return how many slots of each kind are taken. A queue's count includes those waiting."""
        return {
            "polls": self.polls.taken,
            "streams": self.streams.taken,
            "uploads": self.large_uploads.taken + self.small_uploads.taken,
            "large_bodies": self.large_bodies.places.taken,
            "computations": self.computations.places.taken,
        }
