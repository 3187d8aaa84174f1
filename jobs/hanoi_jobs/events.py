"""Each caller's feed of events, with one event for each job that ends.

`record_event` in lua/common.lua writes the feed, and this module reads it.
"""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from hanoi_contract.problems import Problem
from hanoi_contract.schemas.events import BEGINNING, Cursor
from hanoi_jobs.connection import Connection

# An empty page's cursor follows the clock at this distance, in case the clock is set back.
_CURSOR_LAG_MS = 60_000
_EVENTS_PER_SCAN = 1000


_FAR_FUTURE = Cursor(10**15, 0)


@dataclass(frozen=True)
class Event:
    """The news that a job has ended."""

    cursor: Cursor
    type: str
    job_id: str
    kind: str
    tag: str | None


class EventPage(NamedTuple):
    """Some events, oldest first, and the cursor to go on from."""

    events: list[Event]
    next: Cursor


def feed_key(caller: str) -> str:
    """Return the key of a caller's stream, which also names the channel for its new events."""
    return f"hanoi:events:{caller}"


def end_of_feed(connection: Connection, caller: str) -> Cursor:
    """Return the cursor that only events yet to come will follow."""
    return Cursor.parse(connection.run("events", caller=caller, after=str(_FAR_FUTURE), count=1)[2])


def read_events(
    connection: Connection, caller: str, after: Cursor, count: int, tag: str | None
) -> EventPage:
    """Return up to `count` of the caller's events after a cursor: all, or those with this tag."""
    if tag is None:
        return _read_stretch(connection, caller, after, count)
    found: list[Event] = []
    while True:
        events, after = _read_stretch(connection, caller, after, _EVENTS_PER_SCAN)
        found += (event for event in events if event.tag == tag)
        if len(found) >= count:
            return EventPage(found[:count], found[count - 1].cursor)
        if len(events) < _EVENTS_PER_SCAN:
            return EventPage(found, after)


def _read_stretch(connection: Connection, caller: str, after: Cursor, count: int) -> EventPage:
    """Return up to `count` of the caller's events that follow the cursor `after`.

    Raise `cursor-expired` if some that followed it may have been dropped. `BEGINNING` never
    expires.
    """
    now_ms, rows, last_id = connection.run("events", caller=caller, after=str(after), count=count)
    entries = [(cursor, dict(zip(flat[::2], flat[1::2], strict=True))) for cursor, flat in rows]
    # Each event names the one before it, which was lost if it lies after the cursor.
    last_lost = Cursor.parse(entries[0][1][b"previous"] if entries else last_id)
    if BEGINNING < after < last_lost:
        raise Problem(
            "cursor-expired",
            "events after this cursor are no longer kept; list /v1/jobs to catch up, "
            "and go on without `after`",
        )
    events = [_parse_event(*entry) for entry in entries]
    cursor_if_empty = max(after, last_lost, Cursor(now_ms - _CURSOR_LAG_MS, 0))
    return EventPage(events, events[-1].cursor if events else cursor_if_empty)


def _parse_event(cursor: bytes, members: dict[bytes, Any]) -> Event:
    status, job_id, kind = (members[name].decode() for name in (b"status", b"job_id", b"kind"))
    return Event(Cursor.parse(cursor), f"job.{status}", job_id, kind, json.loads(members[b"tag"]))
