"""What work will cost, for a caller that must queue it, divide it or make room for it."""

from hanoi_core.budget import QUICK, THOROUGH, Budget, Effort
from hanoi_core.distance_counts.distances import positions_to_search
from hanoi_core.enumeration.solutions import Enumeration
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.choice import general_solver_for, solver_for
from hanoi_core.solvers.interface import Cost


def cost_of(puzzle: Puzzle) -> Cost:
    """Return what solving the puzzle takes, or raise `TooLarge` if no job could solve it."""
    solver = solver_for(puzzle)
    solver.admit(puzzle, Budget(THOROUGH))
    return solver.cost(puzzle)


def likely_distance(puzzle: Puzzle) -> int:
    """Return a quick estimate of the puzzle's distance, against which progress is shown."""
    return solver_for(puzzle).likely_distance(puzzle, Budget(QUICK))


def is_brief(puzzle: Puzzle) -> bool:
    """Return whether a hint or a plan takes only milliseconds, even with nothing cached."""
    return puzzle.disks <= general_solver_for(puzzle.rules).most_brief_disks


def is_slow(puzzle: Puzzle) -> bool:
    """Return whether some puzzle of these rules and disks takes over a few milliseconds to solve.

    That covers every position that play can reach from this puzzle's start.
    """
    return general_solver_for(puzzle.rules).is_slow(puzzle.rules, puzzle.disks)


def is_slow_to_draw(puzzle: Puzzle, count: int) -> bool:
    """Return whether drawing `count` random starts for these rules and disks may be slow."""
    return general_solver_for(puzzle.rules).is_slow_to_draw(puzzle.rules, puzzle.disks, count)


def most_unsettled_disks(rules: Rules, effort: Effort) -> int | None:
    """Return the most disks that the effort can solve between any two positions.

    Large disks that already lie as in the goal do not count. The result is None if the solver has
    no limit of its own.
    """
    return general_solver_for(rules).reach(rules, effort.states)


def is_slow_to_enumerate(enumeration: Enumeration) -> bool:
    """Return whether a page or a count of the solutions may take over a few milliseconds."""
    return enumeration.family.is_slow


def usual_moves(enumeration: Enumeration) -> int:
    """Return the length of a solution by which pages, samples and chunks are sized."""
    return enumeration.family.usual_moves


def most_draws(enumeration: Enumeration) -> float:
    """Return how many solutions one request has the time to look up. It does not search."""
    return enumeration.family.most_draws


def solutions_in_window(enumeration: Enumeration, offset: int, limit: int | None) -> int:
    """Return how many solutions a window holds. It may search, and raise `NeedsSearch`."""
    return enumeration.family.extent(offset, limit).size


def check_countable_by_length(enumeration: Enumeration) -> None:
    """Raise a `HanoiError` if no job could count the enumeration's solutions by length."""
    enumeration.family.check_countable_by_length()


def states_for_distances(puzzle: Puzzle) -> int:
    """Return how many positions `distances` must search, or raise `TooLarge` if no job could."""
    return positions_to_search(puzzle)
