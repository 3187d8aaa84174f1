"""Positions: each peg's disks, bottom first."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, permutations
from typing import NamedTuple

from hanoi_core.errors import InvalidField
from hanoi_core.variants import Variant

Position = tuple[tuple[int, ...], ...]


class Step(NamedTuple):
    """A move with no labels: pegs count from 0."""

    disk: int
    source: int
    target: int


def tower(disks: int, pegs: int, peg: int) -> Position:
    stacks: list[tuple[int, ...]] = [()] * pegs
    stacks[peg] = tuple(range(disks, 0, -1))
    return tuple(stacks)


def own_goal(variant: Variant, disks: int, pegs: int, source: int, target: int) -> Position:
    """One tower on `target`, or one tower of each colour with the last colour there."""
    if variant.colors == 1:
        return tower(disks, pegs, target)
    homes = (target, 3 - source - target, source)[: variant.colors]
    stacks: list[tuple[int, ...]] = [()] * pegs
    for below_last, peg in enumerate(homes):
        stacks[peg] = tuple(range(disks - below_last, 0, -variant.colors))
    return tuple(stacks)


def pegs_of(position: Position) -> list[int]:
    """The peg of each disk, smallest first."""
    pegs = [0] * sum(map(len, position))
    for peg, stack in enumerate(position):
        for disk in stack:
            pegs[disk - 1] = peg
    return pegs


def from_pegs(disk_pegs: Sequence[int], pegs: int) -> Position:
    """The inverse of `pegs_of`, where each size has one disk."""
    stacks: list[list[int]] = [[] for _ in range(pegs)]
    for disk in range(len(disk_pegs), 0, -1):
        stacks[disk_pegs[disk - 1]].append(disk)
    return tuple(map(tuple, stacks))


def legal_steps(variant: Variant, position: Position) -> Iterator[Step]:
    """Every legal move, ordered by source and then target."""
    for source, target in permutations(range(len(position)), 2):
        if position[source] and variant.allows(source, target):
            disk = position[source][-1]
            if not position[target] or variant.size(position[target][-1]) >= variant.size(disk):
                yield Step(disk, source, target)


def after(position: Position, step: Step) -> Position:
    stacks = list(position)
    stacks[step.source] = stacks[step.source][:-1]
    stacks[step.target] += (step.disk,)
    return tuple(stacks)


def checked_position(
    field: str, given: Sequence[Sequence[int]], variant: Variant, disks: int, labels: Sequence[str]
) -> Position:
    if len(given) != len(labels):
        raise InvalidField(
            field, f"lists {len(given)} pegs, but the puzzle has {len(labels)}; an empty peg is []"
        )
    position = tuple(map(tuple, given))
    if sorted(chain(*position)) != list(range(1, disks + 1)):
        raise InvalidField(field, _census_fault(position, disks, labels))
    if fault := _order_fault(position, variant, labels):
        if not _order_fault(tuple(stack[::-1] for stack in position), variant, labels):
            fault += "; this looks written top first, so list each peg bottom first"
        raise InvalidField(field, fault)
    return position


def _census_fault(position: Position, disks: int, labels: Sequence[str]) -> str:
    found: dict[int, str] = {}
    for label, stack in zip(labels, position, strict=True):
        for disk in stack:
            if not 1 <= disk <= disks:
                missing = _first_missing(position, disks)
                return f"disk {disk} on peg {label} is unknown: the disks are 1 to {disks}" + (
                    f", and disk {missing} is missing" if missing else ""
                )
            if disk in found:
                return f"disk {disk} is repeated: on peg {found[disk]} and on peg {label}"
            found[disk] = label
    return f"disk {_first_missing(position, disks)} is missing: it is on no peg"


def _first_missing(position: Position, disks: int) -> int | None:
    return min(set(range(1, disks + 1)).difference(*position), default=None)


def _order_fault(position: Position, variant: Variant, labels: Sequence[str]) -> str | None:
    for label, stack in zip(labels, position, strict=True):
        for lower, upper in pairwise(stack):
            if upper > lower and variant.size(upper) > variant.size(lower):
                return f"disk {upper} lies on the smaller disk {lower} on peg {label}"
    return None
