"""From an index to moves: a path set's solutions in the listing's order.

Cases come in their order. Within a case, the parts' solutions are the digits of the index, the
first part's the most significant. `path_sets.py` defines those words.

A *table* is all the solutions of a small set. Successive solutions of a large set mostly differ
only in which row of one table they use, so they are listed as a *run*: a *head* that they all have,
and a *tail* for each. A *hole* in the head marks where a path of the tail goes. With letters for
moves and _ for a hole, the head a_d with the tails b and cc stands for abd and accd.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from hanoi_core.enumeration.counted.lengths import LengthTable
from hanoi_core.enumeration.counted.path_sets import (
    BETWEEN_PATHS,
    Case,
    PathSet,
    Piece,
    pack_peg_move,
    unpack_peg_move,
)
from hanoi_core.memory import MEMORY
from hanoi_core.puzzles.position import PegMove

HOLE = b"\0"
MOST_IN_A_TABLE = 4096

ExcessMask = int
"""A set of lengths: bit n is set if a solution may have n moves more than its set's shortest."""
ANY_LENGTH: ExcessMask = -1


class SolutionRun(NamedTuple):
    """Solutions that differ only in their tails: the one at `base + indexes[i]` has `tails[i]`.

    Mostly a solution is `head` and then a tail. But if the head has holes, the tail's paths go in
    those. The class implements `Rows`.
    """

    base: int
    head: bytes
    indexes: Sequence[int]
    tails: Sequence[bytes]

    @property
    def size(self) -> int:
        return len(self.tails)

    def cut(self, begin: int, end: int) -> "SolutionRun":
        if begin == 0 and end >= len(self.tails):
            return self
        return SolutionRun(self.base, self.head, self.indexes[begin:end], self.tails[begin:end])

    def packed_rows(self) -> Iterator[tuple[int, bytes]]:
        """Yield each solution's index and packed moves."""
        for index, tail in zip(self.indexes, self.tails, strict=True):
            yield self.base + index, _filled(self.head, tail)

    def rows(self) -> Iterator[tuple[int, list[PegMove]]]:
        return ((index, list(map(unpack_peg_move, moves))) for index, moves in self.packed_rows())


def _filled(head: bytes, tail: bytes) -> bytes:
    """Return the solution that a head and a tail make together."""
    if HOLE not in head:
        return head + tail
    for path in tail.split(BETWEEN_PATHS):
        head = head.replace(HOLE, path, 1)
    return head


def length_of(solution: bytes) -> int:
    """Return the number of moves in a packed solution, over all its paths."""
    return len(solution) - solution.count(BETWEEN_PATHS)


def _assembled(case: Case, solutions: Sequence[bytes]) -> bytes:
    """Return the case's solution that is made of these solutions, one for each part."""
    paths = [solution.split(BETWEEN_PATHS) for solution in solutions]
    return b"".join(
        [
            paths[item.part][item.path] if isinstance(item, Piece) else _packed(item)
            for item in case.layout
        ]
    )


@lru_cache(256)
def _packed(peg_move: PegMove | None) -> bytes:
    """Return the byte for an item of a case's layout that is not a piece."""
    return bytes([pack_peg_move(*peg_move)]) if peg_move else BETWEEN_PATHS


def _rows_bytes(rows: Sequence[bytes]) -> int:
    return 500 + sum(map(len, rows)) + 80 * len(rows)


@MEMORY.cached(key=lambda paths: paths, size=_rows_bytes)
def table_of(paths: PathSet) -> Sequence[bytes]:
    """Return all of a set's solutions, packed and in order. The set must have few."""
    if not paths.disks:
        return (b"",)
    return tuple(
        _assembled(case, solutions)
        for case in paths.cases
        for solutions in product(*map(table_of, case.parts))
    )


