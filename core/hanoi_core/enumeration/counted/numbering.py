"""Find a solution's index, from its moves or from its offset among those of some lengths.

`path_sets.py` defines sets, cases, parts and pieces, and `runs.py` gives the order. A *match* is a
solution whose length is wanted.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from hanoi_core.budget import check_still_wanted
from hanoi_core.enumeration.counted.lengths import LengthTable, Polynomial, multiplied
from hanoi_core.enumeration.counted.path_sets import (
    BETWEEN_PATHS,
    Case,
    PathSet,
    Piece,
    pack_peg_move,
)
from hanoi_core.enumeration.counted.runs import MOST_IN_A_TABLE, length_of, table_of
from hanoi_core.memory import MEMORY

_SHORT_SOLUTION = 40


def index_of(paths: PathSet, solution: bytes) -> int | None:
    """Return the index of the set's solution that has these packed moves; None if none has."""
    return (_index_of_short if len(solution) < _SHORT_SOLUTION else _index_of)(paths, solution)


def _index_of(paths: PathSet, solution: bytes) -> int | None:
    """Cut the solution at the largest disk's moves, which tell its case, and look in that case."""
    if not paths.disks:
        return None if solution else 0
    pieces_and_cuts = _cutter(paths.disks).split(solution)
    pieces, cuts = pieces_and_cuts[::2], b"".join(pieces_and_cuts[1::2])
    base = 0
    for case in paths.cases:
        if cuts == _cuts_of(case):
            within = _index_in_case(case, pieces)
            return None if within is None else base + within
        base += case.count
    return None


# Long solutions are made of the same short ones again and again.
_index_of_short = lru_cache(1 << 15)(_index_of)


@cache
def _cutter(disk: int) -> re.Pattern[bytes]:
    """Return a pattern that splits at the disk's moves and between paths, and keeps those cuts."""
    moves = bytes(range(pack_peg_move(disk, 0, 0), pack_peg_move(disk + 1, 0, 0)))
    return re.compile(b"([" + re.escape(moves + BETWEEN_PATHS) + b"])")


@lru_cache(4096)
def _cuts_of(case: Case) -> bytes:
    """Return the cuts that `_cutter` finds in every solution of this case, joined."""
    cuts = (item for item in case.layout if not isinstance(item, Piece))
    return bytes(pack_peg_move(*peg_move) if peg_move else BETWEEN_PATHS[0] for peg_move in cuts)


def _index_in_case(case: Case, pieces: Sequence[bytes]) -> int | None:
    """Return the index within the case of the solution with these pieces; None if there is none.

    Each part's pieces are a solution of that part, whose index is one digit of the result.
    """
    by_part: list[list[bytes]] = [[] for _ in case.parts]
    for item, piece in zip(case.layout[::2], pieces, strict=True):
        assert isinstance(item, Piece)
        by_part[item.part].append(piece)
    index = 0
    for part, part_pieces in zip(case.parts, by_part, strict=True):
        if (digit := index_of(part, BETWEEN_PATHS.join(part_pieces))) is None:
            return None
        index = index * part.count + digit
    return index


class _Match(NamedTuple):
    """A solution, and how many of the matches that it stands for are still to be skipped."""

    at: int
    """The solution's index in its set."""
    excess: int
    skip: int


def nth_match(table: LengthTable, paths: PathSet, excesses: range, skip: int) -> int:
    """Return the index of the match that has `skip` other matches before it. There must be one."""
    weights = [int(excess in excesses) for excess in range(excesses.stop)]
    return _weighted_match(table, paths, weights, skip).at


def _weighted_match(table: LengthTable, paths: PathSet, weights: Polynomial, skip: int) -> _Match:
    """Find the solution that holds match `skip`, if one of excess n counts `weights[n]` times.

    The slow equivalent goes through the solutions in order, and takes each one's weight off `skip`
    until a weight exceeds what is left. Weights are needed because one solution of a part stands
    for every way in which the later parts can complete it to a match.
    """
    if paths.count <= MOST_IN_A_TABLE:
        indexes, excesses = _table_rows_below(paths, len(weights))
        matches_before = list(accumulate(map(weights.__getitem__, excesses), initial=0))
        row = bisect_right(matches_before, skip) - 1
        return _Match(indexes[row], excesses[row], skip - matches_before[row])
    check_still_wanted()
    # Skip whole cases, up to the one that holds the match.
    base = 0
    for case in paths.cases:
        if (excess := case.shortest - paths.shortest) < len(weights):
            matches = sum(map(mul, table.of(*case.parts), weights[excess:]))
            if skip < matches:
                break
            skip -= matches
        base += case.count
    # Choose each part's solution in turn. Each gives one digit of the index.
    index = 0
    for parts_done, part in enumerate(case.parts, 1):
        part_weights = _with_completions(weights[excess:], table.of(*case.parts[parts_done:]))
        match = _weighted_match(table, part, part_weights[: len(table.of(part))], skip)
        index, excess, skip = index * part.count + match.at, excess + match.excess, match.skip
    return _Match(base + index, excess, skip)


@MEMORY.cached(key=lambda *arguments: arguments, size=lambda rows: 50 * len(rows[0]))
def _table_rows_below(paths: PathSet, stop: int) -> tuple[Sequence[int], Sequence[int]]:
    """Return the indexes and excesses of a small set's solutions with an excess below `stop`."""
    excesses = [length_of(solution) - paths.shortest for solution in table_of(paths)]
    indexes = [index for index, excess in enumerate(excesses) if excess < stop]
    return indexes, [excesses[index] for index in indexes]


def _with_completions(weights: Polynomial, rest: Polynomial) -> Polynomial:
    """Return, for each excess n, the sum over all r of `rest[r] * weights[n + r]`.

    That is the weight of a solution of excess n, if `rest[r]` completions add r to that.
    """
    rest = rest[: len(weights)]
    return multiplied(weights, rest[::-1], len(weights) + len(rest))[len(rest) - 1 :]
