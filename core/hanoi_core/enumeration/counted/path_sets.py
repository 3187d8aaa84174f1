"""Sets of paths that share no position, and how each is made of such sets with one disk fewer.

The state graph is three *copies* of the smaller one, a copy for each peg of the largest disk, and
one edge joins any two copies. So the largest disk's moves cut a path into *pieces*, and the pieces
in each copy are again a set of paths that share no position. A set never has more than two paths.

- A *path set* gives each path's start and goal. One of its *solutions* gives each path's moves.
- An *itinerary* is the pegs that the largest disk visits on one path.
- A *case* is a choice of one itinerary for each path.
- A case's *parts* are the smaller path sets that it leaves, one for each copy that is visited. They
  are unrelated to the searched family's parts.

For example, a classic tower that goes from peg 0 to peg 2 is a set of one path, with two cases. The
itinerary (0, 2) leaves two parts: the smaller disks go from 0 to 1, and later from 1 to 2. The
itinerary (0, 1, 2) leaves three. A case's count is the product of its parts' counts, and a set's
count is the sum of its cases'.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, product
from math import prod
from typing import NamedTuple

from hanoi_core.puzzles.position import PegMove
from hanoi_core.puzzles.rules import Rules

DiskPegs = tuple[int, ...]
"""A position as each disk's peg, the smallest disk's first."""
Ends = tuple[tuple[DiskPegs, DiskPegs], ...]
"""Each path's start and goal."""

BETWEEN_PATHS = b"\1"
"""The byte between two paths' packed moves, in a set's solution. No move packs to it."""


def pack_peg_move(disk: int, source: int, target: int) -> int:
    """Pack a move into one byte, which is enough for three pegs and up to 15 disks."""
    return disk << 4 | source << 2 | target


def unpack_peg_move(code: int) -> PegMove:
    return PegMove(code >> 4, code >> 2 & 3, code & 3)


class Piece(NamedTuple):
    """One path of one of a case's parts, given as the places of the part and of its path."""

    part: int
    path: int


@dataclass(frozen=True, eq=False)
class Case:
    """One choice of the largest disk's moves, and the smaller sets that it leaves."""

    parts: tuple["PathSet", ...]
    """The smaller set in each copy that is visited, in the order of the copies' last visits."""
    layout: tuple[Piece | PegMove | None, ...]
    """A solution from left to right: pieces, the largest disk's moves, and None between paths."""

    @cached_property
    def count(self) -> int:
        """The number of solutions in this case."""
        return prod(part.count for part in self.parts)

    @cached_property
    def own_moves(self) -> int:
        """The number of moves that the largest disk makes."""
        return sum(isinstance(item, PegMove) for item in self.layout)


class PathSet:
    """Paths between given ends. Get one from `path_set`, so that equal sets share their work."""

    def __init__(self, rules: Rules, ends: Ends) -> None:
        self._rules = rules
        self._ends = ends
        self.disks = len(ends[0][0])
        self.paths = len(ends)
        """The number of paths in the set."""

    @cached_property
    def cases(self) -> list[Case]:
        """The cases that have a solution, in the listing's order. A set with no disks has none."""
        if not self.disks:
            return []
        choices = product(*(self._itineraries(start[-1], goal[-1]) for start, goal in self._ends))
        cases = map(self._case, filter(_uses_each_edge_once, choices))
        return [case for case in cases if all(part.is_solvable for part in case.parts)]

    @property
    def is_solvable(self) -> bool:
        """Whether it has a solution. With no disks there is one position, so only one path fits."""
        return bool(self.cases) if self.disks else self.paths == 1

    @cached_property
    def count(self) -> int:
        """The number of solutions."""
        return sum(case.count for case in self.cases) if self.disks else int(self.is_solvable)

    def _itineraries(self, source: int, target: int) -> Iterator[Sequence[int]]:
        """Iterate over the itineraries that the rules allow between two pegs, shortest first."""
        left, right = sorted({0, 1, 2} - {source})
        if source == target:
            wanted = [[source], [source, left, right, source], [source, right, left, source]]
        else:
            wanted = [[source, target], [source, 3 - source - target, target]]
        return (pegs for pegs in wanted if self._rules.allowed.issuperset(pairwise(pegs)))

    def _case(self, itineraries: Sequence[Sequence[int]]) -> Case:
        """Return the case in which the largest disk follows these itineraries, one to a path."""
        visits = [peg for pegs in itineraries for peg in pegs]
        # These are the visited pegs, each once, in the order of their last visits.
        copies = list(dict.fromkeys(reversed(visits)))[::-1]
        ends_by_part: list[list[tuple[DiskPegs, DiskPegs]]] = [[] for _ in copies]
        layout: list[Piece | PegMove | None] = []

        def add_piece(peg: int, begin: DiskPegs, end: DiskPegs) -> None:
            part = copies.index(peg)
            layout.append(Piece(part, len(ends_by_part[part])))
            ends_by_part[part].append((begin, end))

        for (start, goal), pegs in zip(self._ends, itineraries, strict=True):
            smaller = start[:-1]
            for source, target in pairwise(pegs):
                # The largest disk can move only while all the others lie on the third peg.
                out_of_the_way = (3 - source - target,) * (self.disks - 1)
                add_piece(source, smaller, out_of_the_way)
                layout.append(PegMove(self.disks, source, target))
                smaller = out_of_the_way
            add_piece(pegs[-1], smaller, goal[:-1])
            layout.append(None)
        return Case(
            tuple(path_set(self._rules, tuple(each)) for each in ends_by_part), tuple(layout[:-1])
        )


def _uses_each_edge_once(itineraries: Sequence[Sequence[int]]) -> bool:
    """Return whether no edge between two copies is crossed twice, which would repeat a position."""
    edges = [frozenset(move) for pegs in itineraries for move in pairwise(pegs)]
    return len(edges) == len(set(edges))


# Several times what 64 disks need, so that a set is not dropped while it is still in use.
path_set = lru_cache(8192)(PathSet)
