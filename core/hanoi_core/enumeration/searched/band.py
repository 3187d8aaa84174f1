"""Count a *band*, a run of lengths, in one search that builds no diagram.

In a tight corner of a puzzle, with much slack, few beginnings share their endings. A diagram then
costs more than visiting each solution, and each length repeats most of the work of the one before.
A band costs about as much as one visit to each solution at worst, and mostly much less.

`building.py` defines parts and places.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from math import inf, log

from hanoi_core.budget import Budget
from hanoi_core.enumeration.searched import building
from hanoi_core.enumeration.searched.building import BEGINNING, ListingPlace, Part
from hanoi_core.enumeration.searched.forecast import forecast_each_length
from hanoi_core.enumeration.searched.graph import Graph
from hanoi_core.enumeration.searched.tally import Tally

# The first lengths have few solutions for their steps in any puzzle, so they prove nothing.
_STEPS_BEFORE_BANDS = 1 << 22
# Bands begin above the first, and end below the second. The two are far apart, because a band takes
# fewer steps than diagrams would.
_MOST_STEPS_PER_SOLUTION, _LEAST_STEPS_PER_SOLUTION = 4, 1 / 16
# With many pegs, one more move can give a hundred times the solutions. Diagrams take many steps for
# each solution there too, but a band takes far more.
_MOST_GROWTH_PER_LENGTH = 16
# A band repeats the work of those before it, so it should be several times as much. It may be more
# if that spares a last band.
_GROWTH_PER_BAND, _GROWTH_TO_THE_END = 8, 40
# Looking a situation up costs as much as many moves. It is done about once for each time that the
# number of paths has grown by this factor.
_GROWTH_PER_LOOKUP = 20
_LEAST_LOOKUP_GAP, _GREATEST_LOOKUP_GAP = 3, 8
_STEPS_PER_PAUSE = 1 << 20
_STEPS_PER_PART = 1 << 21
"""A band is cut into parts of about this much work, so that a part's diagram is quick to build."""
_MOST_SOLUTIONS = 1 << 51
"""A search ends here, so that its counts fit 64 bits, and are exact as floats too."""


def diagrams_gain_little(tally: Tally) -> bool:
    """Return whether what follows the tally is better counted in bands."""
    if not (place := tally.next_place) or place.length == tally.possible_lengths.start:
        return False
    last, steps_per_solution = tally.parts[-1], tally.steps / tally.total
    if last.is_from_band:
        # A band that was stopped part of the way always goes on.
        return last.rest is not None or steps_per_solution > _LEAST_STEPS_PER_SOLUTION
    return (
        tally.steps > _STEPS_BEFORE_BANDS
        and steps_per_solution > _MOST_STEPS_PER_SOLUTION
        and _grows_slowly(tally)
    )


def _grows_slowly(tally: Tally) -> bool:
    """Return whether the latest length multiplied the total by little enough for a band to pay.

    The first length never does, since no solution came before it.
    """
    total_before = tally.shorter_than(tally.parts[-1].place.length)
    return tally.total / _MOST_GROWTH_PER_LENGTH <= total_before


def last_length_of_band(tally: Tally, previous: int, longest: int, most_steps: float = inf) -> int:
    """Return the last length of the band that begins at the tally's next place.

    `previous` is that of the band before, which goes on if it was stopped part of the way. A new
    band reaches as far towards `longest` as is worth while, and as seems to fit `most_steps`.
    """
    place = tally.next_place
    assert place
    if place.path != BEGINNING:
        return max(previous, place.length)
    # A forecast is poor far ahead, so a band at most doubles the slack.
    farthest = 2 * place.length - tally.possible_lengths.start
    last_length, steps = place.length, float(tally.steps)
    for length, guess in forecast_each_length(tally):
        steps += guess.steps
        if length > min(longest, farthest) or steps > most_steps:
            break
        is_the_end = length + tally.possible_lengths.step > longest
        if steps <= tally.steps * (_GROWTH_TO_THE_END if is_the_end else _GROWTH_PER_BAND):
            last_length = length
    return last_length


def count_band(
    graph: Graph,
    tally: Tally,
    last_length: int,
    budget: Budget,
    most_steps: float = inf,
    enough: float = inf,
) -> list[Part]:
    """Count from the tally's next place through `last_length`, and return the parts in order.

    The search may stop early, for the reasons that `build_part` does. Then it has counted every
    length up to the same path, and only the first length's parts follow the tally with no gap.
    """
    # The import waits until now because numba is slow to load.
    from hanoi_core.enumeration.searched.band_search import BandSearch

    place = tally.next_place
    assert place
    lengths = range(place.length, last_length + 1, tally.possible_lengths.step)
    search = BandSearch(graph, lengths, place.path, _lookup_gap(tally))
    most_steps = min(most_steps, building.MOST_STEPS_PER_PART) - building.STEPS_TO_SET_UP
    most_solutions = int(min(enough, _MOST_SOLUTIONS))
    # For each length: where its present part begins, and its count before that.
    part_beginnings = dict.fromkeys(lengths, (place.path, 0))
    parts, is_stopping = [], False
    while not is_stopping:
        before = search.steps
        search.go_on(
            before + int(max(0, min(_STEPS_PER_PAUSE, most_steps - before))), most_solutions
        )
        budget.charge(search.steps - before)
        rest = search.path
        is_stopping = (
            rest is None
            or search.steps > most_steps
            or search.found >= most_solutions
            or search.size_in_bytes >= building.MOST_SEARCH_BYTES
        )
        for length, count in zip(lengths, search.counts, strict=True):
            path, count_before = part_beginnings[length]
            new = count - count_before
            if is_stopping or new * search.steps > _STEPS_PER_PART * search.found:
                # The search does not find out whether any solution is longer, so there may be one.
                begins = ListingPlace(length, path)
                parts.append(Part(begins, new, rest, True, steps=0, is_from_band=True))
                part_beginnings[length] = rest or BEGINNING, count
    parts.sort(key=lambda part: part.place)
    return _with_shares(parts, search.steps + building.STEPS_TO_SET_UP)


def _lookup_gap(tally: Tally) -> int:
    """Return how many moves to make between lookups, from how fast the solutions have grown."""
    recent = list(tally.finished_lengths())[-5:]
    then, now = tally.shorter_than(recent[0] + 1), tally.shorter_than(recent[-1] + 1)
    gap = (recent[-1] - recent[0]) * log(_GROWTH_PER_LOOKUP) / max(log(now / then), 1e-9)
    return max(_LEAST_LOOKUP_GAP, min(round(gap), _GREATEST_LOOKUP_GAP))


def _with_shares(parts: list[Part], steps: int) -> list[Part]:
    """Return the parts, with the search's steps shared out among them by their counts."""
    shares = sum(part.count + 1 for part in parts)
    return [replace(part, steps=-(-steps * (part.count + 1) // shares)) for part in parts]


def one_part_per_length(parts: Iterable[Part]) -> list[Part]:
    """Join the parts of a band that have the same length."""
    joined = []
    for _, group in groupby(parts, lambda part: part.place.length):
        pieces = list(group)
        count, steps = sum(each.count for each in pieces), sum(each.steps for each in pieces)
        joined.append(replace(pieces[0], count=count, rest=pieces[-1].rest, steps=steps))
    return joined
