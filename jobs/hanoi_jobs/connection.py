"""Redis with short timeouts, and the Lua scripts through which every change is made."""

import json
import re
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from threading import Lock
from typing import Any

import redis
from celery import Celery
from redis.exceptions import MasterDownError, NoPermissionError

from hanoi_contract.problems import Problem
from hanoi_jobs.queue import make_celery, publish
from hanoi_jobs.record import DURATION_BOUNDS, FORMAT, MOST_EVENTS
from hanoi_jobs.redis_address import TIMEOUT_SECONDS, connection_pool
from hanoi_jobs.settings import Settings

_LEAST_FREE_DISK_BYTES = 8 << 20
_SUSPICION_SECONDS = 5
# Less than the timeout of a command.
_REPLICATION_MS = 1500
# A Redis at its `maxmemory` refuses these. The others must go on, to free room and to answer.
_SCRIPTS_THAT_NEED_MEMORY = ("submit", "finish", "grow", "restore_job", "restore_events")
# Redis scripts cannot import, so these files of shared functions go before each one.
_PRELUDE = ("older_formats", "common", "room", "fair_share")
BECAME_A_REPLICA = "Redis has become a replica, and REDIS_URL must lead to the primary"


class StoreUnavailable(Problem):
    """Redis cannot be used just now."""

    def __init__(
        self, reason: str = "Redis does not answer", name: str = "store-unavailable"
    ) -> None:
        super().__init__(name, f"{reason}; accepted jobs are safe, so try again", 2)


class StoreFull(Problem):
    """The store has no room for another job or result."""

    def __init__(self) -> None:
        detail = (
            "there is no room until results expire; try again, or delete jobs that you have read"
        )
        super().__init__("store-full", detail, 30)


