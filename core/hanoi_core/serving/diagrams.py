"""What a job needs to build and store a searched enumeration, part by part."""

from hanoi_core.enumeration.searched.batch import SolutionBatch
from hanoi_core.enumeration.searched.building import Built, ListingPlace, Part, build_part
from hanoi_core.enumeration.searched.diagram import Diagram
from hanoi_core.enumeration.searched.family import SearchedFamily, load_compiled_search
from hanoi_core.enumeration.searched.forecast import forecast_each_length, forecast_the_rest
from hanoi_core.enumeration.searched.frontier import is_worth_trying_frontier, search_frontier
from hanoi_core.enumeration.searched.graph import graph_work
from hanoi_core.enumeration.searched.tally import Tally
from hanoi_core.enumeration.solutions import Enumeration

__all__ = [
    "Built",
    "Diagram",
    "ListingPlace",
    "Part",
    "SearchedFamily",
    "SolutionBatch",
    "Tally",
    "build_part",
    "forecast_each_length",
    "forecast_the_rest",
    "graph_work",
    "is_worth_trying_frontier",
    "load_compiled_search",
    "search_frontier",
    "searched_family",
]


def searched_family(enumeration: Enumeration) -> SearchedFamily:
    """Return the family of an enumeration, which must be a searched one."""
    family = enumeration.family
    assert isinstance(family, SearchedFamily)
    return family
