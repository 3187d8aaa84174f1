"""Solve any start and goal, in time that is linear in the disks.

`towers.py` defines gathering, spreading, routes and ways. docs/methods.md has the argument.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter, getitem, itemgetter
from typing import NamedTuple

from hanoi_core.budget import Budget
from hanoi_core.puzzles.position import PegMove, pegs_of
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.interface import GeneralSolver
from hanoi_core.solvers.plan import NO_MOVES, Plan
from hanoi_core.solvers.starts.uniform import uniform_starts
from hanoi_core.solvers.three_pegs.towers import Level, Way, Ways, shortest_levels

_QUICK_DISKS_DRAWN = 30

_Trail = tuple[Plan, "_Trail"] | None
"""Plans as a linked list, the smallest disk's first, so that rival choices have a common tail."""


class _Leg(NamedTuple):
    """The moves from a position to a tower, or from a tower to a position."""

    length: int
    disk_plans: Sequence[Plan]
    """The plan of each disk's way, the largest disk's first, or one plan for a whole tower."""


class _Journey(NamedTuple):
    """A solution: smaller disks gather, the largest unsettled one changes peg, and they spread."""

    length: int
    gathering: _Leg
    middle: Sequence[Plan]
    spreading: _Leg


_NO_LEG = _Leg(0, ())
_length = attrgetter("length")


class ThreePegSolver(GeneralSolver):
    """The solver for three pegs and one disk to a size, under any rule about directions."""

    worth_caching = False
    most_brief_disks = 64
    start_sources = (uniform_starts,)

    def handles_rules(self, rules: Rules) -> bool:
        return rules == Rules(3, rules.allowed)

    def is_slow(self, rules: Rules, disks: int) -> bool:
        return False

    def is_slow_to_draw(self, rules: Rules, disks: int, count: int) -> bool:
        return count * disks > _QUICK_DISKS_DRAWN

    def plan(self, puzzle: Puzzle, budget: Budget) -> Plan:
        if puzzle.source is not None and puzzle.target is not None:
            level = shortest_levels(puzzle.rules, puzzle.disks)[puzzle.disks]
            return level.towers[puzzle.source][puzzle.target]
        ends = pegs_of(puzzle.start), pegs_of(puzzle.goal)
        _, gathering, middle, spreading = _shortest_journey(puzzle.rules, *ends)
        parts = [*reversed(gathering.disk_plans), *middle, *spreading.disk_plans]
        return Plan(parts)

    def distance(self, puzzle: Puzzle, budget: Budget) -> int:
        return _shortest_journey(puzzle.rules, pegs_of(puzzle.start), pegs_of(puzzle.goal)).length

    def distances_after(
        self, puzzle: Puzzle, peg_moves: Sequence[PegMove], current: int, budget: Budget
    ) -> list[int | None]:
        here, there = pegs_of(puzzle.start), pegs_of(puzzle.goal)
        moved = ([*here[: disk - 1], target, *here[disk:]] for disk, _, target in peg_moves)
        return [_shortest_journey(puzzle.rules, pegs, there).length for pegs in moved]


def _shortest_journey(rules: Rules, here: list[int], there: list[int]) -> _Journey:
    """Return a shortest solution between two positions, each given as `pegs_of` returns it."""
    disk = len(here)
    while disk and here[disk - 1] == there[disk - 1]:
        disk -= 1
    if not disk:
        return _Journey(0, _NO_LEG, (), _NO_LEG)
    levels, here, there = shortest_levels(rules, disk), here[:disk], there[:disk]
    source, target = here[-1], there[-1]
    if _is_tower(there):
        leg = _gathering_leg(levels, here, target)
        return _Journey(leg.length, leg, (), _NO_LEG)
    journeys = []
    for route in levels[disk].routes(source, target):
        first = _gathering_leg(levels, here[:-1], route.before)
        last = _spreading_leg(levels, there[:-1], route.after)
        journeys.append(
            _Journey(first.length + route.length + last.length, first, route.parts, last)
        )
    return min(journeys, key=_length)


def _is_tower(disk_pegs: Sequence[int]) -> bool:
    return disk_pegs.count(disk_pegs[0]) == len(disk_pegs)


def _gathering_leg(levels: Sequence[Level], disk_pegs: Sequence[int], peg: int) -> _Leg:
    """Return the shortest leg from disks on `disk_pegs` to their tower on `peg`.

    There must be at least one disk.
    """
    if _is_tower(disk_pegs):
        plan = levels[len(disk_pegs)].towers[disk_pegs[0]][peg]
        return _Leg(plan.length, (plan,))
    return _cheapest_leg(levels, attrgetter("gathering"), disk_pegs, peg)


def _spreading_leg(levels: Sequence[Level], disk_pegs: Sequence[int], peg: int) -> _Leg:
    """Return the shortest leg from a tower on `peg` to its disks on `disk_pegs`."""
    return _cheapest_leg(levels, attrgetter("spreading"), disk_pegs, peg)


def _cheapest_leg(
    levels: Sequence[Level], ways_of: Callable[[Level], Ways], disk_pegs: Sequence[int], peg: int
) -> _Leg:
    """Choose a way for each disk, from the largest down, for a whole tower on `peg`.

    Each way says where the next smaller tower must stand. Under the usual rules no disk has more
    than one useful way. From the first that has two, `_cheapest_disk_plans` takes over.
    """
    tables = map(ways_of, levels[len(disk_pegs) : 0 : -1])
    ways_by_disk = map(getitem, tables, reversed(disk_pegs))
    disk_plans = []
    for ways in ways_by_disk:
        useful = ways[peg]
        if len(useful) > 1:
            # `ways_by_disk` is an iterator, so this passes only the disks that are left.
            disk_plans += _cheapest_disk_plans([ways, *ways_by_disk], peg)
            break
        peg, disk_plan = useful[0]
        if disk_plan is not NO_MOVES:
            disk_plans.append(disk_plan)
    return _Leg(sum(map(_length, disk_plans)), disk_plans)


def _cheapest_disk_plans(ways_by_disk: Sequence[Sequence[Sequence[Way]]], peg: int) -> list[Plan]:
    """Return the plans of the cheapest ways for some disks, the largest disk's first.

    For each peg that the smaller tower may be needed on, it keeps the cheapest choices so far.
    """
    cheapest: dict[int, tuple[int, _Trail]] = {peg: (0, None)}
    for ways in ways_by_disk:
        above, cheapest = cheapest, {}
        for tower_peg, (length, trail) in above.items():
            for smaller_peg, disk_plan in ways[tower_peg]:
                total = length + disk_plan.length
                if smaller_peg not in cheapest or total < cheapest[smaller_peg][0]:
                    cheapest[smaller_peg] = total, (disk_plan, trail) if disk_plan.length else trail
    _, trail = min(cheapest.values(), key=itemgetter(0))
    disk_plans = []
    while trail:
        disk_plan, trail = trail
        disk_plans.append(disk_plan)
    return disk_plans[::-1]
