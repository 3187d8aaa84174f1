"""A puzzle's state graph, as the arrays that the compiled search needs.

A *state* is a position packed into one integer. Its *small half* says how the smaller disks lie,
and its *large half* the others, as in `StateSpace`. A *direction* is a pair of pegs, from and to. A
*choice* is a direction's place in `sorted(rules.allowed)`: on three pegs with every direction
allowed, choice 0 is (0, 1) and choice 2 is (1, 0).
"""

from collections.abc import Sequence
from itertools import product
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.memory import MEMORY
from hanoi_core.puzzles.position import PegMove
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.search.breadth_first import distance_table
from hanoi_core.solvers.search.state_space import BOTH_PEGS_EMPTY, StateSpace, state_count

MAX_LENGTH = 60_000
"""The most moves in a solution that can be counted or listed. A batch holds lengths in 16 bits."""

Choices = tuple[int, ...]
"""A path from the start, as the choice that each move makes.

Paths of one length are listed in the order of these tuples.
"""


def pack_move(disk: int, source: int, target: int) -> int:
    """Pack a move into 16 bits: disk 3 from peg 0 to peg 2 is 0x302."""
    return disk << 8 | source << 4 | target


def unpack_move(code: int) -> PegMove:
    return PegMove(code >> 8, code >> 4 & 15, code & 15)


class Graph(NamedTuple):
    """A puzzle's states and moves, as tables that are indexed by half a state and then by choice.

    A state is `large << shift | small`. The `changes` tables give what a move adds to a state, and
    the `moves` tables give the packed move. The small half decides a move, unless its change is
    `BOTH_PEGS_EMPTY`; then the large half does. An illegal move adds 0.

    The compiled loops unpack the fields by position, so their order matters.
    """

    start: int
    goal: int
    shift: int
    small_changes: NDArray[np.int32]
    large_changes: NDArray[np.int32]
    small_moves: NDArray[np.uint16]
    large_moves: NDArray[np.uint16]
    distances: NDArray[np.int32]
    """Each state's distance to the goal."""
    is_reversible: bool
    """Whether every move can be undone."""
    choice_by_pegs: NDArray[np.int16]
    """The choice for each packed move's low byte, or -1 if that direction is forbidden."""

    @property
    def shortest(self) -> int:
        """The length of a shortest solution."""
        return int(self.distances[self.start])

    @property
    def directions(self) -> int:
        """The number of allowed directions."""
        return int(self.small_changes.shape[1])

    @property
    def size_in_bytes(self) -> int:
        return sum(table.nbytes for table in self if isinstance(table, np.ndarray))

    def follow(self, state: int, choice: int) -> tuple[int, int]:
        """Return the state that a choice leads to, and its packed move.

        If the move is illegal, the state is the same and the packed move means nothing.
        """
        large, small = divmod(state, 1 << self.shift)
        if (change := self.small_changes.item(small, choice)) != BOTH_PEGS_EMPTY:
            return state + change, self.small_moves.item(small, choice)
        return state + self.large_changes.item(large, choice), self.large_moves.item(large, choice)

    def neighbours(self) -> dict[int, list[int]]:
        """Return, for every state, the states one move away. Use it only on a small graph."""
        halves = product(range(len(self.large_changes)), range(len(self.small_changes)))
        neighbours = {}
        for large, small in halves:
            state = large << self.shift | small
            reached = [self.follow(state, choice)[0] for choice in range(self.directions)]
            neighbours[state] = [other for other in reached if other != state]
        return neighbours

    def moves_of(self, choices: Choices) -> list[int]:
        """Return the packed moves of a path, which must be legal."""
        state, moves = self.start, []
        for choice in choices:
            state, move = self.follow(state, choice)
            moves.append(move)
        return moves

    def choices_of(self, moves: Sequence[int]) -> Choices | None:
        """Return the path that packed moves take; None if they are no cycle-free solution."""
        state, seen, choices = self.start, {self.start}, []
        for move in moves:
            if (choice := self.choice_by_pegs.item(move & 0xFF)) < 0:
                return None
            state, made = self.follow(state, choice)
            if state in seen or made != move:
                return None
            seen.add(state)
            choices.append(choice)
        return None if self.distances[state] else tuple(choices)


def length_period(rules: Rules) -> int:
    """Return a number that divides the difference in length between any two solutions.

    It is the greatest number that divides the length of every round trip that a disk can make.
    """
    # Take any one route from peg 0 to each peg. A direction then gives a second route to its
    # target, and the period is the greatest common divisor of the differences in length.
    moves_to = {0: 0}
    while len(moves_to) < rules.pegs:
        for source, target in rules.allowed:
            if source in moves_to:
                moves_to.setdefault(target, moves_to[source] + 1)
    return gcd(*(moves_to[source] + 1 - moves_to[target] for source, target in rules.allowed))


def graph_work(puzzle: Puzzle) -> int:
    """Return about how many steps it takes to make the puzzle's graph."""
    return state_count(puzzle.rules, puzzle.disks) * len(puzzle.rules.allowed) // 8


def _puzzle_key(puzzle: Puzzle, _budget: Budget) -> object:
    return puzzle.rules, puzzle.start, puzzle.goal


@MEMORY.cached(key=_puzzle_key, size=lambda graph: graph.size_in_bytes, is_slow=True)
def graph_of(puzzle: Puzzle, budget: Budget) -> Graph:
    """Return the puzzle's graph. It is cached, and the budget is charged only when it is made.

    It covers all disks: a solution that is not shortest may move one that is already in place.
    """
    space = StateSpace(puzzle.rules, puzzle.disks)
    directions = sorted(puzzle.rules.allowed)
    small_changes, large_changes = zip(*(space.changes([each]) for each in directions), strict=True)
    small_disks, large_disks = zip(*map(space.moved_disks, directions), strict=True)
    packed_pegs = np.array([pack_move(0, *direction) for direction in directions])
    # The small halves are padded to a power of two, since a shift is quicker than a division.
    shift = (space.split - 1).bit_length()
    distances = np.zeros((space.size // space.split, 1 << shift), np.int32)
    unpadded_distances = distance_table(space, space.pack(puzzle.goal), budget)
    distances[:, : space.split] = unpadded_distances.reshape(-1, space.split)
    ends = (divmod(space.pack(end), space.split) for end in (puzzle.start, puzzle.goal))
    start, goal = (large << shift | small for large, small in ends)
    choice_by_pegs = np.full(256, -1, np.int16)
    choice_by_pegs[packed_pegs] = range(len(packed_pegs))
    return Graph(
        start=start,
        goal=goal,
        shift=shift,
        small_changes=np.stack(small_changes, axis=1),
        large_changes=np.stack(large_changes, axis=1) // space.split << shift,
        small_moves=(np.stack(small_disks, axis=1) << 8 | packed_pegs).astype(np.uint16),
        large_moves=(np.stack(large_disks, axis=1) << 8 | packed_pegs).astype(np.uint16),
        distances=distances.ravel(),
        is_reversible=puzzle.rules.reversed() == puzzle.rules,
        choice_by_pegs=choice_by_pegs,
    )
