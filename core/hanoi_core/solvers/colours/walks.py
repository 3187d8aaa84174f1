"""The best walks of the two or three disks of one size, with no other size in the way.

A walk costs its own moves, and the transfers that it asks of the smaller disks, which must stand
gathered on the unused peg at each move. docs/puzzles.md explains why these tables are enough.
"""

from collections import deque
from collections.abc import Iterable
from functools import cache
from itertools import permutations
from operator import attrgetter
from typing import NamedTuple, Protocol, TypeVar

from hanoi_core.puzzles.position import PegMove, Position, after

Stacking = tuple[int, ...]
"""The colours of a gathered size, bottom first."""

# There are at most 12 pairs of stacking and parity, so a longer chain of transfers holds an even
# cycle, for which pairs of plain transfers are never a worse substitute.
MOST_SPECIAL = 12


class Walk(NamedTuple):
    """Moves of one size's disks, which its steps name by colour."""

    moves: int
    transfers: int
    """How often the smaller disks go from one peg to another, as one tower."""
    first: int | None
    """The first peg on which they must stand gathered; None if there is none."""
    last: int | None
    peg_moves: tuple[PegMove, ...]


class Chain(NamedTuple):
    """Transfers in a row, each written as a walk from peg 0 to peg 1."""

    moves: int
    transfers: int
    first: None
    last: None
    walks: tuple[Walk, ...]


class Lead(NamedTuple):
    """An entry and the chain of transfers that follows it."""

    moves: int
    transfers: int
    first: int | None
    last: None
    entry: Walk
    chain: Chain


class Costed(Protocol):
    """Anything that has a walk's four numbers."""

    @property
    def moves(self) -> int: ...
    @property
    def transfers(self) -> int: ...
    @property
    def first(self) -> int | None: ...
    @property
    def last(self) -> int | None: ...


C = TypeVar("C", bound=Costed)
_cost = attrgetter("moves", "transfers")


def undominated(options: Iterable[C]) -> list[C]:
    """Keep the options that could still win.

    One loses to another that has no more moves, and no more transfers even after paying one
    for each end at which they differ. Of equals, the earliest stays.
    """
    best: list[C] = []
    for option in sorted(options, key=_cost):
        transfers, first, last = option.transfers, option.first, option.last
        for kept in best:
            differing_ends = (kept.first != first) + (kept.last != last)
            if kept.transfers + differing_ends <= transfers:
                break
        else:
            best.append(option)
    return best


def gathered(stacking: Stacking, peg: int) -> Position:
    return tuple(stacking if other == peg else () for other in range(3))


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
        # Walks come in order of moves, so a later one is of use only if it has fewer transfers.
        if key in fewest and fewest[key] <= walk.transfers:
            continue
        fewest[key] = walk.transfers
        found.setdefault(here, []).append(walk)
        for source, target in permutations(range(3), 2):
            if here[source]:
                peg_move = PegMove(here[source][-1], source, target)
                ready = _asking(walk, 3 - source - target)
                longer = ready._replace(moves=walk.moves + 1, peg_moves=(*walk.peg_moves, peg_move))
                queue.append((after(here, peg_move), longer))
    return found


def _stackings(arrangement: Position) -> list[Stacking]:
    return list(permutations(sorted(sum(arrangement, ()))))


@cache
def entries(start: Position, peg: int) -> dict[Stacking, list[Walk]]:
    """From an arrangement to gathered on `peg`, for each stacking."""
    walks = walks_from(start)
    return {
        stacking: undominated(_asking(walk, peg) for walk in walks[gathered(stacking, peg)])
        for stacking in _stackings(start)
    }


@cache
def exits(stacking: Stacking, peg: int, goal: Position) -> list[Walk]:
    """From gathered on `peg` to an arrangement."""
    return undominated(walks_from(gathered(stacking, peg), peg)[goal])


@cache
def _transfers(stacking: Stacking) -> dict[Stacking, list[Walk]]:
    """From gathered on peg 0 to gathered on peg 1, for each stacking that this can leave."""
    walks = walks_from(gathered(stacking, 0), 0)
    return {
        result: undominated(_asking(walk, 1) for walk in walks[gathered(result, 1)])
        for result in permutations(sorted(stacking))
    }


@cache
def chains(stacking: Stacking, count: int) -> dict[Stacking, list[Chain]]:
    """The Pareto-best chains of `count` transfers, for each stacking that they can leave."""
    if not count:
        return {stacking: [Chain(0, 0, None, None, ())]}
    options: dict[Stacking, list[Chain]] = {}
    for middle, shorter in chains(stacking, count - 1).items():
        for result, walks in _transfers(middle).items():
            options.setdefault(result, []).extend(
                Chain(
                    chain.moves + walk.moves,
                    chain.transfers + walk.transfers,
                    None,
                    None,
                    (*chain.walks, walk),
                )
                for chain in shorter
                for walk in walks
            )
    return {result: undominated(found) for result, found in options.items()}


@cache
def leads(start: Position, peg: int, count: int) -> dict[Stacking, list[Lead]]:
    """The best ways to gather on `peg` and make `count` transfers, for each final stacking."""
    options: dict[Stacking, list[Lead]] = {}
    for stacking, walks in entries(start, peg).items():
        for result, found in chains(stacking, count).items():
            options.setdefault(result, []).extend(
                Lead(
                    walk.moves + chain.moves,
                    walk.transfers + chain.transfers,
                    walk.first,
                    None,
                    walk,
                    chain,
                )
                for walk in walks
                for chain in found
            )
    return {result: undominated(found) for result, found in options.items()}
