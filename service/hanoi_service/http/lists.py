"""Any list as a response: a JSON page, or the whole window as a stream."""

from collections.abc import Callable, Mapping
from itertools import chain

from flask import Response

from hanoi_core.rendering.listing import Listing
from hanoi_core.rendering.style import Style
from hanoi_core.solving import window_size
from hanoi_jobs.fields import Fields
from hanoi_jobs.problems import Problem
from hanoi_service.http.call import Call
from hanoi_service.http.responses import JSON, streamed
from hanoi_service.pages import Page

STREAM_TYPES = {"text": "text/plain", "ndjson": "application/x-ndjson", "csv": "text/csv"}
_LONGEST_LINK = 2000


def list_response(
    call: Call,
    fields: Fields,
    style: Style,
    listing: Listing,
    extra: Callable[[], Mapping[str, object]] = dict,
    check_window: Callable[[int, int], None] | None = None,
) -> Response:
    """`extra` gives a page's other members. `check_window` may refuse an offset and count."""
    page = Page(listing, fields, call.request.path) if style.format == "json" else None
    offset = fields.get("offset", 0)
    count = page.count if page else window_size(listing.total, offset, fields.get("limit"))
    if not page:
        _check_stream_size(listing, count, call.services.settings.max_stream_bytes)
    if check_window:
        check_window(offset, count)
    if page:
        response = streamed(call, page.blocks(extra()), JSON)
        if page.next and len(page.next) < _LONGEST_LINK:
            response.headers["Link"] = f'<{page.next}>; rel="next"'
        return response
    return stream_response(call, style, listing, offset, count)


def stream_response(
    call: Call, style: Style, listing: Listing, offset: int, count: int
) -> Response:
    blocks = chain((listing.preamble,), listing.blocks(offset, count))
    response = streamed(call, blocks, f"{STREAM_TYPES[style.format]}; charset=utf-8")
    response.headers["Hanoi-Items"] = str(count)
    return response


def _check_stream_size(listing: Listing, count: int, most_bytes: int) -> None:
    if count > (most := most_bytes // listing.item_bytes):
        raise Problem(
            "too-large",
            f"the window could pass the stream limit of {most_bytes:,} bytes; "
            f"narrow it with limit={most} or less, and move it with offset",
            max_limit=str(most),
        )
