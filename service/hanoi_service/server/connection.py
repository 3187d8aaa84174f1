"""Clients' connections: which have stalled, which give way at the limit, and when one has closed.

aiohttp speaks HTTP on them, and closes the idle ones. A request's *head* is its first line and its
headers. A client has *stalled* if, for `stall_seconds`, it has left a head unfinished or has read
nothing of an answer that waits for it.

A client that has *hung up* has closed its sending side. It may have left, or it may be waiting for
its answer, as `nc -N` does. Only writing to it can tell. So brief requests and streams are
answered, and a request that is still waiting or computing a little later is dropped.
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

from hanoi_contract.json_writing import json_bytes
from hanoi_contract.problems import Problem
from hanoi_jobs.settings import Settings
from hanoi_service.http.exchange import Exchange
from hanoi_service.launch.send_queue import (
    MOST_UNSENT_BYTES,
    NO_CAP,
    cap_unsent_bytes,
    undelivered_bytes,
)

_LONGEST_LINE_BYTES = 64 * 1024
_LONGEST_HEAD_BYTES = 512 * 1024
_READ_BUFFER_BYTES = 64 * 1024
_SWEEP_SECONDS = 0.5
_BRIEF_SECONDS = 2
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)

log = logging.getLogger("hanoi.http")


class ClientConnection(web.RequestHandler):
    """One client's connection, which keeps track of whether the client is making progress."""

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
        self.abandoned: asyncio.Future[None] = loop.create_future()
        """Done once the connection has closed, or its client hung up more than briefly ago."""
        self.is_on_its_last_answer = False
        self._has_hung_up = False
        self._answers_given = 0
        self._connections = connections
        self._exchange: Exchange | None = None
        self._latest_body: StreamReader | None = None
        self._head_awaited_since: float | None = time.monotonic()
        self._head_bytes = 0
        self._is_in_first_line = True
        self._unsent_bytes = 0
        self._last_kept_up_at = time.monotonic()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # aiohttp forgets its transport when it begins to close it, with bytes still unsent.
        self._raw_transport = cast(asyncio.Transport, transport)
        self._socket: socket.socket = transport.get_extra_info("socket")
        self._connections.add(self)

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self._connections.discard(self)
        self.closed.set_result(None)
        self._abandon()

    def eof_received(self) -> bool:  # type: ignore[override]
        """Note that the client has hung up. Return whether to stay open, as answers are owed."""
        self._has_hung_up = True
        if self._latest_body and self._is_receiving_a_body:
            self._latest_body.set_exception(web.RequestPayloadError("the client hung up"))
        if self._owes_answers:
            self._loop.call_later(_BRIEF_SECONDS, self._abandon)
        return self._owes_answers

    def _abandon(self) -> None:
        """Stop any waiting and computing. A stream goes on for as long as it can be written."""
        if not self.abandoned.done():
            self.abandoned.set_result(None)
        if self._exchange and (self.closed.done() or not self._exchange.is_stream):
            self._exchange.has_client_left = True

    @property
    def _owes_answers(self) -> bool:
        # `_request_count` is aiohttp's count of the requests that it has parsed.
        return self._answers_given < self._request_count

    async def finish_response(
        self, request: web.BaseRequest, resp: web.StreamResponse, start_time: float | None
    ) -> tuple[web.StreamResponse, bool]:
        outcome = await super().finish_response(request, resp, start_time)
        self._answers_given += 1
        if self._has_hung_up and not self._owes_answers:
            self.force_close()
        return outcome

    def data_received(self, data: bytes) -> None:
        """Pass the bytes to aiohttp's parser, but cut off a client whose head is too long.

        It also starts the clock on a new head. aiohttp calls it with no bytes to resume parsing.
        """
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
                data = self._escape_url(data)
        # `_messages` is aiohttp's queue of parsed requests, each a pair of a head and a body.
        already_parsed = len(self._messages)
        super().data_received(data)
        if len(self._messages) > already_parsed:
            self._note_a_new_request(body=self._messages[-1][1])

    def _escape_url(self, data: bytes) -> bytes:
        """Percent-encode the bytes of the first line that are not ASCII, and note if it has ended.

        curl sends a query's letters as they were typed, and the parser takes only ASCII.
        """
        line, line_end, rest = data.partition(b"\n")
        self._is_in_first_line = not line_end
        if line.isascii():
            return data
        return quote_from_bytes(line, safe=bytes(range(128))).encode() + line_end + rest

    def _note_a_new_request(self, body: StreamReader) -> None:
        """Record that a whole head has arrived, and get ready for the next one."""
        if self._latest_body and self._is_receiving_a_body:
            # aiohttp queues a malformed chunk's error as a request, and does not tell the body.
            self._latest_body.set_exception(web.RequestPayloadError("malformed chunk"))
        self._latest_body, self._is_in_first_line = body, True
        self._head_awaited_since, self._head_bytes = None, 0

    def resume_writing(self) -> None:
        self._last_kept_up_at = time.monotonic()
        self._connections.note_activity(self)
        super().resume_writing()

    @contextmanager
    def answering(self, exchange: Exchange) -> Iterator[None]:
        """Mark the connection as busy with `exchange`, which is told if the client leaves."""
        exchange.has_client_left = self.abandoned.done()
        self._exchange = exchange
        try:
            yield
        finally:
            self._exchange = None

    @contextmanager
    def streaming(self) -> Iterator[None]:
        """Let the system take megabytes at once, which is faster. Streams are few, so it can.

        A slow reader then shows its progress only in the system's own count, so that must be known.
        """
        if undelivered_bytes(self._socket) is not None:
            cap_unsent_bytes(self._socket, NO_CAP)
        try:
            yield
        finally:
            if not self._raw_transport.is_closing():
                cap_unsent_bytes(self._socket, MOST_UNSENT_BYTES)

    @property
    def _is_receiving_a_body(self) -> bool:
        return self._latest_body is not None and not self._latest_body.is_eof()

    @property
    def is_idle(self) -> bool:
        """Whether no request is being answered and no bytes wait to be sent."""
        return not self._exchange and not self._raw_transport.get_write_buffer_size()

    @property
    def waits_for_its_client(self) -> bool:
        """Whether the client has yet to send the rest of a body, or to read what was written."""
        return self._is_receiving_a_body or self._raw_transport.get_write_buffer_size() > 0

    def seconds_stalled(self) -> float:
        """Return how long we have waited for the client to send its headers, or to read an answer.

        Call this regularly: the client has read something if the unsent bytes differ from before.
        """
        now, unsent = time.monotonic(), self._raw_transport.get_write_buffer_size()
        unsent += (undelivered_bytes(self._socket) or 0) if unsent else 0
        if not unsent or unsent != self._unsent_bytes:
            self._unsent_bytes, self._last_kept_up_at = unsent, now
        without_reading = now - self._last_kept_up_at
        without_headers = now - self._head_awaited_since if self._head_awaited_since else 0
        return max(without_reading, without_headers)

    def cut_off(self) -> None:
        """Close the connection at once.

        If part of an answer is unsent, reset it, or the system would go on trying to send that.
        """
        if self._raw_transport.get_write_buffer_size():
            with suppress(OSError):
                self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
        self._connections.discard(self)
        self._raw_transport.abort()

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """Answer with a problem when a request cannot be parsed or the server raises.

        aiohttp's own answer is not problem+json, and its log quotes the request, key and all.
        """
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
        """Take in a new connection, and cut one off if that would pass the limit.

        The one to go is the longest silent of the idle ones; or else of those that wait for their
        clients; or else the newcomer itself.
        """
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
        """Move the connection to the back of the line of those to be cut off at the limit."""
        if connection in self._longest_silent_first:
            self._longest_silent_first.move_to_end(connection)

    async def keep_cutting_off_the_stalled(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            for connection in list(self._longest_silent_first):
                if connection.seconds_stalled() > self.settings.stall_seconds:
                    connection.cut_off()

    async def close(self, seconds: float) -> None:
        """Close every connection. Answers that are under way get `seconds` to end."""
        open_ones = list(self._longest_silent_first)
        for connection in open_ones:
            connection.is_on_its_last_answer = True
            if connection.is_idle:
                connection.force_close()
        if open_ones:
            await asyncio.wait([each.closed for each in open_ones], timeout=seconds)
        for connection in list(self._longest_silent_first):
            connection.cut_off()
