"""Receive a request's body.

granian's reads have no timeout, and the process locks up if a request ends while another thread
is still in one. So a slow sender keeps its thread: slots cap how many can, and
`launch/watchdog.py` closes their connections.
"""

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from flask import Request

from hanoi_core.serving import MIB
from hanoi_jobs.problems import Problem
from hanoi_service.http.throttles import Throttles, busy

LARGE_BODY = MIB
_BLOCK = 1 << 18


def broke_off() -> Problem:
    return Problem("unreadable-body", "the body broke off before its end; send it again")


@contextmanager
def received(
    request: Request, most: int, throttles: Throttles, caller: str
) -> Iterator[tuple[IO[bytes], int]]:
    """The whole body and its size. A large one waits on disk until there is memory for it."""
    promised = request.content_length
    too_large = Problem("body-too-large", f"a body may have at most {most:,} bytes; split it")
    if promised and promised > most:
        raise too_large
    small = promised <= LARGE_BODY if promised else "Transfer-Encoding" not in request.headers
    if not (
        release := (throttles.small_uploads if small else throttles.large_uploads).take(caller)
    ):
        raise busy("uploads")
    with _spool() as spool:
        try:
            size = _copy(request.environ["wsgi.input"], spool, most)
        finally:
            release()
        if size is not None and size > most:
            raise too_large
        if size is None or promised not in (None, size):
            raise broke_off()
        spool.seek(0)
        yield spool, size


@contextmanager
def _spool() -> Iterator[IO[bytes]]:
    try:
        with SpooledTemporaryFile(_BLOCK) as spool:
            yield spool
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise Problem("disk-full", "the disk where uploads wait is full; try again", 30) from None


def _copy(source: IO[bytes], spool: IO[bytes], most: int) -> int | None:
    """The size, which is over `most` if the body is; None if the connection broke."""
    size = 0
    while size <= most:
        block = None
        with suppress(OSError, RuntimeError):
            block = source.read(_BLOCK)
        if not block:
            return None if block is None else size
        size += spool.write(block)
    return size
