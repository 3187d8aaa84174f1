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
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from hanoi_core.caches import MIB
from hanoi_core.enumeration.counted.lengths import joint_lengths
from hanoi_core.enumeration.counted.path_sets import (
    BETWEEN_PATHS,
    Case,
    PathSet,
    Piece,
    pack_peg_move,
    unpack_peg_move,
)
from hanoi_core.puzzles.position import PegMove

HOLE = b"\0"
MOST_IN_A_TABLE = 4096

LengthMask = int
"""A set of lengths: bit n is set if a solution may have n moves."""
ANY_LENGTH: LengthMask = -1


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


@cached(LRUCache(16 * MIB, getsizeof=_rows_bytes), lock=Lock())
def table_of(paths: PathSet) -> Sequence[bytes]:
    """Return all of a set's solutions, packed and in order. The set must have few."""
    if not paths.disks:
        return (b"",)
    return tuple(
        _assembled(case, solutions)
        for case in paths.cases
        for solutions in product(*map(table_of, case.parts))
    )


@cached(LRUCache(16 * MIB, getsizeof=lambda run: _rows_bytes(run.tails)), lock=Lock())
def _table_run(paths: PathSet, wanted: LengthMask) -> SolutionRun:
    """Return a small set's solutions of the wanted lengths, as a run with a hole for each path."""
    table, head = table_of(paths), BETWEEN_PATHS.join([HOLE] * paths.paths)
    indexes = tuple(index for index, row in enumerate(table) if wanted >> length_of(row) & 1)
    if len(indexes) == len(table):
        return SolutionRun(0, head, range(len(table)), table)
    return SolutionRun(0, head, indexes, tuple(map(table.__getitem__, indexes)))


@lru_cache(4096)
def _possible_lengths(parts: tuple[PathSet, ...]) -> LengthMask:
    """Return the total lengths that one solution from each part can add up to."""
    return sum(1 << length for length, count in enumerate(joint_lengths(parts)) if count)


@lru_cache(4096)
def _viable_lengths(wanted: LengthMask, part: PathSet, later: tuple[PathSet, ...]) -> LengthMask:
    """Return the lengths of `part` that the later parts can make up to a wanted one."""
    if wanted == ANY_LENGTH:
        return wanted
    own_lengths, later_lengths = _possible_lengths((part,)), _possible_lengths(later)
    lengths = (length for length in range(own_lengths.bit_length()) if own_lengths >> length & 1)
    return sum(1 << length for length in lengths if wanted >> length & later_lengths)


def runs_from(paths: PathSet, wanted: LengthMask, first: int) -> Iterator[SolutionRun]:
    """Yield the solutions of the wanted lengths, from index `first` on. No dead end is explored.

    The set must have a single path.
    """
    for run in _runs_with_holes(paths, wanted, first):
        # A single hole at the very end is dropped, so that the tail simply follows the head.
        is_plain = run.head.find(HOLE) == len(run.head) - 1
        yield run._replace(head=run.head[:-1]) if is_plain else run


def _runs_with_holes(paths: PathSet, wanted: LengthMask, first: int) -> Iterator[SolutionRun]:
    """Yield the runs of `runs_from` for any set, with a hole in the head for every tail's path."""
    if paths.count <= MOST_IN_A_TABLE:
        run = _table_run(paths, wanted)
        if (skip := bisect_left(run.indexes, first)) < run.size:
            yield run.cut(skip, run.size)
        return
    base = 0
    for case in paths.cases:
        if first < (end := base + case.count):
            yield from _completions(case, (), wanted >> case.own_moves, max(0, first - base), base)
        base = end


def _completions(
    case: Case, chosen: tuple[bytes, ...], wanted: LengthMask, first: int, base: int
) -> Iterator[SolutionRun]:
    """Yield the case's solutions whose first parts are `chosen`, from their own index `first` on.

    Slowly, that is `itertools.product` of the other parts' solutions, filtered by their joint
    length. `base` is the index of the first such solution.
    """
    part, later = case.parts[len(chosen)], case.parts[len(chosen) + 1 :]
    # Each solution of this part is followed by this many choices for the later parts.
    digit_weight = prod(each.count for each in later)
    digit, first_of_later = divmod(first, digit_weight)
    runs = _runs_with_holes(part, _viable_lengths(wanted, part, later), digit)
    if digit_weight == 1:
        # The later parts have one solution each, so they join the head, and this part's runs serve.
        fixed = [table_of(each)[0] for each in later]
        for run in runs:
            head = _assembled(case, (*chosen, run.head, *fixed))
            yield SolutionRun(base + run.base, head, run.indexes, run.tails)
        return
    for run in runs:
        for index, solution in run.packed_rows():
            lengths_left = wanted >> length_of(solution)
            later_first = first_of_later if index == digit else 0
            yield from _completions(
                case, (*chosen, solution), lengths_left, later_first, base + index * digit_weight
            )
