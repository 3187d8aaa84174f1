"""One call of the Flask app."""

import io
import sys
from collections.abc import Iterable
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from aiohttp import web

from hanoi_service.http.exchange import EXCHANGE, Exchange, Need, Pause

_UNPREFIXED = {"HTTP_CONTENT_TYPE": "CONTENT_TYPE", "HTTP_CONTENT_LENGTH": "CONTENT_LENGTH"}


class AppAnswer(NamedTuple):
    """The status, headers and body with which the app answered."""

    status: int
    headers: list[tuple[str, str]]
    body: bytes | Iterable[bytes]
    """The whole body, or a stream whose blocks are yet to be made and which must be closed."""


Outcome = AppAnswer | Need


def environ_of(request: web.BaseRequest, exchange: Exchange) -> WSGIEnvironment:
    """Return the WSGI environment of a request.

    `wsgi.input` starts empty because the body has not been received yet, and the request may be
    refused without it. `uploads.receive_body` replaces it.
    """
    url = request.rel_url
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": request.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(_bytes_as_sent(url.raw_path)).decode("latin-1"),
        "QUERY_STRING": _bytes_as_sent(url.raw_query_string).decode("latin-1"),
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
        # A name with an underscore is dropped: X_Forwarded_For would pass for a proxy's header.
        if b"_" not in name:
            key = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
            key, value = _UNPREFIXED.get(key, key), raw_value.decode("latin-1")
            environ[key] = f"{environ[key]},{value}" if key in environ else value
    return environ


def _bytes_as_sent(text: str) -> bytes:
    """Return the bytes that aiohttp decoded as `text`. WSGI wants them decoded as Latin-1."""
    return text.encode("utf-8", "surrogateescape")


def call(app: WSGIApplication, environ: WSGIEnvironment) -> Outcome:
    """Call the app once, and return its answer or, if it pauses, what it needs."""
    # This collects what the app passes to `start_response`: a status line, then the headers.
    started: list[Any] = []
    try:
        # A copy, since middleware changes it and there may be another call.
        body = app(dict(environ), lambda *arguments: started.extend(arguments))  # type: ignore[arg-type]
    except Pause as pause:
        # Flask's frame refers to it. That cycle would keep the view's work until a collection.
        pause.__traceback__ = None
        return pause.need
    status, headers = int(started[0][:3]), started[1]
    if Exchange.of(environ).is_stream:
        return AppAnswer(status, headers, body)
    try:
        return AppAnswer(status, headers, b"".join(body))
    finally:
        close(body)


def close(body: Iterable[bytes]) -> None:
    """Close a body if it can be closed, as WSGI requires. That gives back a stream's slot."""
    if hasattr(body, "close"):
        body.close()
