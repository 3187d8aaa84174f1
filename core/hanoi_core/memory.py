"""The one budget of memory that a process's caches and its work draw on.

Work *claims* bytes before it uses them, and keeps them until its `working` block ends. The cache
has what is left, so a claim pushes old entries out, and waits only for other claims.

With no `limit_to`, claims never wait, and the cache has a fixed size.
"""

from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import wraps
from math import inf
from threading import Condition, get_ident
from typing import Any, ParamSpec, TypeVar

from hanoi_core.budget import announce_slow_work, check_still_wanted
from hanoi_core.caches import MIB

P = ParamSpec("P")
T = TypeVar("T")

_ENTRY_BYTES = 500
_SECONDS_BETWEEN_CHECKS = 0.1


class Memory:
    """A budget of bytes, with the cache that lives in the part that no work has claimed."""

    def __init__(self, most_cached: int) -> None:
        self._total: float = inf
        self._most_cached = most_cached
        self._changed = Condition()
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        """Each value with its size, the least recently used first."""
        self._being_made: set[Hashable] = set()
        self.cached_bytes = 0
        self._claimed: Counter[int] = Counter()
        """The bytes of each thread that is in a `working` block."""
        self._waiting: deque[int] = deque()

    def limit_to(self, total: int) -> None:
        self._total = self._most_cached = total

    @property
    def claimed_bytes(self) -> int:
        with self._changed:
            return self._claimed.total()

    @contextmanager
    def working(self) -> Iterator[None]:
        """Give back, at the end of this block, whatever this thread claims within it."""
        thread = get_ident()
        with self._changed:
            before = self._claimed.get(thread)
            self._claimed[thread] += 0
        try:
            yield
        finally:
            with self._changed:
                if before is None:
                    del self._claimed[thread]
                else:
                    self._claimed[thread] = before
                self._changed.notify_all()

    def claim(self, size: int) -> None:
        """Wait until `size` more bytes are free, and take them. Do nothing outside `working`."""
        thread = get_ident()
        with self._changed:
            if thread not in self._claimed:
                return
            self._waiting.append(thread)
            try:
                self._wait_until(lambda: self._may_claim(thread, size))
            finally:
                self._waiting.remove(thread)
                self._changed.notify_all()
            self._claimed[thread] += size
            self._shrink_cache()

    def _may_claim(self, thread: int, size: int) -> bool:
        """Work that has begun goes first, since it frees its memory by ending. Other work queues.

        A claim that does not fit is granted only when waiting could free nothing.
        """
        holders = {each for each, held in self._claimed.items() if held}
        is_first = thread == min(self._waiting, key=lambda each: each not in holders)
        if self._claimed.total() + size <= self._total:
            return is_first or thread in holders
        return is_first and holders.issubset(self._waiting)

    def _wait_until(self, is_ready: Callable[[], bool]) -> None:
        while not is_ready():
            self._changed.wait(_SECONDS_BETWEEN_CHECKS)
            check_still_wanted()

    def _shrink_cache(self) -> None:
        room = min(self._most_cached, self._total - self._claimed.total())
        while self._entries and self.cached_bytes > room:
            self.cached_bytes -= self._entries.popitem(last=False)[1][1]

    def clear_cache(self) -> None:
        with self._changed:
            self._entries.clear()
            self.cached_bytes = 0

    def cached(
        self, key: Callable[..., Hashable], size: Callable[[Any], int], is_slow: bool = False
    ) -> Callable[[Callable[P, T]], Callable[P, T]]:
        """Return a decorator that keeps a function's results, by the `key` of its arguments.

        The function runs in a `working` block. If it `is_slow`, a miss is announced as slow work,
        and threads that want the same result wait for one of them to make it.
        """

        def decorate(function: Callable[P, T]) -> Callable[P, T]:
            @wraps(function)
            def look_up(*arguments: P.args, **named: P.kwargs) -> T:
                full_key = function, key(*arguments, **named)
                if not (entry := self._fetch(full_key)):
                    with self._making(full_key, is_slow):
                        if not (entry := self._fetch(full_key)):
                            with self.working():
                                made = function(*arguments, **named)
                            self._keep(full_key, entry := (made, size(made) + _ENTRY_BYTES))
                value: T = entry[0]
                return value

            return look_up

        return decorate

    @contextmanager
    def _making(self, key: Hashable, is_slow: bool) -> Iterator[None]:
        if not is_slow:
            yield
            return
        announce_slow_work()
        with self._changed:
            self._wait_until(lambda: key not in self._being_made)
            self._being_made.add(key)
        try:
            yield
        finally:
            with self._changed:
                self._being_made.remove(key)
                self._changed.notify_all()

    def _fetch(self, key: Hashable) -> tuple[Any, int] | None:
        with self._changed:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
            return entry

    def _keep(self, key: Hashable, entry: tuple[Any, int]) -> None:
        with self._changed:
            if key not in self._entries and entry[1] <= self._most_cached:
                self._entries[key] = entry
                self.cached_bytes += entry[1]
                self._shrink_cache()


MEMORY = Memory(most_cached=320 * MIB)
"""This process's budget."""
