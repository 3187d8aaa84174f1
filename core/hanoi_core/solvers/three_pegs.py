"""Any start and goal on three pegs, under any rule about directions."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import permutations
from threading import Lock

from hanoi_core.plan import NO_MOVES, Plan
from hanoi_core.position import Position, pegs_of

Rule = Callable[[int, int], bool]
_Table = list[list[Plan]]
_PAIRS = tuple(permutations(range(3), 2))


class _Towers:
    """The plans for whole towers under one rule, grown on demand and shared by all requests."""

    def __init__(self, direct: Rule) -> None:
        self.direct = [[direct(source, target) for target in range(3)] for source in range(3)]
        self.towers: list[_Table] = [[[NO_MOVES] * 3] * 3]
        self.moves: list[_Table] = [[]]
        self._lock = Lock()

    def up_to(self, disks: int) -> "_Towers":
        with self._lock:
            while len(self.towers) <= disks:
                self._add_disk(len(self.towers))
        return self

    def _add_disk(self, disk: int) -> None:
        smaller = self.towers[-1]
        moves = [[Plan.move(disk, source, target) for target in range(3)] for source in range(3)]
        self.moves.append(moves)
        level = [[NO_MOVES] * 3 for _ in range(3)]
        for source, target in _PAIRS:
            spare = 3 - source - target
            if self.direct[source][target]:
                parts = [smaller[source][spare], moves[source][target], smaller[spare][target]]
            else:
                across = smaller[source][target]
                parts = [across, *self.detour(disk, source, target), across]
            level[source][target] = Plan(part for part in parts if part.length)
        self.towers.append(level)

    def detour(self, disk: int, source: int, target: int) -> tuple[Plan, Plan, Plan]:
        """One disk goes by way of the third peg; the smaller ones go from `target` to `source`."""
        spare = 3 - source - target
        moves = self.moves[disk]
        return moves[source][spare], self.towers[disk - 1][target][source], moves[spare][target]

    def gather(self, pegs: Sequence[int], disks: int, peg: int) -> list[Plan]:
        """Bring the smallest `disks` disks from where they are to one peg."""
        backwards: list[Plan] = []
        for disk in range(disks, 0, -1):
            if (origin := pegs[disk - 1]) == peg:
                continue
            if self.direct[origin][peg]:
                spare = 3 - origin - peg
                backwards += (self.towers[disk - 1][spare][peg], self.moves[disk][origin][peg])
                peg = spare
            else:
                backwards.append(self.towers[disk - 1][origin][peg])
                backwards += reversed(self.detour(disk, origin, peg))
        return backwards[::-1]

    def scatter(self, peg: int, pegs: Sequence[int], disks: int) -> list[Plan]:
        """Spread a tower of the smallest `disks` disks to where they belong."""
        parts: list[Plan] = []
        for disk in range(disks, 0, -1):
            if (home := pegs[disk - 1]) == peg:
                continue
            if self.direct[peg][home]:
                spare = 3 - peg - home
                parts += (self.towers[disk - 1][peg][spare], self.moves[disk][peg][home])
                peg = spare
            else:
                parts += (self.towers[disk - 1][peg][home], *self.detour(disk, peg, home))
        return parts


# One table for each of the four rules, of at most 1,000 levels: about 3 MB apiece.
_towers = cache(_Towers)


def _never(_source: int, _target: int) -> bool:
    return False


def longest(disks: int, source: int, target: int) -> Plan:
    """Through all 3^n positions: no disk ever takes the direct way."""
    return _towers(_never).up_to(disks).towers[disks][source][target]


def unsettled(start: Sequence[int], goal: Sequence[int]) -> int:
    """The largest disk that is not yet on its peg. No shortest solution moves a larger one."""
    disk = len(start)
    while disk and start[disk - 1] == goal[disk - 1]:
        disk -= 1
    return disk


def shortest(allows: Rule, start: Position, goal: Position) -> Plan:
    here, there = pegs_of(start), pegs_of(goal)
    disk = unsettled(here, there)
    if not disk:
        return NO_MOVES
    table = _towers(allows).up_to(disk)
    source, target = here[disk - 1], there[disk - 1]
    spare = 3 - source - target
    from_tower, to_tower = here[:disk].count(source) == disk, there[:disk].count(target) == disk
    if from_tower and to_tower:
        return table.towers[disk][source][target]

    def route(first: int, middle: Sequence[Plan], last: int) -> Plan:
        before = table.gather(here, disk - 1, first)
        if to_tower:
            return Plan((*before, *middle, table.towers[disk - 1][last][target]))
        return Plan((*before, *middle, *table.scatter(last, there, disk - 1)))

    routes = []
    if allows(source, target):
        routes.append(route(spare, [table.moves[disk][source][target]], spare))
    # To or from a tower, the detour moves the smaller tower twice, and so cannot be shorter.
    hopeless = routes and (from_tower or to_tower)
    if allows(source, spare) and allows(spare, target) and not hopeless:
        routes.append(route(target, table.detour(disk, source, target), source))
    return min(routes, key=lambda plan: plan.length)
