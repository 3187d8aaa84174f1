"""The searched family."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import starmap
from threading import Lock
from typing import cast

from cachetools import LRUCache, cached

from hanoi_core.budget import QUICK_STEPS, Budget, Effort
from hanoi_core.caches import MIB
from hanoi_core.enumeration.family import Extent, Family, LengthFilter, SolutionCount
from hanoi_core.enumeration.searched.census import Census, Reader
from hanoi_core.enumeration.searched.graph import Choices, Graph, graph_of, pack_move
from hanoi_core.enumeration.searched.shortest import ShortestSolutions
from hanoi_core.enumeration.searched.walk import Batch, Walk
from hanoi_core.errors import NeedsSearch, TooLarge
from hanoi_core.position import Step
from hanoi_core.puzzle import Puzzle
from hanoi_core.solvers.search.state_space import most_disks_within, state_count

MAX_STATES = 1 << 24
_USUAL_SLACK = 40
_USUAL_DIGITS = 20


def _puzzle_key(puzzle: Puzzle, _budget: Budget, *more: int) -> object:
    return puzzle.rules, puzzle.start, puzzle.goal, *more


def _census_bytes(census: Census) -> int:
    stretches = census.tally.stretches if census.tally else ()
    tally = sum(300 + 8 * len(each.begin) + 80 * len(each.counts) for each in stretches)
    return census.graph.size_in_bytes + census.shortest.size_in_bytes + tally


_CENSUSES: LRUCache[object, Census] = LRUCache(160 * MIB, getsizeof=_census_bytes)
_cached_census = cached(_CENSUSES, key=_puzzle_key, lock=Lock())


@_cached_census
def first_census(puzzle: Puzzle, budget: Budget) -> Census:
    """With only the shortest solutions counted."""
    graph = graph_of(puzzle, budget)
    return Census(graph, ShortestSolutions(graph, budget))


@_cached_census
def _quick_census(puzzle: Puzzle, budget: Budget, longest: int, steps: int) -> Census:
    """As far as `steps` go. That is the same in every process, so answers are too."""
    census = first_census(puzzle, budget)
    with suppress(NeedsSearch):
        for deeper in census.deepened(longest, Budget(replace(budget.effort, steps=steps)), steps):
            census = deeper
    return census


class SearchedFamily(Family):
    """Any puzzle whose positions can all be held in memory."""

    def __init__(self, puzzle: Puzzle, wanted: LengthFilter, effort: Effort) -> None:
        self._puzzle, self._wanted, self._effort = puzzle, wanted, effort
        self._states = state_count(puzzle.rules, puzzle.disks)
        self._least_length_out_of_reach = self._states
        if self._states > MAX_STATES:
            raise TooLarge(
                f"solutions are enumerated among up to {MAX_STATES:,} positions, which is "
                f"{most_disks_within(puzzle.rules, MAX_STATES)} disks in this puzzle"
            )

    @property
    def is_slow(self) -> bool:
        return True

    def check_listable(self) -> None:
        """Whatever fits in memory is."""

    def check_countable_by_length(self) -> None:
        """Whatever fits in memory is."""

    def _unlimited(self) -> Budget:
        """For work that is bounded already, or that is cached and so must not count."""
        return Budget(replace(self._effort, steps=None))

    @cached_property
    def first_census(self) -> Census:
        if not self._effort.allows(self._states):
            raise NeedsSearch(f"these solutions need a search among {self._states:,} positions")
        return first_census(self._puzzle, self._unlimited())

    @property
    def _graph(self) -> Graph:
        return self.first_census.graph

    @cached_property
    def lengths(self) -> range:
        return self._wanted.lengths(self._graph.shortest, self._states - 1)

    @property
    def _longest(self) -> int:
        return self.lengths.stop - 1 if self.lengths else 0

    @property
    def usual_moves(self) -> int:
        return min(self._longest, self._graph.shortest + _USUAL_SLACK)

    @property
    def usual_digits(self) -> int:
        return _USUAL_DIGITS

    @cached_property
    def _quick(self) -> Census:
        steps = QUICK_STEPS if self._effort.steps is None else min(QUICK_STEPS, self._effort.steps)
        return _quick_census(self._puzzle, self._unlimited(), self._longest, steps)

    def _covering(self, length: int) -> Census:
        """A census that goes as far as `length`, by the whole effort if a quick one does not."""
        census, steps = self._deepest, self._effort.steps
        if steps is None or steps > QUICK_STEPS:
            for census in self._deepest.deepened(length, Budget(self._effort), steps):
                self._deepest = census
        if not census.covers(length):
            raise NeedsSearch(f"counting these solutions takes more than {steps:,} steps")
        return census

    @cached_property
    def _deepest(self) -> Census:
        return self._quick

    @property
    def quick_total(self) -> int | None:
        return self._quick.count_within(self.lengths) if self._quick.covers(self._longest) else None

    def count(self) -> SolutionCount:
        return SolutionCount.exactly(sum(self.counts_by_length().values()))

    def counts_by_length(self) -> dict[int, int]:
        return self._covering(self._longest).counts_within(self.lengths)

    def _index_at(self, offset: int) -> int:
        """Numbers do not change under a filter, so even the solutions that are too short count."""
        return self._covering(self.lengths.start - 1).shorter_than(self.lengths.start) + offset

    def _reader(self, index: int, budget: Budget) -> Reader | None:
        at = self._deepest.bookmark(index)
        return at and Reader(self._graph, at, self._longest, budget)

    def extent(self, offset: int, limit: int | None) -> Extent:
        if (total := self.quick_total) is not None:
            return Extent.within(total, offset, limit)
        if limit is None:
            return Extent.within(sum(self.counts_by_length().values()), offset, limit)
        index = self._index_at(offset)
        counted = min(limit, max(0, self._deepest.total - index))
        if index + limit < self._deepest.total:
            return Extent(limit, True)
        reader = self._reader(index + counted, Budget(self._effort))
        size = counted + (reader.skip(limit - counted) if reader else 0)
        with suppress(NeedsSearch):
            return Extent(size, bool(reader and size == limit and reader.skip(1)))
        return Extent(size, True)

    def window(self, offset: int, limit: int | None) -> Iterator[Batch]:
        if self._effort.steps is not None or self.quick_total is not None:
            limit = self.extent(offset, limit).size
        if limit == 0:
            return
        if reader := self._reader(index := self._index_at(offset), self._unlimited()):
            yield from reader.batches(index, limit)

    @cached_property
    def _directions(self) -> dict[int, int]:
        allowed = sorted(self._puzzle.rules.allowed)
        return {pack_move(0, *direction): choice for choice, direction in enumerate(allowed)}

    def identify(self, steps: Sequence[Step]) -> bytes | None:
        choices = self._graph.choices_of(list(starmap(pack_move, steps)), self._directions)
        return None if choices is None else bytes(choices)

    def index_of(self, identity: Hashable) -> int | None:
        solution: Choices = tuple(cast(bytes, identity))
        if len(solution) == self._graph.shortest:
            return self.first_census.shortest.index_of(solution)
        if len(solution) >= self._least_length_out_of_reach:
            return None
        try:
            tally = self._covering(len(solution)).tally
        except NeedsSearch:
            self._least_length_out_of_reach = self._deepest.next_length or len(solution)
            return None
        assert tally
        point, index = tally.point_before(solution)
        return index + Walk(self._graph, len(solution), self._unlimited(), point, solution).skip(
            None
        )


def prepared_search(family: Family) -> tuple[Census, range, int]:
    """For a worker: the first census, the wanted lengths and the usual one, with all compiled."""
    assert isinstance(family, SearchedFamily)
    census = family.first_census
    Walk(census.graph, census.graph.shortest + 1, Budget(Effort())).go(1)
    return census, family.lengths, family.usual_moves
