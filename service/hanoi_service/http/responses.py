"""Bodies as responses: whole if small, streamed if large, compressed if the client can take it."""

from collections.abc import Iterator, Mapping
from itertools import chain

from flask import Response

from hanoi_core.serving import coalesced
from hanoi_jobs.json_writing import json_bytes
from hanoi_jobs.problems import Problem
from hanoi_service.http.compression import choose_encoding, compress_stream, compress_whole
from hanoi_service.http.context import RequestContext
from hanoi_service.http.throttles import busy

JSON = "application/json"
_WORTH_COMPRESSING = 1024
# Up to this size a body is handed to the server whole, so that a slow reader holds no thread.
_WHOLE_BYTES = 640 * 1024


def _encoding(context: RequestContext) -> str | None:
    accepted = context.request.environ.get("HTTP_ACCEPT_ENCODING")
    return choose_encoding(accepted) if accepted else None


def whole(context: RequestContext, body: bytes, content_type: str, status: int = 200) -> Response:
    headers = [("Vary", "Accept-Encoding")]
    if len(body) >= _WORTH_COMPRESSING and (encoding := _encoding(context)):
        body = compress_whole(body, encoding)
        headers.append(("Content-Encoding", encoding))
    return Response(body, status, headers, content_type=content_type)


def json_response(
    context: RequestContext, value: Mapping[str, object], status: int = 200
) -> Response:
    return whole(context, json_bytes(value), JSON, status)


def streamed(context: RequestContext, blocks: Iterator[bytes], content_type: str) -> Response:
    """The first blocks are made before any header is sent, so an early fault is a problem.

    A later one breaks the connection before the body's end, which every client reports.
    """
    first, size = [], 0
    for block in blocks:
        first.append(block)
        if (size := size + len(block)) > _WHOLE_BYTES:
            break
    else:
        return whole(context, b"".join(first), content_type)
    body = coalesced(chain(first, blocks))
    headers = [("Vary", "Accept-Encoding")]
    if encoding := _encoding(context):
        body = compress_stream(body, encoding)
        headers.append(("Content-Encoding", encoding))
    if not (release := context.services.throttles.streams.take(context.caller)):
        raise busy("large downloads")
    response = Response(body, 200, headers, content_type=content_type)
    response.call_on_close(release)
    return response


def problem_response(problem: Problem) -> Response:
    response = Response(
        json_bytes(problem.body), problem.status, content_type="application/problem+json"
    )
    response.headers["Cache-Control"] = "no-store"
    if problem.retry_after:
        response.headers["Retry-After"] = str(problem.retry_after)
    if problem.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
