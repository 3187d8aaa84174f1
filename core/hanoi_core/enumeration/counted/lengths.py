"""How many of a path set's solutions have each length. `path_sets.py` defines sets and cases.

The counts are a *polynomial*, lowest power first: (0, 1, 1) says that one solution has one move and
one has two. Alternatives add their polynomials, and independent choices multiply them.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import zip_longest
from threading import Lock

from cachetools import LRUCache, cached

from hanoi_core.caches import MIB
from hanoi_core.enumeration.counted.path_sets import Case, PathSet

Polynomial = Sequence[int]


def _polynomial_bytes(terms: Polynomial) -> int:
    return 500 + len(terms) * (40 + max(terms).bit_length() // 8)


_cached_by_set = cached(LRUCache(8 * MIB, getsizeof=_polynomial_bytes), lock=Lock())
_cached_by_sets = cached(LRUCache(8 * MIB, getsizeof=_polynomial_bytes), lock=Lock())


@_cached_by_set
def lengths_of(paths: PathSet) -> Polynomial:
    """Return how many of the set's solutions have each length: the sum over its cases."""
    if not paths.disks:
        return (1,)
    return tuple(map(sum, zip_longest(*map(case_lengths, paths.cases), fillvalue=0)))


def case_lengths(case: Case) -> Polynomial:
    """Return how many of the case's solutions have each length, with the largest disk's moves."""
    return (*[0] * case.own_moves, *joint_lengths(case.parts))


@_cached_by_sets
def joint_lengths(parts: tuple[PathSet, ...]) -> Polynomial:
    """Return how many ways to take one solution from each part have each total length."""
    polynomials: Iterable[Polynomial] = map(lengths_of, parts)
    return reduce(multiplied, polynomials, (1,))


def multiplied(left: Polynomial, right: Polynomial) -> Polynomial:
    """Return the product of two polynomials, which must have no negative coefficient.

    Each is packed into one integer, with enough bytes for each coefficient that none can carry into
    the next. Then a single multiplication does all the work.

    >>> multiplied([1, 2], [0, 3, 1])
    (0, 3, 7, 2)
    """
    width = (max(1, sum(left)) * max(1, sum(right))).bit_length() // 8 + 1

    def packed(terms: Polynomial) -> int:
        return int.from_bytes(b"".join(term.to_bytes(width) for term in terms))

    size = (len(left) + len(right) - 1) * width
    digits = (packed(left) * packed(right)).to_bytes(size)
    return tuple(int.from_bytes(digits[at : at + width]) for at in range(0, size, width))
