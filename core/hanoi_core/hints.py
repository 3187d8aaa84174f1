"""The best next move, and what every other legal move would cost."""

from dataclasses import dataclass

from hanoi_core.position import Step, after, legal_steps
from hanoi_core.puzzle import Move, Puzzle
from hanoi_core.solvers.more_pegs import Remainder
from hanoi_core.solvers.search import distance_table
from hanoi_core.solvers.state_space import StateSpace
from hanoi_core.solving import certainty, distance, solve


@dataclass(frozen=True)
class Option:
    move: Move
    distance: int
    """To the goal, after the move."""


@dataclass(frozen=True)
class Hint:
    distance: int
    move: Move | None
    """The first move of the shortest solution; None at the goal."""
    options: tuple[Option, ...]
    optimality: str


def hint(puzzle: Puzzle) -> Hint:
    """Advice for a player who stands at `puzzle.start`. It raises as `solve` does.

    >>> from hanoi_core import make_puzzle
    >>> hint(make_puzzle(start=[[2, 1], [3], []], goal=[[3], [2, 1], []])).distance
    5
    """
    if puzzle.method != "shortest":
        puzzle = puzzle.starting_at(puzzle.start)
    plan = solve(puzzle).plan
    best = next(plan.steps(0, 1), None)
    steps = list(legal_steps(puzzle.variant, puzzle.start))
    if puzzle.pegs > 3:
        distances = _on_more_pegs(puzzle, steps, plan.length)
    else:
        distances = [
            plan.length - 1
            if step == best
            else distance(puzzle.starting_at(after(puzzle.start, step)))
            for step in steps
        ]
    options = tuple(map(Option, map(puzzle.named, steps), distances))
    return Hint(plan.length, best and puzzle.named(best), options, certainty(puzzle))


def _on_more_pegs(puzzle: Puzzle, steps: list[Step], current: int) -> list[int]:
    left = Remainder.of(puzzle.start, puzzle.goal)
    if left.by_formula:
        # Only disk 1 can leave the tower, and the spare pegs are all alike. Its own goal serves
        # as well once there are so many disks that it has to move more than twice anyway.
        wasted = 1 < left.disks < left.pegs
        known = {
            step: current - 1 + (wasted if step.target == left.goal[0] else left.disks == 1)
            for step in steps
            if step.disk == 1
        }
    else:
        space = StateSpace(left.disks, left.pegs)
        table = distance_table(left.disks, left.pegs, space.pack(left.goal))
        known = {step: int(table[state]) for step, state in space.moves(space.pack(left.start))}
    # A settled disk that moves has to come back, and has helped no smaller one.
    return [known.get(step, current + 1) for step in steps]
