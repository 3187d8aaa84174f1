"""Bodies as responses: whole if small, streamed if large, compressed if the client can take it."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from itertools import chain

from flask import Response

from hanoi_contract.json_writing import json_bytes
from hanoi_contract.problems import Problem, under_prefix
from hanoi_core.serving import coalesced
from hanoi_service.http.compression import choose_encoding, compress_stream, compress_whole
from hanoi_service.http.context import RequestContext
from hanoi_service.http.lean_flask import WholeResponse
from hanoi_service.http.throttles import busy

JSON = "application/json"
_FEWEST_BYTES_TO_COMPRESS = 1024
# Up to this size a body is handed to the server whole, and takes no slot for a stream.
_WHOLE_BYTES = 640 * 1024


def _chosen_encoding(context: RequestContext) -> str | None:
    accepted = context.request.environ.get("HTTP_ACCEPT_ENCODING")
    return choose_encoding(accepted) if accepted else None


def whole_response(
    context: RequestContext, body: bytes, content_type: str, status: int = 200
) -> Response:
    """Return a response whose body is sent in one piece, compressed if that is worthwhile."""
    headers = [("Vary", "Accept-Encoding")]
    if len(body) >= _FEWEST_BYTES_TO_COMPRESS and (encoding := _chosen_encoding(context)):
        body = compress_whole(body, encoding)
        headers.append(("Content-Encoding", encoding))
    return WholeResponse(body, status, headers, content_type=content_type)


def json_response(
    context: RequestContext, value: Mapping[str, object], status: int = 200
) -> Response:
    return whole_response(context, json_bytes(value), JSON, status)


def blocks_response(
    context: RequestContext, make_blocks: Callable[[], Iterator[bytes]], content_type: str
) -> Response:
    """Return the blocks as a response: whole if they are small, or else as a stream.

    The first blocks are made before any header is sent, so an early fault is a problem. A later one
    breaks the connection before the body's end, which every client reports. For HTTP/1.0,
    `make_blocks` is called twice: to measure the body, and to send it.
    """
    blocks, first_blocks, size = make_blocks(), deque[bytes](), 0
    for block in blocks:
        first_blocks.append(block)
        size += len(block)
        if size > _WHOLE_BYTES:
            break
    else:
        return whole_response(context, b"".join(first_blocks), content_type)
    # Without X-Accel-Buffering, nginx stores up to 1 GiB for a slow reader, then stops reading.
    headers = [("Vary", "Accept-Encoding"), ("X-Accel-Buffering", "no")]
    if context.request.environ["SERVER_PROTOCOL"] == "HTTP/1.0":
        size += _measure_body(context, blocks)
        body = _within_stated_size(size, coalesced(make_blocks()))
        headers.append(("Content-Length", str(size)))
    else:
        # Each is popped as it is sent, so that a long stream does not keep them in memory.
        popped_blocks = (first_blocks.popleft() for _ in range(len(first_blocks)))
        body = coalesced(chain(popped_blocks, blocks))
        if encoding := _chosen_encoding(context):
            body = compress_stream(body, encoding)
            headers.append(("Content-Encoding", encoding))
    if not (slot := context.services.throttles.streams.take(context.caller)):
        raise busy("large downloads")
    context.exchange.is_stream = True
    response = Response(body, 200, headers, content_type=content_type)
    response.call_on_close(slot.close)
    return response


def _measure_body(context: RequestContext, blocks: Iterator[bytes]) -> int:
    """Use up the blocks and return their size. Refuse a body that takes too long to measure.

    HTTP/1.0 has no end mark, so only a stated length tells a broken body from a whole one.
    """
    context.queue_for_slow_work()
    size, deadline = 0, time.monotonic() + context.services.settings.stall_seconds / 4
    for block in blocks:
        size += len(block)
        context.check()
        if time.monotonic() > deadline:
            raise Problem(
                "needs-http-1.1",
                "over HTTP/1.0 a body's length must be known first, and this one is too long for "
                "that; narrow it with limit, or use HTTP/1.1 (in nginx: proxy_http_version 1.1)",
            )
    return size


def _within_stated_size(size: int, blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Yield the blocks, but raise before `size` bytes are out unless there are just that many.

    A list of jobs may have changed since it was measured, and must not be cut short unseen.
    """
    bytes_left = size
    for block in blocks:
        bytes_left -= len(block)
        if bytes_left < 0 or (bytes_left == 0 and next(blocks, None)):
            raise RuntimeError("the body has outgrown its stated length")
        yield block
    if bytes_left:
        raise RuntimeError("the body is shorter than its stated length")


def problem_response(problem: Problem, prefix: str) -> Response:
    """Return a problem as a response. `prefix` is the path under which a proxy serves the API."""
    body = json_bytes(under_prefix(problem.body, prefix))
    response = Response(body, problem.status, content_type="application/problem+json")
    response.headers["Cache-Control"] = "no-store"
    if problem.retry_after:
        response.headers["Retry-After"] = str(problem.retry_after)
    if problem.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
