"""The best walks of the two or three disks of one size, with no other size in the way.

Whenever a disk moves, all smaller disks must stand *gathered*, as one tower, on the unused peg. A
*transfer* takes that tower from one peg to another. A *walk* is some moves of one size. It costs
those moves, and the transfers that it *asks* of the smaller disks. The walk 0>1, 0>2 needs them on
peg 2 and then on peg 1, so it asks for one transfer.

A size that is itself asked for transfers makes an *entry* (from its start to its first gathering),
then those transfers, then an *exit* (from its last gathering to its goal). A *plain* transfer moves
each of its disks once, straight to the target, which reverses their order and asks for two
transfers. The first `MOST_SPECIAL` transfers at most are *special*: they may be any walk. The rest
are plain.

docs/methods.md explains why these tables are enough.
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
    """Some moves of one size's disks, and their cost. The moves name each disk by its colour."""

    moves: int
    transfers: int
    """The number of times that the smaller disks go from one peg to another, as one tower."""
    first: int | None
    """The first peg on which the smaller disks must stand gathered, or None if there is none."""
    last: int | None
    """The last such peg."""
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
    """Return the options that could still win, those with the fewest moves first.

    One loses to another that has no more moves, and no more transfers even after paying one for
    each end at which they differ. Of equals, the earliest stays.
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
    """Return the arrangement in which one size's disks all stand on `peg`."""
    return tuple(stacking if other == peg else () for other in range(3))


def _then_gathering(walk: Walk, peg: int) -> Walk:
    """Return the walk, followed by a gathering of the smaller disks on `peg`."""
    if walk.last is None:
        return walk._replace(first=peg, last=peg)
    further_transfers = 0 if walk.last == peg else 1
    return walk._replace(transfers=walk.transfers + further_transfers, last=peg)


@cache
def walks_from(start: Position, first: int | None = None) -> dict[Position, list[Walk]]:
    """Return the best walks from `start` to each arrangement, found breadth first.

    A walk is kept unless another with the same first and last gathering has no more moves and no
    more transfers. `first` is a peg on which the smaller disks stand gathered at the outset.
    """
    found: dict[Position, list[Walk]] = {}
    fewest_transfers: dict[tuple[Position, int | None, int | None], int] = {}
    queue = deque([(start, Walk(moves=0, transfers=0, first=first, last=first, peg_moves=()))])
    while queue:
        here, walk = queue.popleft()
        key = (here, walk.first, walk.last)
        # Walks come in order of moves, so a later one is of use only if it has fewer transfers.
        if key in fewest_transfers and fewest_transfers[key] <= walk.transfers:
            continue
        fewest_transfers[key] = walk.transfers
        found.setdefault(here, []).append(walk)
        for source, target in permutations(range(3), 2):
            if here[source]:
                peg_move = PegMove(here[source][-1], source, target)
                ready = _then_gathering(walk, 3 - source - target)
                longer = ready._replace(moves=walk.moves + 1, peg_moves=(*walk.peg_moves, peg_move))
                queue.append((after(here, peg_move), longer))
    return found


def _stackings(arrangement: Position) -> list[Stacking]:
    """Return every order in which the arrangement's colours can be stacked."""
    return list(permutations(sorted(sum(arrangement, ()))))


@cache
def entries(start: Position, peg: int) -> dict[Stacking, list[Walk]]:
    """Return the best walks from an arrangement to gathered on `peg`, for each stacking."""
    walks = walks_from(start)
    return {
        stacking: undominated(_then_gathering(walk, peg) for walk in walks[gathered(stacking, peg)])
        for stacking in _stackings(start)
    }


@cache
def exits(stacking: Stacking, peg: int, goal: Position) -> list[Walk]:
    """Return the best walks from gathered on `peg` to the arrangement `goal`."""
    return undominated(walks_from(gathered(stacking, peg), peg)[goal])


@cache
def _transfers(stacking: Stacking) -> dict[Stacking, list[Walk]]:
    """Return the best walks from gathered on peg 0 to gathered on peg 1, by final stacking."""
    walks = walks_from(gathered(stacking, 0), 0)
    return {
        result: undominated(_then_gathering(walk, 1) for walk in walks[gathered(result, 1)])
        for result in permutations(sorted(stacking))
    }


@cache
def chains(stacking: Stacking, count: int) -> dict[Stacking, list[Chain]]:
    """Return the best chains of `count` transfers, for each stacking that they can leave."""
    if not count:
        return {stacking: [Chain(moves=0, transfers=0, first=None, last=None, walks=())]}
    options: dict[Stacking, list[Chain]] = {}
    for middle, shorter in chains(stacking, count - 1).items():
        for result, walks in _transfers(middle).items():
            options.setdefault(result, []).extend(
                Chain(
                    moves=chain.moves + walk.moves,
                    transfers=chain.transfers + walk.transfers,
                    first=None,
                    last=None,
                    walks=(*chain.walks, walk),
                )
                for chain in shorter
                for walk in walks
            )
    return {result: undominated(found) for result, found in options.items()}


@cache
def leads(start: Position, peg: int, count: int) -> dict[Stacking, list[Lead]]:
    """Return the best ways to gather on `peg` and make `count` transfers, by final stacking."""
    options: dict[Stacking, list[Lead]] = {}
    for stacking, walks in entries(start, peg).items():
        for result, found in chains(stacking, count).items():
            options.setdefault(result, []).extend(
                Lead(
                    moves=walk.moves + chain.moves,
                    transfers=walk.transfers + chain.transfers,
                    first=walk.first,
                    last=None,
                    entry=walk,
                    chain=chain,
                )
                for walk in walks
                for chain in found
            )
    return {result: undominated(found) for result, found in options.items()}
