"""WSGI middleware: every request gets an id, a line in the log, and a count."""

import logging
import re
import time
from collections.abc import Iterable
from random import getrandbits
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from hanoi_jobs.logs import log_extra
from hanoi_service.http.exchange import Exchange
from hanoi_service.http.metrics import Metrics

_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_METHODS = {"GET", "HEAD", "POST", "DELETE", "OPTIONS"}
_ON_EVERY_ANSWER = (("X-Content-Type-Options", "nosniff"), ("Server", "hanoi-service"))

log = logging.getLogger("hanoi.http")


def with_observation(app: WSGIApplication, metrics: Metrics) -> WSGIApplication:
    """Wrap `app` so that each answered request is given an id, logged and counted.

    The app may add to the log's line through `environ["hanoi.log"]`. A call that pauses is neither
    logged nor counted.
    """

    def observe(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        offered_id = environ.get("HTTP_X_REQUEST_ID", "")
        request_id = offered_id if _REQUEST_ID.fullmatch(offered_id) else f"{getrandbits(64):016x}"
        method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
        # No path, query or header is logged: any of them could hold a key or a caller's text.
        line = environ["hanoi.log"] = {"request_id": request_id, "method": method, "route": "other"}

        def start(status: str, headers: list[tuple[str, str]], *more: Any) -> Any:
            line["status"] = int(status[:3])
            headers += (("X-Request-Id", request_id), *_ON_EVERY_ANSWER)
            return start_response(status, headers, *more)

        body = app(environ, start)
        exchange = Exchange.of(environ)
        seconds = time.monotonic() - exchange.arrived_at
        metrics.count(method, line["route"], line["status"], seconds, exchange.caller)
        # The server writes it, since threads that all wait for the log's lock are much slower.
        extra = log_extra(**line, caller=exchange.caller, ms=round(seconds * 1000, 2))
        exchange.held.callback(log.info, "request", extra=extra)
        return body

    return observe
