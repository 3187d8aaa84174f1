"""One page of a list as JSON, for the API and the command line.

A page's *frame* is its `total`, `offset` and `next`, which every page has.
"""

from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote

from hanoi_contract.json_writing import json_bytes
from hanoi_contract.schemas.lists import PageSchema, Paging
from hanoi_core.serving import MIB, Pageable, to_digits, to_json

DEFAULT_LIMIT = 1000
MAX_PAGE_ITEMS = 10_000
MAX_PAGE_MOVES = 100_000
MAX_PAGE_BYTES = 16 * MIB


def _most_on_a_page(items: Pageable) -> int:
    """Return how many of these items fit within a page's limits, which is at least one."""
    by_size = min(MAX_PAGE_MOVES // items.item_moves, MAX_PAGE_BYTES // items.item_bytes)
    return max(1, min(MAX_PAGE_ITEMS, by_size))


def window_end(paging: Paging) -> int | None:
    """Return how many leading items an answer may need, or None if it may need all of them."""
    offset, limit = paging.window.offset, paging.window.limit
    if paging.style.format == "json":
        limit = min(DEFAULT_LIMIT if limit is None else limit, MAX_PAGE_ITEMS)
    return None if limit is None else max(1, offset + limit)


class Page:
    """The part of a window that one JSON answer holds, and the link to the rest."""

    def __init__(self, items: Pageable, paging: Paging, path: str) -> None:
        wanted = paging.window.limit
        limit = min(DEFAULT_LIMIT if wanted is None else wanted, _most_on_a_page(items))
        self._items = items
        self.offset = paging.window.offset
        self.count, has_more = items.extent(self.offset, limit)
        self.next = None
        if self.count and has_more:
            next_window = {"offset": self.offset + self.count, "limit": limit}
            self.next = _url(path, {**paging.query, **next_window})

    def blocks(self, schema: type[PageSchema], extra: Mapping[str, object]) -> Iterator[bytes]:
        """Return the page's JSON in blocks: the frame, the members in `extra`, then the items."""
        frame = {"total": self._items.total, "offset": self.offset, "next": self.next}
        items = self._items.blocks(self.offset, self.count)
        return with_items(schema.to_answer({**frame, **extra}), items)


def with_items(head: Mapping[str, object], items: Iterator[bytes]) -> Iterator[bytes]:
    """Yield the JSON object `head`, with `items` added as its last member.

    `head` must not be empty, and every item in the blocks must end in a comma. So `{"total": 2}`
    and the block `1,2,` give `{"total":2,"items":[1,2]}`.
    """
    yield json_bytes(head)[:-1] + b',"items":['
    # Each block is held back until the next comes, so that the final comma can be dropped.
    last = b""
    for block in filter(None, items):
        yield last
        last = block
    yield last[:-1] + b"]}"


def _url(path: str, fields: Mapping[str, Any]) -> str:
    """Return the URL that asks `path` for these request fields."""
    if isinstance(pairs := fields.get("allowed"), list):
        # As JSON, since a label may hold the arrow of the shorter form.
        fields = {**fields, "allowed": to_json(pairs)}
    return path + "?" + "&".join(f"{name}={_query_value(value)}" for name, value in fields.items())


def _query_value(value: Any) -> str:
    """Return a field's value as a query writes it: `[[3, 2], [1], []]` becomes `3,2/1/`."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return to_digits(value)
    if isinstance(value, list) and isinstance(value[0], list):
        return "/".join(",".join(map(str, stack)) for stack in value)
    if isinstance(value, list):
        return ",".join(map(_query_value, value))
    return quote(value, safe=",/")
