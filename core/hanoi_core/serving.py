"""What the service and the jobs need of the core, beyond the library's public names.

They import from here or from `hanoi_core`, and from no other module of it, so the core's insides
can change freely. Unlike the public names, these carry no promise to outside programs.
"""

from hanoi_core.admission import (
    cost_of,
    is_slow,
    is_slow_to_draw,
    likely_distance,
    most_unsettled_disks,
)
from hanoi_core.budget import Budget, checking
from hanoi_core.caches import MIB, Memo
from hanoi_core.directions import MAX_DIRECTIONS, MAX_DIRECTIONS_LENGTH
from hanoi_core.enumeration.counted.runs import Run
from hanoi_core.enumeration.family import Extent, LengthFilter, Rows
from hanoi_core.enumeration.searched.batch import Batch
from hanoi_core.enumeration.searched.building import Built, Part, Place, build_part
from hanoi_core.enumeration.searched.diagram import Diagram
from hanoi_core.enumeration.searched.family import SearchedFamily, load_compiled_search
from hanoi_core.enumeration.searched.forecast import guess_each_length, guess_the_rest
from hanoi_core.enumeration.searched.frontier import is_worth_trying_frontier, search_frontier
from hanoi_core.enumeration.searched.graph import graph_work
from hanoi_core.enumeration.searched.tally import Tally
from hanoi_core.enumeration.solutions import countable
from hanoi_core.errors import quoted
from hanoi_core.figures import from_digits, to_digits, years
from hanoi_core.generator import MAX_PUZZLES
from hanoi_core.grading.audit import FINDING_CODES
from hanoi_core.grading.doubts import DOUBT_CODES
from hanoi_core.grading.mistakes import MAX_VIOLATIONS
from hanoi_core.grading.replay import ERROR_CODES
from hanoi_core.grading.verdict import MAX_TRACED_MOVES, ON_ILLEGAL
from hanoi_core.labels import DEFAULT_LABELS, MAX_LABEL_LENGTH, find_name, fold, suggestion
from hanoi_core.plan import Plan, plan_of_steps
from hanoi_core.position import Step, after, from_pegs, pegs_of
from hanoi_core.reading.numbering import DISK_NUMBERS
from hanoi_core.reading.parsing.records import column_role
from hanoi_core.reading.text import count_line_ends, decode_text, line_blocks
from hanoi_core.rendering.moves import move_renderer
from hanoi_core.rendering.pageable import (
    Pageable,
    coalesced,
    pageable_moves,
    pageable_solutions,
    solution_renderer,
)
from hanoi_core.rendering.style import FORMATS, Style, Template, csv_cell, csv_text, to_json
from hanoi_core.solvers.methods import METHODS, methods_for
from hanoi_core.solving import plan_bytes, window_size
from hanoi_core.variants import MAX_DISKS, MAX_PEGS, MIN_PEGS, VARIANTS, Variant

__all__ = [
    "DEFAULT_LABELS",
    "DISK_NUMBERS",
    "DOUBT_CODES",
    "ERROR_CODES",
    "FINDING_CODES",
    "FORMATS",
    "MAX_DIRECTIONS",
    "MAX_DIRECTIONS_LENGTH",
    "MAX_DISKS",
    "MAX_LABEL_LENGTH",
    "MAX_PEGS",
    "MAX_PUZZLES",
    "MAX_TRACED_MOVES",
    "MAX_VIOLATIONS",
    "METHODS",
    "MIB",
    "MIN_PEGS",
    "ON_ILLEGAL",
    "VARIANTS",
    "Batch",
    "Budget",
    "Built",
    "Diagram",
    "Extent",
    "LengthFilter",
    "Memo",
    "Pageable",
    "Part",
    "Place",
    "Plan",
    "Rows",
    "Run",
    "SearchedFamily",
    "Step",
    "Style",
    "Tally",
    "Template",
    "Variant",
    "after",
    "build_part",
    "checking",
    "coalesced",
    "column_role",
    "cost_of",
    "count_line_ends",
    "countable",
    "csv_cell",
    "csv_text",
    "decode_text",
    "find_name",
    "fold",
    "from_digits",
    "from_pegs",
    "graph_work",
    "guess_each_length",
    "guess_the_rest",
    "is_slow",
    "is_slow_to_draw",
    "is_worth_trying_frontier",
    "likely_distance",
    "line_blocks",
    "load_compiled_search",
    "methods_for",
    "most_unsettled_disks",
    "move_renderer",
    "pageable_moves",
    "pageable_solutions",
    "pegs_of",
    "plan_bytes",
    "plan_of_steps",
    "quoted",
    "search_frontier",
    "solution_renderer",
    "suggestion",
    "to_digits",
    "to_json",
    "window_size",
    "years",
]
