"""The best next move, and what every other legal move would cost."""

from dataclasses import dataclass

from hanoi_core.budget import QUICK, Budget, Effort
from hanoi_core.puzzles.position import Position, after
from hanoi_core.puzzles.puzzle import Move, Puzzle
from hanoi_core.solvers.choice import solver_for
from hanoi_core.solving.move_list import plan_within


@dataclass(frozen=True)
class Option:
    """One legal move, and where it leads."""

    move: Move
    distance: int | None
    """The distance to the goal after the move.

    It is None only if the move unsettles a disk that cannot go straight back, and the way from
    there takes a longer search than was allowed.
    """
    position: Position = ()


@dataclass(frozen=True)
class Hint:
    """Advice for a player."""

    distance: int
    move: Move | None
    """The first move of the shortest solution, or None at the goal."""
    options: tuple[Option, ...]
    optimality: str


def hint(puzzle: Puzzle, effort: Effort = QUICK) -> Hint:
    """Return advice for a player who stands at `puzzle.start`. It raises as `solve` does.

    `puzzle.method` is ignored: the advice is always for a shortest solution.

    >>> from hanoi_core import make_puzzle
    >>> hint(make_puzzle(start=[[2, 1], [3], []], goal=[[3], [2, 1], []])).distance
    5
    """
    if puzzle.method != "shortest":
        puzzle = puzzle.starting_at(puzzle.start)
    solver, budget = solver_for(puzzle), Budget(effort)
    plan = plan_within(puzzle, budget)
    best = next(plan.peg_moves(0, 1), None)
    peg_moves = list(puzzle.rules.legal_steps(puzzle.start))
    others = [peg_move for peg_move in peg_moves if peg_move != best]
    distances = dict(
        zip(others, solver.distances_after(puzzle, others, plan.length, budget), strict=True)
    )
    options = tuple(
        Option(
            puzzle.named(peg_move),
            distances.get(peg_move, plan.length - 1),
            after(puzzle.start, peg_move),
        )
        for peg_move in peg_moves
    )
    return Hint(plan.length, best and puzzle.named(best), options, solver.certainty(puzzle))
