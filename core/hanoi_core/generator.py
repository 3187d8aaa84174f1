"""Random start positions, at an exact distance from the goal if one is asked for."""

from collections.abc import Callable
from random import Random

import numpy as np

from hanoi_core.errors import InvalidField, NoSuchPuzzle, TooLarge
from hanoi_core.figures import to_digits
from hanoi_core.position import Position, after, from_pegs, legal_steps, pegs_of, tower
from hanoi_core.puzzle import Puzzle
from hanoi_core.solvers.more_pegs import QUICK_STATES, most_searched_disks
from hanoi_core.solvers.search import distance_table
from hanoi_core.solvers.state_space import StateSpace
from hanoi_core.solving import distance as distance_of
from hanoi_core.solving import solve

MAX_PUZZLES = 1000
# Count times disks: each limit keeps a request to about ten seconds.
_MOST_DISKS_DRAWN = 64_000
_MOST_COLOUR_DISKS_DRAWN = 3_000
_MOST_LISTED_COLOUR_DISKS = 8
_STIRS = 8
_SPARE_DRAWS = 20
_CLIMBS = 300


def most_puzzles(puzzle: Puzzle) -> int:
    budget = _MOST_DISKS_DRAWN if puzzle.variant.colors == 1 else _MOST_COLOUR_DISKS_DRAWN
    return min(MAX_PUZZLES, budget // max(1, puzzle.disks))


def random_starts(
    puzzle: Puzzle, count: int = 1, *, distance: int | None = None, seed: str
) -> list[tuple[Position, int]]:
    """Random positions, each with its distance to `puzzle.goal`. They repeat only if few exist.

    Raises `NoSuchPuzzle` if none is found at `distance`.

    >>> from hanoi_core import make_puzzle
    >>> [far for _, far in random_starts(make_puzzle(64), 2, distance=10**18, seed="x")]
    [1000000000000000000, 1000000000000000000]
    """
    if not 0 <= count <= most_puzzles(puzzle):
        raise InvalidField("count", f"must be from 0 to {most_puzzles(puzzle)} for this puzzle")
    if distance is not None and distance < 0:
        raise InvalidField("distance", "must not be negative")
    rng = Random(seed.encode(errors="surrogatepass"))
    if puzzle.pegs > 3:
        return _from_table(puzzle, count, distance, rng)
    if distance is None:
        starts = _mostly_distinct(lambda: _unsolved(puzzle, rng), count)
        return [(start, distance_of(puzzle.starting_at(start))) for start in starts]
    if puzzle.variant.colors > 1 and puzzle.disks <= _MOST_LISTED_COLOUR_DISKS:
        layer = _layer(puzzle, distance)
        starts = [layer[index] for index in _draw(len(layer), count, rng)]
    else:
        first = _advanced(puzzle, _far_enough(puzzle, distance, rng), distance)
        starts = _mostly_distinct(lambda: _stirred(puzzle, first, distance, rng), count)
    return [(start, distance) for start in starts]


def _none_exists(farthest: int) -> NoSuchPuzzle:
    return NoSuchPuzzle(
        f"no position exists at that distance: the farthest is {to_digits(farthest)} from the goal"
    )


def _none_found(farthest: int) -> NoSuchPuzzle:
    return NoSuchPuzzle(
        "found no position at that distance, though one may exist: "
        f"the farthest found is {to_digits(farthest)} from the goal"
    )


def _draw(population: int, count: int, rng: Random) -> list[int]:
    order = rng.sample(range(population), min(count, population))
    return [order[place % population] for place in range(count)]


def _mostly_distinct(draw: Callable[[], Position], count: int) -> list[Position]:
    drawn: list[Position] = []
    seen: set[Position] = set()
    spare_tries = _SPARE_DRAWS + count
    while len(drawn) < count:
        position = draw()
        if position in seen and spare_tries:
            spare_tries -= 1
        else:
            drawn.append(position)
            seen.add(position)
    return drawn


def _shuffled(puzzle: Puzzle, position: Position, sizes: range, rng: Random) -> Position:
    """The position with the disks of some sizes (counted from 0) placed uniformly at random."""
    colors = puzzle.variant.colors
    stacks = [[disk for disk in stack if (disk - 1) // colors not in sizes] for stack in position]
    for size in sizes:
        # The two zeros divide the row of disks among the three pegs.
        row = [*range(size * colors + 1, (size + 1) * colors + 1), 0, 0]
        rng.shuffle(row)
        peg = 0
        for disk in row:
            if disk:
                stacks[peg].append(disk)
            else:
                peg += 1
    return tuple(tuple(sorted(stack, key=lambda disk: -disk // colors)) for stack in stacks)


def _sizes(puzzle: Puzzle) -> int:
    return puzzle.disks // puzzle.variant.colors


def _unsolved(puzzle: Puzzle, rng: Random) -> Position:
    while True:
        position = _shuffled(puzzle, puzzle.goal, range(_sizes(puzzle)), rng)
        if position != puzzle.goal or not puzzle.disks:
            return position


def _far_enough(puzzle: Puzzle, wanted: int, rng: Random) -> Position:
    """A position at least `wanted` from the goal."""

    def measured(position: Position) -> tuple[int, Position]:
        return distance_of(puzzle.starting_at(position)), position

    farthest, best = max(measured(tower(puzzle.disks, 3, peg)) for peg in range(3))
    if farthest < wanted and puzzle.variant.colors == 1:
        # With one disk to a size, no position is farther from any goal than the farthest tower.
        raise _none_exists(farthest)
    sizes = _sizes(puzzle)
    for _ in range(min(_CLIMBS, _CLIMBS * 10 // max(1, sizes))):
        if farthest >= wanted:
            break
        size = rng.choice((sizes - 1, rng.randrange(sizes)))
        changed = _shuffled(puzzle, best, range(size, size + 1), rng)
        farthest, best = max((farthest, best), measured(changed))
    if farthest < wanted:
        raise _none_found(farthest)
    return best


def _advanced(puzzle: Puzzle, position: Position, wanted: int) -> Position:
    """The position on the shortest way from `position` that is `wanted` from the goal."""
    moves = solve(puzzle.starting_at(position))
    return moves.position(moves.length - wanted)


def _stirred(puzzle: Puzzle, position: Position, wanted: int, rng: Random) -> Position:
    """Another position as far away: scatter the smaller disks, then play off any excess."""
    sizes = _sizes(puzzle)
    in_play = min(sizes, wanted.bit_length() + 1)
    depths = sorted((rng.randint(0, in_play) for _ in range(_STIRS - 2)), reverse=True)
    for depth in (sizes, in_play, *depths):
        candidate = _shuffled(puzzle, position, range(depth), rng)
        if distance_of(puzzle.starting_at(candidate)) >= wanted:
            position = _advanced(puzzle, candidate, wanted)
    return position


def _layer(puzzle: Puzzle, wanted: int) -> list[Position]:
    """Every position at a distance. Colour moves can be undone, so search from the goal."""
    seen, layer = {puzzle.goal}, [puzzle.goal]
    for depth in range(wanted):
        reached = {
            after(here, step) for here in layer for step in legal_steps(puzzle.variant, here)
        }
        layer = sorted(reached - seen)
        seen |= reached
        if not layer:
            raise _none_exists(depth)
    return layer


def _from_table(
    puzzle: Puzzle, count: int, wanted: int | None, rng: Random
) -> list[tuple[Position, int]]:
    """Uniform among the positions that fit; disks beyond a quick search stay on their goal."""
    disks = min(puzzle.disks, most_searched_disks(puzzle.pegs, QUICK_STATES))
    if wanted is None and disks < puzzle.disks:
        raise TooLarge(
            f"exact distances on {puzzle.pegs} pegs reach {disks} disks; "
            "ask for fewer disks, or for a distance"
        )
    space, goal = StateSpace(disks, puzzle.pegs), pegs_of(puzzle.goal)
    table = distance_table(disks, puzzle.pegs, space.pack(goal))
    farthest = int(table.max())
    if wanted is not None and wanted > farthest:
        raise _none_exists(farthest) if disks == puzzle.disks else _none_found(farthest)
    states = np.flatnonzero(table >= min(1, farthest) if wanted is None else table == wanted)
    drawn = (int(states[index]) for index in _draw(len(states), count, rng))
    return [
        (from_pegs(space.unpack(state) + goal[disks:], puzzle.pegs), int(table[state]))
        for state in drawn
    ]
