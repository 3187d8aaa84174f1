"""Build the diagram of the solutions of one length, or of as many of them as a limit allows.

The solutions in one diagram are a *part* of the listing. If the search for length 20 stops before
the path (3, 1), that part's `rest` is (3, 1), and the next part begins at `ListingPlace(20, (3,
1))`. `graph.py` defines such paths of choices.
"""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

from hanoi_core.budget import Budget
from hanoi_core.caches import MIB
from hanoi_core.enumeration.searched.diagram import Diagram
from hanoi_core.enumeration.searched.graph import Choices, Graph

BEGINNING: Choices = (0,)
"""The path at which a length's first part begins. No solution with a move comes before it."""
MOST_STEPS_PER_PART = 10 << 27
"""The steps after which a part is ended. They take about a quarter of a minute."""
MOST_SEARCH_BYTES = 640 * MIB
# The API must be able to hold one, to read from it.
_MOST_DIAGRAM_BYTES = 128 * MIB
STEPS_TO_SET_UP = 1 << 14
_STEPS_PER_CHARGE = 1 << 22


@dataclass(frozen=True, order=True)
class ListingPlace:
    """A place in the listing: just before the solutions of `length` that begin with `path`."""

    length: int
    path: Choices = BEGINNING


@dataclass(frozen=True)
class Part:
    """Successive solutions of one length that were counted together: mostly, all of that length."""

    place: ListingPlace
    """The place in the listing at which the part begins."""
    count: int
    """The number of solutions in the part, which may be 0."""
    rest: Choices | None
    """The path at which the length's next part begins; None if there is none."""
    may_have_longer: bool
    """Whether a path ran out of moves. If none of a length's did, no solution is longer."""
    steps: int
    """The steps that counting the part took."""
    is_from_band: bool = False
    """Whether the part was counted with no diagram, as `band.py` describes."""


class Built(NamedTuple):
    """A part, and the diagram of its solutions."""

    part: Part
    diagram: Diagram


def build_part(
    graph: Graph, place: ListingPlace, budget: Budget, most_steps: float = inf, enough: float = inf
) -> Built:
    """Build the part that begins at `place`, and charge the search to the budget.

    The part ends before its length does once the search has passed `most_steps` or
    `MOST_STEPS_PER_PART`, has found about `enough` solutions, or has filled its memory.
    """
    if not graph.shortest:
        # The puzzle starts on its goal, and any move would have to come back there.
        goal_alone = np.zeros(2, np.uint32), np.zeros(0, np.uint16), np.zeros(0, np.uint32)
        part = Part(place, count=1, rest=None, may_have_longer=False, steps=0)
        return Built(part, Diagram(0, *goal_alone))
    # The import waits until now because numba is slow to load.
    from hanoi_core.enumeration.searched.search import DiagramSearch

    search = DiagramSearch(graph, place.length, place.path)
    most_steps = min(most_steps, MOST_STEPS_PER_PART) - STEPS_TO_SET_UP
    enough = min(enough, 1e300)  # A greater integer might not convert to a float.
    while (
        not search.has_ended
        and search.steps <= most_steps
        and search.rough_count < enough
        and search.size_in_bytes < MOST_SEARCH_BYTES
        and search.diagram_bytes < _MOST_DIAGRAM_BYTES
    ):
        before = search.steps
        search.go_on(int(min(most_steps, before + _STEPS_PER_CHARGE)), enough)
        budget.charge(search.steps - before)
    # Winding up ends the search, so its path must be read first.
    rest, steps = search.path, STEPS_TO_SET_UP + search.steps
    diagram = search.wind_up()
    return Built(Part(place, diagram.count, rest, search.was_cut_short, steps), diagram)
