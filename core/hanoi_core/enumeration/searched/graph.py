"""A puzzle's state graph, as the arrays that the compiled search needs."""

from collections.abc import Sequence
from itertools import product
from math import gcd
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.caches import MIB
from hanoi_core.puzzles.position import PegMove
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.search.breadth_first import distance_table
from hanoi_core.solvers.search.state_space import BOTH_PEGS_EMPTY, StateSpace, state_count

MAX_LENGTH = 60_000
"""Of a solution that can be counted or listed. A batch holds lengths in 16 bits."""

Choices = tuple[int, ...]
"""A path from the start, as the number of each move's direction in `sorted(rules.allowed)`.

Paths of one length are listed in the order of these tuples.
"""


def pack_move(disk: int, source: int, target: int) -> int:
    return disk << 8 | source << 4 | target


def unpack_move(code: int) -> PegMove:
    return PegMove(code >> 8, code >> 4 & 15, code & 15)


class Graph(NamedTuple):
    """A state is `large << shift | small`. Tables are indexed by such a half, then by direction.

    The small half decides a move, unless its change is `BOTH_PEGS_EMPTY`. An illegal move changes
    nothing.
    """

    start: int
    goal: int
    shift: int
    small_changes: NDArray[np.int32]
    large_changes: NDArray[np.int32]
    small_moves: NDArray[np.uint16]
    large_moves: NDArray[np.uint16]
    distances: NDArray[np.int32]
    """To the goal."""
    is_reversible: bool
    """Whether every move can be undone."""
    choice_by_pegs: NDArray[np.int16]
    """By a packed move's low byte: the number of its direction, or -1 if that is forbidden."""

    @property
    def shortest(self) -> int:
        return int(self.distances[self.start])

    @property
    def directions(self) -> int:
        return int(self.small_changes.shape[1])

    @property
    def size_in_bytes(self) -> int:
        return sum(table.nbytes for table in self if isinstance(table, np.ndarray))

    def _try(self, state: int, choice: int) -> tuple[int, int]:
        """The state that a direction leads to, and its move. An illegal one changes nothing."""
        large, small = divmod(state, 1 << self.shift)
        if (change := self.small_changes.item(small, choice)) != BOTH_PEGS_EMPTY:
            return state + change, self.small_moves.item(small, choice)
        return state + self.large_changes.item(large, choice), self.large_moves.item(large, choice)

    def neighbours(self) -> dict[int, list[int]]:
        """Where each state's moves lead. It is for small graphs."""
        halves = product(range(len(self.large_changes)), range(len(self.small_changes)))
        return {
            state: [to for n in range(self.directions) if (to := self._try(state, n)[0]) != state]
            for state in (large << self.shift | small for large, small in halves)
        }

    def moves_of(self, choices: Choices) -> list[int]:
        """The packed moves of a legal path."""
        state, moves = self.start, []
        for choice in choices:
            state, move = self._try(state, choice)
            moves.append(move)
        return moves

    def choices_of(self, moves: Sequence[int]) -> Choices | None:
        """For packed moves; None unless they are a cycle-free solution."""
        state, seen, choices = self.start, {self.start}, []
        for move in moves:
            if (choice := self.choice_by_pegs.item(move & 0xFF)) < 0:
                return None
            state, made = self._try(state, choice)
            if state in seen or made != move:
                return None
            seen.add(state)
            choices.append(choice)
        return None if self.distances[state] else tuple(choices)


def length_period(rules: Rules) -> int:
    """Any two solutions of a puzzle differ in length by a multiple of this.

    It is the greatest number that divides the length of every round trip that a disk can make.
    """
    moves_to = {0: 0}
    while len(moves_to) < rules.pegs:
        for source, target in rules.allowed:
            if source in moves_to:
                moves_to.setdefault(target, moves_to[source] + 1)
    return gcd(*(moves_to[source] + 1 - moves_to[target] for source, target in rules.allowed))


def graph_work(puzzle: Puzzle) -> int:
    """About how many steps it takes to make the puzzle's graph."""
    return state_count(puzzle.rules, puzzle.disks) * len(puzzle.rules.allowed) // 8


def _puzzle_key(puzzle: Puzzle, _budget: Budget) -> object:
    return puzzle.rules, puzzle.start, puzzle.goal


@cached(LRUCache(136 * MIB, lambda graph: graph.size_in_bytes), key=_puzzle_key, lock=Lock())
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
    ends = (divmod(space.pack(end), space.split) for end in (puzzle.start, puzzle.goal))
    start, goal = (large << shift | small for large, small in ends)
    choice_by_pegs = np.full(256, -1, np.int16)
    choice_by_pegs[pegs] = range(len(pegs))
    return Graph(
        start,
        goal,
        shift,
        np.stack(small_changes, axis=1),
        np.stack(large_changes, axis=1) // space.split << shift,
        (np.stack(small_disks, axis=1) << 8 | pegs).astype(np.uint16),
        (np.stack(large_disks, axis=1) << 8 | pegs).astype(np.uint16),
        distances.ravel(),
        puzzle.rules.reversed() == puzzle.rules,
        choice_by_pegs,
    )
