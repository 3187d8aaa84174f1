"""Guesses about the lengths that are not counted yet, from the growth of those that are.

No answer depends on them. They decide only whether to go on, in which lane, and a job's ETA.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from math import exp, inf, log
from typing import NamedTuple

from hanoi_core.enumeration.searched.building import MOST_STEPS_PER_PART
from hanoi_core.enumeration.searched.graph import MAX_LENGTH
from hanoi_core.enumeration.searched.tally import Tally

_FIRST_GROWTH = log(8)
_GREATEST_LOGARITHM = 600


class Forecast(NamedTuple):
    """How many solutions some stretch of the listing holds, and the steps that counting takes."""

    solutions: float
    steps: float


def forecast_each_length(tally: Tally) -> Iterator[tuple[int, Forecast]]:
    """Yield each unfinished length, in order, with a guess at its solutions and steps.

    Nothing is yielded until some length is finished, since there is no growth to go by.
    """
    finished = tally.finished_lengths().values()
    if not finished or not (place := tally.next_place):
        return
    # A length that outgrows one part can share little between its parts. From there on, work grows
    # as the solutions do, which is much faster than diagrams do.
    full_parts = [
        part for part in tally.parts if part.rest and part.steps > MOST_STEPS_PER_PART / 16
    ]
    steps_per_solution: float | None = None
    if tally.parts[-1].is_from_band:
        # The same holds of a band, which shares little in the first place.
        steps_per_solution = tally.steps / _as_float(tally.total)
    elif full_parts:
        steps_per_solution = full_parts[-1].steps / max(1, _as_float(full_parts[-1].count))
    lengths = range(place.length, min(tally.possible_lengths.stop, MAX_LENGTH))
    solutions_to_come = _extrapolate([sum(part.count for part in parts) for parts in finished])
    steps_to_come = _extrapolate([sum(part.steps for part in parts) for parts in finished])
    correction = None
    for length in lengths[:: tally.possible_lengths.step]:
        solutions, steps = next(solutions_to_come), next(steps_to_come)
        if correction is None:
            # A length that is under way may have passed its guess already.
            so_far = _as_float(tally.total - tally.shorter_than(length))
            correction = max(1, 1.5 * so_far / max(1, solutions))
        solutions = _as_float(solutions * correction)
        if steps_per_solution is None and steps > MOST_STEPS_PER_PART:
            steps_per_solution = steps / max(1, solutions)
        yield length, Forecast(solutions, max(steps, solutions * (steps_per_solution or 0)))


def hope_for_each_length(tally: Tally) -> Iterator[tuple[int, Forecast]]:
    """Yield what `forecast_each_length` does, but as if the solutions were soon to run out.

    In a small puzzle they do, and the usual forecast of far lengths is then much too high. Here the
    rate of growth falls evenly to nothing: as fast as it lately has, and within as many lengths
    again as are finished.
    """
    finished = tally.finished_lengths()
    if not finished or not (place := tally.next_place):
        return
    log_totals = [log(tally.shorter_than(length + 1)) for length in finished]
    # Growth is measured over an even number of lengths, since odd and even ones can differ much.
    span = max(2, len(finished) // 12 * 2)
    first, middle, last = (log_totals[max(0, len(finished) - 1 - n * span)] for n in (2, 1, 0))
    earlier_rate, rate = (middle - first) / span, (last - middle) / span
    slowing = max((earlier_rate - rate) / span, rate / len(finished))
    rate -= slowing * span / 2
    total = _as_float(tally.shorter_than(place.length))
    steps_per_solution = sum(part.steps for parts in finished.values() for part in parts) / total
    lengths = range(place.length, min(tally.possible_lengths.stop, MAX_LENGTH))
    for length in lengths[:: tally.possible_lengths.step]:
        rate = max(0, rate - slowing)
        solutions = total * (exp(rate) - 1)
        yield length, Forecast(solutions, solutions * steps_per_solution)
        total = _as_float(total + solutions)


def all_together(
    guesses: Iterable[tuple[int, Forecast]], min_length: int = 0, most_solutions: float = inf
) -> Forecast:
    """Return one guess for all the unfinished lengths, from the guess for each.

    Only solutions of at least `min_length` moves are counted, though shorter ones cost steps too.
    The guess stops at `most_solutions`, with a proportional fraction of that length's steps.
    """
    solutions = steps = 0.0
    for length, guess in guesses:
        found = guess.solutions if length >= min_length else 0
        missing = _as_float(most_solutions) - solutions
        if found > missing:
            return Forecast(solutions + missing, steps + guess.steps * missing / max(1, found))
        solutions, steps = solutions + found, steps + guess.steps
    return Forecast(solutions, steps)


def _extrapolate(amounts: Sequence[int]) -> Iterator[float]:
    """Yield, without end, guesses at the amounts that follow these.

    It measures how fast their running total grows, and how much that rate has lately slowed. It
    assumes that the rate goes on slowing by the same factor.
    """
    log_totals = [log(max(1, total)) for total in accumulate(amounts)]
    # Odd and even lengths can differ much, so growth is measured over two where that is possible.
    span = 2 if len(log_totals) > 4 else 1
    rates = [
        (log_totals[-n] - log_totals[-n - span]) / span
        for n in (1, 1 + span)
        if n + span <= len(log_totals)
    ]
    rate = rates[0] if rates else _FIRST_GROWTH
    # The rate falls by a constant factor, which fits both a small graph and a large one.
    slowing = min(1, rate / rates[1]) ** (1 / span) if len(rates) == 2 and rates[1] else 1
    log_total = log_totals[-1]
    while True:
        rate *= slowing
        yield exp(min(log_total, _GREATEST_LOGARITHM)) * (exp(rate) - 1)
        log_total += rate


def _as_float(number: float) -> float:
    """Return the number as a float, capped so that a huge integer does not overflow."""
    return float(min(number, 1e300))
