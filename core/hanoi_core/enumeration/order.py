"""The published order of the solutions, and the way from an index to moves and back.

Direct solutions come first. Within a case the smaller solutions are the digits of the index,
the first the most significant. Moves are packed one to a byte.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from hanoi_core.enumeration.counting import count_within, exact_count
from hanoi_core.position import Step

_TABLE_DISKS = 3


def pack_step(disk: int, source: int, target: int) -> int:
    return disk << 4 | source << 2 | target


def unpack_step(code: int) -> Step:
    return Step(code >> 4, code >> 2 & 3, code & 3)


class Run(NamedTuple):
    """Solutions that share all but their tails: index `base + indexes[i]` is `head + tails[i]`."""

    base: int
    head: bytes
    indexes: Sequence[int]
    tails: Sequence[bytes]

    def cut(self, begin: int, end: int) -> "Run":
        if begin == 0 and end >= len(self.tails):
            return self
        return Run(self.base, self.head, self.indexes[begin:end], self.tails[begin:end])


class _Leg(NamedTuple):
    """The smaller tower moves; then the largest disk does, unless this is the last leg."""

    source: int
    target: int
    then: bytes


@cache
def _cases(disks: int, source: int, target: int) -> list[tuple[int, tuple[_Leg, ...]]]:
    """The first index and the legs of the direct case, and of the one by the third peg."""
    spare = 3 - source - target

    def move(source: int, target: int) -> bytes:
        return bytes([pack_step(disks, source, target)])

    direct = (_Leg(source, spare, move(source, target)), _Leg(spare, target, b""))
    roundabout = (
        _Leg(source, target, move(source, spare)),
        _Leg(target, source, move(spare, target)),
        _Leg(source, target, b""),
    )
    return [(0, direct), (exact_count(disks - 1) ** 2, roundabout)]


@cache
def _table(disks: int, source: int, target: int) -> dict[bytes, int]:
    if not disks:
        return {b"": 0}
    rows = (
        b"".join(parts)
        for _, legs in _cases(disks, source, target)
        for parts in product(
            *([row + then for row in _table(disks - 1, *ends)] for *ends, then in legs)
        )
    )
    return {row: index for index, row in enumerate(rows)}


@cache
def _table_run(disks: int, source: int, target: int, shortest: int, longest: int) -> Run:
    table = _table(disks, source, target)
    tails = tuple(row for row in table if shortest <= len(row) <= longest)
    indexes = (
        range(len(table)) if len(tails) == len(table) else tuple(map(table.__getitem__, tails))
    )
    return Run(0, b"", indexes, tails)


def runs_from(
    disks: int, source: int, target: int, shortest: int, longest: int, first: int
) -> Iterator[Run]:
    """The solutions from index `first` on that have `shortest` to `longest` moves.

    Every length from 2^n - 1 to 3^n - 1 occurs, so no branch that is entered is a dead end.
    """
    shortest, longest = max(shortest, 2**disks - 1), min(longest, 3**disks - 1)
    if shortest > longest:
        return
    if disks <= _TABLE_DISKS:
        run = _table_run(disks, source, target, shortest, longest)
        if (skip := bisect_left(run.indexes, first)) < len(run.tails):
            yield run.cut(skip, len(run.tails))
        return
    for base, legs in _cases(disks, source, target):
        if first < base + exact_count(disks - 1) ** len(legs):
            yield from _along(disks - 1, legs, shortest, longest, max(0, first - base), base, b"")


def _along(
    disks: int, legs: Sequence[_Leg], low: int, high: int, first: int, base: int, head: bytes
) -> Iterator[Run]:
    """The ways to go along `legs` in `low` to `high` moves, from the `first` of them on.

    Slowly, that is `itertools.product` of the legs' own solutions, filtered by length. `head` and
    `base` are the moves and the share of the index that the earlier legs have fixed.
    """
    (source, target, then), later = legs[0], legs[1:]
    if not later:
        for run in runs_from(disks, source, target, low, high, first):
            yield Run(base + run.base, head + run.head, run.indexes, run.tails)
        return
    weight = exact_count(disks) ** len(later)
    digit, rest = divmod(first, weight)
    own_low, own_high = low - len(later) * 3**disks, high - len(later) * 2**disks
    for index, moves in rows(runs_from(disks, source, target, own_low, own_high, digit)):
        used, skip = len(moves) + 1, rest if index == digit else 0
        yield from _along(
            disks, later, low - used, high - used, skip, base + index * weight, head + moves + then
        )


def rows(runs: Iterator[Run]) -> Iterator[tuple[int, bytes]]:
    for base, head, indexes, tails in runs:
        for index, tail in zip(indexes, tails, strict=True):
            yield base + index, head + tail


def index_of(disks: int, source: int, target: int, moves: bytes) -> int | None:
    """The inverse of the listing; None unless the moves are a cycle-free solution."""
    if disks <= _TABLE_DISKS:
        return _table(disks, source, target).get(moves)
    direct, roundabout = _cases(disks, source, target)
    base, legs = direct if direct[1][0].then in moves else roundabout
    index = 0
    for leg in legs:
        part, found, moves = moves.partition(leg.then) if leg.then else (moves, b"", b"")
        digit = index_of(disks - 1, leg.source, leg.target, part)
        if digit is None or found != leg.then:
            return None
        index = index * exact_count(disks - 1) + digit
    return base + index


def nth_match(disks: int, shortest: int, longest: int, skip: int) -> int:
    """The index of the solution that follows `skip` others within a range of lengths."""

    def choose(height: int, later: tuple[int, ...]) -> int:
        nonlocal shortest, longest, skip
        if not height:
            return 0
        smaller = (height - 1,) if height > 1 else ()
        direct = count_within(later + smaller * 2, shortest - 1, longest - 1)
        own_moves, base = 1, 0
        if skip >= direct:
            skip -= direct
            own_moves, base = 2, exact_count(height - 1) ** 2
        shortest, longest = shortest - own_moves, longest - own_moves
        index = 0
        for to_come in range(own_moves, -1, -1):
            index = index * exact_count(height - 1) + choose(height - 1, later + smaller * to_come)
        return base + index

    return choose(disks, ())
