"""What work will cost, as the solvers tell it, for a caller that must queue it or make room."""

from hanoi_core.budget import QUICK, THOROUGH, Budget, Effort
from hanoi_core.puzzle import Puzzle
from hanoi_core.rules import Rules
from hanoi_core.solvers.choice import general_solver_for, solver_for
from hanoi_core.solvers.interface import Cost


def cost_of(puzzle: Puzzle) -> Cost:
    """It raises `TooLarge` if no job could solve it."""
    solver = solver_for(puzzle)
    solver.admit(puzzle, Budget(THOROUGH))
    return solver.cost(puzzle)


def likely_distance(puzzle: Puzzle) -> int:
    return solver_for(puzzle).likely_distance(puzzle, Budget(QUICK))


def is_slow(puzzle: Puzzle) -> bool:
    """Whether it, or any position that its play can reach, may take over a few milliseconds."""
    return general_solver_for(puzzle.rules).is_slow(puzzle.rules, puzzle.disks)


def is_slow_to_draw(puzzle: Puzzle, count: int) -> bool:
    return general_solver_for(puzzle.rules).is_slow_to_draw(puzzle.rules, puzzle.disks, count)


def most_unsettled_disks(rules: Rules, effort: Effort) -> int | None:
    """The most disks between any two positions; None if the solver has no limit of its own."""
    return general_solver_for(rules).reach(rules, effort.states)
