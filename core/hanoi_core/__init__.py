"""The mathematics of the Tower of Hanoi. Only the names listed here are public."""

from hanoi_core.budget import QUICK, THOROUGH, Effort
from hanoi_core.distance_counts.distances import Distances, distances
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
from hanoi_core.grading.audit import Audit, Finding
from hanoi_core.grading.doubts import Doubt
from hanoi_core.grading.mistakes import Mistake
from hanoi_core.grading.verdict import TracedMove, Verdict, verify
from hanoi_core.puzzles.fields import make_puzzle
from hanoi_core.puzzles.position import Position
from hanoi_core.puzzles.puzzle import Move, Puzzle
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solving.generator import DrawnPuzzle, random_puzzles, random_starts
from hanoi_core.solving.hints import Hint, Option, hint
from hanoi_core.solving.move_list import MoveList, distance, solve

__all__ = [
    "QUICK",
    "THOROUGH",
    "AmbiguousAnswer",
    "Audit",
    "Distances",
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
    "distances",
    "enumerate_solutions",
    "hint",
    "make_puzzle",
    "random_puzzles",
    "random_starts",
    "solution_lengths",
    "solve",
    "verify",
]
