"""The request and the answer for the feed of events, each of which says that a job has ended."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from marshmallow import ValidationError

from hanoi_contract.job_status import JobStatus
from hanoi_contract.kinds import JOB_SCHEMAS
from hanoi_contract.schemas.answer_schema import AnswerSchema, Member, many, one_of, text
from hanoi_contract.schemas.jobs import TIME
from hanoi_contract.schemas.request_fields import Name, Text, Whole
from hanoi_contract.schemas.request_schema import JsonObject, RequestSchema

MOST_EVENTS_PER_PAGE = 1000
_CURSOR = r"^(now|[0-9]{1,15}(-[0-9]{1,15})?)?$"


class Cursor(NamedTuple):
    """A point in the feed: a time, and a count of the events before it in that millisecond."""

    ms: int
    sequence: int

    def __str__(self) -> str:
        return f"{self.ms}-{self.sequence}"

    @classmethod
    def parse(cls, text: str | bytes) -> "Cursor":
        ms, _, sequence = (text if isinstance(text, str) else text.decode()).partition("-")
        return cls(int(ms), int(sequence or 0))


BEGINNING = Cursor(0, 0)


class _CursorField(Text):
    """A field for a place in the feed, such as `1700000000000-0`. Empty means the beginning."""

    def __init__(self, description: str) -> None:
        super().__init__(description)
        self.in_body = self.in_query = {"type": "string", "pattern": _CURSOR}

    def read(self, value: Any) -> str:
        if not re.fullmatch(_CURSOR, cursor := super().read(value)):
            raise ValidationError("must be the `cursor` of an event or `now`, or be left out")
        return cursor


@dataclass(frozen=True)
class EventsQuery:
    """A request for up to `limit` events after a cursor."""

    after: Cursor | None
    """The cursor, or None for the end of the feed."""
    limit: int | None
    tag: str | None


class EventsRequest(RequestSchema[EventsQuery]):
    """A stretch of the caller's events."""

    after = _CursorField(
        "Only events after this cursor, or after `now`. Default: from the oldest that is kept."
    )
    limit = Whole("The most events on the page. Default: 1,000.", most=MOST_EVENTS_PER_PAGE)
    tag = Name("Only the events of jobs with this tag.")

    def build(self, checked: JsonObject) -> EventsQuery:
        after = checked.get("after") or str(BEGINNING)
        cursor = None if after == "now" else Cursor.parse(after)
        return EventsQuery(cursor, checked.get("limit"), checked.get("tag"))


class EventSchema(AnswerSchema):
    """A job has ended."""

    cursor = text()
    type = one_of([f"job.{status}" for status in JobStatus if not status.is_live], "EventType")
    job_id = text()
    kind = one_of(JOB_SCHEMAS)
    tag = text(allow_none=True)
    at = Member(TIME)


class EventPageSchema(AnswerSchema):
    """Events, oldest first."""

    items = many(EventSchema)
    next = text("The URL of the events after these, relative to the server. It is never null.")
