"""One call of the Flask app."""

import io
import sys
from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from aiohttp import web

from hanoi_service.http.exchange import EXCHANGE, Exchange, NeedsBody, NeedsSignal, Pause

_UNPREFIXED = {"HTTP_CONTENT_TYPE": "CONTENT_TYPE", "HTTP_CONTENT_LENGTH": "CONTENT_LENGTH"}


class AppAnswer(NamedTuple):
    """What the app gave."""

    status: int
    headers: list[tuple[str, str]]
    body: bytes | Iterable[bytes]
    """A stream's blocks are yet to be made, and it must be closed."""


Outcome = AppAnswer | NeedsBody | NeedsSignal


def environ_of(request: web.BaseRequest, exchange: Exchange) -> WSGIEnvironment:
    url = request.rel_url
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": request.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(_as_sent(url.raw_path)).decode("latin-1"),
        "QUERY_STRING": _as_sent(url.raw_query_string).decode("latin-1"),
        "SERVER_NAME": "localhost",
        "SERVER_PORT": "80",
        "SERVER_PROTOCOL": f"HTTP/{request.version.major}.{request.version.minor}",
        "REMOTE_ADDR": request.remote or "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.input": io.BytesIO(),
        "wsgi.errors": sys.stderr,
        EXCHANGE: exchange,
    }
    for name, raw_value in request.raw_headers:
        # X_Forwarded_For would pass for the X-Forwarded-For that a proxy sets.
        if b"_" not in name:
            key = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
            key, value = _UNPREFIXED.get(key, key), raw_value.decode("latin-1")
            environ[key] = f"{environ[key]},{value}" if key in environ else value
    return environ


def _as_sent(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def call(app: WSGIApplication, environ: WSGIEnvironment) -> Outcome:
    started: list[Any] = []
    try:
        # A copy, since middleware changes it and there may be another call.
        body = app(dict(environ), lambda *arguments: started.extend(arguments))  # type: ignore[arg-type]
    except Pause as pause:
        return pause.need
    status, headers = int(started[0][:3]), started[1]
    if Exchange.of(environ).is_stream:
        return AppAnswer(status, headers, body)
    try:
        return AppAnswer(status, headers, b"".join(body))
    finally:
        close(body)


def close(body: Iterable[bytes]) -> None:
    if hasattr(body, "close"):
        body.close()
