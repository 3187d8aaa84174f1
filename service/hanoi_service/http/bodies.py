"""Where a request's body waits, in memory or in a temporary file, and why it may be refused."""

import errno
from tempfile import SpooledTemporaryFile, gettempdir
from typing import IO
from wsgiref.types import WSGIEnvironment

from hanoi_contract.problems import Problem
from hanoi_jobs.settings import Settings
from hanoi_service.http.exchange import Exchange

_MOST_BYTES_IN_MEMORY = 256 * 1024
# Chosen at the start. Later, Python would pass over a full TMPDIR and fill some other disk.
_FOLDER = gettempdir()


def new_spool(exchange: Exchange) -> IO[bytes]:
    """Return an empty file for a body, which is closed when the request has been answered."""
    return exchange.held.enter_context(SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY, dir=_FOLDER))


def keep_body(environ: WSGIEnvironment, spool: IO[bytes]) -> None:
    """Make a whole body the request's input, which each call of the app can read again."""
    environ["wsgi.input"], environ["CONTENT_LENGTH"] = spool, str(spool.tell())
    environ.pop("HTTP_TRANSFER_ENCODING", None)
    spool.flush()


def body_too_large(settings: Settings) -> Problem:
    most = settings.max_body_bytes
    return Problem("body-too-large", f"a body may have at most {most:,} bytes; split it")


def broken_body(error: Exception) -> Problem:
    """Return the problem for a failed upload. Raise the error again if it is an unexpected one."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Problem(
            "disk-full", "the disk where uploads wait is full; try again", retry_after=30
        )
    if isinstance(error, OSError) and not isinstance(error, ConnectionError | TimeoutError):
        raise error
    return Problem("unreadable-body", "the body broke off before its end; send it again")
