"""A backup of the store as one file, made and restored while the service runs.

The file is a run of MessagePack byte strings. Each is one entry, compressed and with a checksum:
a header, then events, then jobs, then an end mark. Indexes are left out, and a restore builds them
again. So a backup opens in any Redis, and adding it to a store can erase nothing.
"""

from collections import Counter
from collections.abc import Iterator
from typing import IO, Any

import msgspec
import zstandard

from hanoi_contract.schemas.events import Cursor
from hanoi_jobs.census import bytes_by_caller
from hanoi_jobs.connection import Connection
from hanoi_jobs.events import feed_key
from hanoi_jobs.packing import dump, load
from hanoi_jobs.record import FORMAT

PATIENCE_SECONDS = 120
"""The timeout for a connection that backs up or restores, since a job is sent in one piece."""

_TITLE = "hanoi-service backup"
_EVENTS_PER_ENTRY = 1000
# A MessagePack byte string opens with one of these bytes, and then has its size in so many more.
_SIZE_BYTES = {b"\xc4": 1, b"\xc5": 2, b"\xc6": 4}
# A job's end and its event are timed apart, though by one script.
_CLOCK_MARGIN_MS = 1000

Entry = tuple[Any, ...]


class BadBackup(ValueError):
    """A backup that cannot be restored whole. The message says why."""


def write_backup(connection: Connection, file: IO[bytes]) -> int:
    """Write every job that is in the store throughout the call, and return how many there were."""
    jobs = 0
    with connection.guarded() as redis:
        for entry in _entries(redis):
            file.write(msgspec.msgpack.encode(dump(entry)))
            jobs += entry[0] == "job"
    return jobs


def _entries(redis: Any) -> Iterator[Entry]:
    events_read_from_ms = redis.time()[0] * 1000 - _CLOCK_MARGIN_MS
    yield _TITLE, FORMAT
    last_event_ms: dict[bytes, int] = {}
    for caller in bytes_by_caller(redis.hgetall("hanoi:totals")):
        after = "0-0"
        while events := redis.xrange(feed_key(caller), f"({after}", count=_EVENTS_PER_ENTRY):
            last_event_ms |= {event[b"job_id"]: Cursor.parse(at).ms for at, event in events}
            yield "events", caller, [(at, *_flat(event)) for at, event in events]
            after = events[-1][0].decode()
    for job_id in {job_id for job_id, _ in redis.hscan_iter("hanoi:ledger", count=1000)}:
        with redis.pipeline() as at_one_moment:
            at_one_moment.hget("hanoi:ledger", job_id)
            at_one_moment.hgetall(b"hanoi:job:" + job_id)
            at_one_moment.hgetall(b"hanoi:data:" + job_id)
            ledger_line, record, data = at_one_moment.execute()
        if record:
            has_just_ended = int(record.get(b"ended", 0)) >= events_read_from_ms
            has_its_event = last_event_ms.get(job_id, 0) >= int(record[b"created"])
            about = {
                "id": job_id.decode(),
                "status": record[b"status"].decode(),
                "bytes": int(ledger_line.split()[0]),
                "lacks_its_event": has_just_ended and not has_its_event,
            }
            yield "job", about, _flat(record), _flat(data)
    yield ("end",)


def _flat(members: dict[bytes, bytes]) -> list[bytes]:
    return [blob for pair in members.items() for blob in pair]


def restore_backup(connection: Connection, file: IO[bytes]) -> Counter[str]:
    """Add a backup's jobs and events. Return how many jobs were `restored`, and how many `present`.

    After an error, what came before it has been restored, and it is safe to begin again.
    """
    outcomes, capacity = Counter[str](), connection.capacity()
    for name, *members in _read_entries(file):
        if name == "events":
            caller, events = members
            as_text = [list(map(bytes.decode, event)) for event in events]
            connection.run("restore_events", caller=caller, events=as_text)
            continue
        about, record, data = members
        outcome = connection.run(
            "restore_job", *record, *data, **about, record_blobs=len(record), capacity=capacity
        )
        if outcome == b"store-full":
            raise BadBackup(
                f"the store is full after {outcomes.total()} of the backup's jobs; "
                "raise HANOI_STORE_BYTES and Redis's maxmemory, and restore it again"
            )
        outcomes[outcome.decode()] += 1
    return outcomes


def _read_entries(file: IO[bytes]) -> Iterator[Entry]:
    """Yield the entries between the header and the end mark, or raise `BadBackup`."""
    entries = _undamaged_entries(file)
    title, version = next(entries, (None, 0))
    if title != _TITLE:
        raise BadBackup("this is not a file that `hanoi backup` wrote")
    if version > FORMAT:
        raise BadBackup("a newer release wrote this backup; restore it with that release")
    for entry in entries:
        if entry[0] == "end":
            return
        yield entry
    raise BadBackup("the backup is cut short or damaged; only the jobs before that were restored")


def _undamaged_entries(file: IO[bytes]) -> Iterator[Entry]:
    try:
        while size_bytes := _SIZE_BYTES.get(file.read(1)):
            yield load(file.read(int.from_bytes(file.read(size_bytes))), tuple)
    except (msgspec.DecodeError, zstandard.ZstdError):
        return
