"""What work will cost, for a caller that must queue it, divide it or make room for it."""

from hanoi_core.budget import QUICK, THOROUGH, Budget, Effort
from hanoi_core.distance_counts.distances import positions_to_search
from hanoi_core.enumeration.solutions import Enumeration
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules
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


def is_slow_to_enumerate(enumeration: Enumeration) -> bool:
    return enumeration.family.is_slow


def usual_moves(enumeration: Enumeration) -> int:
    """The length of a solution by which pages, samples and chunks are sized."""
    return enumeration.family.usual_moves


def solutions_in_window(enumeration: Enumeration, offset: int, limit: int | None) -> int:
    return enumeration.family.extent(offset, limit).size


def check_countable_by_length(enumeration: Enumeration) -> None:
    """Raise if no job could count its solutions by length."""
    enumeration.family.check_countable_by_length()


def states_for_distances(puzzle: Puzzle) -> int:
    """The positions that `distances` has to search. It raises `TooLarge` if no job could."""
    return positions_to_search(puzzle)
