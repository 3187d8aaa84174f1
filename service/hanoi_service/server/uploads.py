"""The receiving of a request's body, in the event loop. A large one goes to a temporary file."""

import asyncio
import errno
import time
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO, cast
from wsgiref.types import WSGIEnvironment

from aiohttp import HttpVersion11, web
from aiohttp.http import HttpProcessingError

from hanoi_jobs.problems import Problem
from hanoi_jobs.settings import Settings
from hanoi_service.http.context import body_too_large
from hanoi_service.http.exchange import Exchange
from hanoi_service.server.connection import ClientConnection

_TINY_BODY_BYTES = 64 * 1024
_MOST_BYTES_IN_MEMORY = 256 * 1024
_SLOWEST_BYTES_PER_SECOND = 1000
# Chosen at the start. Later, Python would pass over a full TMPDIR and fill some other disk.
_FOLDER = gettempdir()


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
    spool = SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY, dir=_FOLDER)  # noqa: SIM115
    exchange.held.enter_context(spool)
    try:
        await _copy_body(request, spool, settings)
        environ["wsgi.input"], environ["CONTENT_LENGTH"] = spool, str(spool.tell())
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        spool.flush()
    except Problem as problem:
        exchange.upload_problem = problem
    except (OSError, HttpProcessingError, web.RequestPayloadError) as error:
        if isinstance(error, TimeoutError):
            cast(ClientConnection, request.protocol).cut_off()
        exchange.upload_problem = _problem_for(error)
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


def _problem_for(error: Exception) -> Problem:
    """Return the problem for a failed upload. Raise the error again if it is an unexpected one."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Problem(
            "disk-full", "the disk where uploads wait is full; try again", retry_after=30
        )
    if isinstance(error, OSError) and not isinstance(error, ConnectionError | TimeoutError):
        raise error
    return Problem("unreadable-body", "the body broke off before its end; send it again")
