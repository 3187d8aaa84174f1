"""Count a listing only as far as is asked, and read solutions from it.

Requests, jobs, audits and the command line all count through a `Counter`. A job stores its tally
between chunks.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf

from hanoi_core.budget import QUICK_STEPS, Budget, Effort
from hanoi_core.caches import MIB
from hanoi_core.enumeration.searched import planner
from hanoi_core.enumeration.searched.batch import SolutionBatch
from hanoi_core.enumeration.searched.diagram import Diagram
from hanoi_core.enumeration.searched.graph import Choices, Graph
from hanoi_core.enumeration.searched.reader import Reader, read_batches
from hanoi_core.enumeration.searched.tally import BEGINNING, Part, Piece, Search, Tally
from hanoi_core.errors import NeedsSearch
from hanoi_core.memory import MEMORY
from hanoi_core.puzzles.puzzle import Puzzle

MOST_STEPS_PER_PART = 10 << 27
"""The steps after which a part is ended. They take about a quarter of a minute."""
_MOST_SEARCH_BYTES, _MOST_QUICK_SEARCH_BYTES = 640 * MIB, 160 * MIB
# Where solutions share little, as in a small puzzle with much slack, each costs many steps. So
# while there are fewer solutions than this fraction of the steps allowed, a count may go on, to
# this many times those steps.
_FEW_SOLUTIONS_PER_STEP, _MOST_EXTENSION = 1 / 8, 4
# Early guesses are poor, so a count is not given up before it has used this fraction of its steps.
_FRACTION_BEFORE_GIVING_UP = 1 / 16


class Counter:
    """A maker of one listing's passes, in order and on demand.

    All the passes draw on the effort's steps, and past those a method raises `NeedsSearch`. A
    cached part is charged what it cost to find, so the cache never changes an answer.
    """

    def __init__(self, puzzle: Puzzle, graph: Graph, tally: Tally, effort: Effort) -> None:
        self.tally = tally
        self._puzzle_key = puzzle.rules, puzzle.start, puzzle.goal
        self._graph = graph
        self._most_steps = inf if effort.steps is None else effort.steps
        self._budget = Budget(replace(effort, steps=None))

    def next_search(self, aim: int) -> Search:
        """Return the search that comes next, on the way to having counted the length `aim`."""
        if (steps_left := self._steps_left()) <= 0:
            raise NeedsSearch(
                f"counting these solutions takes more than {self._most_steps:,} steps"
            )
        limits = (
            int(min(steps_left, MOST_STEPS_PER_PART)),
            _MOST_QUICK_SEARCH_BYTES if self._most_steps <= QUICK_STEPS else _MOST_SEARCH_BYTES,
        )
        if (last := self.tally.unfinished_part) and last.rest:
            return Search(last.search.bound, last.rest, *limits)
        return Search(planner.next_bound(self.tally, aim, steps_left), BEGINNING, *limits)

    def _steps_left(self) -> float:
        has_few_solutions = self.tally.total < self._most_steps * _FEW_SOLUTIONS_PER_STEP
        return self._most_steps * (_MOST_EXTENSION if has_few_solutions else 1) - self.tally.steps

    def count_a_part(self, aim: int) -> Part:
        self.tally.add(part := self.found_by(self.next_search(aim))[0])
        return part

    def count_through_length(self, length: int) -> None:
        """Count on until every solution of up to this length is counted."""
        while not self.tally.covers(length):
            self.count_a_part(aim=length)

    def reaches(self, index: int) -> bool:
        """Return whether some solution has this index, counting on as far as is needed to tell."""
        while index >= self.tally.total and not self.tally.is_complete:
            self.count_a_part(aim=planner.length_likely_to_hold(self.tally, index))
        return index < self.tally.total

    def count_all_unless_hopeless(self) -> bool:
        """Try to count every solution, and return whether that succeeded."""
        tally = self.tally
        with suppress(NeedsSearch):
            while not tally.is_complete:
                may_give_up = tally.steps > self._most_steps * _FRACTION_BEFORE_GIVING_UP
                if (
                    may_give_up
                    and planner.steps_to_come(tally, tally.longest, at_best=True)
                    > self._steps_left()
                ):
                    break
                self.count_a_part(aim=tally.longest)
        return tally.is_complete

    def batches(self, begin: int, end: int) -> Iterator[SolutionBatch]:
        """Yield the solutions from index `begin` to before `end`, which must be counted already."""
        return read_batches(self.tally.pieces, self.reader_of, begin, end)

    def index_of(self, solution: Choices) -> int:
        """Return the index of a cycle-free solution, counting on as far as its part."""
        while not (piece := self.tally.piece_with(solution)):
            self.count_a_part(aim=len(solution))
        return piece.first_index + self.reader_of(piece).index_of(self._graph.moves_of(solution))

    @MEMORY.cached(
        key=lambda self, search: (self._puzzle_key, search),
        size=lambda found: found[1].size_in_bytes + 200 * len(found[0].counts),
        is_slow=True,
    )
    def found_by(self, search: Search) -> tuple[Part, Diagram]:
        # The import waits until now because numba is slow to load.
        from hanoi_core.enumeration.searched.search import run_search

        return run_search(self._graph, search, self._budget)

    @MEMORY.cached(
        key=lambda self, piece: (self._puzzle_key, piece.part.search, piece.length),
        size=lambda reader: reader.size_in_bytes,
        is_slow=True,
    )
    def reader_of(self, piece: Piece) -> Reader:
        return Reader(self.found_by(piece.part.search)[1], piece.length)
