"""To an index: from a solution's moves, or from its rank among those of some lengths."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from hanoi_core.enumeration.counted.lengths import (
    Polynomial,
    case_lengths,
    joint_lengths,
    lengths_of,
    multiplied,
)
from hanoi_core.enumeration.counted.path_sets import (
    BETWEEN_PATHS,
    Case,
    PathSet,
    Piece,
    pack_peg_move,
)
from hanoi_core.enumeration.counted.runs import MOST_IN_A_TABLE, length_of, table_of

_SHORT_SOLUTION = 40


def index_of(paths: PathSet, solution: bytes) -> int | None:
    """The inverse of the listing; None unless the packed moves are one of the set's solutions."""
    return (_index_of_short if len(solution) < _SHORT_SOLUTION else _index_of)(paths, solution)


def _index_of(paths: PathSet, solution: bytes) -> int | None:
    if not paths.disks:
        return None if solution else 0
    cut = _cutter(paths.disks).split(solution)
    pieces, cuts, base = cut[::2], b"".join(cut[1::2]), 0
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
    """Splits at the disk's moves and between paths, and keeps those."""
    moves = bytes(range(pack_peg_move(disk, 0, 0), pack_peg_move(disk + 1, 0, 0)))
    return re.compile(b"([" + re.escape(moves + BETWEEN_PATHS) + b"])")


@lru_cache(4096)
def _cuts_of(case: Case) -> bytes:
    cuts = (item for item in case.layout if not isinstance(item, Piece))
    return bytes(pack_peg_move(*peg_move) if peg_move else BETWEEN_PATHS[0] for peg_move in cuts)


def _index_in_case(case: Case, pieces: Sequence[bytes]) -> int | None:
    by_part: list[list[bytes]] = [[] for _ in case.parts]
    for item, piece in zip(case.layout[::2], pieces, strict=True):
        assert isinstance(item, Piece)
        by_part[item.part].append(piece)
    index = 0
    for part, own in zip(case.parts, by_part, strict=True):
        if (digit := index_of(part, BETWEEN_PATHS.join(own))) is None:
            return None
        index = index * part.count + digit
    return index


class _Match(NamedTuple):
    """A solution, and how many of the matches that it stands for are still to be skipped."""

    at: int
    length: int
    skip: int


def nth_match(paths: PathSet, lengths: range, skip: int) -> int:
    """The index of the solution that follows `skip` others of these lengths."""
    return _weighted(paths, [int(n in lengths) for n in range(lengths.stop)], skip).at


def _weighted(paths: PathSet, weights: Polynomial, skip: int) -> _Match:
    """Go through the set as if a solution of n moves stood for `weights[n]` matches."""
    if paths.count <= MOST_IN_A_TABLE:
        lengths = _table_lengths(paths)
        padded = [*weights, *[0] * len(lengths_of(paths))]
        before = list(accumulate(map(padded.__getitem__, lengths), initial=0))
        index = bisect_right(before, skip) - 1
        return _Match(index, lengths[index], skip - before[index])
    base = 0
    for case in paths.cases:
        if skip < (matches := sum(map(mul, case_lengths(case), weights))):
            break
        skip, base = skip - matches, base + case.count
    index, length = 0, case.own_moves
    for position, part in enumerate(case.parts, 1):
        own = _with_completions(weights[length:], joint_lengths(case.parts[position:]))
        match = _weighted(part, own[: len(lengths_of(part))], skip)
        index, length, skip = index * part.count + match.at, length + match.length, match.skip
    return _Match(base + index, length, skip)


@lru_cache(256)
def _table_lengths(paths: PathSet) -> list[int]:
    return list(map(length_of, table_of(paths)))


def _with_completions(weights: Polynomial, rest: Polynomial) -> Polynomial:
    """By length n, the sum over all r of `rest[r] * weights[n + r]`."""
    rest = rest[: len(weights)]
    return multiplied(weights, rest[::-1])[len(rest) - 1 :]
