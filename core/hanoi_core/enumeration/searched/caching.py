"""The diagrams and bands that this process has made, kept for later requests.

What is returned depends on the arguments alone, and never on what happens to be in the cache.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock
from typing import TypeVar, cast

from cachetools import LRUCache

from hanoi_core.budget import Budget
from hanoi_core.caches import MIB
from hanoi_core.enumeration.searched.band import count_band
from hanoi_core.enumeration.searched.building import Built, ListingPlace, Part, build_part
from hanoi_core.enumeration.searched.graph import Graph
from hanoi_core.enumeration.searched.tally import Tally

_Kept = TypeVar("_Kept", Built, list[Part])


def _size_in_bytes(kept: Built | list[Part]) -> int:
    if isinstance(kept, Built):
        return kept.diagram.size_in_bytes
    return sum(400 + 8 * len(part.place.path) for part in kept)


_cache: LRUCache[object, Built | list[Part]] = LRUCache(192 * MIB, _size_in_bytes)
_cache_lock = Lock()


@dataclass(frozen=True)
class CachedSearches:
    """The searches of one puzzle, which are run only if their result is not in the cache."""

    _puzzle_key: object
    _graph: Graph
    _budget: Budget

    def part_within(self, place: ListingPlace, most_steps: float) -> Built:
        """Return the part at `place` that `most_steps` allow.

        A part that ended within its steps is cached by its place alone, and serves anyone who can
        afford it. One that the steps cut short serves only the same `most_steps`.
        """
        whole_key, cut_key = ("whole", place), ("cut", place, most_steps)
        built = cast(Built | None, self._fetch(whole_key))
        if not built or built.part.steps > most_steps:
            built = cast(Built | None, self._fetch(cut_key))
        if not built:
            built = build_part(self._graph, place, self._budget, most_steps)
            self._keep(whole_key if built.part.steps <= most_steps else cut_key, built)
        return built

    def part_with(self, place: ListingPlace, solutions: int) -> Built:
        """Return a part at `place` that ends once it has this many solutions, if not sooner."""
        return self._fetch_or_make(
            ("enough", place, solutions),
            lambda: build_part(self._graph, place, self._budget, enough=solutions),
        )

    def band(self, tally: Tally, last_length: int, most_steps: float) -> list[Part]:
        """Return the parts of the band that follows the tally."""
        return self._fetch_or_make(
            ("band", tally.next_place, last_length, most_steps),
            lambda: count_band(self._graph, tally, last_length, self._budget, most_steps),
        )

    def _fetch_or_make(self, key: object, make: Callable[[], _Kept]) -> _Kept:
        if kept := self._fetch(key):
            return cast(_Kept, kept)
        self._keep(key, made := make())
        return made

    def _fetch(self, key: object) -> Built | list[Part] | None:
        with _cache_lock:
            return _cache.get((self._puzzle_key, key))

    def _keep(self, key: object, made: Built | list[Part]) -> None:
        # The cache refuses what is larger than itself.
        with _cache_lock, suppress(ValueError):
            _cache[self._puzzle_key, key] = made
