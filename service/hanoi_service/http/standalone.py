"""WSGI middleware for a server with no event loop, such as gunicorn or Flask's test client."""

import shutil
import time
from collections.abc import Iterable
from concurrent.futures import wait
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge
from werkzeug.wsgi import get_content_length, get_input_stream

from hanoi_jobs.settings import Settings
from hanoi_service.http.bodies import body_too_large, broken_body, keep_body, new_spool
from hanoi_service.http.exchange import EXCHANGE, Exchange, NeedsBody, NeedsSignal, Pause


def waiting_in_its_thread(app: WSGIApplication, settings: Settings) -> WSGIApplication:
    """Wrap `app` so that a request which our own server did not bring waits where it pauses."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if EXCHANGE in environ:
            return app(environ, start_response)
        exchange = Exchange(is_body_unread=True)
        environ = {**environ, EXCHANGE: exchange}
        with exchange.held:
            while True:
                try:
                    return app(dict(environ), start_response)
                except Pause as pause:
                    need = pause.need
                if isinstance(need, NeedsBody):
                    with need.held_meanwhile:
                        _read_body(environ, exchange, settings)
                elif isinstance(need, NeedsSignal):
                    with need.held_meanwhile:
                        wait([need.signal], need.seconds)

    return answer


def _read_body(environ: WSGIEnvironment, exchange: Exchange, settings: Settings) -> None:
    """Put the whole body in `environ`, or else tell the exchange why it cannot be had."""
    spool = new_spool(exchange)
    try:
        # Werkzeug refuses a body of unstated size as soon as it reaches this one.
        stream = get_input_stream(environ, max_content_length=settings.max_body_bytes + 1)
        shutil.copyfileobj(stream, spool)
        if spool.tell() < (get_content_length(environ) or 0):
            raise ClientDisconnected
        keep_body(environ, spool)
    except RequestEntityTooLarge:
        exchange.upload_problem = body_too_large(settings)
    except (ClientDisconnected, OSError) as error:
        exchange.upload_problem = broken_body(error)
    exchange.is_body_unread, exchange.last_progress_at = False, time.monotonic()
