"""The choice of the next pass, and guesses at the work to come. No answer depends on them.

A pass repeats the work of the one before, so each is made several times as large. Then the earlier
ones cost little, short solutions are ready first, and a listing with no bound needs no guess at its
end. A *rate* is the growth of the logarithm of some amount, for each further move.
"""

from collections.abc import Sequence
from math import ceil, exp, inf, log
from typing import NamedTuple

from hanoi_core.enumeration.searched.graph import MAX_LENGTH
from hanoi_core.enumeration.searched.tally import Part, Tally
from hanoi_core.errors import TooLarge

# The factors by which a pass's work should exceed the last one's.
_LEAST_GROWTH, _USUAL_GROWTH = 2, 8
_SLOWEST_RATE = 0.001
_GREATEST_LOGARITHM = 200
_LEAST_MOVES_TO_LEVEL_OFF = 10


class Trend(NamedTuple):
    """The work of the latest pass, and its rate since the one before."""

    bound: int
    steps: int
    rate: float
    gap: int
    """The moves by which its bound exceeds that of the pass before."""

    @classmethod
    def of(cls, passes: Sequence[Sequence[Part]]) -> "Trend":
        """Measure the last two of some passes. An unfinished one counts for its steps so far."""
        measured = [(p[0].search.bound, sum(part.steps for part in p)) for p in passes[-2:]]
        (earlier_bound, earlier_steps), (bound, steps) = measured[0], measured[-1]
        gap = max(1, bound - earlier_bound)
        return cls(bound, steps, max(_SLOWEST_RATE, log(steps / earlier_steps) / gap), gap)

    def steps_at(self, bound: int, moves_to_level_off: float = inf) -> float:
        """Guess a pass's steps, if the rate falls evenly to nothing over so many more moves."""
        moves = min(bound - self.bound, moves_to_level_off)
        average_rate = self.rate * (1 - moves / (2 * moves_to_level_off))
        return self.steps * exp(min(average_rate * moves, _GREATEST_LOGARITHM))

    def moves_to_grow(self, factor: float) -> float:
        return log(max(1, factor)) / self.rate


def next_bound(tally: Tally, aim: int, steps_left: float) -> int:
    """Return the bound of the next pass, on the way to having counted the length `aim`.

    The tally must be between passes, and not complete.
    """
    if not tally.passes:
        moves: float = 0
    else:
        trend = Trend.of(tally.passes)
        moves = max(min(aim, tally.longest) - trend.bound, trend.moves_to_grow(_LEAST_GROWTH))
        moves = min(moves, tally.longest - trend.bound)
        # Equal strides to the aim, so that the last pass but one is small beside the last.
        moves /= max(1, moves // trend.moves_to_grow(_USUAL_GROWTH))
        # A rate says little about lengths far beyond those that it was measured on.
        moves = min(moves, 2 * trend.gap, trend.moves_to_grow(steps_left / trend.steps))
    periods = max(1, int(min(moves, MAX_LENGTH - tally.finished_length) / tally.period))
    if (bound := tally.finished_length + periods * tally.period) > MAX_LENGTH:
        raise TooLarge(f"solutions are listed up to {MAX_LENGTH:,} moves; set max_length")
    return bound


def _rate_of_solutions(tally: Tally, lengths_ago: int = 0) -> float:
    # Odd and even lengths can differ much, so growth is measured over two.
    moves, after = 2 * tally.period, tally.finished_length + 1 - lengths_ago * tally.period
    now, before = (max(1, tally.shorter_than(length)) for length in (after, after - moves))
    return max(_SLOWEST_RATE, (log(now) - log(before)) / moves)


def length_likely_to_hold(tally: Tally, index: int) -> int:
    """Guess the length of the solution with this index. The guess tends to be too short."""
    counted = max(1, tally.shorter_than(tally.finished_length + 1))
    moves = ceil((log(index + 1) - log(counted)) / _rate_of_solutions(tally))
    return min(tally.longest, tally.finished_length + max(1, moves))


def likely_total(tally: Tally, length: int) -> int:
    """Guess how many solutions have up to this length."""
    logarithm = _rate_of_solutions(tally) * (length - tally.finished_length)
    counted = tally.shorter_than(tally.finished_length + 1)
    return max(tally.total, counted * round(exp(min(logarithm, _GREATEST_LOGARITHM))))


def steps_to_come(tally: Tally, aim: int, at_best: bool = False) -> float:
    """Guess the steps that counting the length `aim` still takes.

    A puzzle's solutions run out at some length, and growth slows long before. The guess allows for
    that only `at_best`.
    """

    def guess(passes: Sequence[Sequence[Part]]) -> float:
        trend = Trend.of(passes)
        moves_to_level_off = _moves_to_level_off(tally) if at_best else inf
        return trend.steps_at(max(aim, trend.bound), moves_to_level_off)

    if not tally.unfinished_part:
        return guess(tally.passes) if tally.passes else 0
    # The unfinished pass shows only the least that it takes, so the ones before are asked too.
    likely = max(guess(tally.passes), guess(tally.passes[:-1] or tally.passes))
    return likely - sum(part.steps for part in tally.passes[-1] if aim <= part.search.bound)


def _moves_to_level_off(tally: Tally) -> float:
    """Guess how soon the solutions stop growing, if their rate goes on falling as it lately has."""
    slack = max(0, tally.finished_length - tally.shortest)
    lengths_ago = 2 * max(1, slack // tally.period // 8)
    rate = _rate_of_solutions(tally)
    fall_per_move = (_rate_of_solutions(tally, lengths_ago) - rate) / (lengths_ago * tally.period)
    moves = rate / fall_per_move if fall_per_move > 0 else inf
    return max(_LEAST_MOVES_TO_LEVEL_OFF, min(moves, 2 * slack))
