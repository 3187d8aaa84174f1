"""Plans for the colour variants: the shortest, from the search's choices, and its plain parts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from hanoi_core.puzzles.position import PegMove, Position
from hanoi_core.solvers.colours.choices import SizeChoice, best_choice
from hanoi_core.solvers.colours.walks import MOST_SPECIAL, Stacking
from hanoi_core.solving.plan import NO_MOVES, Plan

PlainTransfers = dict[tuple[int, int, bool], Plan]
"""By source, target and whether the largest size starts out reversed."""


def plain_transfers(
    size: int, stacking: Stacking, smaller: PlainTransfers | None, smaller_reversed: bool = False
) -> PlainTransfers:
    """The textbook transfers of a tower. Each reverses its largest size and no other."""
    base = (size - 1) * len(stacking)
    table = {}
    for source, target in permutations(range(3), 2):
        spare = 3 - source - target
        top_first = [Plan.move(base + color, source, target) for color in reversed(stacking)]
        for flipped, moves in ((False, top_first), (True, top_first[::-1])):
            if smaller:
                before = smaller[source, spare, smaller_reversed]
                moves = [before, *moves, smaller[spare, target, not smaller_reversed]]
            table[source, target, flipped] = Plan(moves)
    return table


class _AskedTransfer(NamedTuple):
    """One of the transfers that are asked of the next smaller size. They are numbered from 0."""

    number: int
    source: int
    target: int


_Script = list[Plan | _AskedTransfer]


@dataclass
class _Size:
    """One size's moves, with gaps for the smaller sizes' transfers."""

    choice: SizeChoice
    base: int
    """Added to a colour, it gives the disk."""
    scripts: list[_Script] = field(default_factory=list)
    """The entry, each special transfer, the exit."""
    asked: list[int] = field(default_factory=list)
    """The first pegs on which the smaller disks gather."""
    transfers: int = 0
    plain_from: int = 0
    """How many transfers are asked before this size's plain ones begin."""
    peg: int | None = None

    def write(self, asked: Sequence[int]) -> None:
        """`asked` is the first pegs on which the next larger size needs this one gathered."""
        choice, larger = self.choice, self.choice.larger
        self._add(choice.entry.peg_moves, asked[0] if larger else None)
        for walk, source, target in zip(choice.special, asked, asked[1:], strict=False):
            pegs = (source, target, 3 - source - target)
            self._add((PegMove(disk, pegs[a], pegs[b]) for disk, a, b in walk.peg_moves), target)
        self.plain_from = self.transfers
        if larger:
            self.transfers += 2 * (larger.transfers - len(choice.special))
            self.peg = larger.last
        self._add(choice.exit.peg_moves if choice.exit else (), None)

    def _add(self, peg_moves: Iterable[PegMove], gather_on: int | None) -> None:
        script: _Script = []
        for color, source, target in peg_moves:
            self._gather(script, 3 - source - target)
            script.append(Plan.move(self.base + color, source, target))
        if gather_on is not None:
            self._gather(script, gather_on)
        self.scripts.append(script)

    def _gather(self, script: _Script, peg: int) -> None:
        if self.peg == peg:
            return
        if self.peg is not None:
            script.append(_AskedTransfer(self.transfers, self.peg, peg))
            self.transfers += 1
        if self.transfers <= MOST_SPECIAL:
            self.asked.append(peg)
        self.peg = peg


class _Tower(NamedTuple):
    """The finished plans of one size together with all smaller ones."""

    entry: Plan
    special: Sequence[Plan]
    plain: PlainTransfers | None
    exit: Plan

    def is_reversed(self, number: int) -> bool:
        return (number - len(self.special)) % 2 == 1

    def fill(self, part: Plan | _AskedTransfer) -> Plan:
        if isinstance(part, Plan):
            return part
        if part.number < len(self.special):
            return self.special[part.number]
        if not self.plain:
            return NO_MOVES
        return self.plain[part.source, part.target, self.is_reversed(part.number)]


def shortest_plan(colors: int, start: Position, goal: Position) -> Plan:
    sizes: list[_Size] = []
    choice = best_choice(colors, start, goal)
    while choice:
        sizes.append(_Size(choice, len(sizes) * colors))
        choice = choice.larger
    asked: list[int] = []
    for size in reversed(sizes):
        size.write(asked)
        asked = size.asked
    tower = _Tower(NO_MOVES, (), None, NO_MOVES)
    for number, size in enumerate(sizes, 1):
        entry, *special, last = (list(map(tower.fill, script)) for script in size.scripts)
        flipped = tower.is_reversed(size.plain_from)
        tower = _Tower(
            Plan((tower.entry, *entry)),
            list(map(Plan, special)),
            plain_transfers(number, size.choice.stacking, tower.plain, flipped),
            Plan((*last, tower.exit)),
        )
    return Plan((tower.entry, tower.exit))
