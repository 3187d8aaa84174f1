"""One request, as a view sees it."""

import json
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache
from typing import IO, Any, TypeVar

from flask import Request
from werkzeug.formparser import FormDataParser

from hanoi_contract.json_reading import parse_json
from hanoi_contract.problems import Problem, invalid
from hanoi_contract.schemas.request_schema import RequestSchema
from hanoi_core import Puzzle
from hanoi_core.serving import MEMORY, MIB, GuessedText, costs, decode_text, supervised
from hanoi_jobs.settings import Settings
from hanoi_jobs.store import JobStore
from hanoi_service.http.access import Access
from hanoi_service.http.bodies import body_too_large
from hanoi_service.http.exchange import Exchange, NeedsBody, NeedsSignal, NeedsThread, Pause
from hanoi_service.http.metrics import Metrics
from hanoi_service.http.throttles import Throttles, WorkQueue, busy

S = TypeVar("S", bound=RequestSchema[Any])

_LISTS = ("labels", "color_names")
_LARGE_BODY_BYTES = MIB
_LONGEST_QUEUE_SECONDS = 20
_BYTES_FOR_A_COMPUTATION = 32 * MIB
"""What any slow request may take. Work that takes more, as a search does, claims that itself."""
# One wide character makes every character take four bytes, and a text is copied as it is read.
_BYTES_PER_BODY_BYTE = 40


class Services:
    """The settings, store, limits and metrics that one API process shares among its requests."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._store = JobStore(settings) if settings.redis_url else None
        self.access = Access(settings)
        self.throttles = Throttles(settings)
        self.metrics = Metrics(lambda: self.store.census(), self.throttles, settings.redis_replicas)
        self._schema = cache(lambda schema_class: schema_class(settings.input_limits))

    @property
    def store(self) -> JobStore:
        """The jobs. Direct routes need none, so an app with no Redis refuses only when asked."""
        if not self._store:
            raise Problem("store-unavailable", "REDIS_URL is not set, and jobs need it")
        return self._store

    def schema(self, schema_class: type[S]) -> S:
        """Return this process's one instance of a request schema."""
        schema: S = self._schema(schema_class)
        return schema


