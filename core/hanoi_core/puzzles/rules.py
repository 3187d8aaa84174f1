"""The one statement of which moves are legal, and of why a move is not.

Each *size* has `colors` disks: with two colours, disks 1 and 2 are size 1. A size is *settled* if
it and all larger sizes lie as in the goal. The disks of the other sizes are *unsettled*: from `((3,
2), (1,), ())` to `((3,), (), (2, 1))` they are disks 1 and 2.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations
from typing import Literal

from hanoi_core.puzzles.position import PegMove, Position

Direction = tuple[int, int]
"""A source peg and a target peg. Pegs count from 0."""
Fault = Literal["empty_peg", "larger_on_smaller", "forbidden_direction"]


@cache
def every_direction(pegs: int) -> frozenset[Direction]:
    return frozenset(permutations(range(pegs), 2))


@dataclass(frozen=True)
class Rules:
    """One top disk moves at a time, in an allowed direction, and never onto a smaller disk.

    >>> rules = Rules(3, frozenset({(0, 1), (1, 2), (2, 0)}))
    >>> list(rules.legal_steps(((2, 1), (), ())))
    [PegMove(disk=1, source=0, target=1)]
    >>> rules.fault(((2, 1), (), ()), 0, 2)
    'forbidden_direction'
    """

    pegs: int
    allowed: frozenset[Direction]
    colors: int = 1
    """The number of disks of each size."""

    def size(self, disk: int) -> int:
        """Return the disk's size, counted from 1."""
        return (disk - 1) // self.colors + 1

    def color(self, disk: int) -> int:
        """Return the disk's colour, counted from 1."""
        return (disk - 1) % self.colors + 1

    def smallest_support(self, disk: int) -> int:
        """Return the lowest-numbered disk that this one may lie on: the first of its own size."""
        return disk - (disk - 1) % self.colors

    def fault(self, position: Position, source: int, target: int) -> Fault | None:
        """Return why the top disk of `source` may not go to `target`, or None if it may."""
        lifted_from, put_on = position[source], position[target]
        if not lifted_from:
            return "empty_peg"
        if put_on and put_on[-1] < self.smallest_support(lifted_from[-1]):
            return "larger_on_smaller"
        return None if (source, target) in self.allowed else "forbidden_direction"

    def legal_steps(self, position: Position) -> Iterator[PegMove]:
        """Yield every legal move, ordered by source and then target."""
        for source, stack in enumerate(position):
            for target in range(self.pegs if stack else 0):
                if not self.fault(position, source, target):
                    yield PegMove(stack[-1], source, target)

    @property
    def unrestricted(self) -> bool:
        """Whether every direction is allowed."""
        return len(self.allowed) == self.pegs * (self.pegs - 1)

    @property
    def is_plain(self) -> bool:
        """Whether pegs, directions and colours say all that there is to these rules.

        Code that restates the rules as tables or formulas must refuse any others.
        """
        return self == Rules(self.pegs, self.allowed, self.colors)

    def check_plain(self, work: str) -> None:
        """Raise `NotImplementedError` unless `is_plain`. `work` names what needs that."""
        if not self.is_plain:
            raise NotImplementedError(f"{work} knows only pegs, directions and colours: {self}")

    def reversed(self) -> "Rules":
        """Return the rules under which the solutions of these can be played backwards."""
        backwards = frozenset((target, source) for source, target in self.allowed)
        return replace(self, allowed=backwards)

    def unreachable_from(self, peg: int) -> list[int]:
        """Return the pegs to which no chain of allowed moves leads from `peg`.

        Where no peg has any, every position can be reached from every other.
        """
        reached = {peg}
        while further := {to for source, to in self.allowed if source in reached} - reached:
            reached |= further
        return [other for other in range(self.pegs) if other not in reached]

    def unsettled_disks(self, start: Position, goal: Position) -> int:
        """Count the disks, leaving out the large sizes that already lie as in the goal.

        No shortest solution moves those: deleting their moves leaves a shorter legal one.
        """
        # Find the largest disk out of place. On each peg, compare the stacks from the bottom up
        # to their first difference; a 0 stands for the end of a stack.
        largest = 0
        for here, there in zip(start, goal, strict=True):
            if here != there:
                for start_disk, goal_disk in zip((*here, 0), (*there, 0), strict=False):
                    if start_disk != goal_disk:
                        largest = max(largest, start_disk, goal_disk)
                        break
        return self.size(largest) * self.colors
