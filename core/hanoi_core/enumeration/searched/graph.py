"""A puzzle's state graph, as the arrays that a walk needs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.position import Step
from hanoi_core.puzzle import Puzzle
from hanoi_core.solvers.search.breadth_first import distance_table
from hanoi_core.solvers.search.state_space import BOTH_PEGS_EMPTY, StateSpace

MAX_LENGTH = 60_000
"""Of a solution that can be counted or listed. A batch holds lengths in 16 bits."""

Choices = tuple[int, ...]
"""A path from the start, as the number of each move's direction in `sorted(rules.allowed)`.

Paths of one length are listed in the order of these tuples.
"""


def pack_move(disk: int, source: int, target: int) -> int:
    return disk << 8 | source << 4 | target


def unpack_move(code: int) -> Step:
    return Step(code >> 8, code >> 4 & 15, code & 15)


class Graph(NamedTuple):
    """A state is `large << shift | small`. Tables are indexed by such a half, then by direction.

    The small half decides a move, unless its change is `BOTH_PEGS_EMPTY`. An illegal move changes
    nothing.
    """

    start: int
    shift: int
    small_changes: NDArray[np.int32]
    large_changes: NDArray[np.int32]
    small_moves: NDArray[np.uint16]
    large_moves: NDArray[np.uint16]
    distances: NDArray[np.int32]
    """To the goal."""

    @property
    def shortest(self) -> int:
        return int(self.distances[self.start])

    @property
    def directions(self) -> int:
        return int(self.small_changes.shape[1])

    @property
    def size_in_bytes(self) -> int:
        return sum(table.nbytes for table in self if isinstance(table, np.ndarray))

    def successors(self, states: NDArray[np.int64]) -> NDArray[np.int64]:
        """By state and then by direction."""
        large, small = np.divmod(states, 1 << self.shift)
        changes = self.small_changes[small]
        changes = np.where(changes == BOTH_PEGS_EMPTY, self.large_changes[large], changes)
        reached: NDArray[np.int64] = states[:, None] + changes
        return reached

    def choices_of(self, moves: Sequence[int], directions: dict[int, int]) -> Choices | None:
        """For packed moves; None unless they are a cycle-free solution."""
        state, seen, choices = self.start, {self.start}, []
        for move in moves:
            if (direction := directions.get(move & 0xFF)) is None:
                return None
            large, small = divmod(state, 1 << self.shift)
            half, changes, made = small, self.small_changes, self.small_moves
            if changes.item(small, direction) == BOTH_PEGS_EMPTY:
                half, changes, made = large, self.large_changes, self.large_moves
            state += changes.item(half, direction)
            if state in seen or made.item(half, direction) != move:
                return None
            seen.add(state)
            choices.append(direction)
        return None if self.distances[state] else tuple(choices)


def graph_of(puzzle: Puzzle, budget: Budget) -> Graph:
    """Of all disks: a solution that is not shortest may move one that is already in place."""
    space = StateSpace(puzzle.rules, puzzle.disks)
    directions = sorted(puzzle.rules.allowed)
    small_changes, large_changes = zip(*(space.changes([each]) for each in directions), strict=True)
    small_disks, large_disks = zip(*map(space.moved_disks, directions), strict=True)
    pegs = np.array([pack_move(0, *direction) for direction in directions])
    # The small halves are padded to a power of two, since a shift is quicker than a division.
    shift = (space.split - 1).bit_length()
    distances = np.zeros((space.size // space.split, 1 << shift), np.int32)
    table = distance_table(space, space.pack(puzzle.goal), budget)
    distances[:, : space.split] = table.reshape(-1, space.split)
    large, small = divmod(space.pack(puzzle.start), space.split)
    return Graph(
        large << shift | small,
        shift,
        np.stack(small_changes, axis=1),
        np.stack(large_changes, axis=1) // space.split << shift,
        (np.stack(small_disks, axis=1) << 8 | pegs).astype(np.uint16),
        (np.stack(large_disks, axis=1) << 8 | pegs).astype(np.uint16),
        distances.ravel(),
    )
