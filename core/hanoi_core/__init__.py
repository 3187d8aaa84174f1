"""The mathematics of the Tower of Hanoi. Only the names listed here are public."""

from hanoi_core.budget import QUICK, THOROUGH, Effort
from hanoi_core.enumeration.family import SolutionCount
from hanoi_core.enumeration.solutions import (
    Enumeration,
    Solution,
    count_solutions,
    enumerate_solutions,
    solution_lengths,
)
from hanoi_core.errors import (
    AmbiguousAnswer,
    HanoiError,
    InvalidField,
    NeedsSearch,
    NoSuchPuzzle,
    TooLarge,
)
from hanoi_core.generator import DrawnPuzzle, random_puzzles, random_starts
from hanoi_core.grading.audit import Audit, Finding
from hanoi_core.grading.doubts import Doubt
from hanoi_core.grading.mistakes import Mistake
from hanoi_core.grading.verdict import TracedMove, Verdict, verify
from hanoi_core.hints import Hint, Option, hint
from hanoi_core.position import Position
from hanoi_core.puzzle import Move, Puzzle
from hanoi_core.puzzle_fields import make_puzzle
from hanoi_core.rules import Rules
from hanoi_core.solving import MoveList, distance, solve

__all__ = [
    "QUICK",
    "THOROUGH",
    "AmbiguousAnswer",
    "Audit",
    "Doubt",
    "DrawnPuzzle",
    "Effort",
    "Enumeration",
    "Finding",
    "HanoiError",
    "Hint",
    "InvalidField",
    "Mistake",
    "Move",
    "MoveList",
    "NeedsSearch",
    "NoSuchPuzzle",
    "Option",
    "Position",
    "Puzzle",
    "Rules",
    "Solution",
    "SolutionCount",
    "TooLarge",
    "TracedMove",
    "Verdict",
    "count_solutions",
    "distance",
    "enumerate_solutions",
    "hint",
    "make_puzzle",
    "random_puzzles",
    "random_starts",
    "solution_lengths",
    "solve",
    "verify",
]
