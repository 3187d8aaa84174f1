"""The compiled loop of a `Walk`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.compiling import compiled
from hanoi_core.enumeration.searched.graph import Graph
from hanoi_core.solvers.search.state_space import BOTH_PEGS_EMPTY

NO_BOUND = 1 << 30
# A pending move is one number: to which state, from which depth, and by which direction.
STATE_SHIFT, DEPTH_SHIFT, DEPTH_MASK, CHOICE_MASK = 32, 8, (1 << 24) - 1, (1 << 8) - 1


class Stack(NamedTuple):
    """A walk's memory."""

    states: NDArray[np.int64]
    """Those of the path, by depth."""
    choices: NDArray[np.int64]
    """The direction that was taken from each."""
    pending: NDArray[np.int64]
    """The moves yet to be tried, the next one last."""
    on_path: NDArray[np.bool_]
    """By state."""


class Progress(NamedTuple):
    """Where the loop stopped, and what it did since it last stopped."""

    depth: int = 0
    pending: int = -1
    """How many moves are. It is -1 before the first step, and 0 once the walk has ended."""
    on_begin: int = 0
    """How many of the path's first moves are those of the beginning; -1 once it is past that."""
    on_end: int = 0
    next_bound: int = NO_BOUND
    """The least bound that would have let the walk go further somewhere."""
    steps: int = 0
    found: int = 0
    """Solutions of exactly the bound's length."""
    written: int = 0


@compiled
def advance(
    graph: Graph,
    stack: Stack,
    before: Progress,
    begin: NDArray[np.int64],
    end: NDArray[np.int64],
    bound: int,
    most_steps: int,
    most_found: int,
    counts: NDArray[np.int64],
    out: NDArray[np.uint16],
) -> Progress:
    """Walk on, between two points, adding each solution to `counts` by its length.

    Those of the bound's length are written to `out`, unless that is empty: for each, how many moves
    it shares with the one before, and then its other moves.

    This is one function because a call would cost more than a step. Indexes are unsigned, to spare
    the check for negative ones.
    """
    _, _, small_changes, large_changes, small_moves, large_moves, distances = graph
    states, choices, pending, on_path = stack
    depth, top, on_begin, on_end, next_bound = before[:5]
    directions, shift, index = small_changes.shape[1], graph.shift, np.uint64
    mask = (1 << shift) - 1
    steps = found = written = shared = 0
    state, must_expand, top = graph.start, top < 0, max(0, top)
    while True:
        if must_expand:
            states[index(depth)], on_path[index(state)] = state, True
            small, large = index(state & mask), index(state >> shift)
            moves_left, nearest_cut = bound - depth - 1, NO_BOUND
            # Each move is written, and kept by raising `top`: a branch here would be mispredicted.
            for choice in range(directions - 1, -1, -1):
                change, other = (
                    small_changes[small, index(choice)],
                    large_changes[large, index(choice)],
                )
                reached = state + (other if change == BOTH_PEGS_EMPTY else change)
                distance = distances[index(reached)] + on_path[index(reached)] * NO_BOUND
                pending[index(top)] = reached << STATE_SHIFT | depth << DEPTH_SHIFT | choice
                top += distance <= moves_left
                nearest_cut = min(nearest_cut, distance + (distance <= moves_left) * NO_BOUND)
            next_bound = min(next_bound, depth + 1 + nearest_cut)
            steps, must_expand = steps + directions, False
        if top == 0 or steps >= most_steps or found >= most_found:
            break
        top -= 1
        move = pending[index(top)]
        state, choice = move >> STATE_SHIFT, move & CHOICE_MASK
        while depth > move >> DEPTH_SHIFT & DEPTH_MASK:
            on_path[index(states[index(depth)])] = False
            depth -= 1
        if depth <= on_begin:
            if depth == on_begin and choice < begin[depth]:
                continue
            follows_begin = depth == on_begin and choice == begin[depth] and depth + 1 < len(begin)
            on_begin = depth + 1 if follows_begin else -1
        if depth <= on_end:
            # The end's own branch is entered, unless the end is just before it.
            if depth < on_end or choice >= end[depth] + (depth + 1 < len(end)):
                top = 0
                break
            on_end += choice == end[depth]
        choices[index(depth)], shared = choice, min(shared, depth)
        if distances[index(state)]:
            depth, must_expand = depth + 1, True
            continue
        counts[index(depth + 1)] += 1
        found += depth + 1 == bound
        if depth + 1 == bound and len(out):
            out[index(written)] = shared
            for at in range(shared, bound):
                here, taken = states[index(at)], index(choices[index(at)])
                small, large = index(here & mask), index(here >> shift)
                by_small, by_large = small_moves[small, taken], large_moves[large, taken]
                is_large = small_changes[small, taken] == BOTH_PEGS_EMPTY
                out[index(written + 1 + at - shared)] = by_large if is_large else by_small
            written, shared = written + 1 + bound - shared, depth
            if written + bound + 1 > len(out):
                break
    return Progress(depth, top, on_begin, on_end, next_bound, steps, found, written)
