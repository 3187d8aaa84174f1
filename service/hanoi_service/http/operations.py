"""A route is declared once, and both Flask and the OpenAPI document are built from that."""

import hashlib
import re
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Any

import flask
from flask import Flask, Response

from hanoi_jobs.fields import Fields
from hanoi_service import VERSION
from hanoi_service.http.call import Call, Services
from hanoi_service.http.responses import json_response
from hanoi_service.schemas.requests import Request

View = Callable[[Call, Fields], Response | Mapping[str, Any]]

_CACHE_SECONDS = 86_400


@dataclass(frozen=True)
class Operation:
    path: str
    schema: type[Request] | None = Request
    """None if the view reads the request itself."""
    answer: str = ""
    """The name of the JSON answer's schema, or another answer's media type."""
    method: str = "GET"
    streams: bool = False
    upload: str | None = None
    """The field that a posted file fills."""
    access: str = "key"
    """`key`; `public`, which needs none; or `open`, which is not rate-limited either."""
    stable: bool = True
    """Whether the same request, with its seed if it takes one, always gets the same answer."""
    example: Mapping[str, Any] = field(default_factory=dict)
    name: str = ""


class Routes:
    def __init__(self, tag: str, description: str) -> None:
        self.tag = tag
        self.description = description
        self.views: list[tuple[Operation, View]] = []

    def add(self, operation: Operation, also_post: bool = False) -> Callable[[View], View]:
        """The view's name and docstring go into the OpenAPI document."""

        def register(view: View) -> View:
            self.views.append((replace(operation, name=view.__name__), view))
            if also_post:
                twin = replace(operation, name=f"{view.__name__}_by_post", method="POST")
                self.views.append((twin, view))
            return view

        return register

    def mount(self, app: Flask, services: Services) -> None:
        for operation, view in self.views:
            rule = re.sub(r"\{(\w+)\}", r"<\1>", operation.path)
            handler = _handler(operation, view, services)
            app.add_url_rule(rule, operation.name, handler, methods=[operation.method])


def _handler(operation: Operation, view: View, services: Services) -> Callable[..., Response]:
    schema = services.schema(operation.schema) if operation.schema else None
    private = operation.access == "key" and services.settings.api_keys
    cacheable = f"{'private' if private else 'public'}, max-age={_CACHE_SECONDS}"
    seeded = schema and "seed" in schema.fields
    posts = operation.method == "POST" and schema and schema.fields

    def handle(**from_path: str) -> Response:
        request = flask.request._get_current_object()  # type: ignore[attr-defined]
        request.environ["hanoi.log"]["route"] = operation.path
        caller = ""
        if operation.access != "open":
            caller = services.access.admit(request, operation.access == "key")
        with ExitStack() as held:
            call, fields = Call(services, request, caller, held), {}
            if schema:
                fields = schema.read(call.posted(operation.upload) if posts else call.query())
            tag = None
            if operation.stable and not posts and (not seeded or "seed" in fields):
                tag = _entity_tag(operation.path, request.query_string)
            if tag and tag in request.environ.get("HTTP_IF_NONE_MATCH", ""):
                response = Response(status=304, headers={"Vary": "Accept-Encoding"})
            else:
                answer = view(call, fields | from_path)
                response = answer if isinstance(answer, Response) else json_response(call, answer)
        if tag:
            response.headers.add("ETag", f"W/{tag}")
        response.headers.add("Cache-Control", cacheable if tag else "no-store")
        return response

    return handle


def _entity_tag(path: str, query: bytes) -> str:
    """Answers are deterministic, so the request names its answer without computing it."""
    request = f"{VERSION} {path} ".encode() + query
    return f'"{hashlib.blake2b(request, digest_size=12).hexdigest()}"'
