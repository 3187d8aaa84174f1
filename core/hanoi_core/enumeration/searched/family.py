"""The searched family, which answers an enumeration's questions from diagrams."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from itertools import starmap
from typing import cast

from hanoi_core.budget import QUICK_STEPS, Budget, Effort
from hanoi_core.enumeration.family import Extent, Family, LengthFilter, SolutionCount
from hanoi_core.enumeration.searched.batch import SolutionBatch
from hanoi_core.enumeration.searched.counter import Counter
from hanoi_core.enumeration.searched.frontier import count_every_length, is_worth_trying_frontier
from hanoi_core.enumeration.searched.graph import Graph, graph_of, length_period, pack_move
from hanoi_core.enumeration.searched.tally import Tally
from hanoi_core.errors import NeedsSearch, TooLarge
from hanoi_core.puzzles.fields import make_puzzle
from hanoi_core.puzzles.position import PegMove
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.solvers.search.state_space import most_disks_within, state_count

MAX_STATES = 1 << 24
_USUAL_DIGITS = 20
_USUAL_SLACK = 40
# With less, diagrams are mostly quicker than counting every length.
_SLACK_FOR_FRONTIER = 18


class SearchedFamily(Family):
    """The solutions of any puzzle whose positions can all be held in memory, shortest first."""

    def __init__(self, puzzle: Puzzle, wanted: LengthFilter, effort: Effort) -> None:
        self.puzzle, self._wanted, self._effort = puzzle, wanted, effort
        self.states = state_count(puzzle.rules, puzzle.disks)
        if self.states > MAX_STATES:
            raise TooLarge(
                f"solutions are enumerated among up to {MAX_STATES:,} positions, which is "
                f"{most_disks_within(puzzle.rules, MAX_STATES)} disks in this puzzle"
            )

    @property
    def is_slow(self) -> bool:
        return True

    def check_listable(self) -> None:
        """Refuse nothing: a puzzle that is small enough to count can be listed."""

    def check_countable_by_length(self) -> None:
        """Refuse nothing: this family always counts by length."""

    @cached_property
    def graph(self) -> Graph:
        """The puzzle's graph. It raises `NeedsSearch` if the effort allows too few positions."""
        if not self._effort.allows(self.states):
            raise NeedsSearch(f"these solutions need a search among {self.states:,} positions")
        # The effort's `states` bound this work. Its `steps` must not, since the graph is cached.
        return graph_of(self.puzzle, Budget(replace(self._effort, steps=None)))

    @cached_property
    def lengths(self) -> range:
        return self._wanted.lengths(self.graph.shortest, self.states - 1)

    def new_tally(self) -> Tally:
        """Return an empty tally of every length up to the longest wanted.

        Numbers do not change under a filter, so even the solutions that are too short are counted.
        """
        longest = self.lengths.stop - 1 if self.lengths else -1
        return Tally(self.graph.shortest, longest, length_period(self.puzzle.rules))

    @property
    def usual_moves(self) -> int:
        longest = self.lengths.stop - 1 if self.lengths else 0
        return min(longest, self.graph.shortest + _USUAL_SLACK)

    @property
    def usual_digits(self) -> int:
        return _USUAL_DIGITS

    @cached_property
    def _counter(self) -> Counter:
        return Counter(self.puzzle, self.graph, self.new_tally(), self._effort)

    @cached_property
    def _quick_counter(self) -> Counter:
        """A counter that spends no more than a request's steps, whatever the effort allows."""
        if self._effort.steps is not None and self._effort.steps <= QUICK_STEPS:
            return self._counter
        quick = replace(self._effort, steps=QUICK_STEPS)
        return Counter(self.puzzle, self.graph, self.new_tally(), quick)

    @cached_property
    def quick_total(self) -> int | None:
        if not self._quick_counter.count_all_unless_hopeless():
            return None
        return sum(self._quick_counter.tally.counts_by_length(self.lengths).values())

    def count(self) -> SolutionCount:
        return SolutionCount.exactly(sum(self.counts_by_length().values()))

    def counts_by_length(self) -> dict[int, int]:
        if (counts := self.counts_by_frontier()) is not None:
            return counts
        self._counter.count_through_length(self.lengths.stop - 1)
        return self._counter.tally.counts_by_length(self.lengths)

    def counts_by_frontier(self) -> dict[int, int] | None:
        """Return what `counts_by_length` does, if the frontier search suits it and succeeds."""
        has_much_slack = self.new_tally().longest - self.graph.shortest >= _SLACK_FOR_FRONTIER
        is_for_frontier = has_much_slack and is_worth_trying_frontier(self.puzzle)
        if is_for_frontier and (counts := count_every_length(self.puzzle, self._effort)):
            return {length: count for length, count in counts.items() if length in self.lengths}
        return None

    def _index_at(self, offset: int) -> int:
        """Return the index for an offset, by counting the solutions below `min_length`."""
        self._counter.count_through_length(self.lengths.start - 1)
        return self._counter.tally.shorter_than(self.lengths.start) + offset

    def extent(self, offset: int, limit: int | None) -> Extent:
        counter, first = self._counter, self._index_at(offset)
        if limit is None:
            counter.count_through_length(self.lengths.stop - 1)
            return Extent.within(counter.tally.total, first, None)
        if limit and not counter.reaches(first + limit - 1):
            return Extent.within(counter.tally.total, first, limit)
        # The window is full. If looking past it costs too much, say that more may follow.
        with suppress(NeedsSearch):
            return Extent(limit, has_more=counter.reaches(first + limit))
        return Extent(limit, has_more=True)

    def window(self, offset: int, limit: int | None) -> Iterator[SolutionBatch]:
        if self._effort.steps is not None:
            # Count the whole window now, so that a refusal comes before the first solution.
            limit = self.extent(offset, limit).size
        index = self._index_at(offset)
        end = None if limit is None else index + limit
        while index != end and self._counter.reaches(index):
            counted = self._counter.tally.total
            stop = counted if end is None else min(end, counted)
            yield from self._counter.batches(index, stop)
            index = stop

    def identify(self, peg_moves: Sequence[PegMove]) -> bytes | None:
        moves = list(starmap(pack_move, peg_moves))
        choices = self.graph.choices_of(moves)
        return None if choices is None else bytes(choices)

    def index_of(self, identity: Hashable) -> int | None:
        with suppress(NeedsSearch):
            return self._unfiltered_counter.index_of(tuple(cast(bytes, identity)))
        return None

    @cached_property
    def _unfiltered_counter(self) -> Counter:
        """A counter of all lengths: a solution has its number even if too long for the filter."""
        tally = replace(self.new_tally(), longest=self.states - 1)
        return Counter(self.puzzle, self.graph, tally, self._effort)


@cache
def load_compiled_search() -> None:
    """Compile or load the loops now. A first compile takes seconds, and cannot be interrupted."""
    # This is large enough that the search's tables have to grow.
    family = SearchedFamily(make_puzzle(4, variant="bicolor"), LengthFilter(slack=9), Effort())
    next(family.window(family.extent(0, None).size - 1, 1))
