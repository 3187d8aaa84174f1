"""The small disks alone, or the large disks alone: their moves, and distances among them.

A *state* is a position of those disks, packed as `search/state_space.py` describes. A *pair* is an
index in `pairs_of`: on four pegs, pair 0 is pegs 0 and 1, and pair 5 is pegs 2 and 3.
"""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.compiling import compiled
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.search.state_space import BOTH_PEGS_EMPTY, StateSpace

DistanceTable = NDArray[np.int8]
UNREACHED = -1
EVERYWHERE = -1


def pairs_of(pegs: int) -> list[tuple[int, int]]:
    """Return every pair of pegs. Between two, at most one move is legal, and a second undoes it."""
    return list(combinations(range(pegs), 2))


class Moves(NamedTuple):
    """The tables of `StateSpace.changes`, by half of a state and by pair of pegs."""

    states: int
    """The number of states."""
    split: int
    by_small_half: NDArray[np.int32]
    by_large_half: NDArray[np.int32]


@lru_cache(32)
def moves_of(rules: Rules, disks: int) -> Moves:
    """Return the tables of moves for `disks` disks alone."""
    space = StateSpace(rules, disks)
    changes = [space.changes([pair, pair[::-1]]) for pair in pairs_of(rules.pegs)]
    small, large = (np.stack(half, axis=1) for half in zip(*changes, strict=True))
    return Moves(space.size, space.split, small, large)


@compiled
def state_after(moves: Moves, state: int, pair: int) -> int:
    """Return the state after the move between a pair of pegs, or the same if both are empty."""
    change: int = moves.by_small_half[state % moves.split, pair]
    if change == BOTH_PEGS_EMPTY:
        change = moves.by_large_half[state // moves.split, pair]
    return state + change


@compiled
def distances_from(moves: Moves, origin: int, until: int) -> DistanceTable:
    """Return each state's distance from `origin`, found breadth first.

    It stops at the state `until`, unless that is `EVERYWHERE`. Farther ones may stay `UNREACHED`.
    """
    states, split, by_small_half, by_large_half = moves
    distances, queue = np.full(states, UNREACHED, np.int8), np.empty(states + 1, np.uint32)
    distances[origin], queue[0] = 0, origin
    taken, queued = 0, 1
    while taken < queued and queue[taken] != until:
        state = queue[taken]
        large, small = divmod(state, np.uint32(split))
        farther = distances[state] + 1
        for pair in range(by_small_half.shape[1]):
            change, other = by_small_half[small, pair], by_large_half[large, pair]
            reached = np.uint32(state + (other if change == BOTH_PEGS_EMPTY else change))
            # Each state is written, and kept by counting it: a branch would be mispredicted.
            known = distances[reached]
            queue[queued], distances[reached] = reached, farther if known == UNREACHED else known
            queued += known == UNREACHED
        taken += 1
    return distances
