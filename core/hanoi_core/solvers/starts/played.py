"""Starts found by playing a far position forward: all of a shortest path is at known distances.

They are exact at any size, but not uniform.
"""

from collections.abc import Iterator
from functools import partial

from hanoi_core.puzzles.position import (
    Position,
    arrangements,
    from_arrangements,
    tower,
    with_smallest_disks,
)
from hanoi_core.solvers.plan import Plan
from hanoi_core.solvers.search.state_space import all_arrangements
from hanoi_core.solvers.starts.draw import Draw, Start

_TOWERS_TRIED = 8
_SCATTERINGS = 8
_MOST_REPEATS = 20
_MOST_CLIMBS = 300
_MOST_SIZES_CLIMBED = 3000


def starts_on_the_way_from_towers(draw: Draw) -> Iterator[Start]:
    """Yield positions along the shortest paths from towers to the goal.

    This suits rules under which a whole tower is solved at any size, but other positions are not.
    """
    puzzle = draw.puzzle
    paths: list[tuple[Position, Plan, range]] = []
    for disks in range(puzzle.disks, 0, -puzzle.rules.colors)[:_TOWERS_TRIED]:
        for peg in range(puzzle.pegs):
            start = with_smallest_disks(puzzle.goal, tower(disks, puzzle.pegs, peg))
            if plan := draw.proven_plan_from(start):
                draw.note_distance(plan.length)
                paths.append((start, plan, draw.distances_up_to(plan.length)))
    paths = [path for path in paths if path[2]]
    repeats = 0
    while paths and repeats < _MOST_REPEATS * len(paths):
        start, plan, wanted = draw.rng.choice(paths)
        distance = draw.rng.randrange(wanted.start, wanted.stop)
        played = plan.length - distance
        position = plan.position_after(played, start)
        repeats += position in draw.found
        yield Start(position, distance, partial(plan.window, played, distance))


def scattered_starts(draw: Draw) -> Iterator[Start]:
    """Yield starts made by laying disks out at random.

    This suits rules under which every position is solved at any size. If any distance will do, it
    never ends. Otherwise it plays a far start forward to a wanted distance, and varies the result.
    """
    puzzle = draw.puzzle
    while draw.takes_any_distance:
        position = _scattered(draw, puzzle.goal, range(_size_count(draw)))
        if (distance := draw.distance_from(position)) >= draw.min_distance:
            yield Start(position, distance)
    far = _far_start(draw)
    draw.note_distance(far.distance)
    wanted = draw.distances_up_to(far.distance)
    repeats = 0
    while wanted and repeats < _MOST_REPEATS + len(draw.found):
        distance = draw.rng.randrange(wanted.start, wanted.stop)
        position = _varied(draw, _played_until(draw, far.position, distance), distance)
        repeats += position in draw.found
        yield Start(position, distance)


def _size_count(draw: Draw) -> int:
    return draw.puzzle.disks // draw.puzzle.rules.colors


def _scattered(draw: Draw, position: Position, sizes: range) -> Position:
    """Return the position with some sizes (counted from 0) laid out uniformly at random."""
    rules = draw.puzzle.rules
    lying = arrangements(position, rules.colors)
    lying[sizes.start : sizes.stop] = draw.rng.choices(all_arrangements(rules), k=len(sizes))
    return from_arrangements(lying, rules.colors, rules.pegs)


def _far_start(draw: Draw) -> Start:
    """Return the farthest tower or, if that is too near, the best that random changes reach."""

    def measured(position: Position) -> tuple[int, Position]:
        return draw.distance_from(position), position

    puzzle, sizes = draw.puzzle, _size_count(draw)
    distance, best = max(measured(tower(puzzle.disks, puzzle.pegs, p)) for p in range(puzzle.pegs))
    for _ in range(min(_MOST_CLIMBS, _MOST_SIZES_CLIMBED // sizes)):
        if distance >= draw.min_distance:
            break
        size = draw.rng.choice((sizes - 1, draw.rng.randrange(sizes)))
        changed = _scattered(draw, best, range(size, size + 1))
        distance, best = max((distance, best), measured(changed))
    return Start(best, distance)


def _played_until(draw: Draw, position: Position, distance: int) -> Position:
    """Play a shortest solution until `distance` moves are left, and return that position.

    The given position must be at least that far from the goal.
    """
    plan = draw.proven_plan_from(position)
    assert plan
    return plan.position_after(plan.length - distance, position)


def _varied(draw: Draw, position: Position, distance: int) -> Position:
    """Return a position as far away: scatter the smaller disks, then play off any excess.

    A scattering that comes too near is dropped, so the position may come back unchanged.
    """
    in_play = min(_size_count(draw), distance.bit_length() + 1)
    depths = sorted((draw.rng.randint(0, in_play) for _ in range(_SCATTERINGS - 2)), reverse=True)
    for depth in (_size_count(draw), in_play, *depths):
        candidate = _scattered(draw, position, range(depth))
        if draw.distance_from(candidate) >= distance:
            position = _played_until(draw, candidate, distance)
    return position
