"""Count every cycle-free solution of a small puzzle, by Knuth's frontier search.

The graph's edges are decided one at a time: a solution takes each or skips it. The *frontier* is
the positions that have both decided and undecided edges. All that matters of the decisions so far
is each frontier position's *mate*: the other end of the piece of path that ends there. Once a-b and
b-c are taken, a and c are mates and b is full. Start and goal begin as mates, so a solution is
complete when the last piece closes into a ring.

A frontier position has one of 15 *slots*, and a 64-bit integer holds all their mates. In this
module a *state* is such an integer, and a *level* is all the states before one decision.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget, Effort
from hanoi_core.enumeration.searched.edge_order import Edge, narrow_edge_order
from hanoi_core.enumeration.searched.graph import graph_of
from hanoi_core.errors import NeedsSearch
from hanoi_core.memory import MEMORY
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.solvers.search.state_space import state_count

Mates = NDArray[np.int64]
"""An array of states. In each, four bits for each slot give the slot of its mate.

A position that no taken edge touches is its own mate.
"""

_MOST_POSITIONS = 2048
_SLOTS = _FULL = 15
"""`_FULL` is the mate of a position that has both its edges."""
_UNTOUCHED = sum(slot << 4 * slot for slot in range(_SLOTS))
_MOST_STATES = 1 << 24
_MOST_STATES_AT_ONCE = 1 << 20
_STEPS_PER_STATE = 32
# A decision leads to one of these, or to a state of the next level, numbered after them.
_NO_SOLUTION, _SOLUTION, _FIRST_STATE = range(3)


class _Decision(NamedTuple):
    """An edge to take or skip, given by the slots of its ends."""

    slots: tuple[int, int]
    freed: list[int]
    """The slots of the ends that have no later edge."""


class _Level(NamedTuple):
    """Where each state before a decision leads: to an outcome, or to a state of the next level."""

    if_skipped: NDArray[np.int32]
    if_taken: NDArray[np.int32]


def is_worth_trying_frontier(puzzle: Puzzle) -> bool:
    """Return whether the graph is small and has no one-way moves.

    Its frontier may still prove too wide.
    """
    rules = puzzle.rules
    return rules.reversed() == rules and state_count(rules, puzzle.disks) <= _MOST_POSITIONS


def _key(puzzle: Puzzle, effort: Effort) -> object:
    return puzzle.rules, puzzle.start, puzzle.goal, effort.steps


@MEMORY.cached(key=_key, size=lambda counts: 200 * len(counts or ()), is_slow=True)
def count_every_length(puzzle: Puzzle, effort: Effort) -> dict[int, int] | None:
    """Return the result of `search_frontier`, cached; None also if the effort's steps run out."""
    try:
        return search_frontier(puzzle, Budget(effort))
    except NeedsSearch:
        return None


def search_frontier(puzzle: Puzzle, budget: Budget) -> dict[int, int] | None:
    """Return how many solutions have each length; None if the frontier is too wide.

    The puzzle must pass `is_worth_trying_frontier`. Making its graph is not charged to the budget.
    """
    graph = graph_of(puzzle, Budget(Effort(progress=budget.effort.progress)))
    if not graph.shortest:
        return {0: 1}
    ends = graph.start, graph.goal
    edges = narrow_edge_order(graph.neighbours(), ends, budget)
    if not (decisions := _assign_slots(edges, ends)):
        return None
    levels, state_total = [], 0
    for level in _levels(decisions):
        budget.charge(_STEPS_PER_STATE * len(level.if_taken))
        levels.append(level)
        state_total += len(level.if_taken)
        if state_total > _MOST_STATES or len(level.if_taken) > _MOST_STATES_AT_ONCE:
            return None
    levels = _without_repeats(levels, budget)
    # With each length's count in its own `width` bits, one integer holds a polynomial. The total
    # gives a width that is enough, since no length's count exceeds it.
    width = _weighted_count(levels, bits_per_move=0, budget=budget).bit_length()
    polynomial = _weighted_count(levels, bits_per_move=width, budget=budget)
    mask = (1 << width) - 1
    counts = ((polynomial >> width * length) & mask for length in range(len(edges) + 1))
    return {length: count for length, count in enumerate(counts) if count}


def _assign_slots(edges: Sequence[Edge], ends: Edge) -> list[_Decision] | None:
    """Return a decision for each edge; None if the frontier needs more slots than there are.

    A position holds a slot from its first edge to its last. Start and goal begin in 0 and 1.
    """
    last_edge = {position: number for number, edge in enumerate(edges) for position in edge}
    slot_of, free = dict(zip(ends, (0, 1), strict=True)), list(range(2, _SLOTS))
    decisions = []
    for number, (one, other) in enumerate(edges):
        for position in (one, other):
            if position not in slot_of:
                if not free:
                    return None
                slot_of[position] = free.pop()
        freed = [slot_of[position] for position in (one, other) if last_edge[position] == number]
        decisions.append(_Decision((slot_of[one], slot_of[other]), freed))
        free += freed
    return decisions


