"""Count a listing in this process, only as far as is asked, and read solutions from it.

`building.py` defines parts and places.
"""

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
# So while there are fewer solutions than this fraction of the steps allowed, a count may go on, to
# about this many times those steps.
_FEW_SOLUTIONS_PER_STEP, _MOST_EXTENSION = 1 / 16, 8
# A count is given up once it has used this fraction of its steps, if the rest seems to need this
# many times all of them.
_FRACTION_BEFORE_GIVING_UP, _HOPELESS_FACTOR = 1 / 8, 100

_cache: LRUCache[object, Built] = LRUCache(_CACHE_BYTES, lambda built: built.diagram.size_in_bytes)
_cache_lock = Lock()


class Counter:
    """A builder of one listing's parts, in order and on demand.

    All the parts draw on the effort's steps, and past those a method raises `NeedsSearch`. A cached
    part is charged what it cost to build, so the cache never changes an answer.
    """

    def __init__(self, puzzle: Puzzle, graph: Graph, lengths: range, effort: Effort) -> None:
        self.tally = Tally(lengths)
        self._puzzle_key = puzzle.rules, puzzle.start, puzzle.goal
        self._graph = graph
        self._most_steps = inf if effort.steps is None else effort.steps
        self._budget = Budget(replace(effort, steps=None))
        self._steps_allowed: list[float] = []
        """The steps allowed to each part, so that one that left the cache is rebuilt the same."""

    def count_through_length(self, length: int) -> None:
        """Count on until every solution of up to this length is counted."""
        while not self.tally.covers(length):
            self._count_a_part()

    def reaches(self, index: int) -> bool:
        """Return whether some solution has this index, counting on as far as is needed to tell."""
        while index >= self.tally.total and self.tally.next_place:
            self._count_a_part()
        return index < self.tally.total

    def count_all_unless_hopeless(self) -> bool:
        """Try to count every solution, and return whether that succeeded.

        It gives up when the steps run out, or sooner if the forecast far exceeds them.
        """
        next_forecast_at = self._most_steps * _FRACTION_BEFORE_GIVING_UP
        with suppress(NeedsSearch):
            while self.tally.next_place:
                if self.tally.steps > next_forecast_at:
                    if forecast_the_rest(self.tally).steps > self._most_steps * _HOPELESS_FACTOR:
                        return False
                    next_forecast_at *= 2
                self._count_a_part()
        return not self.tally.next_place

    def batch(self, begin: int, end: int | None) -> SolutionBatch:
        """Return a batch that starts at index `begin`, which must be counted already.

        It stops before `end`, if that is given, and may stop sooner: it never spans two parts.
        """
        number = self.tally.part_holding(begin)
        first, after = self.tally.first_indexes[number : number + 2]
        most = min(after, end or after) - begin
        return self._diagram(number).batch(begin - first, most, first_index=first)

    def index_of(self, solution: Choices) -> int:
        """Return the index of a cycle-free solution, counting on as far as its part."""
        place = ListingPlace(len(solution), solution or BEGINNING)
        while (following := self.tally.next_place) and following <= place:
            self._count_a_part()
        number = self.tally.first_part_of(place.length)
        while (rest := self.tally.parts[number].rest) and rest <= solution:
            number += 1
        index_in_part = self._diagram(number).index_of(self._graph.moves_of(solution))
        return self.tally.first_indexes[number] + index_in_part

    def _steps_left(self) -> float:
        """Return the steps that the next part may take. A count with few solutions gets more."""
        allowed, used = self._most_steps, self.tally.steps
        if (
            allowed <= used < allowed * _MOST_EXTENSION
            and self.tally.total < allowed * _FEW_SOLUTIONS_PER_STEP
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
        self.tally.add(self._fetch_or_build(place, left).part)
        self._steps_allowed.append(left)

    def _diagram(self, number: int) -> Diagram:
        """Return the diagram of the part with this number.

        It is looked up for each use, so that a slow reader holds no diagram in memory.
        """
        return self._fetch_or_build(
            self.tally.parts[number].place, self._steps_allowed[number]
        ).diagram

    def _fetch_or_build(self, place: ListingPlace, most_steps: float) -> Built:
        """Return the part at `place` that `most_steps` allow, from the cache if it is there.

        A part that ended within its steps is cached by its place alone, and serves anyone who can
        afford it. One that the steps cut short serves only the same `most_steps`.
        """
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
