"""Random start positions, at an exact distance or within a range if one is asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from hanoi_core.budget import QUICK, Budget
from hanoi_core.errors import InvalidField, NeedsSearch, NoSuchPuzzle, TooLarge
from hanoi_core.figures import to_digits
from hanoi_core.limits import MAX_PUZZLES
from hanoi_core.puzzles.forms import (
    GivenName,
    GivenWhole,
    as_flag,
    as_name,
    as_whole,
    as_whole_or_none,
)
from hanoi_core.puzzles.position import Position
from hanoi_core.puzzles.puzzle import Move, Puzzle
from hanoi_core.solvers.choice import general_solver_for
from hanoi_core.solvers.plan import Plan
from hanoi_core.solvers.starts.draw import Draw, Start
from hanoi_core.solving.move_list import certainty, distance_within, plan_within

MAX_SOLUTION_MOVES = 100_000


@dataclass(frozen=True)
class DrawnPuzzle:
    """A random start, with its exact distance to the goal."""

    start: Position
    goal: Position
    distance: int
    moves: tuple[Move, ...] | None = None
    """A shortest solution, if one was asked for."""


def most_puzzles(puzzle: Puzzle) -> int:
    """Return the greatest `count` that one draw may ask for with this puzzle."""
    disks = general_solver_for(puzzle.rules).most_disks_drawn
    return min(MAX_PUZZLES, disks // max(1, puzzle.disks))


def random_puzzles(
    puzzle: Puzzle,
    count: GivenWhole = 1,
    *,
    distance: GivenWhole | None = None,
    min_distance: GivenWhole | None = None,
    max_distance: GivenWhole | None = None,
    solution: bool = False,
    seed: GivenName,
) -> list[DrawnPuzzle]:
    """Return random starts for `puzzle.goal`. They all differ, unless fewer are found.

    `puzzle.start` is ignored. The goal itself is drawn only if a distance of 0 is asked for. Raises
    `NoSuchPuzzle` if there is no start to give.

    >>> from hanoi_core import make_puzzle
    >>> drawn = random_puzzles(make_puzzle(64), 2, distance=3, solution=True, seed="x")
    >>> [len(each.moves) for each in drawn]
    [3, 3]
    """
    count, solution = as_whole("count", count), as_flag("solution", solution)
    if count > most_puzzles(puzzle):
        raise InvalidField("count", f"must be from 0 to {most_puzzles(puzzle)} for this puzzle")
    least, most = _distance_range(
        puzzle,
        as_whole_or_none("distance", distance),
        as_whole_or_none("min_distance", min_distance),
        as_whole_or_none("max_distance", max_distance),
    )
    draw = _make_draw(puzzle, least, most, as_name("seed", seed))
    different_starts = list(islice(_different_starts(draw), max(1, count)))
    if not different_starts:
        raise _no_such_puzzle(draw)
    starts = list(islice(cycle(different_starts), count))
    if solution and sum(start.distance for start in starts) > MAX_SOLUTION_MOVES:
        raise TooLarge(
            f"these solutions have more than {MAX_SOLUTION_MOVES:,} moves in all; "
            "lower count or max_distance, or get each one's moves by its start"
        )
    return [
        DrawnPuzzle(
            s.position, puzzle.goal, s.distance, _solution_moves(draw, s) if solution else None
        )
        for s in starts
    ]


def random_starts(
    puzzle: Puzzle,
    count: GivenWhole = 1,
    *,
    distance: GivenWhole | None = None,
    min_distance: GivenWhole | None = None,
    max_distance: GivenWhole | None = None,
    seed: GivenName,
) -> list[tuple[Position, int]]:
    """Draw as `random_puzzles` does, and return each puzzle as a start and its distance.

    >>> from hanoi_core import make_puzzle
    >>> [far for _, far in random_starts(make_puzzle(64), 2, distance=10**18, seed="x")]
    [1000000000000000000, 1000000000000000000]
    """
    drawn = random_puzzles(
        puzzle,
        count,
        distance=distance,
        min_distance=min_distance,
        max_distance=max_distance,
        seed=seed,
    )
    return [(each.start, each.distance) for each in drawn]


def _distance_range(
    puzzle: Puzzle, exact: int | None, least: int | None, most: int | None
) -> tuple[int, int | None]:
    """Check the distance fields, and return the least and greatest distance wanted.

    The greatest is None if there is no bound. The least is 1 by default, to leave out the goal.
    """
    if exact is not None:
        if (least, most) != (None, None):
            raise InvalidField("distance", "give either this or min_distance and max_distance")
        return exact, exact
    if least is None:
        leaves_out_goal = puzzle.disks > 0 and most != 0
        return (1 if leaves_out_goal else 0), most
    if most is not None and least > most:
        raise InvalidField("min_distance", "must not exceed max_distance")
    return least, most


def _make_draw(puzzle: Puzzle, least: int, most: int | None, seed: str) -> Draw:
    """Return the `Draw` that the sources of starts work from, with one budget for them all."""
    budget = Budget(QUICK)

    def distance_from(position: Position) -> int:
        return distance_within(puzzle.starting_at(position), budget)

    def proven_plan_from(position: Position) -> Plan | None:
        moved = puzzle.starting_at(position)
        try:
            return plan_within(moved, budget) if certainty(moved) == "proven" else None
        except (NeedsSearch, TooLarge):
            return None

    rng = Random(seed.encode(errors="surrogatepass"))
    return Draw(puzzle, least, most, rng, budget, distance_from, proven_plan_from)


def _different_starts(draw: Draw) -> Iterator[Start]:
    """Yield each new start from the solver's sources in turn, and add it to `draw.found`."""
    for source in general_solver_for(draw.puzzle.rules).start_sources:
        for start in source(draw):
            if start.position not in draw.found:
                draw.found[start.position] = start
                yield start
        if draw.is_exhaustive:
            return


def _no_such_puzzle(draw: Draw) -> NoSuchPuzzle:
    """Return the error for a draw that found nothing. It says whether a start may yet exist."""
    greatest = to_digits(draw.greatest_distance)
    if draw.is_exhaustive:
        return NoSuchPuzzle(
            f"no position exists at that distance: the farthest is {greatest} from the goal"
        )
    return NoSuchPuzzle(
        "found no position at that distance, though one may exist: "
        f"the farthest found is {greatest} from the goal"
    )


def _solution_moves(draw: Draw, start: Start) -> tuple[Move, ...]:
    """Return a shortest solution: the solver's if it has one, so that it is that of `solve`."""
    plan = draw.proven_plan_from(start.position)
    if not plan:
        assert start.own_plan
        plan = start.own_plan()
    return tuple(map(draw.puzzle.named, plan.peg_moves(0, plan.length)))
