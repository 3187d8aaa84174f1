"""Caches that are bounded in bytes."""

from collections.abc import Callable
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

MIB = 1 << 20
_ENTRY_BYTES = 200


def _value_bytes(_key: object, value: Any) -> int:
    return len(value)


class Memo(dict[K, V]):
    """A dict that computes what it lacks, and starts afresh when it outgrows its bytes.

    A hit is a plain dict lookup, so `map(memo.__getitem__, keys)` runs at the speed of C, which
    no LRU cache does. It belongs to one request or stream and is not for sharing among threads.
    """

    def __init__(
        self,
        compute: Callable[[K], V],
        most_bytes: int = 4 * MIB,
        weigh: Callable[[K, V], int] = _value_bytes,
    ) -> None:
        """Start empty. `weigh` gives an entry's size in bytes, by default the value's length."""
        self._compute = compute
        self._most_bytes = most_bytes
        self._weigh = weigh
        self._bytes = 0

    def __missing__(self, key: K) -> V:
        value = self._compute(key)
        size = self._weigh(key, value) + _ENTRY_BYTES
        if self._bytes + size > self._most_bytes:
            self.clear()
            self._bytes = 0
        self._bytes += size
        self[key] = value
        return value
