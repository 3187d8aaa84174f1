"""The sending of long answers. A thread makes the next blocks while the loop sends the last."""

import asyncio
import logging
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import wait
from contextlib import ExitStack
from functools import cache, partial
from typing import cast

from aiohttp import HttpVersion11, web

from hanoi_core.serving import MIB, supervised
from hanoi_service.http.exchange import ClientLeft, Exchange
from hanoi_service.http.throttles import WorkQueue
from hanoi_service.server import wsgi
from hanoi_service.server.connection import ClientConnection
from hanoi_service.server.threads import Threads

_THREADS = 8
# Each hand-over between a thread and the loop has a price, so blocks go in batches.
_BATCH_BYTES = 8 * MIB
# A list of moves repeats a few blocks. Only the others take more memory while they wait.
_NEW_BYTES_IN_A_BATCH = 2 * MIB
_LONGEST_BATCH_SECONDS = 0.02
_SECONDS_BETWEEN_CHECKS = 0.2

log = logging.getLogger("hanoi.http")


class Streams:
    """The sender of streams. It uses a thread only to make blocks, so a slow reader holds none."""

    def __init__(self, stall_seconds: int, computations: WorkQueue) -> None:
        self._computations = computations
        self._stall_seconds = stall_seconds
        self._threads = Threads("stream", _THREADS)

    async def send(
        self,
        request: web.BaseRequest,
        response: web.StreamResponse,
        body: Iterable[bytes],
        exchange: Exchange,
    ) -> None:
        """Send the headers and the whole body, and close the body.

        If the body raises, the connection is broken, which every client reports as an error.
        """
        blocks = iter(body)

        def begin_after(batch: list[bytes]) -> asyncio.Task[list[bytes]]:
            make_batch = partial(self._next_batch, blocks, batch, exchange)
            return asyncio.create_task(self._threads.run(exchange.caller, make_batch))

        next_batch = begin_after([])
        try:
            await response.prepare(request)
            while batch := await next_batch:
                next_batch = begin_after(batch)
                await _write(request, response, batch)
            await response.write_eof()
        except Exception as error:
            if not isinstance(error, ConnectionError | ClientLeft):
                log.warning("a stream broke", exc_info=error)
            cast(ClientConnection, request.protocol).force_close()
        finally:
            # The body cannot be closed while a thread is still making blocks of it.
            await asyncio.gather(next_batch, return_exceptions=True)
            wsgi.close(body)

    def _next_batch(
        self, blocks: Iterator[bytes], last_batch: list[bytes], exchange: Exchange
    ) -> list[bytes]:
        """Make and return the next few blocks. The list is empty once the body has ended."""
        batch, size, new_bytes, known = [], 0, 0, set(map(id, last_batch))
        exchange.last_progress_at = time.monotonic()
        check = partial(exchange.check, self._stall_seconds)
        with ExitStack() as held:
            take_a_turn = cache(partial(self._wait_for_a_turn, exchange, held))
            held.enter_context(supervised(check, before_slow_work=take_a_turn))
            for block in filter(None, blocks):
                batch.append(block)
                size += len(block)
                new_bytes += 0 if id(block) in known else len(block)
                known.add(id(block))
                is_full = size >= _BATCH_BYTES or new_bytes >= _NEW_BYTES_IN_A_BATCH
                if is_full or exchange.seconds_since_progress > _LONGEST_BATCH_SECONDS:
                    break
        return batch

    def _wait_for_a_turn(self, exchange: Exchange, held: ExitStack) -> None:
        """Queue as a request does, for work such as a diagram that has left the cache."""
        turn = self._computations.join(exchange.caller or "", held)
        while not wait([turn.begun], timeout=_SECONDS_BETWEEN_CHECKS).done:
            exchange.check(self._stall_seconds)


async def _write(
    request: web.BaseRequest, response: web.StreamResponse, blocks: list[bytes]
) -> None:
    """Write the blocks, as one HTTP chunk if the answer is chunked, and wait for a slow reader.

    `response.write` would do the same, but it copies each block to put the size before it.
    """
    if not request.transport or request.transport.is_closing():
        raise ClientLeft
    if request.version >= HttpVersion11 and response.content_length is None:
        blocks = [b"%x\r\n" % sum(map(len, blocks)), *blocks, b"\r\n"]
    request.transport.writelines(blocks)
    await request.writer.drain()
