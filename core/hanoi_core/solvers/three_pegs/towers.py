"""The plans for whole towers under one rule, and the ways in which one disk can change its peg.

A disk goes directly or by way of the third peg. At each of its moves, all smaller disks must stand
as one tower on the peg that it does not use.

A disk's *route* is its one or two moves, with the smaller tower's move between the two. To *gather*
is to go from a position to a tower, and to *spread* is to go from a tower to a position. A *way* is
what one disk adds to either. If disk 3 lies on peg 0 and the tower is to gather on peg 2, its
direct way needs disks 1 and 2 on peg 1; it moves disk 3, and then puts them on top.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from operator import attrgetter
from threading import Lock
from typing import NamedTuple

from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.plan import NO_MOVES, Plan

PEGS = range(3)
# A rule's 1,000 levels take up to 12 MB.
_KEPT_RULES = 6


class Route(NamedTuple):
    """One disk's change of peg. The smaller tower is on `before` at first and ends on `after`."""

    before: int
    parts: tuple[Plan, ...]
    after: int

    @property
    def length(self) -> int:
        return sum(part.length for part in self.parts)


Way = tuple[int, Plan]
"""One disk's part in gathering or spreading a tower: the smaller tower's peg, and the moves."""
Ways = Sequence[Sequence[Sequence[Way]]]
"""One disk's useful ways, indexed by its own peg and then by the peg of the whole tower."""


class Level:
    """What is known about one disk, given the towers of the smaller ones."""

    def __init__(self, rules: Rules, detours_only: bool, below: "Level | None") -> None:
        self._rules, self._detours_only = rules, detours_only
        self.disk: int = below.disk + 1 if below else 0
        self._smaller: list[list[Plan]] = below.towers if below else []
        self.towers: list[list[Plan]] = [
            [self._tower(source, target) for target in PEGS] for source in PEGS
        ]
        """The shortest plan for the tower of this disk and all smaller, by source and target."""

    def routes(self, source: int, target: int) -> list[Route]:
        """Return the allowed routes between two different pegs, any direct one first."""
        spare, allowed = 3 - source - target, self._rules.allowed
        routes = []
        if (source, target) in allowed and not self._detours_only:
            routes.append(Route(spare, (Plan.move(self.disk, source, target),), spare))
        if (source, spare) in allowed and (spare, target) in allowed:
            out, onward = Plan.move(self.disk, source, spare), Plan.move(self.disk, spare, target)
            routes.append(Route(target, (out, self._smaller[target][source], onward), source))
        return routes

    def _tower(self, source: int, target: int) -> Plan:
        """Return the shortest plan for this disk's tower. The direct route wins a tie."""
        if source == target or not self.disk:
            return NO_MOVES
        smaller = self._smaller
        plans = (
            _joined(smaller[source][route.before], *route.parts, smaller[route.after][target])
            for route in self.routes(source, target)
        )
        return min(plans, key=attrgetter("length"))

    @cached_property
    def gathering(self) -> Ways:
        """The ways to gather: the disk leaves its own peg, and the smaller tower is put on it."""
        return self._table(
            lambda own, peg: [
                (route.before, _joined(*route.parts, self._smaller[route.after][peg]))
                for route in self.routes(own, peg)
            ],
            between=lambda direct, detour: self._smaller[detour][direct],
        )

    @cached_property
    def spreading(self) -> Ways:
        """The ways to spread: the smaller tower leaves the disk, which goes to its own peg."""
        return self._table(
            lambda own, peg: [
                (route.after, _joined(self._smaller[peg][route.before], *route.parts))
                for route in self.routes(peg, own)
            ],
            between=lambda direct, detour: self._smaller[direct][detour],
        )

    def _table(
        self, ways: Callable[[int, int], list[Way]], between: Callable[[int, int], Plan]
    ) -> Ways:
        """Tabulate `ways` for each own peg and tower's peg, without detours that cannot win.

        `between` gives the plan that takes the smaller tower between the two ways' pegs. A detour
        cannot win if the direct way is no longer even with that plan added.
        """

        def useful(own: int, peg: int) -> list[Way]:
            if own == peg:
                return [(peg, NO_MOVES)]
            found = ways(own, peg)
            if len(found) == 1:
                return found
            (direct_peg, direct), (detour_peg, detour) = found
            may_win = detour.length < direct.length + between(direct_peg, detour_peg).length
            return found if may_win else found[:1]

        return [[useful(own, peg) for peg in PEGS] for own in PEGS]


def _joined(*parts: Plan) -> Plan:
    """Return the parts as one plan, leaving out those with no moves."""
    return Plan(part for part in parts if part.length)


class Towers:
    """The levels under one rule, grown on demand and shared by all requests."""

    def __init__(self, rules: Rules, detours_only: bool) -> None:
        self._rules, self._detours_only = rules, detours_only
        self._levels = [Level(rules, detours_only, None)]
        self._lock = Lock()

    def levels(self, disks: int) -> Sequence[Level]:
        """Return the levels, indexed by disk from 0 to at least `disks`. Do not change the list."""
        while len(self._levels) <= disks:
            with self._lock:
                self._levels.append(Level(self._rules, self._detours_only, self._levels[-1]))
        return self._levels

    def level(self, disk: int) -> Level:
        return self.levels(disk)[disk]


@lru_cache(_KEPT_RULES)
def towers_under(rules: Rules, detours_only: bool, /) -> Towers:
    """Return the cached `Towers` of a rule. With `detours_only`, no disk goes directly."""
    return Towers(rules, detours_only)


def shortest_levels(rules: Rules, disks: int) -> Sequence[Level]:
    """Return the levels of shortest plans, indexed by disk from 0 to at least `disks`."""
    return towers_under(rules, False).levels(disks)