@MEMORY.cached(key=lambda *arguments: arguments, size=lambda run: _rows_bytes(run.tails))
def _table_run(paths: PathSet, wanted: ExcessMask) -> SolutionRun:
    """Return a small set's solutions of the wanted lengths, as a run with a hole for each path."""
    table, head = table_of(paths), BETWEEN_PATHS.join([HOLE] * paths.paths)
    excesses = (length_of(row) - paths.shortest for row in table)
    indexes = tuple(index for index, excess in enumerate(excesses) if wanted >> excess & 1)
    if len(indexes) == len(table):
        return SolutionRun(0, head, range(len(table)), table)
    return SolutionRun(0, head, indexes, tuple(map(table.__getitem__, indexes)))


class Lister:
    """A lister of a set's solutions. To list only some lengths, it needs their `LengthTable`."""

    def __init__(self, lengths: LengthTable | None) -> None:
        self._lengths = lengths
        self._viable_excesses = lru_cache(1024)(self._find_viable_excesses)

    def _find_viable_excesses(
        self, wanted: ExcessMask, part: PathSet, later: tuple[PathSet, ...]
    ) -> ExcessMask:
        """Return the excesses of `part` that the later parts can make up to a wanted one."""
        if not self._lengths:
            return wanted
        of_later = sum(1 << excess for excess, n in enumerate(self._lengths.of(*later)) if n)
        own = (excess for excess, count in enumerate(self._lengths.of(part)) if count)
        return sum(1 << excess for excess in own if wanted >> excess & of_later)

    def runs_from(self, paths: PathSet, wanted: ExcessMask, first: int) -> Iterator[SolutionRun]:
        """Yield the solutions of the wanted lengths, from index `first` on, with no dead end tried.

        The set must have a single path.
        """
        for run in self._runs_with_holes(paths, wanted, first):
            # A single hole at the very end is dropped, so that the tail simply follows the head.
            is_plain = run.head.find(HOLE) == len(run.head) - 1
            yield run._replace(head=run.head[:-1]) if is_plain else run

    def _runs_with_holes(
        self, paths: PathSet, wanted: ExcessMask, first: int
    ) -> Iterator[SolutionRun]:
        """Yield the runs of `runs_from` for any set, with a hole for each path of a tail."""
        if paths.count <= MOST_IN_A_TABLE:
            run = _table_run(paths, wanted)
            if (skip := bisect_left(run.indexes, first)) < run.size:
                yield run.cut(skip, run.size)
            return
        base = 0
        for case in paths.cases:
            end = base + case.count
            if first < end and (in_case := wanted >> case.shortest - paths.shortest):
                yield from self._completions(case, (), in_case, max(0, first - base), base)
            base = end

    def _completions(
        self, case: Case, chosen: tuple[bytes, ...], wanted: ExcessMask, first: int, base: int
    ) -> Iterator[SolutionRun]:
        """Yield the case's solutions whose first parts are `chosen`, from their index `first` on.

        Slowly, that is `itertools.product` of the other parts' solutions, filtered by their joint
        length. `base` is the index of the first such solution.
        """
        part, later = case.parts[len(chosen)], case.parts[len(chosen) + 1 :]
        if not (viable := self._viable_excesses(wanted, part, later)):
            return
        # Each solution of this part is followed by this many choices for the later parts.
        digit_weight = prod(each.count for each in later)
        digit, first_of_later = divmod(first, digit_weight)
        runs = self._runs_with_holes(part, viable, digit)
        if digit_weight == 1:
            # The later parts have one solution each, so they join the head of this part's runs.
            fixed = [table_of(each)[0] for each in later]
            for run in runs:
                head = _assembled(case, (*chosen, run.head, *fixed))
                yield SolutionRun(base + run.base, head, run.indexes, run.tails)
            return
        for run in runs:
            for index, solution in run.packed_rows():
                still_wanted = wanted >> length_of(solution) - part.shortest
                later_first = first_of_later if index == digit else 0
                yield from self._completions(
                    case,
                    (*chosen, solution),
                    still_wanted,
                    later_first,
                    base + index * digit_weight,
                )