@dataclass
class RequestContext:
    """One call of a view. A request that pauses has several, which share its `exchange`."""

    services: Services
    request: Request
    caller: str
    exchange: Exchange
    until_return: ExitStack
    """A stack of clean-ups that run when the view returns or pauses."""
    _may_work_slowly: bool = False

    @property
    def body_bytes(self) -> int:
        return self.request.content_length or 0

    def query(self) -> dict[str, Any]:
        """Return the query's fields. Refuse one with two values, but join those of a list."""
        given: dict[str, Any] = {}
        for name, values in self.request.args.lists():
            if len(set(values)) > 1 and name not in _LISTS:
                raise invalid({name[:60]: "is given twice, with different values"})
            given[name] = ",".join(values) if name in _LISTS else values[0]
        return given

    def body(self, charset: str | None) -> str:
        """Return the body as text or, if it is a multipart form, its one file.

        `charset` goes before that of the `Content-Type`, which many clients add by themselves.
        The request may pause here, to receive the body or to queue a large one.
        """
        request = self.request
        if request.headers.get("Content-Encoding", "identity").lower() != "identity":
            raise Problem("unreadable-body", "send the body without a Content-Encoding")
        if self.body_bytes > self.services.settings.max_body_bytes:
            raise body_too_large(self.services.settings)
        if self.exchange.is_body_unread:
            raise Pause(NeedsBody(self._take_upload_slot()))
        if self.body_bytes > _LARGE_BODY_BYTES:
            self._queue_in(self.services.throttles.large_bodies)
        body: IO[bytes] = request.environ["wsgi.input"]
        body.seek(0)
        if request.mimetype == "multipart/form-data":
            data, declared = _read_form_file(request, body, self.body_bytes)
        else:
            data, declared = body.read(), request.mimetype_params.get("charset")
        if request.is_json:
            declared = declared or json.detect_encoding(data)
        return decode_text(data, charset or declared)

    def _take_upload_slot(self) -> ExitStack:
        """Take a slot for receiving the body, or raise `busy`. An unstated size counts as large."""
        throttles, is_small = self.services.throttles, 0 < self.body_bytes <= _LARGE_BODY_BYTES
        slots = throttles.small_uploads if is_small else throttles.large_uploads
        if not (slot := slots.take(self.caller)):
            raise busy("uploads")
        return slot

    def posted(self, upload_field: str | None = None) -> dict[str, Any]:
        """Return a POST's fields: those of its query, with those of its JSON body.

        Given `upload_field`, the body may instead be that field's value: a JSON array, or a file. A
        body that is not labelled as JSON is a file, unless there is no query and it starts with
        `{`.
        """
        query = self.query()
        text = self.body(query.get("charset"))
        if upload_field and query and not self.request.is_json:
            return _merge_fields(query, {upload_field: text})
        if upload_field and not self.request.is_json and not text[:100].lstrip().startswith("{"):
            return {upload_field: text}
        if isinstance(text, GuessedText):
            raise invalid({"charset": "is needed for JSON that is not Unicode"})
        value = parse_json(text, self.services.settings.input_limits)
        if upload_field and isinstance(value, list):
            value = {upload_field: value}
        if not isinstance(value, dict):
            raise invalid({"body": "must be a JSON object"})
        return _merge_fields(query, value)

    def leave_the_loop(self) -> None:
        """Pause for a thread, if this call is in the event loop. Only brief work may stay there."""
        if self.exchange.is_in_the_loop:
            raise Pause(NeedsThread())

    def queue_for_slow_work(self) -> None:
        """Wait for a turn to compute. Call it before work of more than a few milliseconds.

        The wait is a pause, after which the view starts again from the top.
        """
        if not self._may_work_slowly:
            self._queue_in(self.services.throttles.computations)

    def _queue_in(self, queue: WorkQueue) -> None:
        """Return once the request's turn has begun, and pause the request until then.

        A request has one turn at a time, so one that it has in another queue serves here too.
        """
        self.leave_the_loop()
        exchange = self.exchange
        if not exchange.turn:
            exchange.turn = queue.join(self.caller, exchange.held)
            if not exchange.turn.begun.done():
                raise Pause(NeedsSignal(exchange.turn.begun, _LONGEST_QUEUE_SECONDS))
        self.check()
        if not exchange.turn.begun.done():
            # The pause ran out before the turn came.
            raise busy(queue.what)
        if not self._may_work_slowly:
            self._may_work_slowly = True
            self.until_return.enter_context(supervised(self.check))
            self.until_return.enter_context(MEMORY.working())
            MEMORY.claim(_BYTES_FOR_A_COMPUTATION + _BYTES_PER_BODY_BYTE * self.body_bytes)

    def check(self) -> None:
        """Raise if the answer is no longer wanted."""
        self.exchange.check(self.services.settings.stall_seconds)

    def link(self, path: str) -> str:
        """Return a path of ours as the client must ask for it, with any proxy's prefix."""
        return self.request.script_root + path

    def queue_if_slow(self, puzzle: Puzzle) -> None:
        """Leave the loop unless the puzzle is brief, and also wait for a turn if it is slow."""
        if not costs.is_brief(puzzle):
            self.leave_the_loop()
        if costs.is_slow(puzzle):
            self.queue_for_slow_work()

    def note(self, **values: object) -> None:
        """Add to the request's line in the log."""
        self.request.environ["hanoi.log"].update(values)


def _merge_fields(query: dict[str, Any], body: dict[str, Any]) -> dict[str, Any]:
    """Return the fields of both. Refuse a field to which they give different values."""
    for name in query:
        if name in body and str(body[name]) != query[name]:
            raise invalid({name[:60]: "is given both in the query and in the body"})
    return query | body


def _read_form_file(request: Request, body: IO[bytes], size: int) -> tuple[bytes, str | None]:
    """Return the content and charset of a form's file. Refuse a form that holds anything else."""
    parser = FormDataParser(max_form_memory_size=_LARGE_BODY_BYTES, max_form_parts=10)
    _, form, parts = parser.parse(body, request.mimetype, size, request.mimetype_params)
    with ExitStack() as opened:
        files = [opened.enter_context(closing(f)) for named in parts.listvalues() for f in named]
        if form or len(files) != 1:
            raise Problem("unreadable-body", "a form must hold one file; put fields in the query")
        return bytes(files[0].read()), files[0].mimetype_params.get("charset")
