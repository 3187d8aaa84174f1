"""Guesses at what a greater bound will cost, from how the cost has grown so far."""

from collections.abc import Sequence
from itertools import pairwise
from math import exp, log

_GREATEST_EXPONENT = 200
# With only one measurement. It is high, so that the first rounds go one length at a time.
_FIRST_GUESS = log(8)


class Growth:
    """Of some amount that rises with the bound: solutions, or the steps that count them."""

    def __init__(self, measured: Sequence[tuple[int, int]]) -> None:
        """Takes pairs of a bound and an amount, by rising bound."""
        self._bound, self._amount = measured[-1]
        # A rate is how much the amount's logarithm rises for each move that the bound rises.
        rates = [
            log(max(1, next_amount) / max(1, amount)) / (next_bound - bound)
            for (bound, amount), (next_bound, next_amount) in pairwise(measured[-3:])
        ]
        self._rate = max(0.0, rates[-1]) if rates else _FIRST_GUESS
        # Growth is taken to die out no later than it has lasted so far.
        self._slowing = self._rate / max(1, self._bound - measured[0][0])
        if len(rates) == 2:
            moves_between_rates = (self._bound - measured[-3][0]) / 2
            self._slowing = max(self._slowing, (rates[0] - rates[1]) / moves_between_rates)

    def high(self, bound: int) -> float:
        """If it goes on growing as it does now. Growth mostly slows, so this is mostly too much."""
        return self._grown(self._rate * (bound - self._bound))

    def low(self, bound: int) -> float:
        """If its growth dies out quickly."""
        if not self._rate:
            return self._amount
        further = min(bound - self._bound, self._rate / self._slowing)
        return self._grown(self._rate * further - self._slowing * further**2 / 2)

    def _grown(self, exponent: float) -> float:
        return max(1, self._amount) * exp(min(exponent, _GREATEST_EXPONENT))

    def greatest_bound(self, amount: float) -> int:
        """The greatest at which `high` is at most `amount`, and at most twice the present one."""
        if not self._rate:
            return 2 * self._bound
        return min(
            2 * self._bound, self._bound + int(log(amount / max(1, self._amount)) // self._rate)
        )
