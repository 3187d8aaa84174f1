"""How many of a path set's solutions have each length. `path_sets.py` defines sets and cases.

The counts are a *polynomial* in the *excess*, the moves over the set's shortest solution: (1, 0, 2)
says that one solution is shortest, and two have two moves more. Alternatives add their polynomials,
and independent choices multiply them. Neither can lower an excess, so every polynomial is cut off
at the slack, and a tower of any height takes only short ones.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial, reduce
from itertools import accumulate, zip_longest

from hanoi_core.budget import check_still_wanted
from hanoi_core.enumeration.counted.path_sets import Case, PathSet
from hanoi_core.errors import TooMuchSlack
from hanoi_core.memory import MEMORY

Polynomial = Sequence[int]

MOST_WORK = 1.5e9
"""A few seconds of multiplying, in products of two of Python's 30-bit digits."""
_KARATSUBA_EXPONENT, _WORK_PER_TERM = 1.585, 100
_BYTES_PER_SET = 2500


class LengthTable:
    """The polynomials of a set, and of every smaller set that its solutions within a slack use.

    Unless it is `for_listing`, it keeps only `counts`, the polynomial of the whole set.
    """

    def __init__(self, whole: PathSet, slack: int, for_listing: bool) -> None:
        _find_bounds(whole)
        self.work = _work(whole, slack)
        if self.work > MOST_WORK:
            raise TooMuchSlack(_most_slack_that_fits(whole, slack))
        self._slack = slack
        # Sets that mirror each other have equal polynomials, and come close together.
        self._product = lru_cache(64)(partial(multiplied, most_terms=slack + 1))
        self._by_parts: dict[tuple[PathSet, ...], Polynomial] = {(): (1,)}
        for level in reversed(list(_levels_within(whole, slack))):
            polynomials = [((paths,), self._summed(paths)) for paths in level]
            if not for_listing:
                self._by_parts.clear()
            self._by_parts.update(polynomials)
        self.counts = self.of(whole)
        self.whole = whole if for_listing else None
        self._product.cache_clear()
        if not for_listing:
            self._by_parts.clear()

    @property
    def size_in_bytes(self) -> int:
        polynomials = [self.counts, *self._by_parts.values()]
        # Listing adds the products of a case's later parts, which take as much again.
        return 2 * sum(len(terms) * (40 + max(terms).bit_length() // 8) for terms in polynomials)

    def of(self, *parts: PathSet) -> Polynomial:
        """Return how many ways to take one solution from each part have each total excess."""
        if parts not in self._by_parts:
            factors: Iterable[Polynomial] = (self._by_parts[(part,)] for part in parts)
            self._by_parts[parts] = reduce(self._product, factors)
        return self._by_parts[parts]

    def _summed(self, paths: PathSet) -> Polynomial:
        if not paths.disks:
            return (1,)
        check_still_wanted()
        shifted = (
            (*[0] * excess, *self.of(*case.parts))[: self._slack + 1]
            for case, excess in _cases_within(paths, self._slack)
        )
        return tuple(map(sum, zip_longest(*shifted, fillvalue=0)))


def _find_bounds(whole: PathSet) -> None:
    """Work out every smaller set's bounds, the smallest first, so that none recurses deeply."""
    levels = [{whole}]
    while level := {
        part for paths in levels[-1] for case in paths.candidates for part in case.parts
    }:
        MEMORY.claim(_BYTES_PER_SET * len(level))
        check_still_wanted()
        levels.append(level)
    for level in reversed(levels):
        for paths in level:
            _ = paths.shortest, paths.longest


def _cases_within(paths: PathSet, slack: int) -> list[tuple[Case, int]]:
    """Return the cases that have a solution within the slack, each with its least excess."""
    excesses = ((case, case.shortest - paths.shortest) for case in paths.cases)
    return [(case, excess) for case, excess in excesses if excess <= slack]


def _levels_within(whole: PathSet, slack: int) -> Iterator[set[PathSet]]:
    """Yield the sets that solutions within the slack may use, by their disks, the most first."""
    level = {whole}
    while level:
        yield level
        level = {
            p for paths in level for case, _ in _cases_within(paths, slack) for p in case.parts
        }


def _work(whole: PathSet, slack: int) -> float:
    """Return a bound on the work of a table, or else some amount past `MOST_WORK`."""
    work = 0.0
    for level in _levels_within(whole, slack):
        for paths in level:
            positions = 3**paths.disks
            terms = min(slack, paths.longest - paths.shortest) + 1
            # Each move of excess multiplies a count by less than the length; a position, by 1.5.
            bits_per_term = min(terms * (paths.shortest + terms).bit_length(), positions // 2) + 8
            digits = min(terms * bits_per_term // 30, MOST_WORK)
            products = sum(len(case.parts) - 1 for case, _ in _cases_within(paths, slack))
            work += products * (digits**_KARATSUBA_EXPONENT + _WORK_PER_TERM * terms)
        if work > MOST_WORK:
            break
    return work


def _most_slack_that_fits(whole: PathSet, too_much: int) -> int:
    candidates = range(min(too_much, 1 << 16))
    return bisect_right(candidates, MOST_WORK, key=lambda slack: _work(whole, slack)) - 1


def multiplied(left: Polynomial, right: Polynomial, most_terms: int) -> Polynomial:
    """Return the first terms of the product of two polynomials with no negative coefficient.

    Each is packed into one integer, with enough bytes for each coefficient that none of those that
    are kept can carry into the next. Then a single multiplication does all the work.

    >>> multiplied([1, 2], [0, 3, 1], most_terms=3)
    (0, 3, 7)
    """
    terms = min(most_terms, len(left) + len(right) - 1)
    left, right = left[:terms], right[:terms]
    # A term of `left` meets only the first terms of `right`: the later it is, the fewer.
    widest_so_far = list(accumulate(map(int.bit_length, right), max))
    bits = max(
        term.bit_length() + widest_so_far[min(terms - place, len(right)) - 1]
        for place, term in enumerate(left)
    )
    width = (bits + terms.bit_length()) // 8 + 1

    def packed(factor: Polynomial) -> int:
        return int.from_bytes(b"".join(term.to_bytes(width, "little") for term in factor), "little")

    digits = (packed(left) * packed(right)).to_bytes((len(left) + len(right)) * width, "little")
    places = range(0, terms * width, width)
    return tuple(int.from_bytes(digits[at : at + width], "little") for at in places)
