"""Clients' connections: which have stalled, which give way at the limit, and when one has closed.

aiohttp speaks HTTP on them, and closes the idle ones.
"""

import asyncio
import logging
import socket
import struct
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import cast
from urllib.parse import quote_from_bytes

from aiohttp import StreamReader, web
from aiohttp.http_exceptions import LineTooLong

from hanoi_jobs.json_writing import json_bytes
from hanoi_jobs.problems import Problem
from hanoi_jobs.settings import Settings
from hanoi_service.http.exchange import Exchange

_LONGEST_LINE_BYTES = 64 * 1024
_LONGEST_HEAD_BYTES = 512 * 1024
_READ_BUFFER_BYTES = 64 * 1024
_SWEEP_SECONDS = 0.5
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)

log = logging.getLogger("hanoi.http")


class ClientConnection(web.RequestHandler):
    """One client's connection. A request's *head* is its first line and its headers."""

    def __init__(self, server: web.Server, connections: "Connections") -> None:
        loop = asyncio.get_running_loop()
        super().__init__(
            server,
            loop=loop,
            keepalive_timeout=connections.settings.keep_alive_seconds,
            access_log=None,  # type: ignore[arg-type]
            max_line_size=_LONGEST_LINE_BYTES,
            max_field_size=_LONGEST_LINE_BYTES,
            read_bufsize=_READ_BUFFER_BYTES,
            auto_decompress=False,
        )
        self.closed: asyncio.Future[None] = loop.create_future()
        self.is_on_its_last_answer = False
        self._connections = connections
        self._exchange: Exchange | None = None
        self._latest_body: StreamReader | None = None
        self._head_awaited_since: float | None = time.monotonic()
        self._head_bytes = 0
        self._is_in_first_line = True
        self._unsent_bytes = 0
        self._last_sent_at = time.monotonic()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # aiohttp forgets its transport when it begins to close it, with bytes still unsent.
        self._wire = cast(asyncio.Transport, transport)
        self._connections.add(self)

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self._connections.discard(self)
        self.closed.set_result(None)
        if self._exchange:
            self._exchange.has_client_left = True

    def data_received(self, data: bytes) -> None:
        if data:
            self._connections.note_activity(self)
        if data and not self._is_receiving_a_body:
            self._head_bytes += len(data)
            if self._head_bytes > _LONGEST_HEAD_BYTES:
                self.cut_off()
                return
            if not self._exchange and self._head_awaited_since is None:
                self._head_awaited_since = time.monotonic()
            if self._is_in_first_line:
                data = self._with_an_escaped_url(data)
        already_parsed = len(self._messages)
        super().data_received(data)
        if len(self._messages) > already_parsed:
            self._note_a_new_request(body=self._messages[-1][1])

    def _with_an_escaped_url(self, data: bytes) -> bytes:
        """curl sends a query's letters as they were typed, and the parser takes only ASCII."""
        line, line_end, rest = data.partition(b"\n")
        self._is_in_first_line = not line_end
        if line.isascii():
            return data
        return quote_from_bytes(line, safe=bytes(range(128))).encode() + line_end + rest

    def _note_a_new_request(self, body: StreamReader) -> None:
        if self._latest_body and self._is_receiving_a_body:
            # aiohttp queues a malformed chunk's error as a request, and does not tell the body.
            self._latest_body.set_exception(web.RequestPayloadError("malformed chunk"))
        self._latest_body, self._is_in_first_line = body, True
        self._head_awaited_since, self._head_bytes = None, 0

    def resume_writing(self) -> None:
        self._last_sent_at = time.monotonic()
        self._connections.note_activity(self)
        super().resume_writing()

    @contextmanager
    def answering(self, exchange: Exchange) -> Iterator[None]:
        exchange.has_client_left = self.closed.done()
        self._exchange = exchange
        try:
            yield
        finally:
            self._exchange = None

    @property
    def _is_receiving_a_body(self) -> bool:
        return self._latest_body is not None and not self._latest_body.is_eof()

    @property
    def is_idle(self) -> bool:
        return not self._exchange and not self._wire.get_write_buffer_size()

    @property
    def waits_for_its_client(self) -> bool:
        return self._is_receiving_a_body or self._wire.get_write_buffer_size() > 0

    def seconds_stalled(self) -> float:
        """For how long the client has owed a head, or has read nothing of what waits for it."""
        now, unsent = time.monotonic(), self._wire.get_write_buffer_size()
        if not unsent or unsent != self._unsent_bytes:
            self._unsent_bytes, self._last_sent_at = unsent, now
        return now - min(self._last_sent_at, self._head_awaited_since or now)

    def cut_off(self) -> None:
        """With a reset if an answer is unsent, or the system would go on trying to send it."""
        if self._wire.get_write_buffer_size():
            with suppress(OSError):
                wire_socket = self._wire.get_extra_info("socket")
                wire_socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
        self._connections.discard(self)
        self._wire.abort()

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """aiohttp's own answer is no problem+json, and its log quotes the request, key and all."""
        if isinstance(exc, LineTooLong):
            detail = f"the URL and each header may have {_LONGEST_LINE_BYTES:,} bytes; use a POST"
            problem = Problem("head-too-large", detail)
        elif status < 500:
            problem = Problem("unreadable-request", str(message).partition(":\n")[0][:200])
        else:
            log.error("the server raised", exc_info=exc)
            self.cut_off()
            problem = Problem("internal-error", "the log has the cause")
        response = web.Response(
            status=problem.status,
            body=json_bytes(problem.body),
            content_type="application/problem+json",
        )
        response.force_close()
        return response


class Connections:
    """All the open connections of one process."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._longest_silent_first: OrderedDict[ClientConnection, None] = OrderedDict()

    def add(self, newcomer: ClientConnection) -> None:
        """At the limit, an idle one makes room; or else a slow one, or else the newcomer goes."""
        others = self._longest_silent_first
        if len(others) >= self.settings.max_connections:
            idle = (each for each in others if each.is_idle)
            slow = (each for each in others if each.waits_for_its_client)
            leaver = next(chain(idle, slow), newcomer)
            leaver.cut_off()
            if leaver is newcomer:
                return
        others[newcomer] = None

    def discard(self, connection: ClientConnection) -> None:
        self._longest_silent_first.pop(connection, None)

    def note_activity(self, connection: ClientConnection) -> None:
        if connection in self._longest_silent_first:
            self._longest_silent_first.move_to_end(connection)

    async def keep_cutting_off_the_stalled(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            for connection in list(self._longest_silent_first):
                if connection.seconds_stalled() > self.settings.stall_seconds:
                    connection.cut_off()

    async def close(self, seconds: float) -> None:
        """Answers that are under way get `seconds` to end."""
        open_ones = list(self._longest_silent_first)
        for connection in open_ones:
            connection.is_on_its_last_answer = True
            if connection.is_idle:
                connection.force_close()
        if open_ones:
            await asyncio.wait([each.closed for each in open_ones], timeout=seconds)
        for connection in list(self._longest_silent_first):
            connection.cut_off()
