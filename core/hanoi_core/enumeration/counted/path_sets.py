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
from functools import cache, cached_property, lru_cache
from itertools import pairwise, product
from math import prod
from typing import NamedTuple

from hanoi_core.puzzles.position import PegMove, Position, pegs_of

Ends = tuple[tuple[int, int], ...]
"""Each path's start and goal, from `pack_position`."""

BETWEEN_PATHS = b"\1"
"""The byte between two paths' packed moves, in a set's solution. No move packs to it."""


def pack_peg_move(disk: int, source: int, target: int) -> int:
    """Pack a move into one byte, which is enough for three pegs and up to 15 disks."""
    return disk << 4 | source << 2 | target


def pack_position(position: Position) -> int:
    """Pack each disk's peg into two bits, the smallest disk's lowest."""
    return sum(peg << 2 * place for place, peg in enumerate(pegs_of(position)))


def unpack_peg_move(code: int) -> PegMove:
    return PegMove(code >> 4, code >> 2 & 3, code & 3)


class Piece(NamedTuple):
    """One path of one of a case's parts, given as the places of the part and of its path."""

    part: int
    path: int


class _Outline(NamedTuple):
    """What a case is like, whatever the smaller disks do.

    A piece begins and ends with the smaller disks in a tower, or as one of the set's paths begins
    or ends. Such a *landmark* is a number: 0 to 2 for the towers, then each path's start and goal.
    """

    layout: tuple[Piece | tuple[int, int] | None, ...]
    landmarks_by_part: tuple[tuple[tuple[int, int], ...], ...]
    own_moves: int


class Case:
    """One choice of the largest disk's moves, and the smaller sets that it leaves."""

    def __init__(self, disk: int, outline: _Outline, parts: tuple["PathSet", ...]) -> None:
        self._disk, self._outline = disk, outline
        self.parts = parts
        """The smaller set in each copy that is visited, in the order of the copies' last visits."""
        self.own_moves = outline.own_moves
        """The number of moves that the largest disk makes."""

    @cached_property
    def layout(self) -> tuple[Piece | PegMove | None, ...]:
        """A solution from left to right: pieces, the largest disk's moves, None between paths."""
        return tuple(
            item if item is None or isinstance(item, Piece) else PegMove(self._disk, *item)
            for item in self._outline.layout
        )

    @cached_property
    def count(self) -> int:
        """The number of solutions in this case."""
        return prod(part.count for part in self.parts)

    @property
    def shortest(self) -> int:
        return self.own_moves + sum([part.shortest for part in self.parts])


class PathSet:
    """Paths between given ends. Get one from `path_set`, so that equal sets share their work."""

    def __init__(self, allowed: frozenset[tuple[int, int]], disks: int, ends: Ends) -> None:
        self._allowed = allowed
        self._ends = ends
        self.disks = disks
        self.paths = len(ends)
        """The number of paths in the set."""

    @cached_property
    def candidates(self) -> list[Case]:
        """The cases, in the listing's order, with those that may prove to have no solution."""
        if not self.disks:
            return []
        smaller, shift = self.disks - 1, 2 * (self.disks - 1)
        mask = (1 << shift) - 1
        on_peg_1 = mask // 3
        landmarks = [
            0,
            on_peg_1,
            2 * on_peg_1,
            *(end & mask for path in self._ends for end in path),
        ]
        largest_disks_ends = tuple((start >> shift, goal >> shift) for start, goal in self._ends)

        def part(pairs: tuple[tuple[int, int], ...]) -> PathSet:
            ends = tuple([(landmarks[begin], landmarks[end]) for begin, end in pairs])
            return path_set(self._allowed, smaller, ends)

        return [
            Case(self.disks, outline, tuple(map(part, outline.landmarks_by_part)))
            for outline in _outlines(self._allowed, largest_disks_ends)
        ]

    @cached_property
    def cases(self) -> list[Case]:
        """The cases that have a solution, in the listing's order. A set with no disks has none."""
        return [case for case in self.candidates if all(part.is_solvable for part in case.parts)]

    @property
    def is_solvable(self) -> bool:
        """Whether it has a solution. With no disks there is one position, so only one path fits."""
        return bool(self.cases) if self.disks else self.paths == 1

    @cached_property
    def count(self) -> int:
        """The number of solutions."""
        return sum(case.count for case in self.cases) if self.disks else int(self.is_solvable)

    @cached_property
    def shortest(self) -> int:
        """The fewest moves in a solution, over all its paths; 0 if it has none."""
        return min((case.shortest for case in self.cases), default=0)

    @cached_property
    def longest(self) -> int:
        lengths = (case.own_moves + sum([p.longest for p in case.parts]) for case in self.cases)
        return max(lengths, default=0)


@cache
def _outlines(allowed: frozenset[tuple[int, int]], pegs: Ends) -> list[_Outline]:
    """Return the outline of each case, if the largest disk goes between these pegs on each path."""
    choices = product(*(_itineraries(allowed, *ends) for ends in pegs))
    return list(map(_outline, filter(_uses_each_edge_once, choices)))


def _itineraries(
    allowed: frozenset[tuple[int, int]], source: int, target: int
) -> Iterator[Sequence[int]]:
    """Iterate over the itineraries that the rules allow between two pegs, shortest first."""
    left, right = sorted({0, 1, 2} - {source})
    if source == target:
        wanted = [[source], [source, left, right, source], [source, right, left, source]]
    else:
        wanted = [[source, target], [source, 3 - source - target, target]]
    return (pegs for pegs in wanted if allowed.issuperset(pairwise(pegs)))


def _uses_each_edge_once(itineraries: Sequence[Sequence[int]]) -> bool:
    """Return whether no edge between two copies is crossed twice, which would repeat a position."""
    edges = [frozenset(move) for pegs in itineraries for move in pairwise(pegs)]
    return len(edges) == len(set(edges))


def _outline(itineraries: Sequence[Sequence[int]]) -> _Outline:
    """Return the outline in which the largest disk follows these itineraries, one to a path."""
    visits = [peg for pegs in itineraries for peg in pegs]
    # These are the visited pegs, each once, in the order of their last visits.
    copies = list(dict.fromkeys(reversed(visits)))[::-1]
    landmarks_by_part: list[list[tuple[int, int]]] = [[] for _ in copies]
    layout: list[Piece | tuple[int, int] | None] = []

    def add_piece(peg: int, begin: int, end: int) -> None:
        part = copies.index(peg)
        layout.append(Piece(part, len(landmarks_by_part[part])))
        landmarks_by_part[part].append((begin, end))

    for path, pegs in enumerate(itineraries):
        landmark, goal = 3 + 2 * path, 4 + 2 * path
        for source, target in pairwise(pegs):
            # The largest disk can move only while all the others lie on the third peg.
            out_of_the_way = 3 - source - target
            add_piece(source, landmark, out_of_the_way)
            layout.append((source, target))
            landmark = out_of_the_way
        add_piece(pegs[-1], landmark, goal)
        layout.append(None)
    own_moves = len(visits) - len(itineraries)
    return _Outline(tuple(layout[:-1]), tuple(map(tuple, landmarks_by_part)), own_moves)


# Several times what 64 disks need. With more, sets are made level by level, so that is enough too.
path_set = lru_cache(8192)(PathSet)
