"""Positions: each peg's disks, bottom first. Nothing here knows which moves are legal.

Disks are numbered from 1, the smallest, so `((3, 2), (), (1,))` has disk 2 on disk 3 on the first
peg. An *arrangement* is a position of one size's disks alone, each named by its colour: see
`arrangements`.
"""

from collections.abc import Sequence
from typing import NamedTuple

Position = tuple[tuple[int, ...], ...]


class PegMove(NamedTuple):
    """A move with no labels: pegs count from 0."""

    disk: int
    source: int
    target: int

    def undone(self) -> "PegMove":
        """Return the move that takes this one back."""
        return PegMove(self.disk, self.target, self.source)


def tower(disks: int, pegs: int, peg: int) -> Position:
    """Return the position in which all disks stand on `peg`."""
    stacks: list[tuple[int, ...]] = [()] * pegs
    stacks[peg] = tuple(range(disks, 0, -1))
    return tuple(stacks)


def pegs_of(position: Position) -> list[int]:
    """Return the peg of each disk, smallest first."""
    pegs = [0] * sum(map(len, position))
    for peg, stack in enumerate(position):
        for disk in stack:
            pegs[disk - 1] = peg
    return pegs


def from_pegs(disk_pegs: Sequence[int], pegs: int) -> Position:
    """Return the position with each disk on its given peg, larger numbers lower.

    This is the inverse of `pegs_of` where each size has one disk.
    """
    stacks: list[list[int]] = [[] for _ in range(pegs)]
    for disk in range(len(disk_pegs), 0, -1):
        stacks[disk_pegs[disk - 1]].append(disk)
    return tuple(map(tuple, stacks))


def after(position: Position, peg_move: PegMove) -> Position:
    """Return the position after a move. The move is not checked: its disk must be on top."""
    stacks = list(position)
    stacks[peg_move.source] = stacks[peg_move.source][:-1]
    stacks[peg_move.target] += (peg_move.disk,)
    return tuple(stacks)


def with_smallest_disks(position: Position, smallest: Position) -> Position:
    """Return the position with its smallest disks taken off and put back as `smallest` has them."""
    count = sum(map(len, smallest))
    return tuple(
        tuple(disk for disk in stack if disk > count) + top
        for stack, top in zip(position, smallest, strict=True)
    )


def arrangements(position: Position, colors: int) -> list[Position]:
    """Return each size's disks alone, named by colour, the smallest size first.

    >>> arrangements(((4, 1), (3, 2), ()), colors=2)
    [((1,), (2,), ()), ((2,), (1,), ())]
    """
    sizes: list[list[tuple[int, ...]]] = [
        [()] * len(position) for _ in range(sum(map(len, position)) // colors)
    ]
    for peg, stack in enumerate(position):
        for disk in stack:
            size, color = divmod(disk - 1, colors)
            sizes[size][peg] += (color + 1,)
    return list(map(tuple, sizes))


def from_arrangements(sizes: Sequence[Position], colors: int, pegs: int) -> Position:
    """Return the position that has these arrangements. This is the inverse of `arrangements`."""
    stacks: list[list[int]] = [[] for _ in range(pegs)]
    for smaller_sizes in reversed(range(len(sizes))):
        for stack, own in zip(stacks, sizes[smaller_sizes], strict=True):
            stack += [smaller_sizes * colors + color for color in own]
    return tuple(map(tuple, stacks))
