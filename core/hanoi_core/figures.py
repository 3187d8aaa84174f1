"""Conversions between text and numbers of any size."""

from decimal import MAX_EMAX, Context, Decimal
from functools import lru_cache

SECONDS_PER_YEAR = 365 * 24 * 60 * 60

# Python refuses to convert more than 4,300 digits, and a library must not lift that for its host.
_PLAIN_BITS = 2000
_PLAIN_DIGITS = 600
_WIDE = Context(prec=30, Emax=MAX_EMAX)


def to_digits(number: int) -> str:
    """Return `str(number)`, even past Python's limit on digits."""
    return str(number) if number.bit_length() < _PLAIN_BITS else _long_digits(number)


# Writing out a count of 64,000 digits takes a while, and the same few are asked for again.
@lru_cache(16)
def _long_digits(number: int) -> str:
    return str(Decimal(number))


def from_digits(digits: str) -> int:
    """Return `int(digits)`, even past Python's limit on digits."""
    return int(digits if len(digits) < _PLAIN_DIGITS else Decimal(digits))


def scientific(number: int | Decimal, shift: int = 0) -> str:
    """Return `number * 10**shift` in scientific notation, to four digits.

    >>> scientific(1872)
    '1.872e3'
    """
    if not number:
        return "0"
    mantissa, exponent = f"{Decimal(number):.3e}".split("e")
    return f"{mantissa}e{int(exponent) + shift}"


def years(seconds: int | Decimal, shift: int = 0) -> str:
    """Return `seconds * 10**shift` as a number of 365-day years, in scientific notation.

    >>> years(2**64 - 1)
    '5.849e11'
    """
    return scientific(_WIDE.divide(Decimal(seconds), SECONDS_PER_YEAR), shift)
