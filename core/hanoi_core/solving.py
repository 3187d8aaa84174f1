"""Choose the solver for a puzzle, and read its plan as moves and positions."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from threading import Lock

from cachetools import LRUCache, cached

from hanoi_core.caches import MIB
from hanoi_core.errors import InvalidField
from hanoi_core.figures import to_digits
from hanoi_core.plan import Plan
from hanoi_core.position import Position
from hanoi_core.puzzle import Move, Puzzle
from hanoi_core.solvers import colour_plans, colour_recursion, more_pegs, three_pegs
from hanoi_core.solvers.colour_search import best_choice
from hanoi_core.solvers.more_pegs import QUICK, Effort, Remainder

_NODE_BYTES = 200


@dataclass(frozen=True)
class MoveList:
    """A puzzle's moves, of which any window can be read without those before it."""

    puzzle: Puzzle
    plan: Plan = field(repr=False)

    @property
    def length(self) -> int:
        """The number of moves. `len()` could not return 2^64 - 1."""
        return self.plan.length

    @property
    def optimality(self) -> str:
        """`proven`, `conjectured` or `no`, judged by length."""
        if self.puzzle.method != "shortest" and self.length > distance(self.puzzle):
            return "no"
        return certainty(self.puzzle)

    def moves(self, offset: int = 0, limit: int | None = None) -> Iterator[Move]:
        count = window_size(self.length, offset, limit)
        return map(self.puzzle.named, self.plan.steps(offset, count))

    def position(self, step: int) -> Position:
        """The position after `step` moves."""
        if not 0 <= step <= self.length:
            raise InvalidField("step", f"must be from 0 to {to_digits(self.length)}, the last move")
        return self.plan.position_after(step, self.puzzle.start)


def window_size(total: int, offset: int, limit: int | None) -> int:
    """How many of `total` items lie in a window."""
    if offset < 0 or (limit or 0) < 0:
        raise InvalidField("offset" if offset < 0 else "limit", "must not be negative")
    left = max(0, total - offset)
    return left if limit is None else min(left, limit)


def solve(puzzle: Puzzle, effort: Effort = QUICK) -> MoveList:
    """The moves that `puzzle.method` asks for.

    On more than three pegs it may raise `NeedsSearch`, which `effort=THOROUGH` lifts, or
    `TooLarge`.

    >>> from hanoi_core import make_puzzle
    >>> next(solve(make_puzzle(64)).moves(offset=2**63 - 1))
    Move(disk=64, source='A', target='C', size=None, color=None)
    """
    if puzzle.pegs > 3 or puzzle.variant.colors > 1:
        return MoveList(puzzle, _costly_plan(puzzle, effort))
    if puzzle.method == "longest":
        return MoveList(puzzle, three_pegs.longest(puzzle.disks, *_own_ends(puzzle)))
    return MoveList(puzzle, three_pegs.shortest(puzzle.variant.allows, puzzle.start, puzzle.goal))


def distance(puzzle: Puzzle, effort: Effort = QUICK) -> int:
    """The fewest moves from start to goal, whatever `puzzle.method` is."""
    if puzzle.variant.colors > 1:
        choice = best_choice(puzzle.variant.colors, puzzle.start, puzzle.goal)
        return choice.moves if choice else 0
    if puzzle.pegs > 3:
        return more_pegs.shortest(puzzle.start, puzzle.goal, effort).length
    return three_pegs.shortest(puzzle.variant.allows, puzzle.start, puzzle.goal).length


def certainty(puzzle: Puzzle) -> str:
    """Whether `distance(puzzle)` is `proven` or `conjectured`."""
    conjectured = puzzle.pegs > 4 and Remainder.of(puzzle.start, puzzle.goal).conjectured
    return "conjectured" if conjectured else "proven"


def _own_ends(puzzle: Puzzle) -> tuple[int, int]:
    assert puzzle.source is not None and puzzle.target is not None
    return puzzle.source, puzzle.target


def _plan_key(puzzle: Puzzle, effort: Effort) -> object:
    return puzzle.variant, puzzle.start, puzzle.goal, puzzle.method, effort.states


def plan_bytes(plan: Plan) -> int:
    """For a cache. It includes room for a key of two positions."""
    return len(plan.nodes()) * _NODE_BYTES + 80_000


@cached(LRUCache(48 * MIB, getsizeof=plan_bytes), key=_plan_key, lock=Lock())
def _costly_plan(puzzle: Puzzle, effort: Effort) -> Plan:
    """Cached, because a client asks for page after page of the same plan."""
    colors = puzzle.variant.colors
    if puzzle.pegs > 3:
        return more_pegs.shortest(puzzle.start, puzzle.goal, effort)
    if puzzle.method == "recursive":
        return colour_recursion.recursive(colors, puzzle.disks, *_own_ends(puzzle))
    return colour_plans.shortest(colors, puzzle.start, puzzle.goal)
