"""Build the diagram of the solutions of one length, or of as many of them as a limit allows."""

from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

from hanoi_core.budget import Budget
from hanoi_core.caches import MIB
from hanoi_core.enumeration.searched.diagram import Diagram
from hanoi_core.enumeration.searched.graph import Choices, Graph

BEGINNING: Choices = (0,)
MOST_STEPS_PER_PART = 10 << 27
"""About a quarter of a minute."""
_MOST_SEARCH_BYTES = 640 * MIB
# The API must be able to hold one, to read from it.
_MOST_DIAGRAM_BYTES = 128 * MIB
_STEPS_TO_SET_UP = 1 << 14
_STEPS_PER_CHARGE = 1 << 22


@dataclass(frozen=True, order=True)
class ListingPlace:
    """A place in the listing: just before the solutions of `length` that begin with `path`."""

    length: int
    path: Choices = BEGINNING


@dataclass(frozen=True)
class Part:
    """Solutions in a row that have one length. Most lengths are a single part."""

    place: ListingPlace
    count: int
    rest: Choices | None
    """The path at which the length's next part begins; None if there is none."""
    may_have_longer: bool
    """If this is false for every part of a length, no solution is longer."""
    steps: int


class Built(NamedTuple):
    """A part, and the diagram of its solutions."""

    part: Part
    diagram: Diagram


def build_part(
    graph: Graph, place: ListingPlace, budget: Budget, most_steps: float = inf, enough: float = inf
) -> Built:
    """It ends early past `most_steps`, at about `enough` solutions, or when it is full."""
    if not graph.shortest:
        # The puzzle starts on its goal, and any move would have to come back there.
        goal_alone = np.zeros(2, np.uint32), np.zeros(0, np.uint16), np.zeros(0, np.uint32)
        return Built(Part(place, 1, None, False, 0), Diagram(0, *goal_alone))
    from hanoi_core.enumeration.searched.search import DiagramSearch

    search = DiagramSearch(graph, place.length, place.path)
    most_steps, enough = min(most_steps, MOST_STEPS_PER_PART) - _STEPS_TO_SET_UP, min(enough, 1e300)
    while (
        not search.has_ended
        and search.steps <= most_steps
        and search.rough_count < enough
        and search.size_in_bytes < _MOST_SEARCH_BYTES
        and search.diagram_bytes < _MOST_DIAGRAM_BYTES
    ):
        before = search.steps
        search.go_on(int(min(most_steps, before + _STEPS_PER_CHARGE)), enough)
        budget.charge(search.steps - before)
    rest, steps = search.path, _STEPS_TO_SET_UP + search.steps
    diagram = search.wind_up()
    return Built(Part(place, diagram.count, rest, search.was_cut_short, steps), diagram)
