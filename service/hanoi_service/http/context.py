"""One request, as a view sees it."""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache
from typing import IO, Any, TypeVar

from flask import Request
from werkzeug.formparser import FormDataParser

from hanoi_core import Puzzle
from hanoi_core.serving import MIB, checking, costs, decode_text
from hanoi_jobs.problems import Problem, invalid
from hanoi_jobs.schemas.json_text import parse_json
from hanoi_jobs.schemas.request_schema import RequestSchema
from hanoi_jobs.settings import Settings
from hanoi_jobs.store import JobStore
from hanoi_service.http.access import Access
from hanoi_service.http.exchange import Exchange, NeedsBody, NeedsSignal, Pause
from hanoi_service.http.metrics import Metrics
from hanoi_service.http.throttles import Throttles, WorkQueue, busy

S = TypeVar("S", bound=RequestSchema[Any])

_LARGE_BODY_BYTES = MIB
_LONGEST_QUEUE_SECONDS = 20


class Services:
    """What one API process shares among its requests."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = JobStore(settings)
        self.access = Access(settings)
        self.throttles = Throttles(settings)
        self.metrics = Metrics(self.store, self.throttles)
        self._schema = cache(lambda kind: kind(settings))

    def schema(self, kind: type[S]) -> S:
        schema: S = self._schema(kind)
        return schema


@dataclass
class RequestContext:
    """One call of a view. A request that pauses has several, which share its `exchange`."""

    services: Services
    request: Request
    caller: str
    exchange: Exchange
    until_return: ExitStack
    """It is closed when the view returns or pauses."""
    _may_work_slowly: bool = False

    @property
    def body_bytes(self) -> int:
        return self.request.content_length or 0

    def query(self) -> dict[str, Any]:
        given: dict[str, Any] = {}
        for name, values in self.request.args.lists():
            if len(set(values)) > 1 and name != "labels":
                raise invalid({name[:60]: "is given twice, with different values"})
            given[name] = ",".join(values) if name == "labels" else values[0]
        return given

    def body(self) -> str:
        """The body as text; of a form with a file, that file."""
        request = self.request
        if request.headers.get("Content-Encoding", "identity").lower() != "identity":
            raise Problem("unreadable-body", "send the body without a Content-Encoding")
        if self.body_bytes > self.services.settings.max_body_bytes:
            raise body_too_large(self.services.settings)
        if self.exchange.is_body_unread:
            raise Pause(NeedsBody(self._upload_slot()))
        if self.body_bytes > _LARGE_BODY_BYTES:
            self._queue_in(self.services.throttles.large_bodies)
        body: IO[bytes] = request.environ["wsgi.input"]
        body.seek(0)
        if request.mimetype != "multipart/form-data":
            return decode_text(body.read())
        return decode_text(_only_file(request, body, self.body_bytes))

    def _upload_slot(self) -> ExitStack:
        throttles, is_small = self.services.throttles, 0 < self.body_bytes <= _LARGE_BODY_BYTES
        slots = throttles.small_uploads if is_small else throttles.large_uploads
        if not (slot := slots.take(self.caller)):
            raise busy("uploads")
        return slot

    def posted(self, upload_field: str | None = None) -> dict[str, Any]:
        """A POST's fields: its query and its JSON, or its query and a file for `upload_field`."""
        query, text = self.query(), self.body()
        if upload_field and query and not self.request.is_json:
            return _merged(query, {upload_field: text})
        if upload_field and not self.request.is_json and not text[:100].lstrip().startswith("{"):
            return {upload_field: text}
        value = parse_json(text, self.services.settings)
        if upload_field and isinstance(value, list):
            value = {upload_field: value}
        if not isinstance(value, dict):
            raise invalid({"body": "must be a JSON object"})
        return _merged(query, value)

    def queue_for_slow_work(self) -> None:
        """Call before work that may take more than a few milliseconds. The view may start again."""
        if not self._may_work_slowly:
            self._queue_in(self.services.throttles.computations)

    def _queue_in(self, queue: WorkQueue) -> None:
        exchange = self.exchange
        if not exchange.turn:
            exchange.turn = queue.join(self.caller, exchange.held)
            if not exchange.turn.begun.done():
                raise Pause(NeedsSignal(exchange.turn.begun, _LONGEST_QUEUE_SECONDS))
        self.check()
        if not exchange.turn.begun.done():
            raise busy(queue.what)
        self.until_return.enter_context(checking(self.check))
        self._may_work_slowly = True

    def check(self) -> None:
        """Raise if the answer is no longer wanted."""
        self.exchange.check(self.services.settings.stall_seconds)

    def link(self, path: str) -> str:
        """A path of ours as the client must ask for it, through any proxy."""
        return self.request.script_root + path

    def queue_if_slow(self, puzzle: Puzzle) -> None:
        if costs.is_slow(puzzle):
            self.queue_for_slow_work()

    def note(self, **values: object) -> None:
        """Add to the request's line in the log."""
        self.request.environ["hanoi.log"].update(values)


def body_too_large(settings: Settings) -> Problem:
    most = settings.max_body_bytes
    return Problem("body-too-large", f"a body may have at most {most:,} bytes; split it")


def _merged(query: dict[str, Any], body: dict[str, Any]) -> dict[str, Any]:
    for name in query:
        if name in body and str(body[name]) != query[name]:
            raise invalid({name[:60]: "is given both in the query and in the body"})
    return query | body


def _only_file(request: Request, body: IO[bytes], size: int) -> bytes:
    parser = FormDataParser(max_form_memory_size=_LARGE_BODY_BYTES, max_form_parts=10)
    _, form, parts = parser.parse(body, request.mimetype, size, request.mimetype_params)
    with ExitStack() as opened:
        files = [opened.enter_context(closing(f)) for named in parts.listvalues() for f in named]
        if form or len(files) != 1:
            raise Problem("unreadable-body", "a form must hold one file; put fields in the query")
        return bytes(files[0].read())
