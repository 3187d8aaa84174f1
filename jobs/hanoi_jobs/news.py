"""News of jobs from Redis. All the polls of one process share one subscription."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from threading import Lock, Thread

from hanoi_contract.problems import Problem
from hanoi_jobs.connection import Connection

_PROBE_SECONDS = 5
_RETRY_SECONDS = 0.5
_PING_SECONDS = 1


def job_channels(job_id: str, with_growth: bool) -> list[str]:
    """Return the channel for a job's end and, if `with_growth`, the one for its new items."""
    return [f"hanoi:concluded:{job_id}", *([f"hanoi:grown:{job_id}"] if with_growth else [])]


class News:
    """A subscription that signals a listener when its channels have news, or may have lost some."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._signals: defaultdict[str, set[Future[None]]] = defaultdict(set)
        self._lock = Lock()
        self._follower: Thread | None = None
        self.is_closed = False

    def close(self) -> None:
        """Signal every listener, since no more news will come."""
        self.is_closed = True
        self._signal(None)

    @contextmanager
    def listening_to(self, channels: Sequence[str]) -> Iterator[Future[None]]:
        """Yield a future that is completed at the first news on any of the channels.

        A signal carries nothing and may be a false alarm, so the listener must look for itself. The
        first call starts the thread that subscribes.
        """
        signal: Future[None] = Future()
        with self._lock:
            for channel in channels:
                self._signals[channel].add(signal)
            if not self._follower:
                self._follower = Thread(target=self._follow, name="news", daemon=True)
                self._follower.start()
        try:
            yield signal
        finally:
            with self._lock:
                for channel in channels:
                    self._signals[channel].remove(signal)
                    if not self._signals[channel]:
                        del self._signals[channel]

    def _signal(self, channel: str | None) -> None:
        """Signal the listeners to one channel, or to every channel if it is None."""
        with self._lock:
            for name in self._signals if channel is None else (channel,):
                for signal in self._signals.get(name, ()):
                    if not signal.done():
                        signal.set_result(None)

    def _follow(self) -> None:
        """Keep a subscription until `close`, making a new one whenever it is cut off."""
        while not self.is_closed:
            with suppress(Problem), self._connection.translating_errors():
                self._follow_until_cut_off()
            time.sleep(_RETRY_SECONDS)

    def _follow_until_cut_off(self) -> None:
        """Subscribe, and pass messages on until the connection is silent or has been dropped."""
        generation = self._connection.generation
        with self._connection.redis.pubsub() as subscription:
            subscription.psubscribe("hanoi:*")
            awaits_pong, next_probe = False, time.monotonic() + _PROBE_SECONDS
            while not self.is_closed and generation == self._connection.generation:
                message = subscription.get_message(timeout=_PING_SECONDS)
                if not message and awaits_pong:
                    return  # Not even the ping was answered.
                awaits_pong = not message
                if not message:
                    subscription.ping()
                elif message["type"] == "pmessage":
                    self._signal(message["channel"].decode())
                elif message["type"] == "psubscribe":
                    # Any listener may have missed news while there was no subscription.
                    self._signal(None)
                if self._signals and time.monotonic() > next_probe:
                    self._check_that_redis_is_the_primary()
                    next_probe = time.monotonic() + _PROBE_SECONDS

    def _check_that_redis_is_the_primary(self) -> None:
        """Run a script that reads nothing, which raises if Redis has become a replica.

        After a failover the old primary may keep the subscription open, but it refuses scripts.
        """
        self._connection.run("read", id="", caller="")
