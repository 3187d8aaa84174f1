"""The receiving of a request's body, in the event loop."""

import asyncio
import time
from typing import IO, cast
from wsgiref.types import WSGIEnvironment

from aiohttp import HttpVersion11, web
from aiohttp.http import HttpProcessingError

from hanoi_contract.problems import Problem
from hanoi_jobs.settings import Settings
from hanoi_service.http.bodies import body_too_large, broken_body, keep_body, new_spool
from hanoi_service.http.exchange import Exchange
from hanoi_service.server.connection import ClientConnection

_TINY_BODY_BYTES = 64 * 1024
_SLOWEST_BYTES_PER_SECOND = 1000


def has_a_tiny_body(request: web.BaseRequest) -> bool:
    """Return whether the body is small enough to be received before the app asks for it.

    Such a body costs no more than its connection does.
    """
    return 0 < (request.content_length or 0) <= _TINY_BODY_BYTES


async def receive_body(
    request: web.BaseRequest, environ: WSGIEnvironment, settings: Settings
) -> None:
    """Put the whole body in `environ`, or else tell the exchange why it cannot be had."""
    exchange = Exchange.of(environ)
    spool = new_spool(exchange)
    try:
        await _copy_body(request, spool, settings)
        keep_body(environ, spool)
    except Problem as problem:
        exchange.upload_problem = problem
    except (OSError, HttpProcessingError, web.RequestPayloadError) as error:
        if isinstance(error, TimeoutError):
            cast(ClientConnection, request.protocol).cut_off()
        exchange.upload_problem = broken_body(error)
    exchange.is_body_unread, exchange.last_progress_at = False, time.monotonic()


async def _copy_body(request: web.BaseRequest, spool: IO[bytes], settings: Settings) -> None:
    """Copy the body into `spool`. Raise if it is too large, too slow, or breaks off."""
    expected = request.headers.get("Expect", "").lower()
    if expected == "100-continue" and request.version == HttpVersion11:
        await request.writer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    began, size = time.monotonic(), 0
    while not request.content.at_eof():
        if not request.transport:
            raise ConnectionResetError
        # Besides never stalling, an upload must keep up a minimum average speed.
        seconds_earned = max(2 * settings.stall_seconds, size / _SLOWEST_BYTES_PER_SECOND)
        seconds_left = began + seconds_earned - time.monotonic()
        async with asyncio.timeout(min(settings.stall_seconds, seconds_left)):
            size += spool.write(await request.content.readany())
        if size > settings.max_body_bytes:
            raise body_too_large(settings)
