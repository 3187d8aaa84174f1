"""Receive a request's body without letting a slow sender keep a thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile
from threading import Thread
from typing import IO

from flask import Request

from hanoi_core.caches import MIB
from hanoi_jobs.problems import Problem
from hanoi_jobs.settings import Settings
from hanoi_service.http.places import Places, busy

LARGE_BODY = MIB
_BLOCK = 1 << 16
# A body that is there by now needs no place, so stalled uploads cannot lock out small requests.
_GRACE_SECONDS = 0.1


class _Receiver(Thread):
    """The server's reads have no timeout, so they run here, where they can be walked away from."""

    def __init__(self, source: IO[bytes], spool: IO[bytes], most: int) -> None:
        super().__init__(daemon=True)
        self._source, self._spool, self._most = source, spool, most
        self.size = 0
        self.failed = False

    def run(self) -> None:
        try:
            while self.size <= self._most and (block := self._source.read(_BLOCK)):
                self.size += self._spool.write(block)
        except (OSError, ValueError, RuntimeError):
            self.failed = True


@contextmanager
def received(
    request: Request, settings: Settings, places: Places, caller: str
) -> Iterator[tuple[IO[bytes], int]]:
    """The whole body and its size. A large one waits on disk until there is memory for it."""
    most, promised = settings.max_body_bytes, request.content_length
    too_large = Problem("body-too-large", f"a body may have at most {most:,} bytes; split it")
    if promised and promised > most:
        raise too_large
    with SpooledTemporaryFile(LARGE_BODY) as spool:
        receiver = _Receiver(request.environ["wsgi.input"], spool, most)
        receiver.start()
        receiver.join(_GRACE_SECONDS)
        if receiver.is_alive():
            _await(receiver, settings.stall_seconds, places, caller)
        if receiver.size > most:
            raise too_large
        if receiver.failed or promised not in (None, receiver.size):
            raise Problem("unreadable-body", "the body broke off before its end; send it again")
        spool.seek(0)
        yield spool, receiver.size


def _await(receiver: _Receiver, stall_seconds: int, places: Places, caller: str) -> None:
    if not (release := places.take(caller)):
        raise busy("uploads")
    try:
        while receiver.is_alive():
            before = receiver.size
            # Less than the stall time, after which the connection is closed without a word.
            receiver.join(patience := stall_seconds * 0.75)
            if receiver.is_alive() and receiver.size == before:
                detail = f"less than {_BLOCK:,} bytes came in {patience:g} s; send it again"
                raise Problem("upload-stalled", detail)
    finally:
        release()
