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
from hanoi_core.solvers.search.state_space import all_arrangements
from hanoi_core.solvers.starts.draw import Draw, Start
from hanoi_core.solving.plan import Plan

_TOWERS_TRIED = 8
_SCATTERINGS = 8
_MOST_REPEATS = 20
_MOST_CLIMBS = 300
_MOST_SIZES_CLIMBED = 3000


def starts_on_the_way_from_towers(draw: Draw) -> Iterator[Start]:
    """For rules under which a whole tower is solved at any size, but other positions are not."""
    puzzle = draw.puzzle
    ways: list[tuple[Position, Plan, range]] = []
    for disks in range(puzzle.disks, 0, -puzzle.rules.colors)[:_TOWERS_TRIED]:
        for peg in range(puzzle.pegs):
            start = with_smallest_disks(puzzle.goal, tower(disks, puzzle.pegs, peg))
            if plan := draw.proven_plan_from(start):
                draw.note_distance(plan.length)
                ways.append((start, plan, draw.distances_up_to(plan.length)))
    ways = [way for way in ways if way[2]]
    repeats = 0
    while ways and repeats < _MOST_REPEATS * len(ways):
        start, plan, wanted = draw.rng.choice(ways)
        distance = draw.rng.randrange(wanted.start, wanted.stop)
        played = plan.length - distance
        position = plan.position_after(played, start)
        repeats += position in draw.found
        yield Start(position, distance, partial(plan.window, played, distance))


def scattered_starts(draw: Draw) -> Iterator[Start]:
    """For rules under which every position is solved at any size."""
    puzzle = draw.puzzle
    while draw.takes_any_distance:
        position = _scattered(draw, puzzle.goal, range(_sizes(draw)))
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


def _sizes(draw: Draw) -> int:
    return draw.puzzle.disks // draw.puzzle.rules.colors


def _scattered(draw: Draw, position: Position, sizes: range) -> Position:
    """The position with the disks of some sizes (counted from 0) laid out uniformly at random."""
    rules = draw.puzzle.rules
    lying = arrangements(position, rules.colors)
    lying[sizes.start : sizes.stop] = draw.rng.choices(all_arrangements(rules), k=len(sizes))
    return from_arrangements(lying, rules.colors, rules.pegs)


def _far_start(draw: Draw) -> Start:
    """The farthest tower; if that is too near, the best that random changes to it reach."""

    def measured(position: Position) -> tuple[int, Position]:
        return draw.distance_from(position), position

    puzzle, sizes = draw.puzzle, _sizes(draw)
    distance, best = max(measured(tower(puzzle.disks, puzzle.pegs, p)) for p in range(puzzle.pegs))
    for _ in range(min(_MOST_CLIMBS, _MOST_SIZES_CLIMBED // sizes)):
        if distance >= draw.min_distance:
            break
        size = draw.rng.choice((sizes - 1, draw.rng.randrange(sizes)))
        changed = _scattered(draw, best, range(size, size + 1))
        distance, best = max((distance, best), measured(changed))
    return Start(best, distance)


def _played_until(draw: Draw, position: Position, distance: int) -> Position:
    plan = draw.proven_plan_from(position)
    assert plan
    return plan.position_after(plan.length - distance, position)


def _varied(draw: Draw, position: Position, distance: int) -> Position:
    """Another position as far away: scatter the smaller disks, then play off any excess."""
    in_play = min(_sizes(draw), distance.bit_length() + 1)
    depths = sorted((draw.rng.randint(0, in_play) for _ in range(_SCATTERINGS - 2)), reverse=True)
    for depth in (_sizes(draw), in_play, *depths):
        candidate = _scattered(draw, position, range(depth))
        if draw.distance_from(candidate) >= distance:
            position = _played_until(draw, candidate, distance)
    return position
