"""The plans for whole towers under one rule, and the ways in which one disk can change its peg.

A disk goes directly or by way of the third peg. At each of its moves, all smaller disks must stand
as one tower on the peg that it does not use.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from operator import attrgetter
from threading import Lock
from typing import NamedTuple

from hanoi_core.puzzles.rules import Rules
from hanoi_core.solving.plan import NO_MOVES, Plan

PEGS = range(3)
# A rule's 1,000 levels take up to 12 MB.
_KEPT_RULES = 6


class Route(NamedTuple):
    """One disk changes its peg. The smaller tower is on `before` at first, and ends on `after`."""

    before: int
    parts: tuple[Plan, ...]
    after: int

    @property
    def length(self) -> int:
        return sum(part.length for part in self.parts)


Way = tuple[int, Plan]
"""One disk's part in gathering or spreading a tower: the smaller tower's peg, and the moves."""
Ways = Sequence[Sequence[Sequence[Way]]]
"""By the disk's own peg and then by the peg of the whole tower."""


class Level:
    """What is known about one disk, given the towers of the smaller ones."""

    def __init__(self, rules: Rules, detours_only: bool, below: "Level | None") -> None:
        self._rules, self._detours_only = rules, detours_only
        self.disk: int = below.disk + 1 if below else 0
        self._smaller: list[list[Plan]] = below.towers if below else []
        self.towers: list[list[Plan]] = [
            [self._tower(source, target) for target in PEGS] for source in PEGS
        ]
        """The shortest way for this disk and all smaller ones, by source and target."""

    def routes(self, source: int, target: int) -> list[Route]:
        """Those that the rules allow between two different pegs, the direct one first."""
        spare, allowed = 3 - source - target, self._rules.allowed
        routes = []
        if (source, target) in allowed and not self._detours_only:
            routes.append(Route(spare, (Plan.move(self.disk, source, target),), spare))
        if (source, spare) in allowed and (spare, target) in allowed:
            out, onward = Plan.move(self.disk, source, spare), Plan.move(self.disk, spare, target)
            routes.append(Route(target, (out, self._smaller[target][source], onward), source))
        return routes

    def _tower(self, source: int, target: int) -> Plan:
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
        """The disk comes from its own peg, and then the smaller tower is put on it."""
        return self._table(
            lambda own, peg: [
                (route.before, _joined(*route.parts, self._smaller[route.after][peg]))
                for route in self.routes(own, peg)
            ],
            between=lambda direct, detour: self._smaller[detour][direct],
        )

    @cached_property
    def spreading(self) -> Ways:
        """The smaller tower is taken off the disk, which then goes to its own peg."""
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
        """`between` takes the smaller tower from where one way has it to where the other does."""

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
    return Plan(part for part in parts if part.length)


class Towers:
    """The levels under one rule, grown on demand and shared by all requests."""

    def __init__(self, rules: Rules, detours_only: bool) -> None:
        self._rules, self._detours_only = rules, detours_only
        self._levels = [Level(rules, detours_only, None)]
        self._lock = Lock()

    def levels(self, disks: int) -> Sequence[Level]:
        """Indexed by disk, from 0 to at least `disks`."""
        while len(self._levels) <= disks:
            with self._lock:
                self._levels.append(Level(self._rules, self._detours_only, self._levels[-1]))
        return self._levels

    def level(self, disk: int) -> Level:
        return self.levels(disk)[disk]


@lru_cache(_KEPT_RULES)
def towers_under(rules: Rules, detours_only: bool, /) -> Towers:
    return Towers(rules, detours_only)


def shortest_levels(rules: Rules, disks: int) -> Sequence[Level]:
    return towers_under(rules, False).levels(disks)