def _mate(states: Mates, slot: int | Mates) -> Mates:
    """Return the mate of `slot` in each state."""
    return states >> 4 * slot & 15


def _with_mate(states: Mates, slot: int | Mates, mate: int | Mates) -> Mates:
    """Return a copy of the states in which `slot` has this mate."""
    return states & ~(15 << 4 * slot) | mate << 4 * slot


def _levels(decisions: Sequence[_Decision]) -> Iterator[_Level]:
    """Yield the level of each decision in turn. Each is computed for all its states at once."""
    # The only first state has start and goal as mates, as if an edge joined them.
    states = _with_mate(_with_mate(np.array([_UNTOUCHED]), 0, 1), 1, 0)
    for (one, other), freed in decisions:
        # Taking the edge joins two pieces: its own ends become full, and the far ends mates. An
        # untouched position is its own far end, so the second write undoes its being full.
        far_one, far_other = _mate(states, one), _mate(states, other)
        closes_a_ring = far_one == other
        can_take = np.flatnonzero((far_one != _FULL) & (far_other != _FULL) & ~closes_a_ring)
        far_one, far_other = far_one[can_take], far_other[can_take]
        taken = _with_mate(_with_mate(states[can_take], one, _FULL), other, _FULL)
        taken = _with_mate(_with_mate(taken, far_one, far_other), far_other, far_one)

        # Skipping the edge leaves a state as it is.
        reached = np.concatenate([states, taken])
        is_alive = np.ones(len(reached), bool)
        for slot in freed:
            # A piece of path that ends at a position with no edge left can never be joined up.
            mate = _mate(reached, slot)
            is_alive &= (mate == slot) | (mate == _FULL)
            reached = _with_mate(reached, slot, slot)
        following, numbers = np.unique(reached[is_alive], return_inverse=True)
        children = np.full(len(reached), _NO_SOLUTION, np.int32)
        children[is_alive] = numbers + _FIRST_STATE

        if_taken = np.full(len(states), _NO_SOLUTION, np.int32)
        if_taken[can_take] = children[len(states) :]
        # Closing a ring completes a solution only if no other piece of path is left over.
        rings = np.flatnonzero(closes_a_ring)
        if_taken[rings[_count_ends(states[rings]) == 2]] = _SOLUTION
        yield _Level(children[: len(states)].copy(), if_taken)
        states = following


def _count_ends(states: Mates) -> NDArray[np.int64]:
    """Return, for each state, how many of its slots are the end of a piece of path."""
    slots = np.arange(_SLOTS)
    mates = _mate(states[:, None], slots)
    ends: NDArray[np.int64] = ((mates != slots) & (mates != _FULL)).sum(axis=1)
    return ends


def _without_repeats(levels: Sequence[_Level], budget: Budget) -> list[_Level]:
    """Return the levels with the states that have equal futures merged, and dead ends cut off.

    It works from the last level up: two states are equal if both decisions lead to equal states.
    """
    merged = []
    renumbered = np.array([_NO_SOLUTION, _SOLUTION], np.int64)
    for if_skipped, if_taken in reversed(levels):
        budget.charge(len(if_taken))
        pairs = renumbered[if_skipped] << 32 | renumbered[if_taken]
        distinct, numbers = np.unique(pairs, return_inverse=True)
        merged.append(_Level((distinct >> 32).astype(np.int32), distinct.astype(np.int32)))
        numbers = np.where(pairs == _NO_SOLUTION, _NO_SOLUTION, numbers + _FIRST_STATE)
        renumbered = np.concatenate([[_NO_SOLUTION, _SOLUTION], numbers])
    return merged[::-1]


def _weighted_count(levels: Sequence[_Level], bits_per_move: int, budget: Budget) -> int:
    """Return the sum over all solutions of `2 ** (bits_per_move * length)`.

    With 0 bits, that is the number of solutions.
    """
    outcomes: NDArray[Any] = np.array([0, 1], object)
    below = outcomes
    for if_skipped, if_taken in reversed(levels):
        budget.charge(len(if_taken) * (1 + bits_per_move // 8))
        here, can_take = below[if_skipped], if_taken != _NO_SOLUTION
        here[can_take] += below[if_taken[can_take]] << bits_per_move
        below = np.concatenate([outcomes, here])
    return int(below[_FIRST_STATE])
