"""Counts a listing in this process, only as far as it is asked to, and reads from it."""

from contextlib import suppress
from dataclasses import replace
from math import inf
from threading import Lock

from cachetools import LRUCache

from hanoi_core.budget import Budget, Effort
from hanoi_core.caches import MIB
from hanoi_core.enumeration.searched.batch import SolutionBatch
from hanoi_core.enumeration.searched.building import BEGINNING, Built, ListingPlace, build_part
from hanoi_core.enumeration.searched.diagram import Diagram
from hanoi_core.enumeration.searched.forecast import forecast_the_rest
from hanoi_core.enumeration.searched.graph import Choices, Graph
from hanoi_core.enumeration.searched.tally import Tally
from hanoi_core.errors import NeedsSearch
from hanoi_core.puzzles.puzzle import Puzzle

_CACHE_BYTES = 192 * MIB
# Where diagrams share little, as in a small puzzle with much slack, a solution costs many steps.
# So while there are fewer solutions than this share of the steps, a count may go on for longer.
_FEW_SOLUTIONS, _MOST_EXTENSION = 1 / 16, 8
# A count is given up if it has used this share of its steps, and seems to need this many times all.
_SHARE_BEFORE_GIVING_UP, _HOPELESS_FACTOR = 1 / 8, 100

_cache: LRUCache[object, Built] = LRUCache(_CACHE_BYTES, lambda built: built.diagram.size_in_bytes)
_cache_lock = Lock()


class Counter:
    """All that it counts shares the effort's steps; past them, it raises `NeedsSearch`.

    A cached part is charged what it cost to build, so the cache never changes an answer.
    """

    def __init__(self, puzzle: Puzzle, graph: Graph, lengths: range, effort: Effort) -> None:
        self.tally = Tally(lengths)
        self._puzzle_key = puzzle.rules, puzzle.start, puzzle.goal
        self._graph = graph
        self._most_steps = inf if effort.steps is None else effort.steps
        self._budget = Budget(replace(effort, steps=None))
        self._steps_allowed: list[float] = []
        """To each part, so that one which has left the cache is built again just the same."""

    def count_through_length(self, length: int) -> None:
        while not self.tally.covers(length):
            self._count_a_part()

    def reaches(self, index: int) -> bool:
        """Count on until it is known whether there is a solution with this index."""
        while index >= self.tally.total and self.tally.next_place:
            self._count_a_part()
        return index < self.tally.total

    def count_all_unless_hopeless(self) -> bool:
        """Returns whether all are counted."""
        next_look = self._most_steps * _SHARE_BEFORE_GIVING_UP
        with suppress(NeedsSearch):
            while self.tally.next_place:
                if self.tally.steps > next_look:
                    if forecast_the_rest(self.tally).steps > self._most_steps * _HOPELESS_FACTOR:
                        return False
                    next_look *= 2
                self._count_a_part()
        return not self.tally.next_place

    def batch(self, begin: int, end: int | None) -> SolutionBatch:
        """Some solutions from a counted one on, and before `end`."""
        number = self.tally.part_holding(begin)
        first, after = self.tally.first_indexes[number : number + 2]
        return self._diagram(number).batch(begin - first, min(after, end or after) - begin, first)

    def index_of(self, solution: Choices) -> int:
        place = ListingPlace(len(solution), solution or BEGINNING)
        while (following := self.tally.next_place) and following <= place:
            self._count_a_part()
        number = self.tally.first_part_of(place.length)
        while (rest := self.tally.parts[number].rest) and rest <= solution:
            number += 1
        return self.tally.first_indexes[number] + self._diagram(number).index_of(
            self._graph.moves_of(solution)
        )

    def _steps_left(self) -> float:
        allowed, used = self._most_steps, self.tally.steps
        if (
            allowed <= used < allowed * _MOST_EXTENSION
            and self.tally.total < allowed * _FEW_SOLUTIONS
        ):
            return allowed / 2
        return allowed - used

    def _count_a_part(self) -> None:
        place, left = self.tally.next_place, self._steps_left()
        assert place
        if left <= 0:
            raise NeedsSearch(
                f"counting these solutions takes more than {self._most_steps:,} steps"
            )
        self.tally.add(self._built(place, left).part)
        self._steps_allowed.append(left)

    def _diagram(self, number: int) -> Diagram:
        """It is looked up for each use, so that a slow reader holds no diagram in memory."""
        return self._built(self.tally.parts[number].place, self._steps_allowed[number]).diagram

    def _built(self, place: ListingPlace, most_steps: float) -> Built:
        whole_key = self._puzzle_key, place
        with _cache_lock:
            built = _cache.get(whole_key)
            if not built or built.part.steps > most_steps:
                built = _cache.get((whole_key, most_steps))
        if not built:
            built = build_part(self._graph, place, self._budget, most_steps)
            key = whole_key if built.part.steps <= most_steps else (whole_key, most_steps)
            # The cache refuses what is larger than itself.
            with _cache_lock, suppress(ValueError):
                _cache[key] = built
        return built
