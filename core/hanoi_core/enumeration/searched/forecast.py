"""Guesses about the lengths that are not counted yet, from the growth of those that are.

No answer depends on them. They decide only whether to go on, in which lane, and a job's ETA.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import exp, inf, log
from typing import NamedTuple

from hanoi_core.enumeration.searched.building import MOST_STEPS_PER_PART
from hanoi_core.enumeration.searched.graph import MAX_LENGTH
from hanoi_core.enumeration.searched.tally import Tally

_FIRST_GROWTH = log(8)
_GREATEST_LOGARITHM = 600


class Forecast(NamedTuple):
    """How many solutions some part of the listing holds, and the steps that counting them takes."""

    solutions: float
    steps: float


def forecast_each_length(tally: Tally) -> Iterator[tuple[int, Forecast]]:
    """For each length that is not finished, in order."""
    finished = tally.finished_lengths().values()
    if not finished or not (place := tally.next_place):
        return
    # A length that outgrows one part can share little between its parts. From there on, work grows
    # as the solutions do, which is much faster than diagrams do.
    full = [part for part in tally.parts if part.rest and part.steps > MOST_STEPS_PER_PART / 16]
    steps_per_solution = full[-1].steps / max(1, _as_float(full[-1].count)) if full else None
    lengths = range(place.length, min(tally.possible_lengths.stop, MAX_LENGTH))
    solutions_to_come = _continued([sum(part.count for part in parts) for parts in finished])
    steps_to_come = _continued([sum(part.steps for part in parts) for parts in finished])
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


def forecast_the_rest(tally: Tally, min_length: int = 0, most_solutions: float = inf) -> Forecast:
    """Guess at all unfinished lengths, or at their first `most_solutions` from `min_length` on."""
    solutions = steps = 0.0
    for length, guess in forecast_each_length(tally):
        found = guess.solutions if length >= min_length else 0
        if found > (missing := _as_float(most_solutions) - solutions):
            return Forecast(solutions + missing, steps + guess.steps * missing / max(1, found))
        solutions, steps = solutions + found, steps + guess.steps
    return Forecast(solutions, steps)


def _continued(amounts: Sequence[int]) -> Iterator[float]:
    """The amounts that would follow, if the growth of their sum went on slowing as it has."""
    sums = [log(max(1, total)) for total in accumulate(amounts)]
    # Odd and even lengths can differ much, so growth is measured over two where that is possible.
    span = 2 if len(sums) > 4 else 1
    rates = [(sums[-n] - sums[-n - span]) / span for n in (1, 1 + span) if n + span <= len(sums)]
    rate = rates[0] if rates else _FIRST_GROWTH
    # The rate falls by a constant factor, which fits both a small graph and a large one.
    slowing = min(1, rate / rates[1]) ** (1 / span) if len(rates) == 2 and rates[1] else 1
    logarithm = sums[-1]
    while True:
        rate *= slowing
        yield exp(min(logarithm, _GREATEST_LOGARITHM)) * (exp(rate) - 1)
        logarithm += rate


def _as_float(number: float) -> float:
    return float(min(number, 1e300))
