"""What the service and the jobs need of the core, beyond the library's public names.

They import from here or from `hanoi_core`, and from no other module of it, so the core's insides
can change freely. Unlike the public names, these carry no promise to outside programs.
"""

from hanoi_core import limits
from hanoi_core.budget import Budget, supervised
from hanoi_core.caches import MIB, Memo
from hanoi_core.decoding import GuessedText, decode_text
from hanoi_core.enumeration.counted.runs import SolutionRun
from hanoi_core.enumeration.family import Extent, LengthFilter, Rows
from hanoi_core.enumeration.searched.family import load_compiled_search
from hanoi_core.enumeration.solutions import (
    draw_rows,
    enumeration_to_count,
    enumeration_to_list,
    numbered_solution,
)
from hanoi_core.errors import TooMuchSlack, quoted
from hanoi_core.figures import from_digits, to_digits, years
from hanoi_core.grading import choices
from hanoi_core.grading.doubts import encoding_doubt
from hanoi_core.memory import MEMORY
from hanoi_core.puzzles import forms
from hanoi_core.puzzles.labels import DEFAULT_LABELS, find_name, fold, suggestion
from hanoi_core.puzzles.methods import METHODS, methods_for
from hanoi_core.puzzles.position import PegMove, after, from_pegs, pegs_of
from hanoi_core.puzzles.template import Template
from hanoi_core.puzzles.variants import VARIANTS, Variant
from hanoi_core.reading.parsing import words
from hanoi_core.reading.parsing.records import column_role
from hanoi_core.reading.text import line_blocks
from hanoi_core.rendering.blocks import coalesced
from hanoi_core.rendering.distances import pageable_distances
from hanoi_core.rendering.moves import move_renderer
from hanoi_core.rendering.pageable import (
    Pageable,
    pageable_moves,
    pageable_solutions,
    solution_renderer,
)
from hanoi_core.rendering.style import FORMATS, Style, csv_cell, csv_text, to_json
from hanoi_core.serving import costs
from hanoi_core.serving.precompiling import compile_every_loop
from hanoi_core.solvers.plan import Plan
from hanoi_core.solving.given_moves import given_moves
from hanoi_core.solving.move_list import plan_bytes, window_size

__all__ = [
    "DEFAULT_LABELS",
    "FORMATS",
    "MEMORY",
    "METHODS",
    "MIB",
    "VARIANTS",
    "Budget",
    "Extent",
    "GuessedText",
    "LengthFilter",
    "Memo",
    "Pageable",
    "PegMove",
    "Plan",
    "Rows",
    "SolutionRun",
    "Style",
    "Template",
    "TooMuchSlack",
    "Variant",
    "after",
    "choices",
    "coalesced",
    "column_role",
    "compile_every_loop",
    "costs",
    "csv_cell",
    "csv_text",
    "decode_text",
    "draw_rows",
    "encoding_doubt",
    "enumeration_to_count",
    "enumeration_to_list",
    "find_name",
    "fold",
    "forms",
    "from_digits",
    "from_pegs",
    "given_moves",
    "limits",
    "line_blocks",
    "load_compiled_search",
    "methods_for",
    "move_renderer",
    "numbered_solution",
    "pageable_distances",
    "pageable_moves",
    "pageable_solutions",
    "pegs_of",
    "plan_bytes",
    "quoted",
    "solution_renderer",
    "suggestion",
    "supervised",
    "to_digits",
    "to_json",
    "window_size",
    "words",
    "years",
]
