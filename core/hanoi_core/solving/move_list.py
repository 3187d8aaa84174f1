"""Solve a puzzle, and read its plan as moves and positions."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from hanoi_core.budget import QUICK, Budget, Effort
from hanoi_core.errors import InvalidField
from hanoi_core.figures import to_digits
from hanoi_core.memory import MEMORY
from hanoi_core.puzzles.forms import GivenWhole, as_whole, as_whole_or_none
from hanoi_core.puzzles.position import Position
from hanoi_core.puzzles.puzzle import Move, Puzzle
from hanoi_core.solvers.choice import solver_for
from hanoi_core.solvers.interface import Solver
from hanoi_core.solvers.methods import plan_by_method
from hanoi_core.solvers.plan import Plan

_NODE_BYTES = 200
_POINTER_BYTES = 8


@dataclass(frozen=True)
class MoveList:
    """A puzzle's moves, of which any window can be read without those before it."""

    puzzle: Puzzle
    plan: Plan = field(repr=False, compare=False)

    @property
    def length(self) -> int:
        """The number of moves. `len()` could not return 2^64 - 1."""
        return self.plan.length

    @property
    def optimality(self) -> str:
        """Whether no solution is shorter: `proven`, `conjectured` or `no`, judged by length."""
        if self.puzzle.method != "shortest" and self.length > distance(self.puzzle):
            return "no"
        return certainty(self.puzzle)

    def moves(self, offset: GivenWhole = 0, limit: GivenWhole | None = None) -> Iterator[Move]:
        """Iterate over at most `limit` moves, skipping the first `offset`."""
        offset, limit = checked_window(offset, limit)
        count = window_size(self.length, offset, limit)
        return map(self.puzzle.named, self.plan.peg_moves(offset, count))

    def position(self, step: GivenWhole) -> Position:
        """Return the position after `step` moves."""
        if (step := as_whole("step", step)) > self.length:
            raise InvalidField("step", f"must be from 0 to {to_digits(self.length)}, the last move")
        return self.plan.position_after(step, self.puzzle.start)


def checked_window(offset: GivenWhole, limit: GivenWhole | None) -> tuple[int, int | None]:
    return as_whole("offset", offset), as_whole_or_none("limit", limit)


def window_size(total: int, offset: int, limit: int | None) -> int:
    """Return how many of `total` items lie in a window."""
    left = max(0, total - offset)
    return left if limit is None else min(left, limit)


def solve(puzzle: Puzzle, effort: Effort = QUICK) -> MoveList:
    """Return the moves that `puzzle.method` asks for.

    Where that takes a search it may raise `NeedsSearch`, which `effort=THOROUGH` lifts, or
    `TooLarge`.

    >>> from hanoi_core import make_puzzle
    >>> next(solve(make_puzzle(64)).moves(offset=2**63 - 1))
    Move(disk=64, source='A', target='C', size=None, color=None)
    """
    return MoveList(puzzle, plan_within(puzzle, Budget(effort)))


def distance(puzzle: Puzzle, effort: Effort = QUICK) -> int:
    """Return the fewest moves from start to goal, whatever `puzzle.method` is."""
    return distance_within(puzzle, Budget(effort))


def certainty(puzzle: Puzzle) -> str:
    """Return `proven` or `conjectured`, to say how sure `distance(puzzle)` is."""
    return solver_for(puzzle).certainty(puzzle)


def plan_within(puzzle: Puzzle, budget: Budget) -> Plan:
    """Return the plan that `puzzle.method` asks for, from the cache or by charging `budget`."""
    solver = solver_for(puzzle)
    get_plan = _cached_plan if solver.worth_caching else _new_plan
    return get_plan(solver, puzzle, budget)


def distance_within(puzzle: Puzzle, budget: Budget) -> int:
    """Return the fewest moves from start to goal, charging any search to `budget`."""
    return solver_for(puzzle).distance(puzzle, budget)


def _new_plan(solver: Solver, puzzle: Puzzle, budget: Budget) -> Plan:
    if puzzle.method == "shortest":
        return solver.plan(puzzle, budget)
    return plan_by_method(puzzle)


def plan_bytes(plan: Plan) -> int:
    """Estimate the memory that a plan takes in a cache, with a key of two positions."""
    return len(plan.nodes()) * _NODE_BYTES + len(plan.parts) * _POINTER_BYTES + 80_000


def _plan_key(_solver: Solver, puzzle: Puzzle, budget: Budget) -> object:
    # With the effort in the key, a request is refused whether or not a job has found its plan.
    return puzzle.rules, puzzle.start, puzzle.goal, puzzle.method, budget.effort.states


# A client asks for page after page of the same plan.
_cached_plan = MEMORY.cached(key=_plan_key, size=plan_bytes)(_new_plan)
