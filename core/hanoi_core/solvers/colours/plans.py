"""Plans for the colour variants: the shortest, from the search's choices, and its plain parts.

`walks.py` defines gathering, transfers (asked, special and plain), entries and exits. A *script* is
one walk's moves, with a gap wherever the smaller disks must make a transfer. The walk 0>1, 0>2 has
the script: move 0>1, a gap for a transfer from peg 2 to peg 1, move 0>2.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from hanoi_core.puzzles.position import PegMove, Position
from hanoi_core.solvers.colours.choices import SizeChoice, best_choice
from hanoi_core.solvers.colours.walks import MOST_SPECIAL, Stacking
from hanoi_core.solvers.plan import NO_MOVES, Plan

PlainTransfers = dict[tuple[int, int, bool], Plan]
"""A tower's plain transfers, by source, target and whether its largest size starts reversed."""


def plain_transfers(
    size: int, stacking: Stacking, smaller: PlainTransfers | None, smaller_reversed: bool = False
) -> PlainTransfers:
    """Return the plain transfers of a tower of sizes 1 to `size`. Each reverses only that size.

    `stacking` is that size's order when it is not reversed. `smaller` is this table for the next
    smaller size, if there is one, and `smaller_reversed` says whether that size starts reversed.
    """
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
    """A gap in a script: one of the transfers asked of the next smaller size, numbered from 0."""

    number: int
    source: int
    target: int


_Script = list[Plan | _AskedTransfer]


@dataclass
class _SizeScripts:
    """One size's moves, with gaps for the smaller sizes' transfers."""

    choice: SizeChoice
    base: int
    """The number to add to a colour to get its disk."""
    scripts: list[_Script] = field(default_factory=list)
    """The scripts of the entry, of each special transfer and of the exit, in that order."""
    gathering_pegs: list[int] = field(default_factory=list)
    """The pegs on which the smaller disks gather in turn, as far as special transfers can go."""
    transfers: int = 0
    """The number of transfers asked of the smaller disks so far."""
    transfers_before_plain: int = 0
    """The number of transfers asked of the smaller disks before this size's plain ones begin."""
    peg: int | None = None
    """The peg on which the smaller disks now stand gathered, or None before they first gather."""

    def write(self, own_pegs: Sequence[int]) -> None:
        """Fill in `scripts`, `gathering_pegs` and the counts from the choice. Call it once.

        `own_pegs` is the next larger size's `gathering_pegs`: where this size must gather in turn.
        """
        choice, larger = self.choice, self.choice.larger
        self._add(choice.entry.peg_moves, gather_on=own_pegs[0] if larger else None)
        for walk, source, target in zip(choice.special, own_pegs, own_pegs[1:], strict=False):
            # The walk is written from peg 0 to peg 1, so rename its pegs.
            pegs = (source, target, 3 - source - target)
            self._add((PegMove(disk, pegs[a], pegs[b]) for disk, a, b in walk.peg_moves), target)
        self.transfers_before_plain = self.transfers
        if larger:
            # Plain transfers have no scripts. Each asks for two transfers of the smaller disks.
            self.transfers += 2 * (larger.transfers - len(choice.special))
            self.peg = larger.last
        self._add(choice.exit.peg_moves if choice.exit else (), gather_on=None)

    def _add(self, peg_moves: Iterable[PegMove], gather_on: int | None) -> None:
        """Append the script of a walk, after which the smaller disks gather on any `gather_on`."""
        script: _Script = []
        for color, source, target in peg_moves:
            self._gather(script, 3 - source - target)
            script.append(Plan.move(self.base + color, source, target))
        if gather_on is not None:
            self._gather(script, gather_on)
        self.scripts.append(script)

    def _gather(self, script: _Script, peg: int) -> None:
        """Bring the smaller disks to `peg`, adding a gap to `script` if that takes a transfer.

        Their first gathering takes none: it is their entry.
        """
        if self.peg == peg:
            return
        if self.peg is not None:
            script.append(_AskedTransfer(self.transfers, self.peg, peg))
            self.transfers += 1
        if self.transfers <= MOST_SPECIAL:
            self.gathering_pegs.append(peg)
        self.peg = peg


class _TowerPlans(NamedTuple):
    """The finished plans of one size together with all smaller ones."""

    entry: Plan
    special: Sequence[Plan]
    plain: PlainTransfers | None
    exit: Plan

    def is_reversed(self, number: int) -> bool:
        """Return whether the largest size is reversed before the plain transfer of this number."""
        return (number - len(self.special)) % 2 == 1

    def fill(self, part: Plan | _AskedTransfer) -> Plan:
        """Return the plan for one part of a script: a move as it is, or the transfer for a gap."""
        if isinstance(part, Plan):
            return part
        if part.number < len(self.special):
            return self.special[part.number]
        if not self.plain:
            return NO_MOVES
        return self.plain[part.source, part.target, self.is_reversed(part.number)]


def shortest_plan(colors: int, start: Position, goal: Position) -> Plan:
    """Return a shortest solution, built from the choice that `best_choice` makes for each size."""
    # List the choices of the sizes that move, the smallest first.
    sizes: list[_SizeScripts] = []
    choice = best_choice(colors, start, goal)
    while choice:
        sizes.append(_SizeScripts(choice, base=len(sizes) * colors))
        choice = choice.larger

    # From the largest size down, write the scripts. Writing a size's scripts also fills in its
    # `gathering_pegs`, which tell the next smaller size between which pegs its transfers run.
    gathering_pegs: list[int] = []
    for size in reversed(sizes):
        size.write(gathering_pegs)
        gathering_pegs = size.gathering_pegs

    # From the smallest size up, fill the scripts' gaps with the plans of the tower so far, which
    # starts with no disks. The smaller disks enter before this size does, and exit after it.
    tower = _TowerPlans(entry=NO_MOVES, special=(), plain=None, exit=NO_MOVES)
    for number, size in enumerate(sizes, 1):
        filled_scripts = (list(map(tower.fill, script)) for script in size.scripts)
        entry_parts, *special_parts, exit_parts = filled_scripts
        smaller_reversed = tower.is_reversed(size.transfers_before_plain)
        tower = _TowerPlans(
            entry=Plan((tower.entry, *entry_parts)),
            special=list(map(Plan, special_parts)),
            plain=plain_transfers(number, size.choice.stacking, tower.plain, smaller_reversed),
            exit=Plan((*exit_parts, tower.exit)),
        )
    # Nothing asks the largest size for a transfer, so nothing comes between these two.
    return Plan((tower.entry, tower.exit))
