"""Redis with short timeouts, and the Lua scripts through which every change is made."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from threading import Lock
from typing import Any

import redis
from celery import Celery
from redis.backoff import NoBackoff
from redis.retry import Retry

from hanoi_jobs.problems import Problem
from hanoi_jobs.queue import make_celery, publish
from hanoi_jobs.record import FORMAT
from hanoi_jobs.settings import Settings

TIMEOUT_SECONDS = 2
_SUSPICION_SECONDS = 5
# A Redis at its `maxmemory` refuses these. The others must go on, to free room and to answer.
_NEED_MEMORY = ("submit", "finish")


class StoreUnavailable(Problem):
    """Redis cannot be used just now."""

    def __init__(self, reason: str = "Redis does not answer") -> None:
        super().__init__("store-unavailable", f"{reason}; accepted jobs are safe, so try again", 2)


class StoreFull(Problem):
    """There is no room for another job or result."""

    def __init__(self) -> None:
        detail = (
            "there is no room until results expire; try again, or delete jobs that you have read"
        )
        super().__init__("store-full", detail, 30)


class Connection:
    """One process's link to Redis and to the queues in it."""

    def __init__(self, settings: Settings, celery: Celery | None = None) -> None:
        self.settings = settings
        self._celery = celery or make_celery(settings.required_redis_url(), socket_timeout=0.5)
        self.redis = redis.Redis.from_url(
            settings.required_redis_url(),
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 0),
            max_connections=2000,
            protocol=2,
        )
        folder = files("hanoi_jobs") / "lua"
        sources = {file.name.removesuffix(".lua"): file.read_text() for file in folder.iterdir()}
        prelude = sources.pop("common") + sources.pop("fair_share")
        self._scripts = {
            name: self.redis.register_script(
                f"#!lua{'' if name in _NEED_MEMORY else ' flags=allow-oom'}\n"
                f"{prelude}return then_send_waiting_chunks(function()\n{source}end)"
            )
            for name, source in sources.items()
        }
        self._shared = {
            "format": FORMAT,
            "ttl": settings.result_ttl_seconds,
            "lease": settings.lease_seconds * 1000,
        }
        self._suspect_until = 0.0
        self._probe = Lock()

    def run(self, script: str, *blobs: bytes, **arguments: object) -> Any:
        """The script's result. Any chunks that it let through are sent to the workers."""
        given = {name: value for name, value in arguments.items() if value is not None}
        with self.guarded():
            tasks, result = self._scripts[script](args=(json.dumps(self._shared | given), *blobs))
        publish(self._celery, tasks)
        return result

    @contextmanager
    def guarded(self) -> Iterator[redis.Redis]:
        """After a timeout, one caller at a time tries again and the rest are refused at once.

        So a frozen Redis cannot tie up the threads that direct routes need.
        """
        probing = time.monotonic() < self._suspect_until
        if probing and not self._probe.acquire(blocking=False):
            raise StoreUnavailable
        try:
            with self.translated():
                yield self.redis
            self._suspect_until = 0
        finally:
            if probing:
                self._probe.release()

    @contextmanager
    def translated(self) -> Iterator[None]:
        """Turns Redis's errors into problems."""
        try:
            yield
        except redis.OutOfMemoryError as error:
            raise StoreFull from error
        except redis.RedisError as error:
            if isinstance(error, redis.TimeoutError):
                self._suspect_until = time.monotonic() + _SUSPICION_SECONDS
            raise StoreUnavailable(_reason(error)) from error

    def close(self) -> None:
        self.redis.close()
        self._celery.close()


def _reason(error: redis.RedisError) -> str:
    if isinstance(error, redis.AuthenticationError):
        return "Redis refuses the password in REDIS_URL"
    if "NEWER_FORMAT" in str(error):
        return "a newer release stored this job"
    if isinstance(error, redis.ResponseError):
        return f"Redis refuses the command ({str(error)[:200]})"
    return "Redis does not answer"
