"""Any start and goal, in time that is linear in the disks. docs/puzzles.md has the argument."""

from collections.abc import Callable, Sequence
from operator import attrgetter, getitem, itemgetter
from typing import NamedTuple

from hanoi_core.budget import Budget
from hanoi_core.puzzles.position import PegMove, pegs_of
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.interface import GeneralSolver
from hanoi_core.solvers.starts.uniform import uniform_starts
from hanoi_core.solvers.three_pegs.towers import Level, Way, Ways, shortest_levels
from hanoi_core.solving.plan import NO_MOVES, Plan

_QUICK_DISKS_DRAWN = 30

_Trail = tuple[Plan, "_Trail"] | None
"""Plans as a linked list, the smallest disk's first, so that rival choices can share a tail."""


class _Leg(NamedTuple):
    """From a position to a tower, or from a tower to a position."""

    length: int
    shares: Sequence[Plan]
    """Each disk's share, the largest disk's first."""


class _Journey(NamedTuple):
    """The smaller disks gather, the largest unsettled disk changes its peg, and they spread."""

    length: int
    gathering: _Leg
    middle: Sequence[Plan]
    spreading: _Leg


_NO_LEG = _Leg(0, ())
_length = attrgetter("length")


class ThreePegSolver(GeneralSolver):
    """Three pegs and one disk to a size, under any rule about directions."""

    worth_caching = False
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
        parts = [*reversed(gathering.shares), *middle, *spreading.shares]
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
    """Both positions are given as each disk's peg."""
    disk = len(here)
    while disk and here[disk - 1] == there[disk - 1]:
        disk -= 1
    if not disk:
        return _Journey(0, _NO_LEG, (), _NO_LEG)
    levels, here, there = shortest_levels(rules, disk), here[:disk], there[:disk]
    source, target = here[-1], there[-1]
    if _is_tower(there):
        leg = _gathered(levels, here, target)
        return _Journey(leg.length, leg, (), _NO_LEG)
    journeys = []
    for route in levels[disk].routes(source, target):
        first = _gathered(levels, here[:-1], route.before)
        last = _spread(levels, there[:-1], route.after)
        journeys.append(
            _Journey(first.length + route.length + last.length, first, route.parts, last)
        )
    return min(journeys, key=_length)


def _is_tower(disk_pegs: Sequence[int]) -> bool:
    return disk_pegs.count(disk_pegs[0]) == len(disk_pegs)


def _gathered(levels: Sequence[Level], disk_pegs: Sequence[int], peg: int) -> _Leg:
    if _is_tower(disk_pegs):
        plan = levels[len(disk_pegs)].towers[disk_pegs[0]][peg]
        return _Leg(plan.length, (plan,))
    return _cheapest_leg(levels, attrgetter("gathering"), disk_pegs, peg)


def _spread(levels: Sequence[Level], disk_pegs: Sequence[int], peg: int) -> _Leg:
    return _cheapest_leg(levels, attrgetter("spreading"), disk_pegs, peg)


def _cheapest_leg(
    levels: Sequence[Level], ways_of: Callable[[Level], Ways], disk_pegs: Sequence[int], peg: int
) -> _Leg:
    """From the largest disk down. Under the usual rules, no disk has more than one useful way."""
    tables = map(ways_of, levels[len(disk_pegs) : 0 : -1])
    ways_by_disk = map(getitem, tables, reversed(disk_pegs))
    shares = []
    for ways in ways_by_disk:
        useful = ways[peg]
        if len(useful) > 1:
            shares += _cheapest_shares([ways, *ways_by_disk], peg)
            break
        peg, share = useful[0]
        if share is not NO_MOVES:
            shares.append(share)
    return _Leg(sum(map(_length, shares)), shares)


def _cheapest_shares(ways_by_disk: Sequence[Sequence[Sequence[Way]]], peg: int) -> list[Plan]:
    """For each peg that the smaller tower may be needed on, keep the cheapest choices so far."""
    cheapest: dict[int, tuple[int, _Trail]] = {peg: (0, None)}
    for ways in ways_by_disk:
        above, cheapest = cheapest, {}
        for tower_peg, (length, trail) in above.items():
            for smaller_peg, share in ways[tower_peg]:
                total = length + share.length
                if smaller_peg not in cheapest or total < cheapest[smaller_peg][0]:
                    cheapest[smaller_peg] = total, (share, trail) if share.length else trail
    _, trail = min(cheapest.values(), key=itemgetter(0))
    shares = []
    while trail:
        share, trail = trail
        shares.append(share)
    return shares[::-1]
