"""One request, as a view sees it."""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache
from typing import IO, Any, TypeVar

from flask import Request
from werkzeug.formparser import FormDataParser

from hanoi_core import Puzzle
from hanoi_core.serving import checking, decode_text, is_slow
from hanoi_jobs.problems import Problem, invalid
from hanoi_jobs.schemas.json_text import parse_json
from hanoi_jobs.schemas.request_schema import RequestSchema
from hanoi_jobs.settings import Settings
from hanoi_jobs.store import JobStore
from hanoi_service.http.access import Access
from hanoi_service.http.connections import Client
from hanoi_service.http.metrics import Metrics
from hanoi_service.http.throttles import Throttles, WorkQueue
from hanoi_service.http.uploads import LARGE_BODY, broke_off, received

S = TypeVar("S", bound=RequestSchema[Any])


class Services:
    """What one API process shares among its requests."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = JobStore(settings)
        self.access = Access(settings)
        self.throttles = Throttles(settings)
        self.metrics = Metrics(self.store)
        self.port: int | None = None
        """Set by the server, if it can tell from its connections that a client has gone."""
        self._schema = cache(lambda kind: kind(settings))

    def schema(self, kind: type[S]) -> S:
        schema: S = self._schema(kind)
        return schema


@dataclass
class RequestContext:
    """One request, its caller, and the throttles that it has passed."""

    services: Services
    request: Request
    caller: str
    held: ExitStack
    """What it holds in the work queues, until the view returns."""
    client: Client
    body_bytes: int = 0
    _may_work_slowly: bool = False

    def query(self) -> dict[str, Any]:
        given: dict[str, Any] = {}
        for name, values in self.request.args.lists():
            if len(set(values)) > 1 and name != "labels":
                raise invalid({name[:60]: "is given twice, with different values"})
            given[name] = ",".join(values) if name == "labels" else values[0]
        return given

    def body(self) -> str:
        """The body as text; of a form with a file, that file."""
        request, services = self.request, self.services
        if request.headers.get("Content-Encoding", "identity").lower() != "identity":
            raise Problem("unreadable-body", "send the body without a Content-Encoding")
        most = services.settings.max_body_bytes
        with received(request, most, services.throttles, self.caller) as (body, size):
            self.client, self.body_bytes = Client(services.port, size), size
            # granian gives a chunked body that breaks off a clean end.
            if request.content_length is None and size and self.client.has_gone(strictly=True):
                raise broke_off()
            if size > LARGE_BODY:
                self._queue_in(services.throttles.large_bodies)
            if request.mimetype != "multipart/form-data":
                return decode_text(body.read())
            return decode_text(_only_file(request, body, size))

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
        """Call before work that may take more than a few milliseconds."""
        if not self._may_work_slowly:
            self._queue_in(self.services.throttles.computations)

    def _queue_in(self, queue: WorkQueue) -> None:
        self.held.enter_context(queue.admitted(self.caller, self.client.check))
        self.held.enter_context(checking(self.client.check))
        self._may_work_slowly = True

    def link(self, path: str) -> str:
        """A path of ours as the client must ask for it, through any proxy."""
        return self.request.script_root + path

    def queue_if_slow(self, puzzle: Puzzle) -> None:
        if is_slow(puzzle):
            self.queue_for_slow_work()

    def note(self, **values: object) -> None:
        """Add to the request's line in the log."""
        self.request.environ["hanoi.log"].update(values)


def _merged(query: dict[str, Any], body: dict[str, Any]) -> dict[str, Any]:
    for name in query:
        if name in body and str(body[name]) != query[name]:
            raise invalid({name[:60]: "is given both in the query and in the body"})
    return query | body


def _only_file(request: Request, body: IO[bytes], size: int) -> bytes:
    parser = FormDataParser(max_form_memory_size=LARGE_BODY, max_form_parts=10)
    _, form, parts = parser.parse(body, request.mimetype, size, request.mimetype_params)
    with ExitStack() as opened:
        files = [opened.enter_context(closing(f)) for named in parts.listvalues() for f in named]
        if form or len(files) != 1:
            raise Problem("unreadable-body", "a form must hold one file; put fields in the query")
        return bytes(files[0].read())
