"""Positions by distance on the classic three pegs, by recursion on the largest disk.

Each array here is a histogram: its entry d counts the positions that are d moves away.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from hanoi_core.puzzles.position import Position, pegs_of, tower

Histogram = NDArray[np.int64]


def classic_counts(goal: Position) -> Histogram:
    """Sort the positions by the largest disk that lies elsewhere than in the goal.

    That disk goes straight to its peg, while the smaller ones wait on the third; or it goes by way
    of the third, while they wait first on its own peg and then on the one that it left.
    """
    goal_pegs, nearer_of_two = pegs_of(goal), _NearerOfTwoTowers()
    parts = [(0, np.ones(1, np.int64))]
    for smaller, own_peg in enumerate(goal_pegs):
        for left_peg in {0, 1, 2} - {own_peg}:
            straight = 1 + _moves_to_tower(goal_pegs[:smaller], 3 - own_peg - left_peg)
            round_about = 1 + 2**smaller + _moves_to_tower(goal_pegs[:smaller], left_peg)
            handicap = abs(straight - round_about)
            parts.append((min(straight, round_about), nearer_of_two.histogram(smaller, handicap)))
    return _added(parts)


def farthest_tower(goal: Position) -> Position:
    """No position is farther from a goal than the farthest of the three towers."""
    goal_pegs = pegs_of(goal)
    return tower(len(goal_pegs), 3, max(range(3), key=lambda peg: _moves_to_tower(goal_pegs, peg)))


def _moves_to_tower(disk_pegs: list[int], peg: int) -> int:
    moves = 0
    for smaller, own_peg in reversed(list(enumerate(disk_pegs))):
        if own_peg != peg:
            moves, peg = moves + 2**smaller, 3 - own_peg - peg
    return moves


class _NearerOfTwoTowers:
    """It remembers its histograms, of which each number of disks needs only a few."""

    def __init__(self) -> None:
        self.histogram = cache(self._histogram)

    def _histogram(self, disks: int, handicap: int) -> Histogram:
        """Of `min(moves to the tower on X, moves to the tower on Y + handicap)`."""
        if not disks:
            return np.ones(1, np.int64)
        half = 2 ** (disks - 1)

        def of_the_smaller_disks(to_x: int, to_y: int) -> tuple[int, Histogram]:
            # A larger handicap changes nothing, since no tower is that far away.
            return min(to_x, to_y), self.histogram(disks - 1, min(half, abs(to_x - to_y)))

        # The largest disk lies on X, on Y or on the third peg. Moving it costs `half` moves more.
        extra_moves = (0, handicap + half), (half, handicap), (half, handicap + half)
        return _added([of_the_smaller_disks(*extra) for extra in extra_moves])


def _added(parts: list[tuple[int, Histogram]]) -> Histogram:
    """The sum of histograms, each moved by a number of moves."""
    total = np.zeros(max(shift + len(part) for shift, part in parts), np.int64)
    for shift, part in parts:
        total[shift : shift + len(part)] += part
    return total
