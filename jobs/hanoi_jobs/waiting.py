"""Requests that wait for news from Redis. All in one process share one subscription."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Event, Lock, Thread
from typing import TypeVar

from hanoi_jobs.connection import Connection
from hanoi_jobs.problems import Problem

T = TypeVar("T")

# News can be missed, as when Redis fails over without closing its connections.
_LOOK_AGAIN_SECONDS = 5
_RETRY_SECONDS = 0.5
_PING_SECONDS = 1


class Waiters:
    """Wakes each waiting thread when one of its channels has a message."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._by_channel: defaultdict[str, set[Event]] = defaultdict(set)
        self._lock = Lock()
        self._listener: Thread | None = None
        self._is_closed = False

    def wait(
        self,
        channels: Sequence[str],
        look: Callable[[], T],
        is_enough: Callable[[T], bool],
        seconds: float,
    ) -> T:
        """What `look` gives, once that is enough or the time is up."""
        deadline = time.monotonic() + seconds
        with self._woken_by(channels) as woken:
            while not is_enough(found := look()) and (left := deadline - time.monotonic()) > 0:
                if not self._is_closed:
                    woken.wait(min(left, _LOOK_AGAIN_SECONDS))
                if self._is_closed:
                    break
                woken.clear()
        return found

    def close(self) -> None:
        """End every wait at once, and any that begins later."""
        self._is_closed = True
        self._wake(None)

    @contextmanager
    def _woken_by(self, channels: Sequence[str]) -> Iterator[Event]:
        woken = Event()
        with self._lock:
            for channel in channels:
                self._by_channel[channel].add(woken)
            if not self._listener:
                self._listener = Thread(target=self._listen, name="listener", daemon=True)
                self._listener.start()
        try:
            yield woken
        finally:
            with self._lock:
                for channel in channels:
                    self._by_channel[channel].remove(woken)
                    if not self._by_channel[channel]:
                        del self._by_channel[channel]

    def _wake(self, channel: str | None) -> None:
        """None is for all channels."""
        with self._lock:
            for name in self._by_channel if channel is None else (channel,):
                for woken in self._by_channel.get(name, ()):
                    woken.set()

    def _listen(self) -> None:
        while not self._is_closed:
            with suppress(Problem), self._connection.translated():
                self._listen_until_cut_off()
            time.sleep(_RETRY_SECONDS)

    def _listen_until_cut_off(self) -> None:
        generation = self._connection.generation
        with self._connection.redis.pubsub() as news:
            news.psubscribe("hanoi:*")
            is_pinged = False
            while not self._is_closed and generation == self._connection.generation:
                message = news.get_message(timeout=_PING_SECONDS)
                if not message and is_pinged:
                    return
                if is_pinged := not message:
                    news.ping()
                elif message["type"] == "pmessage":
                    self._wake(message["channel"].decode())
                elif message["type"] == "psubscribe":
                    # Any of them may have missed news while there was no subscription.
                    self._wake(None)
