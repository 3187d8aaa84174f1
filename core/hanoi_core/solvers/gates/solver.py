"""The solver for any two positions on four or five pegs that are too large for a table."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hanoi_core.budget import QUICK_STATES, Budget
from hanoi_core.puzzles.position import PegMove, after
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules, every_direction
from hanoi_core.solvers.frame_stewart import frame_stewart
from hanoi_core.solvers.interface import Cost
from hanoi_core.solvers.search.solver import SearchSolver
from hanoi_core.solvers.search.state_space import state_count
from hanoi_core.solving.plan import Plan, plan_of_moves

if TYPE_CHECKING:
    from hanoi_core.solvers.gates.path import GatePath


class _Sizes(NamedTuple):
    """For one number of pegs. All were chosen by measuring."""

    fewest: int
    """With fewer unsettled disks, breadth-first search from both ends is faster."""
    in_a_request: int
    most: int
    """The hardest pairs that were tried take 750 MB, and each further disk over twice that."""
    growth: float
    """Of the work, with each further disk."""
    small_disks: Mapping[int, int]
    """How many to take, up to each number of disks. More take longer to tabulate."""


_BY_PEGS = {
    4: _Sizes(fewest=11, in_a_request=15, most=21, growth=2.6, small_disks={13: 7, 17: 8, 21: 9}),
    5: _Sizes(fewest=11, in_a_request=11, most=16, growth=3.5, small_disks={12: 4, 14: 5, 16: 6}),
}


class GateSolver(SearchSolver):
    """It leaves small puzzles, and the drawing of starts, to the plain search."""

    def handles_rules(self, rules: Rules) -> bool:
        return rules.pegs in _BY_PEGS and rules == Rules(rules.pegs, every_direction(rules.pegs))

    def handles(self, puzzle: Puzzle) -> bool:
        rules = puzzle.rules
        return self.handles_rules(rules) and state_count(rules, puzzle.unsettled) > QUICK_STATES

    def reach(self, rules: Rules, states: int) -> int:
        sizes = range(_BY_PEGS[rules.pegs].most + 1)
        return max((disks for disks in sizes if _work(rules, disks) <= states), default=0)

    def cost(self, puzzle: Puzzle) -> Cost:
        disks = min(puzzle.unsettled, _BY_PEGS[puzzle.pegs].most)
        return Cost(_work(puzzle.rules, disks), length_is_at_hand=False)

    def plan(self, puzzle: Puzzle, budget: Budget) -> Plan:
        if puzzle.unsettled < _BY_PEGS[puzzle.pegs].fewest:
            return super().plan(puzzle, budget)
        return plan_of_moves(self._path(puzzle, budget).peg_moves())

    def distance(self, puzzle: Puzzle, budget: Budget) -> int:
        if puzzle.unsettled < _BY_PEGS[puzzle.pegs].fewest:
            return super().distance(puzzle, budget)
        return self._path(puzzle, budget).length

    def likely_distance(self, puzzle: Puzzle, budget: Budget) -> int:
        """That of two towers, which few pairs exceed."""
        return frame_stewart(puzzle.unsettled, puzzle.pegs, 0, 1).length

    def distances_after(
        self, puzzle: Puzzle, peg_moves: Sequence[PegMove], current: int, budget: Budget
    ) -> list[int | None]:
        # A disk that was settled has to come back, and has helped no smaller one.
        return [
            current + 1
            if peg_move.disk > puzzle.unsettled
            else self.distance(puzzle.starting_at(after(puzzle.start, peg_move)), budget)
            for peg_move in peg_moves
        ]

    def _path(self, puzzle: Puzzle, budget: Budget) -> "GatePath":
        self.admit(puzzle, budget)
        from hanoi_core.solvers.gates.path import GatePath

        choices = _BY_PEGS[puzzle.pegs].small_disks
        small_disks = next(choices[up_to] for up_to in choices if puzzle.unsettled <= up_to)
        return GatePath(puzzle.rules, puzzle.start, puzzle.goal, small_disks, budget)


def _work(rules: Rules, disks: int) -> int:
    """In positions of a plain search that would take about as long."""
    sizes = _BY_PEGS[rules.pegs]
    return int(QUICK_STATES * sizes.growth ** (disks - sizes.in_a_request))
