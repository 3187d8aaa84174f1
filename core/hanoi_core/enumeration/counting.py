"""How many cycle-free solutions there are, in all and of each length."""

from dataclasses import dataclass
from decimal import Context, Decimal
from functools import cache
from itertools import accumulate, zip_longest

from hanoi_core.errors import InvalidField
from hanoi_core.figures import scientific, years

MAX_COUNTED_DISKS = 64
MAX_EXACT_DISKS = 12
MAX_LENGTHS_DISKS = 7

Polynomial = tuple[int, ...]


@dataclass(frozen=True)
class SolutionCount:
    """How many cycle-free solutions there are."""

    count: int | None
    """None above 12 disks, where it has hundreds of thousands of digits."""
    digits: int
    approx: str
    years: str
    """At one solution a second."""


def check_disks(disks: int, most: int, purpose: str) -> None:
    if not 0 <= disks <= most:
        raise InvalidField("disks", f"must be from 0 to {most} {purpose}")


@cache
def exact_count(disks: int) -> int:
    """The largest disk moves once, around two smaller solutions, or twice, around three."""
    if not disks:
        return 1
    smaller = exact_count(disks - 1)
    return smaller**2 + smaller**3


def count_solutions(disks: int) -> SolutionCount:
    """The size of the enumeration (OEIS A125295).

    >>> count_solutions(4).count
    6563711232
    """
    check_disks(disks, MAX_COUNTED_DISKS, "to count solutions")
    return _count(disks)


@cache
def _count(disks: int) -> SolutionCount:
    exact = exact_count(min(disks, MAX_EXACT_DISKS))
    if disks <= MAX_EXACT_DISKS:
        whole = Decimal(exact)
        return SolutionCount(exact, whole.adjusted() + 1, scientific(whole), years(whole))
    # From here on each count is the cube of the one before, to some 60,000 digits.
    context = Context(prec=80)
    logarithm = context.log10(context.create_decimal(exact))
    logarithm = context.multiply(logarithm, 3 ** (disks - MAX_EXACT_DISKS))
    exponent = int(logarithm)
    mantissa = context.power(10, context.subtract(logarithm, exponent))
    return SolutionCount(
        None, exponent + 1, scientific(mantissa, exponent), years(mantissa, exponent)
    )


def solution_lengths(disks: int) -> dict[int, int]:
    """How many solutions have each length, ascending.

    >>> solution_lengths(1)
    {1: 1, 2: 1}
    """
    check_disks(disks, MAX_LENGTHS_DISKS, "to count by length")
    return {length: count for length, count in enumerate(_lengths(disks)) if count}


@cache
def _lengths(disks: int) -> Polynomial:
    if not disks:
        return (1,)
    smaller = _lengths(disks - 1)
    square = _product(smaller, smaller)
    terms = zip_longest((0, *square), (0, 0, *_product(square, smaller)), fillvalue=0)
    return tuple(map(sum, terms))


def _product(left: Polynomial, right: Polynomial) -> Polynomial:
    """Coefficients laid side by side in two integers multiply in one step."""
    width = (sum(left) * sum(right)).bit_length() // 8 + 1

    def packed(terms: Polynomial) -> int:
        return int.from_bytes(b"".join(term.to_bytes(width) for term in terms))

    size = (len(left) + len(right) - 1) * width
    digits = (packed(left) * packed(right)).to_bytes(size)
    return tuple(int.from_bytes(digits[at : at + width]) for at in range(0, size, width))


@cache
def _joint_lengths(towers: tuple[int, ...]) -> Polynomial:
    return _product(_joint_lengths(towers[:-1]), _lengths(towers[-1])) if towers else (1,)


@cache
def _shorter_than(towers: tuple[int, ...]) -> Polynomial:
    return (0, *accumulate(_joint_lengths(towers)))


def count_within(towers: tuple[int, ...], shortest: int, longest: int) -> int:
    """The ways to solve towers of these heights, one after another, in a range of moves.

    Callers pass what remains of a tower of at most 6 disks, so the caches stay under 20 MB.
    """
    below = _shorter_than(towers)
    low, high = max(0, shortest), min(longest + 1, len(below) - 1)
    return below[high] - below[low] if low < high else 0
