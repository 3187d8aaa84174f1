"""The solver for rules that no other one knows."""

from collections import deque

from hanoi_core.budget import Budget
from hanoi_core.errors import NoSuchPuzzle, TooLarge
from hanoi_core.puzzles.position import Position, Step, after
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.interface import GeneralSolver
from hanoi_core.solvers.search.state_space import most_disks_within
from hanoi_core.solving.plan import Plan, plan_of_steps

_MOST_POSITIONS = 1 << 16


class LastResortSolver(GeneralSolver):
    """Breadth-first search that asks `Rules.legal_steps` for every move, and assumes nothing."""

    start_sources = ()

    def handles_rules(self, rules: Rules) -> bool:
        return True

    def is_slow(self, rules: Rules, disks: int) -> bool:
        return True

    def reach(self, rules: Rules, states: int) -> int:
        return most_disks_within(rules, min(states, _MOST_POSITIONS))

    def admit(self, puzzle: Puzzle, budget: Budget) -> None:
        if puzzle.disks > (most := self.reach(puzzle.rules, budget.effort.states)):
            raise TooLarge(f"under these rules at most {most} disks can be solved")

    def plan(self, puzzle: Puzzle, budget: Budget) -> Plan:
        self.admit(puzzle, budget)
        last_steps: dict[Position, Step | None] = {puzzle.start: None}
        waiting = deque([puzzle.start])
        while puzzle.goal not in last_steps:
            if not waiting:
                raise NoSuchPuzzle("under these rules the goal cannot be reached")
            here = waiting.popleft()
            budget.charge(1)
            for step in puzzle.rules.legal_steps(here):
                if (there := after(here, step)) not in last_steps:
                    last_steps[there] = step
                    waiting.append(there)
        steps, position = [], puzzle.goal
        while last_step := last_steps[position]:
            steps.append(last_step)
            position = after(position, last_step.undone())
        return plan_of_steps(steps[::-1])
