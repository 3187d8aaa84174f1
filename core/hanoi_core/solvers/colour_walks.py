"""The best walks of the two or three disks of one size, with no other size in the way.

A walk costs its own moves, and the transfers that it asks of the smaller disks, which must stand
gathered on the unused peg at each move. docs/puzzles.md explains why these tables are enough.
"""

from collections import deque
from collections.abc import Iterable
from functools import cache
from itertools import permutations
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from hanoi_core.position import Position, Step, after

Order = tuple[int, ...]
"""The colours of a gathered size, bottom first."""

# There are at most 12 pairs of order and parity, so a longer run of transfers holds an even
# cycle, for which pairs of plain transfers are never a worse substitute.
MOST_SPECIAL = 12


class Walk(NamedTuple):
    """Its steps name disks by colour. `first` and `last` are None if it asks for no gathering."""

    moves: int
    transfers: int
    first: int | None
    last: int | None
    steps: tuple[Step, ...]


class Run(NamedTuple):
    """Transfers in a row, each written as a walk from peg 0 to peg 1."""

    moves: int
    transfers: int
    first: None
    last: None
    walks: tuple[Walk, ...]


class Lead(NamedTuple):
    """An entry and the run of transfers that follows it."""

    moves: int
    transfers: int
    first: int | None
    last: None
    entry: Walk
    run: Run


Costed = TypeVar("Costed", bound=tuple[Any, ...])
_cost = itemgetter(0, 1)


def undominated(options: Iterable[Costed]) -> list[Costed]:
    """Keep the options, each `(moves, transfers, first, last, ...)`, that could still win.

    One loses to another that has no more moves, and no more transfers even after paying one
    for each end at which they differ. Of equals, the earliest stays.
    """
    best: list[Costed] = []
    for option in sorted(options, key=_cost):
        transfers, first, last = option[1:4]
        for kept in best:
            if kept[1] + (kept[2] != first) + (kept[3] != last) <= transfers:
                break
        else:
            best.append(option)
    return best


def gathered(order: Order, peg: int) -> Position:
    return tuple(order if place == peg else () for place in range(3))


def _asking(walk: Walk, peg: int) -> Walk:
    """The walk, followed by a gathering of the smaller disks on `peg`."""
    if walk.last is None:
        return walk._replace(first=peg, last=peg)
    return walk._replace(transfers=walk.transfers + (walk.last != peg), last=peg)


@cache
def walks_from(start: Position, first: int | None = None) -> dict[Position, list[Walk]]:
    """For each arrangement, the Pareto-best walks to it for each first and last gathering.

    `first` is a peg on which the smaller disks stand gathered at the outset.
    """
    found: dict[Position, list[Walk]] = {}
    fewest: dict[tuple[Position, int | None, int | None], int] = {}
    queue = deque([(start, Walk(0, 0, first, first, ()))])
    while queue:
        here, walk = queue.popleft()
        key = (here, walk.first, walk.last)
        if fewest.get(key, walk.transfers + 1) <= walk.transfers:
            continue
        fewest[key] = walk.transfers
        found.setdefault(here, []).append(walk)
        for source, target in permutations(range(3), 2):
            if here[source]:
                step = Step(here[source][-1], source, target)
                _, transfers, head, tail, steps = _asking(walk, 3 - source - target)
                longer = Walk(walk.moves + 1, transfers, head, tail, (*steps, step))
                queue.append((after(here, step), longer))
    return found


def _orders(arrangement: Position) -> list[Order]:
    return list(permutations(sorted(sum(arrangement, ()))))


@cache
def entries(start: Position, peg: int) -> dict[Order, list[Walk]]:
    """From an arrangement to gathered on `peg`, for each order."""
    walks = walks_from(start)
    return {
        order: undominated(_asking(walk, peg) for walk in walks[gathered(order, peg)])
        for order in _orders(start)
    }


@cache
def exits(order: Order, peg: int, goal: Position) -> list[Walk]:
    """From gathered on `peg` to an arrangement."""
    return undominated(walks_from(gathered(order, peg), peg)[goal])


@cache
def _transfers(order: Order) -> dict[Order, list[Walk]]:
    walks = walks_from(gathered(order, 0), 0)
    return {
        result: undominated(_asking(walk, 1) for walk in walks[gathered(result, 1)])
        for result in permutations(sorted(order))
    }


@cache
def runs(order: Order, count: int) -> dict[Order, list[Run]]:
    """The Pareto-best runs of `count` transfers, for each order that they can leave."""
    if not count:
        return {order: [Run(0, 0, None, None, ())]}
    options: dict[Order, list[Run]] = {}
    for middle, shorter in runs(order, count - 1).items():
        for result, walks in _transfers(middle).items():
            options.setdefault(result, []).extend(
                Run(
                    run.moves + walk.moves,
                    run.transfers + walk.transfers,
                    None,
                    None,
                    (*run.walks, walk),
                )
                for run in shorter
                for walk in walks
            )
    return {result: undominated(found) for result, found in options.items()}


@cache
def leads(start: Position, peg: int, count: int) -> dict[Order, list[Lead]]:
    """The best ways to gather on `peg` and make `count` transfers, for each final order."""
    options: dict[Order, list[Lead]] = {}
    for order, walks in entries(start, peg).items():
        for result, found in runs(order, count).items():
            options.setdefault(result, []).extend(
                Lead(
                    walk.moves + run.moves,
                    walk.transfers + run.transfers,
                    walk.first,
                    None,
                    walk,
                    run,
                )
                for walk in walks
                for run in found
            )
    return {result: undominated(found) for result, found in options.items()}