class Connection:
    """One process's link to Redis and to the queues in it."""

    def __init__(
        self, settings: Settings, celery: Celery | None = None, timeout: float = TIMEOUT_SECONDS
    ) -> None:
        self.settings = settings
        self._celery = celery or make_celery(settings.required_redis_url(), socket_timeout=0.5)
        self.redis = redis.Redis.from_pool(connection_pool(settings.required_redis_url(), timeout))
        self.generation = 0
        """The number of times that the connections were dropped, as silent or on a replica."""
        sources = {
            file.name.removesuffix(".lua"): file.read_text("utf-8")
            for file in (files("hanoi_jobs") / "lua").iterdir()
            if re.fullmatch(r"[a-z_]+\.lua", file.name)
        }
        prelude = "".join(map(sources.pop, _PRELUDE))
        self._scripts = {
            name: self.redis.register_script(
                f"#!lua{'' if name in _SCRIPTS_THAT_NEED_MEMORY else ' flags=allow-oom'}\n"
                f"{prelude}return then_send_waiting_chunks(function()\n{source}end)"
            )
            for name, source in sources.items()
        }
        self._common_arguments = {
            "format": FORMAT,
            "ttl": settings.result_ttl_seconds,
            "lease": settings.lease_seconds * 1000,
            "most_events": MOST_EVENTS,
            "duration_bounds": DURATION_BOUNDS,
        }
        self._suspect_until = 0.0
        self._probe = Lock()

    def run(self, script: str, *blobs: bytes, **arguments: object) -> Any:
        """Run lua/`script`.lua and return its result. Send the workers any chunks that it frees.

        The script finds `arguments` in `args`, less those that are None, and `blobs` from `ARGV[2]`
        on. One that returns "again" has done a part of some long work, and is run until it is done.
        """
        result = b"again"
        while result == b"again":
            with self.guarded():
                tasks, result = self._scripts[script](args=(self._as_json(arguments), *blobs))
            publish(self._celery, tasks)
        return result

    def capacity(self) -> int:
        """Return the most bytes that the store may hold.

        Results get at most half of Redis's memory, so that the queue always has room.
        """
        with self.guarded() as client:
            memory: Any = client.info("memory")
        half = int(memory.get("maxmemory", 0)) // 2
        return min(self.settings.store_bytes, half or self.settings.store_bytes)

    def wait_for_replicas(self, job_id: str) -> None:
        """Raise unless as many replicas as the settings ask for hold the job."""
        if not (wanted := self.settings.redis_replicas):
            return
        with self.guarded() as client, client.pipeline(transaction=False) as one_connection:
            self._scripts["confirm"](args=[self._as_json({"id": job_id})], client=one_connection)
            one_connection.wait(wanted, _REPLICATION_MS)
            (_, is_stored), replicas_holding = one_connection.execute()
        if not is_stored or replicas_holding < wanted:
            raise StoreUnavailable(
                f"{replicas_holding if is_stored else 0} of the {wanted} replicas that "
                "HANOI_REDIS_REPLICAS asks for hold the job, so it is not accepted yet"
            )

    def _as_json(self, arguments: Mapping[str, object]) -> str:
        """Return a script's `args`: these arguments, and those that every script gets."""
        given = {name: value for name, value in arguments.items() if value is not None}
        return json.dumps(self._common_arguments | given)

    @contextmanager
    def guarded(self) -> Iterator[redis.Redis]:
        """Yield the Redis client, and raise its errors as problems.

        For a few seconds after a timeout, one thread at a time may try again and the rest are
        refused at once. So a frozen Redis cannot tie up the threads that direct routes need.
        """
        probing = time.monotonic() < self._suspect_until
        if probing and not self._probe.acquire(blocking=False):
            raise StoreUnavailable
        try:
            with self.translating_errors():
                yield self.redis
            self._suspect_until = 0
        finally:
            if probing:
                self._probe.release()

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
        """Raise Redis's errors as problems, and drop the connections if they have gone bad."""
        try:
            yield
        except redis.OutOfMemoryError as error:
            raise StoreFull from error
        except redis.RedisError as error:
            is_silent = isinstance(error, redis.TimeoutError)
            if is_silent:
                self._suspect_until = time.monotonic() + _SUSPICION_SECONDS
            if is_silent or _is_from_a_replica(error):
                self.drop_connections()
            self.check_disk()
            if "No space left" in str(error):
                raise StoreUnavailable("the disk of Redis is full", "disk-full") from error
            raise StoreUnavailable(_reason_for(error)) from error

    def drop_connections(self) -> None:
        """Close the idle connections, when one has gone bad. Those in use fail in their turn."""
        self.generation += 1
        self.redis.connection_pool.disconnect(inuse_connections=False)

    def check_disk(self, spare_bytes: int = 0) -> None:
        """Raise if the data folder's disk has no room for `spare_bytes` more.

        A private Redis stops, with no word to its clients, when its disk is full.
        """
        folder = self.settings.data_folder
        if folder and shutil.disk_usage(folder).free < _LEAST_FREE_DISK_BYTES + spare_bytes:
            raise StoreUnavailable("the disk of the data folder is full", "disk-full")

    def close(self) -> None:
        self.redis.close()
        self._celery.close()


def _is_from_a_replica(error: redis.RedisError) -> bool:
    # The wording differs between commands and scripts, and between versions of Redis.
    return isinstance(error, redis.ReadOnlyError | MasterDownError) or bool(
        re.search(r"read.?only|MASTERDOWN", str(error), re.IGNORECASE)
    )


def _reason_for(error: redis.RedisError) -> str:
    """Return what to tell the client about an error from Redis."""
    said = str(error)
    if _is_from_a_replica(error):
        return BECAME_A_REPLICA
    if isinstance(error, NoPermissionError) or re.search(
        r"NOPERM|ACL failure|can't (run|acc)", said
    ):
        return f"Redis's ACL denies the user in REDIS_URL a right that it needs ({said[:200]})"
    if re.search(r"CERTIFICATE|_ALERT_", said):
        return "the TLS certificate of Redis, or ours, was refused; see ssl_ca_certs in REDIS_URL"
    if isinstance(error, redis.BusyLoadingError):
        return "Redis is still loading its data"
    if isinstance(error, redis.AuthenticationError):
        return "Redis refuses the password in REDIS_URL"
    if "NEWER_FORMAT" in said:
        return "a newer release stored this job"
    if isinstance(error, redis.ResponseError):
        return f"Redis refuses the command ({said[:200]})"
    return "Redis does not answer"
