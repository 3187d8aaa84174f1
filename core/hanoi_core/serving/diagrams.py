"""What a job needs to count a searched enumeration chunk by chunk, and to store its diagrams."""

from hanoi_core.enumeration.searched import planner
from hanoi_core.enumeration.searched.batch import SolutionBatch
from hanoi_core.enumeration.searched.counter import Counter
from hanoi_core.enumeration.searched.diagram import Diagram
from hanoi_core.enumeration.searched.family import SearchedFamily
from hanoi_core.enumeration.searched.graph import graph_work
from hanoi_core.enumeration.searched.reader import Reader, read_batches, stretch_holding
from hanoi_core.enumeration.searched.tally import Part, Piece, Search, Tally

__all__ = [
    "Counter",
    "Diagram",
    "Part",
    "Piece",
    "Reader",
    "Search",
    "SearchedFamily",
    "SolutionBatch",
    "Tally",
    "graph_work",
    "planner",
    "read_batches",
    "stretch_holding",
]
