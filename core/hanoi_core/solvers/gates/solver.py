"""The solver for any two positions on four or five pegs that are too large for a table."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from hanoi_core.budget import QUICK_STATES, Budget
from hanoi_core.puzzles.position import PegMove, after
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules, every_direction
from hanoi_core.solvers.frame_stewart import frame_stewart
from hanoi_core.solvers.interface import Cost
from hanoi_core.solvers.plan import Plan, plan_of_moves
from hanoi_core.solvers.search.solver import SearchSolver
from hanoi_core.solvers.search.state_space import state_count

if TYPE_CHECKING:
    from hanoi_core.solvers.gates.path import GatePath


class _Tuning(NamedTuple):
    """The limits and settings for one number of pegs. All were chosen by measuring."""

    fewest_disks: int
    """The fewest unsettled disks for the gate search. Below that, a two-way search is faster."""
    most_disks_in_a_request: int
    most_disks: int
    """The most unsettled disks that it takes at all.

    The hardest pairs that were tried take 750 MB, and each further disk over twice that.
    """
    growth: float
    """The factor by which the work grows with each further disk."""
    small_disks: Mapping[int, int]
    """The number of small disks, for up to each number of disks. More take longer to tabulate."""


_BY_PEGS = {
    4: _Tuning(
        fewest_disks=11,
        most_disks_in_a_request=15,
        most_disks=21,
        growth=2.6,
        small_disks={13: 7, 17: 8, 21: 9},
    ),
    5: _Tuning(
        fewest_disks=11,
        most_disks_in_a_request=11,
        most_disks=16,
        growth=3.5,
        small_disks={12: 4, 14: 5, 16: 6},
    ),
}


class GateSolver(SearchSolver):
    """The gate search. It leaves small puzzles, and the drawing of starts, to `SearchSolver`."""

    def handles_rules(self, rules: Rules) -> bool:
        return rules.pegs in _BY_PEGS and rules == Rules(rules.pegs, every_direction(rules.pegs))

    def handles(self, puzzle: Puzzle) -> bool:
        rules = puzzle.rules
        return self.handles_rules(rules) and state_count(rules, puzzle.unsettled) > QUICK_STATES

    def reach(self, rules: Rules, states: int) -> int:
        disk_counts = range(_BY_PEGS[rules.pegs].most_disks + 1)
        return max((disks for disks in disk_counts if _work(rules, disks) <= states), default=0)

    def cost(self, puzzle: Puzzle) -> Cost:
        disks = min(puzzle.unsettled, _BY_PEGS[puzzle.pegs].most_disks)
        return Cost(_work(puzzle.rules, disks), length_is_at_hand=False)

    def plan(self, puzzle: Puzzle, budget: Budget) -> Plan:
        if puzzle.unsettled < _BY_PEGS[puzzle.pegs].fewest_disks:
            return super().plan(puzzle, budget)
        return plan_of_moves(self._path(puzzle, budget).peg_moves())

    def distance(self, puzzle: Puzzle, budget: Budget) -> int:
        if puzzle.unsettled < _BY_PEGS[puzzle.pegs].fewest_disks:
            return super().distance(puzzle, budget)
        return self._path(puzzle, budget).length

    def likely_distance(self, puzzle: Puzzle, budget: Budget) -> int:
        """Return the distance between two towers, which few pairs of positions exceed."""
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
        """Run the search if the budget admits it. The import is late, as it loads numba."""
        self.admit(puzzle, budget)
        from hanoi_core.solvers.gates.path import GatePath

        choices = _BY_PEGS[puzzle.pegs].small_disks
        small_disks = next(choices[up_to] for up_to in choices if puzzle.unsettled <= up_to)
        return GatePath(puzzle.rules, puzzle.start, puzzle.goal, small_disks, budget)


def _work(rules: Rules, disks: int) -> int:
    """Estimate the work, as the positions of a breadth-first search that would take as long."""
    tuning = _BY_PEGS[rules.pegs]
    return int(QUICK_STATES * tuning.growth ** (disks - tuning.most_disks_in_a_request))
