"""A route is declared once, and both Flask and the OpenAPI document are built from that."""

import hashlib
import re
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

import flask
from flask import Flask, Response

from hanoi_contract.schemas.answer_schema import AnswerSchema
from hanoi_contract.schemas.request_schema import RequestSchema
from hanoi_core.serving import supervised
from hanoi_service import VERSION
from hanoi_service.http.access import Audience
from hanoi_service.http.context import RequestContext, Services
from hanoi_service.http.exchange import Exchange
from hanoi_service.http.responses import json_response

T = TypeVar("T")
View = Callable[[RequestContext, T], object]
"""A route's function. It returns a `Response`, or a value for the answer schema to dump."""

_CACHE_SECONDS = 86_400


@dataclass(frozen=True)
class Operation(Generic[T]):
    """One route, whose view takes a `T`."""

    path: str
    schema: type[RequestSchema[T]] | None
    """The schema of the request, or None if the view reads the request itself."""
    answer: type[AnswerSchema] | str | None
    """The schema of a JSON answer, the media type of another, or None if there is no body."""
    method: str = "GET"
    streams: bool = False
    """Whether the answer can also be had as a stream of lines."""
    audience: Audience = "callers"
    stable: bool = True
    """Whether the same request, with its seed if it takes one, always gets the same answer."""
    example: Mapping[str, Any] = field(default_factory=dict)
    may_be_brief: bool = False
    """Whether a small request is first tried in the event loop. Its view must leave it in time."""
    waits: bool = False
    """Whether it honours `Prefer: wait`."""
    submits_a_job: bool = False
    """Whether its body is a job of any kind, so that it answers 202 until the job has succeeded."""
    more_statuses: tuple[int, ...] = ()
    """The statuses of its problems, besides those implied by its method, path and audience."""
    name: str = ""
    """The operation's id, which `Routes.add` takes from the name of the view."""

    @property
    def needs_a_key(self) -> bool:
        """Whether it needs a key, where keys are set."""
        return self.audience in ("callers", "monitors")


class Routes:
    """The operations under one heading of the OpenAPI document."""

    def __init__(self, tag: str, description: str) -> None:
        self.tag = tag
        self.description = description
        self.views: list[tuple[Operation[Any], View[Any]]] = []

    def add(self, operation: Operation[T], also_post: bool = False) -> Callable[[View[T]], View[T]]:
        """Return a decorator that registers a view, and with `also_post` a POST twin of it.

        The view's name and docstring go into the OpenAPI document.
        """

        def register(view: View[T]) -> View[T]:
            self.views.append((replace(operation, name=view.__name__), view))
            if also_post:
                twin = replace(operation, name=f"{view.__name__}_by_post", method="POST")
                self.views.append((twin, view))
            return view

        return register

    def mount(self, app: Flask, services: Services) -> None:
        for operation, view in self.views:
            rule = re.sub(r"\{(\w+)\}", r"<\1>", operation.path)
            handler = _make_handler(operation, view, services)
            app.add_url_rule(rule, operation.name, handler, methods=[operation.method])


def _make_handler(
    operation: Operation[Any], view: View[Any], services: Services
) -> Callable[..., Response]:
    """Return the function that Flask calls for an operation.

    It admits the caller, reads the request with the schema, calls the view, and adds the headers
    for caches. It runs again after each pause, but a request is admitted only once.
    """
    schema = services.schema(operation.schema) if operation.schema else None
    is_private = operation.needs_a_key and services.settings.api_keys
    cache_control = f"{'private' if is_private else 'public'}, max-age={_CACHE_SECONDS}"
    takes_a_seed = schema and "seed" in schema.fields
    reads_the_body = operation.method == "POST" and schema and schema.fields
    upload_field = schema.upload_field() if schema else None

    def call_view(context: RequestContext, query: object) -> Response:
        answer = view(context, query)
        if isinstance(answer, Response):
            return answer
        assert isinstance(operation.answer, type)
        return json_response(context, operation.answer.to_answer(answer))

    def handle(**_from_path: str) -> Response:
        # Flask passes the path's variables, but views read them from `request.view_args`.
        request = flask.request._get_current_object()  # type: ignore[attr-defined]
        request.environ["hanoi.log"]["route"] = operation.path
        exchange = Exchange.of(request.environ)
        if exchange.caller is None and operation.audience != "probes":
            exchange.caller = services.access.name_for(request.environ, operation.audience)
            services.access.admit(request, exchange.caller, operation.audience)
        if exchange.upload_problem:
            raise exchange.upload_problem
        with ExitStack() as until_return:
            caller = exchange.caller or ""
            context = RequestContext(services, request, caller, exchange, until_return)
            until_return.enter_context(supervised(before_slow_work=context.queue_for_slow_work))
            query = None
            if schema:
                query = schema.read(
                    context.posted(upload_field) if reads_the_body else context.query()
                )
            etag = None
            if (
                operation.stable
                and not reads_the_body
                and (not takes_a_seed or "seed" in request.args)
            ):
                etag = _entity_tag(operation.path, request.query_string)
            if_none_match = (
                request.environ.get("HTTP_IF_NONE_MATCH", "") if not reads_the_body else ""
            )
            response = (
                _not_modified() if etag and etag in if_none_match else call_view(context, query)
            )
            # A star matches any answer, but only computing it shows that there is one.
            if if_none_match.strip() == "*" and request.method in ("GET", "HEAD"):
                response.close()
                response = _not_modified()
        if etag:
            response.headers.add("ETag", f"W/{etag}")
        response.headers.add("Cache-Control", cache_control if etag else "no-store")
        return response

    return handle


def _not_modified() -> Response:
    return Response(status=304, headers={"Vary": "Accept-Encoding"})


def _entity_tag(path: str, query: bytes) -> str:
    """Return the ETag of a stable operation's answer.

    The answer is deterministic, so the tag is made from the request, without computing it.
    """
    request = f"{VERSION} {path} ".encode() + query
    return f'"{hashlib.blake2b(request, digest_size=12).hexdigest()}"'
