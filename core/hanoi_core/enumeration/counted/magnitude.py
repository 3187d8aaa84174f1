"""The size of a count that is too long to write out: that of 64 disks has 10^29 digits."""

from decimal import Context, Decimal
from functools import cache, reduce
from typing import NamedTuple

from hanoi_core.enumeration.counted.path_sets import PathSet

# Each disk triples the relative error, so 64 disks use up 31 of these digits.
_DIGITS = Context(prec=80)


class Magnitude(NamedTuple):
    """The number `mantissa * 10**exponent`, with the mantissa from 1 to under 10."""

    exponent: int
    mantissa: Decimal

    def times(self, other: "Magnitude") -> "Magnitude":
        return _normal(
            self.exponent + other.exponent, _DIGITS.multiply(self.mantissa, other.mantissa)
        )

    def plus(self, other: "Magnitude") -> "Magnitude":
        small, large = sorted((self, other))
        shift = max(small.exponent - large.exponent, -2 * _DIGITS.prec)
        return _normal(
            large.exponent, _DIGITS.add(large.mantissa, _DIGITS.scaleb(small.mantissa, shift))
        )


_ONE = Magnitude(0, Decimal(1))


def _normal(exponent: int, mantissa: Decimal) -> Magnitude:
    """Return `mantissa * 10**exponent` with the mantissa brought into its range."""
    shift = mantissa.adjusted()
    return Magnitude(exponent + shift, _DIGITS.scaleb(mantissa, -shift))


def magnitude_of(whole: PathSet) -> Magnitude:
    """Return `whole.count` approximately, by the same sums and products on rounded numbers."""

    @cache
    def of(paths: PathSet) -> Magnitude:
        cases = (reduce(Magnitude.times, map(of, case.parts)) for case in paths.cases)
        return reduce(Magnitude.plus, cases) if paths.disks else _ONE

    return of(whole)
