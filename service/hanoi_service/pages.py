"""One page of a list as JSON, for the API and the command line."""

from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote

from hanoi_core.caches import MIB
from hanoi_core.figures import to_digits
from hanoi_core.rendering.listing import Listing
from hanoi_core.solving import window_size
from hanoi_jobs.problems import json_bytes

DEFAULT_LIMIT = 1000
MAX_PAGE_ITEMS = 10_000
MAX_PAGE_MOVES = 100_000
MAX_PAGE_BYTES = 16 * MIB


def most_items(listing: Listing) -> int:
    by_size = min(MAX_PAGE_MOVES // listing.item_moves, MAX_PAGE_BYTES // listing.item_bytes)
    return max(1, min(MAX_PAGE_ITEMS, by_size))


class Page:
    def __init__(self, listing: Listing, fields: Mapping[str, Any], path: str) -> None:
        limit = min(fields.get("limit", DEFAULT_LIMIT), most_items(listing))
        self._listing = listing
        self.offset: int = fields.get("offset", 0)
        self.count = window_size(listing.total, self.offset, limit)
        self.next = None
        if self.count and self.offset + self.count < listing.total:
            self.next = _url(path, {**fields, "offset": self.offset + self.count, "limit": limit})

    def blocks(self, extra: Mapping[str, object]) -> Iterator[bytes]:
        figures = {"total": to_digits(self._listing.total), "offset": to_digits(self.offset)}
        items = self._listing.blocks(self.offset, self.count)
        return with_items({**figures, "next": self.next, **extra}, items)


def with_items(head: Mapping[str, object], items: Iterator[bytes]) -> Iterator[bytes]:
    """An object whose last member is `items`, from blocks in which every item ends in a comma."""
    yield json_bytes(head)[:-1] + b',"items":['
    last = b""
    for block in filter(None, items):
        yield last
        last = block
    yield last[:-1] + b"]}"


def _url(path: str, fields: Mapping[str, Any]) -> str:
    return path + "?" + "&".join(f"{name}={_query_value(value)}" for name, value in fields.items())


def _query_value(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return to_digits(value)
    if isinstance(value, list):
        return ("/" if value and isinstance(value[0], list) else ",").join(map(_query_value, value))
    return quote(value, safe=",/")
