"""Count a listing in this process, only as far as is asked, and read solutions from it.

`building.py` defines parts and places, and `band.py` bands.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from hanoi_core.budget import Budget, Effort
from hanoi_core.enumeration.searched.band import diagrams_gain_little, last_length_of_band
from hanoi_core.enumeration.searched.batch import SolutionBatch
from hanoi_core.enumeration.searched.building import BEGINNING, Built, ListingPlace, Part
from hanoi_core.enumeration.searched.caching import CachedSearches
from hanoi_core.enumeration.searched.forecast import (
    all_together,
    forecast_each_length,
    hope_for_each_length,
)
from hanoi_core.enumeration.searched.graph import Choices, Graph
from hanoi_core.enumeration.searched.tally import Tally
from hanoi_core.errors import NeedsSearch
from hanoi_core.puzzles.puzzle import Puzzle

# Where solutions share little, as in a small puzzle with much slack, each costs many steps. So
# while there are fewer solutions than this fraction of the steps allowed, a count may go on, to
# this many times those steps.
_FEW_SOLUTIONS_PER_STEP, _MOST_EXTENSION = 1 / 8, 4
# A count is given up once it has used this fraction of its steps, if the rest seems to need this
# many times all of them.
_FRACTION_BEFORE_GIVING_UP, _HOPELESS_FACTOR = 1 / 8, 100


class _Piece(NamedTuple):
    """A diagram, and the indexes in the listing between which it is read."""

    built: Built
    first: int
    after: int


class Counter:
    """A builder of one listing's parts, in order and on demand.

    All the parts draw on the effort's steps, and past those a method raises `NeedsSearch`. A cached
    part is charged what it cost to build, so the cache never changes an answer.
    """

    def __init__(self, puzzle: Puzzle, graph: Graph, lengths: range, effort: Effort) -> None:
        self.tally = Tally(lengths)
        self._graph = graph
        self._most_steps = inf if effort.steps is None else effort.steps
        puzzle_key = puzzle.rules, puzzle.start, puzzle.goal
        self._searches = CachedSearches(puzzle_key, graph, Budget(replace(effort, steps=None)))
        self._steps_used = 0
        self._steps_allowed: dict[ListingPlace, float] = {}
        """Each diagram's allowed steps, so that it is rebuilt the same if it left the cache."""
        self._counted_ahead: dict[ListingPlace, Part] = {}
        """The parts that a band has counted, and that the tally has not reached yet."""
        self._band_end = 0
        """The last length of the latest band."""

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
                if self._steps_used > next_forecast_at and not self._counted_ahead:
                    if self._is_hopeless():
                        return False
                    next_forecast_at *= 2
                self._count_a_part()
        return not self.tally.next_place

    def _is_hopeless(self) -> bool:
        if diagrams_gain_little(self.tally):
            least_steps = all_together(hope_for_each_length(self.tally)).steps
            return least_steps > self._most_steps * _MOST_EXTENSION
        likely_steps = all_together(forecast_each_length(self.tally)).steps
        return likely_steps > self._most_steps * _HOPELESS_FACTOR

    def batch(self, begin: int, end: int | None) -> SolutionBatch:
        """Return a batch that starts at index `begin`, which must be counted already.

        It stops before `end`, if that is given, and may stop sooner: it never spans two parts.
        """
        pieces = self._pieces_of(self.tally.part_holding(begin))
        built, first, after = next(piece for piece in pieces if begin < piece.after)
        most = min(after, end or after) - begin
        return built.diagram.batch(begin - first, most, first_index=first)

    def index_of(self, solution: Choices) -> int:
        """Return the index of a cycle-free solution, counting on as far as its part."""
        place = ListingPlace(len(solution), solution or BEGINNING)
        while (following := self.tally.next_place) and following <= place:
            self._count_a_part()
        number = self.tally.first_part_of(place.length)
        while _ends_before(self.tally.parts[number], solution):
            number += 1
        pieces = self._pieces_of(number)
        built, first, _ = next(
            each for each in pieces if not _ends_before(each.built.part, solution)
        )
        return first + built.diagram.index_of(self._graph.moves_of(solution))

    def _count_a_part(self) -> None:
        place = self.tally.next_place
        assert place
        if place not in self._counted_ahead:
            parts = self._search_from(place)
            self._steps_used += sum(part.steps for part in parts)
            self._counted_ahead.update((part.place, part) for part in parts)
        self.tally.add(self._counted_ahead.pop(place))

    def _search_from(self, place: ListingPlace) -> list[Part]:
        """Run the next search, and return the parts that it counts."""
        is_for_band = diagrams_gain_little(self.tally)
        if (left := self._steps_left(is_for_band)) <= 0:
            raise NeedsSearch(
                f"counting these solutions takes more than {self._most_steps:,} steps"
            )
        if not is_for_band:
            self._steps_allowed[place] = left
            return [self._searches.part_within(place, left).part]
        longest = self.tally.possible_lengths[-1]
        self._band_end = last_length_of_band(self.tally, self._band_end, longest, left)
        return self._searches.band(self.tally, self._band_end, left)

    def _steps_left(self, is_for_band: bool) -> float:
        """Return the steps that the next search may take. A count with few solutions gets more."""
        allowed, used = self._most_steps, self._steps_used
        has_few_solutions = self.tally.total < allowed * _FEW_SOLUTIONS_PER_STEP
        # A diagram may yet prove to hold very many, so it gets no more until the steps are gone.
        if has_few_solutions and (is_for_band or used >= allowed):
            return allowed * _MOST_EXTENSION - used
        return allowed - used

    def _pieces_of(self, number: int) -> Iterator[_Piece]:
        """Yield the diagrams that hold the part with this number. Nearly always, one does.

        They are looked up for each use, so that a slow reader holds no diagram in memory.
        """
        part = self.tally.parts[number]
        first, after = self.tally.first_indexes[number : number + 2]
        if not part.is_from_band:
            most_steps = self._steps_allowed[part.place]
            yield _Piece(self._searches.part_within(part.place, most_steps), first, after)
            return
        path: Choices | None = part.place.path
        while path and first < after:
            built = self._searches.part_with(ListingPlace(part.place.length, path), after - first)
            yield _Piece(built, first, min(after, first + built.part.count))
            path, first = built.part.rest, first + built.part.count


def _ends_before(part: Part, solution: Choices) -> bool:
    """Return whether the part ends before a solution of its length."""
    return part.rest is not None and part.rest <= solution
