"""The solver for bicolor and tricolor."""

from hanoi_core.budget import Budget
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules, every_direction
from hanoi_core.solvers.colours.choices import best_choice
from hanoi_core.solvers.colours.plans import shortest_plan
from hanoi_core.solvers.interface import GeneralSolver
from hanoi_core.solvers.plan import Plan
from hanoi_core.solvers.starts.explored import nearby_starts, whole_table_starts
from hanoi_core.solvers.starts.played import scattered_starts

_MOST_QUICK_DISKS = 100


class ColourSolver(GeneralSolver):
    """The solver for two or three disks to a size, on three pegs with every direction allowed."""

    start_sources = (whole_table_starts, scattered_starts, nearby_starts)
    most_disks_drawn = 3000

    def handles_rules(self, rules: Rules) -> bool:
        return rules.colors in (2, 3) and rules == Rules(3, every_direction(3), rules.colors)

    def is_slow(self, rules: Rules, disks: int) -> bool:
        return disks > _MOST_QUICK_DISKS

    def plan(self, puzzle: Puzzle, budget: Budget) -> Plan:
        return shortest_plan(puzzle.rules.colors, puzzle.start, puzzle.goal)

    def distance(self, puzzle: Puzzle, budget: Budget) -> int:
        choice = best_choice(puzzle.rules.colors, puzzle.start, puzzle.goal)
        return choice.moves if choice else 0
