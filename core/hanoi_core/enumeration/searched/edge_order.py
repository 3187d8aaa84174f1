"""An order of a graph's edges that keeps the frontier narrow, as `frontier.py` needs.

The order is found by a *beam search*: it lengthens partial orders of the positions by one position
at a time, and keeps only the cheapest few, which are the beam. A position is *finished* once it is
in the order.
"""

from collections.abc import Mapping, Sequence
from heapq import nsmallest
from typing import NamedTuple

from hanoi_core.budget import Budget

Edge = tuple[int, int]

_BEAM_AREA = 60_000
"""The beam's width times the number of positions."""
_STEPS_PER_OPTION = 40
# A frontier of n positions has about 3^n states. Earlier costs fade, so that the beam looks ahead.
_COST_BASE, _FADING = 2.8, 0.7


class _Beginning(NamedTuple):
    """The first positions of an order. Sets of positions are bit masks."""

    cost: float
    """An estimate of the frontier search's work, in which the latest positions count most."""
    finished: int
    frontier: int
    """The unfinished positions that are next to finished ones, or are the start or the goal."""
    order: tuple[int, ...]


def narrow_edge_order(
    neighbours: Mapping[int, Sequence[int]], ends: Edge, budget: Budget
) -> list[Edge]:
    """Return each edge once, in an order that keeps the frontier narrow.

    The positions are put in order first, and each brings its edges to later positions. `ends` are
    the start and the goal. Every move in `neighbours` must have its reverse there too.
    """
    positions = list(neighbours)
    bit_of = {position: 1 << number for number, position in enumerate(positions)}
    adjacent = [sum(bit_of[each] for each in neighbours[position]) for position in positions]
    order = _beam_search(adjacent, sum(bit_of[end] for end in ends), budget)
    rank = {positions[number]: place for place, number in enumerate(order)}
    edges = ((one, other) for one in rank for other in neighbours[one] if rank[one] < rank[other])
    return sorted(edges, key=lambda edge: (rank[edge[0]], rank[edge[1]]))


def _beam_search(adjacent: Sequence[int], ends: int, budget: Budget) -> tuple[int, ...]:
    """Return the positions' numbers in the cheapest order that is found.

    `adjacent[n]` is the bit mask of position n's neighbours, and `ends` that of start and goal.
    """
    beam = [_Beginning(cost=0, finished=0, frontier=ends, order=())]
    everything = (1 << len(adjacent)) - 1
    for _ in adjacent:
        # By the positions finished: the least cost, the frontier, and how it was reached.
        best: dict[int, tuple[float, int, int, tuple[int, ...]]] = {}
        for cost, finished, frontier, order in beam:
            # Any position may come first. Each later one is taken from the frontier.
            options = frontier if finished else everything
            budget.charge(_STEPS_PER_OPTION * options.bit_count())
            while options:
                bit = options & -options  # This is the lowest bit that is set.
                options, number = options ^ bit, bit.bit_length() - 1
                # The beam is in order of cost, so the first way to some positions is the best.
                if (now_finished := finished | bit) not in best:
                    widened = (frontier | adjacent[number]) & ~now_finished
                    added = _COST_BASE ** min(widened.bit_count(), 100)
                    best[now_finished] = cost + added, widened, number, order
        beam_width = max(8, _BEAM_AREA // len(adjacent))
        beam = []
        for finished in nsmallest(beam_width, best, key=lambda key: best[key][0]):
            cost, frontier, number, order = best[finished]
            beam.append(_Beginning(cost * _FADING, finished, frontier, (*order, number)))
    return beam[0].order
