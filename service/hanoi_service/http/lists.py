"""Any list as a response: a JSON page, or the whole window as a stream."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import chain

from flask import Response

from hanoi_contract.pages import Page, with_items
from hanoi_contract.problems import Problem
from hanoi_contract.schemas.lists import PageSchema, Paging
from hanoi_contract.schemas.solutions import Draw
from hanoi_core.serving import Pageable, Style
from hanoi_service.http.context import RequestContext
from hanoi_service.http.responses import JSON, blocks_response

STREAM_TYPES = {"text": "text/plain", "ndjson": "application/x-ndjson", "csv": "text/csv"}
_LONGEST_LINK = 2000
_MOST_BRIEF_BYTES = 64 * 1024


def list_response(
    context: RequestContext,
    paging: Paging,
    items: Pageable,
    schema: type[PageSchema],
    extra: Callable[[], Mapping[str, object]] = dict,
    check_window: Callable[[int, int], None] | None = None,
) -> Response:
    """Return a window of `items` as a JSON page or as a stream, as `paging` asks.

    `extra` gives a page's other members, and is not called for a stream. `check_window` gets the
    offset and the count of the items to be sent, and may raise to refuse them.
    """
    style, offset = paging.style, paging.window.offset
    page = None
    if style.format == "json":
        page = Page(items, paging, context.link(context.request.path))
    count = page.count if page else items.extent(offset, paging.window.limit).size
    if not page:
        _check_stream_size(items, count, context.services.settings.max_stream_bytes)
    if count * items.item_bytes > _MOST_BRIEF_BYTES:
        context.leave_the_loop()
    if check_window:
        check_window(offset, count)
    if page:
        response = blocks_response(context, partial(page.blocks, schema, extra()), JSON)
        if page.next and len(page.next) < _LONGEST_LINK:
            response.headers["Link"] = f'<{page.next}>; rel="next"'
        return response
    return stream_response(context, style, items, offset, count)


def stream_response(
    context: RequestContext, style: Style, items: Pageable, offset: int, count: int
) -> Response:
    """Return `count` items from `offset` on as lines, in a style that is not `json`."""

    def blocks() -> Iterator[bytes]:
        return chain((items.preamble,), items.blocks(offset, count))

    response = blocks_response(context, blocks, f"{STREAM_TYPES[style.format]}; charset=utf-8")
    response.headers["Hanoi-Items"] = str(count)
    return response


def _check_stream_size(items: Pageable, count: int, most_bytes: int) -> None:
    """Refuse a stream of `count` items if it could pass `most_bytes`."""
    most_items = most_bytes // items.item_bytes
    if count > most_items:
        raise Problem(
            "too-large",
            f"the window could pass the stream limit of {most_bytes:,} bytes; "
            f"narrow it with limit={most_items} or less, and move it with offset",
            max_limit=str(most_items),
        )


def sample_response(
    context: RequestContext, draw: Draw, items: Pageable, about: Mapping[str, object]
) -> Response:
    """Return a whole sample, as lines or as one JSON object with the members in `about`."""
    count = items.extent(offset=0, limit=None).size
    if draw.style.format != "json":
        return stream_response(context, draw.style, items, offset=0, count=count)
    return blocks_response(context, lambda: with_items(about, items.blocks(0, count)), JSON)
