"""The solver for rules that no other solver knows."""

from collections import deque

from hanoi_core.budget import Budget
from hanoi_core.errors import NoSuchPuzzle, TooLarge
from hanoi_core.puzzles.position import PegMove, Position, after
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.interface import GeneralSolver
from hanoi_core.solvers.plan import Plan, plan_of_moves
from hanoi_core.solvers.search.state_space import most_disks_within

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
        last_moves: dict[Position, PegMove | None] = {puzzle.start: None}
        waiting = deque([puzzle.start])
        while puzzle.goal not in last_moves:
            if not waiting:
                raise NoSuchPuzzle("under these rules the goal cannot be reached")
            here = waiting.popleft()
            budget.charge(1)
            for peg_move in puzzle.rules.legal_steps(here):
                if (there := after(here, peg_move)) not in last_moves:
                    last_moves[there] = peg_move
                    waiting.append(there)
        peg_moves, position = [], puzzle.goal
        while last_move := last_moves[position]:
            peg_moves.append(last_move)
            position = after(position, last_move.undone())
        return plan_of_moves(peg_moves[::-1])
