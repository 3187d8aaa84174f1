"""What a listing does, apart from the I/O: it is a window on a source."""

import json
import re
import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from operator import index as as_index
from os import PathLike
from pathlib import Path
from typing import Any, Self

from hanoi_client.big_integers import with_integers
from hanoi_client.flows import Flow
from hanoi_client.service import Json, OnProgress, Progress
from hanoi_client.sources import Source

_FIRST_WINDOW, _LARGEST_WINDOW = 1000, 1 << 20
_STRING_OF_DIGITS = re.compile(rb'":"[0-9]')
_AS_OBJECTS = {"format": "ndjson"}


class BaseListing:
    """The items of a source from `_begin` on: at most `_limit`, or all if that is None."""

    def __init__(self, source: Source, begin: int = 0, limit: int | None = None) -> None:
        self._source, self._begin, self._limit = source, begin, limit

    @property
    def total(self) -> int | None:
        """The number of items; None for uncounted solutions, or a job that is running."""
        if self._source.total is None:
            return None
        left = max(0, self._source.total - self._begin)
        return left if self._limit is None else min(left, self._limit)

    @property
    def about(self) -> Json:
        """The other members of the route's answer, such as `puzzle`."""
        return self._source.about

    def __len__(self) -> int:
        if self.total is None:
            raise TypeError("the total is not known")
        return self.total

    def __bool__(self) -> bool:
        return self.total != 0

    def _window(self, bounds: slice) -> tuple[int, int | None]:
        """Return the beginning and the limit of a slice of this listing."""
        if bounds.step not in (None, 1):
            raise ValueError("a listing's slice takes no step")
        begin = max(0, self._from_the_front(bounds.start or 0))
        stop = None if bounds.stop is None else self._from_the_front(bounds.stop)
        stop = min((end for end in (stop, self._limit) if end is not None), default=None)
        return self._begin + begin, None if stop is None else max(0, stop - begin)

    def _from_the_front(self, index: int) -> int:
        if as_index(index) >= 0:
            return as_index(index)
        if self.total is None:
            raise IndexError("the total is not known, so an index cannot count from the end")
        return self.total + index

    def _sliced(self, bounds: slice) -> Self:
        sliced = object.__new__(type(self))
        vars(sliced).update(vars(self))
        sliced._begin, sliced._limit = self._window(bounds)
        return sliced

    def _item(self, index: int) -> Flow[Any]:
        if index < 0:
            yield from self._source.wait_for_total()
        found: list[Any] = []
        place = self._from_the_front(index)
        begin, limit = self._window(slice(place, place + 1))
        if place >= 0 and limit:
            yield from self._source.read(
                begin, 1, _AS_OBJECTS, lambda *got: found.extend(parsed_items(*got))
            )
        if not found:
            raise IndexError("the listing has no item at this index")
        return found[0]

    def _size_to_read(self) -> Flow[int | None]:
        if self._limit is None:
            yield from self._source.wait_for_total()
        return self._limit if self.total is None else self.total

    def _items(self) -> Flow[None]:
        """Read in windows that grow, so that a loop which stops early has asked for little."""
        size, taken, window = (yield from self._size_to_read()), 0, _FIRST_WINDOW
        while count := window if size is None else min(window, size - taken):
            if (
                yield from self._source.read(self._begin + taken, count, _AS_OBJECTS, parsed_items)
            ) < count:
                return
            taken, window = taken + count, min(8 * window, _LARGEST_WINDOW)

    def _download(
        self, path: str | PathLike[str], style: Json, on_progress: OnProgress | None
    ) -> Flow[int]:
        size, done = (yield from self._size_to_read()), 0
        on_progress = on_progress or self._source.service.on_progress
        is_array, style = style["format"] == "json", dict(style)
        if is_array:
            style |= _AS_OBJECTS
        draft = Path(path).with_name(f".{Path(path).name}.{secrets.token_hex(4)}")
        writing: Future[int]

        def write(lines: bytes, items: int) -> None:
            nonlocal done, writing
            if is_array and items:
                lines = b"," * bool(done) + lines[:-1].replace(b"\n", b",")
            # One block is written while the next is unpacked.
            writing.result()
            writing = writer.submit(file.write, lines)
            done += items
            if on_progress and items:
                on_progress(Progress(done, size))

        try:
            with draft.open("xb") as file, ThreadPoolExecutor(1) as writer:
                writing = writer.submit(file.write, b"[" * is_array)
                # The header is read by itself, so that no later request brings it again.
                yield from self._source.read(0, 0, style, write)
                if size != 0:
                    yield from self._source.read(
                        self._begin, size, style | {"header": False}, write
                    )
                writing.result()
                file.write(b"]\n" * is_array)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        return done


def parsed_items(lines: bytes, _count: int) -> list[Any]:
    items: list[Any] = json.loads(b"[%b]" % lines[:-1].replace(b"\n", b","))
    return with_integers(items) if _STRING_OF_DIGITS.search(lines) else items
