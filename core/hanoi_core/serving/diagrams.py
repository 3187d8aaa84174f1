"""What a job needs to build and store a searched enumeration, part by part."""

from hanoi_core.enumeration.searched.band import (
    count_band,
    diagrams_gain_little,
    last_length_of_band,
    one_part_per_length,
)
from hanoi_core.enumeration.searched.batch import SolutionBatch
from hanoi_core.enumeration.searched.building import (
    BEGINNING,
    Built,
    ListingPlace,
    Part,
    build_part,
)
from hanoi_core.enumeration.searched.diagram import Diagram
from hanoi_core.enumeration.searched.family import SearchedFamily
from hanoi_core.enumeration.searched.forecast import (
    all_together,
    forecast_each_length,
    hope_for_each_length,
)
from hanoi_core.enumeration.searched.frontier import is_worth_trying_frontier, search_frontier
from hanoi_core.enumeration.searched.graph import graph_work
from hanoi_core.enumeration.searched.tally import Tally
from hanoi_core.enumeration.solutions import Enumeration

__all__ = [
    "BEGINNING",
    "Built",
    "Diagram",
    "ListingPlace",
    "Part",
    "SearchedFamily",
    "SolutionBatch",
    "Tally",
    "all_together",
    "build_part",
    "count_band",
    "diagrams_gain_little",
    "forecast_each_length",
    "graph_work",
    "hope_for_each_length",
    "is_worth_trying_frontier",
    "last_length_of_band",
    "one_part_per_length",
    "search_frontier",
    "searched_family",
]


def searched_family(enumeration: Enumeration) -> SearchedFamily:
    """Return the family of an enumeration, which must be a searched one."""
    family = enumeration.family
    assert isinstance(family, SearchedFamily)
    return family
