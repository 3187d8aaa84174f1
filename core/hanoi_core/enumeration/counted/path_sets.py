"""Sets of paths that share no position, and how each is made of such sets with one disk fewer.

The state graph is three copies of the smaller one, a copy for each peg of the largest disk, and
one edge joins any two copies. So the largest disk's moves cut a path into pieces, and the pieces in
each copy are again a set of paths that share no position. A set never has more than two paths.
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
"""A set's solution is its paths' packed moves, with this between them. It is no move."""


def pack_peg_move(disk: int, source: int, target: int) -> int:
    """One byte, for up to 15 disks."""
    return disk << 4 | source << 2 | target


def unpack_peg_move(code: int) -> PegMove:
    return PegMove(code >> 4, code >> 2 & 3, code & 3)


class Piece(NamedTuple):
    """One path of one of a case's parts."""

    part: int
    path: int


@dataclass(frozen=True, eq=False)
class Case:
    """One choice of the largest disk's moves, and the smaller sets that it leaves."""

    parts: tuple["PathSet", ...]
    """One for each copy that is visited, in the order in which they are last visited."""
    layout: tuple[Piece | PegMove | None, ...]
    """A solution from left to right: pieces, the largest disk's moves, and None between paths."""

    @cached_property
    def count(self) -> int:
        return prod(part.count for part in self.parts)

    @cached_property
    def own_moves(self) -> int:
        return sum(isinstance(item, PegMove) for item in self.layout)


class PathSet:
    """Paths between given ends. Get one from `path_set`, so that equal sets share their work."""

    def __init__(self, rules: Rules, ends: Ends) -> None:
        self._rules = rules
        self._ends = ends
        self.disks = len(ends[0][0])
        self.paths = len(ends)

    @cached_property
    def cases(self) -> list[Case]:
        """Those that have a solution, in the published order. A set with no disks has none."""
        if not self.disks:
            return []
        choices = product(*(self._itineraries(start[-1], goal[-1]) for start, goal in self._ends))
        cases = map(self._case, filter(_uses_each_edge_once, choices))
        return [case for case in cases if all(part.is_solvable for part in case.parts)]

    @property
    def is_solvable(self) -> bool:
        return bool(self.cases) if self.disks else self.paths == 1

    @cached_property
    def count(self) -> int:
        return sum(case.count for case in self.cases) if self.disks else int(self.is_solvable)

    def _itineraries(self, source: int, target: int) -> Iterator[Sequence[int]]:
        """The pegs that the largest disk may visit on one path: the fewest first."""
        left, right = sorted({0, 1, 2} - {source})
        if source == target:
            wanted = [[source], [source, left, right, source], [source, right, left, source]]
        else:
            wanted = [[source, target], [source, 3 - source - target, target]]
        return (pegs for pegs in wanted if self._rules.allowed.issuperset(pairwise(pegs)))

    def _case(self, itineraries: Sequence[Sequence[int]]) -> Case:
        visits = [peg for pegs in itineraries for peg in pegs]
        copies = list(dict.fromkeys(reversed(visits)))[::-1]
        ends: list[list[tuple[DiskPegs, DiskPegs]]] = [[] for _ in copies]
        layout: list[Piece | PegMove | None] = []

        def add_piece(peg: int, begin: DiskPegs, end: DiskPegs) -> None:
            part = copies.index(peg)
            layout.append(Piece(part, len(ends[part])))
            ends[part].append((begin, end))

        for (start, goal), pegs in zip(self._ends, itineraries, strict=True):
            smaller = start[:-1]
            for source, target in pairwise(pegs):
                out_of_the_way = (3 - source - target,) * (self.disks - 1)
                add_piece(source, smaller, out_of_the_way)
                layout.append(PegMove(self.disks, source, target))
                smaller = out_of_the_way
            add_piece(pegs[-1], smaller, goal[:-1])
            layout.append(None)
        return Case(tuple(path_set(self._rules, tuple(each)) for each in ends), tuple(layout[:-1]))


def _uses_each_edge_once(itineraries: Sequence[Sequence[int]]) -> bool:
    edges = [frozenset(move) for pegs in itineraries for move in pairwise(pegs)]
    return len(edges) == len(set(edges))


# Several times what 64 disks need, so that a set is not dropped while it is still in use.
path_set = lru_cache(8192)(PathSet)
