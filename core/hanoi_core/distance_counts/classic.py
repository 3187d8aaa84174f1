"""Positions by distance on the classic three pegs, by recursion on the largest disk.

Each array here is a histogram: its entry d counts the positions that are d moves away.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from hanoi_core.puzzles.position import Position, pegs_of, tower

Histogram = NDArray[np.int64]


def classic_counts(goal: Position) -> Histogram:
    """Return the histogram of every position's distance to the goal.

    The positions are grouped by the largest disk that lies elsewhere than in the goal. That disk
    goes straight to its peg, while the smaller ones wait on the third; or it goes by way of the
    third, while they wait first on its own peg and then on the one that it left.
    """
    goal_pegs, nearer_of_two = pegs_of(goal), _NearerOfTwoTowers()
    # The first group is the goal itself.
    groups = [(0, np.ones(1, np.int64))]
    for smaller_disks, own_peg in enumerate(goal_pegs):
        for wrong_peg in {0, 1, 2} - {own_peg}:
            # These are each route's moves from when the smaller disks first form a tower.
            straight = 1 + _moves_to_tower(goal_pegs[:smaller_disks], 3 - own_peg - wrong_peg)
            round_about = (
                1 + 2**smaller_disks + _moves_to_tower(goal_pegs[:smaller_disks], wrong_peg)
            )
            handicap = abs(straight - round_about)
            groups.append(
                (min(straight, round_about), nearer_of_two.histogram(smaller_disks, handicap))
            )
    return _shifted_sum(groups)


def farthest_tower(goal: Position) -> Position:
    """Return the farthest of the three towers from the goal. No position is farther."""
    goal_pegs = pegs_of(goal)
    return tower(len(goal_pegs), 3, max(range(3), key=lambda peg: _moves_to_tower(goal_pegs, peg)))


def _moves_to_tower(disk_pegs: list[int], peg: int) -> int:
    """Return the distance between a tower on `peg` and the position with these disks' pegs."""
    moves = 0
    for smaller_disks, own_peg in reversed(list(enumerate(disk_pegs))):
        if own_peg != peg:
            moves, peg = moves + 2**smaller_disks, 3 - own_peg - peg
    return moves


class _NearerOfTwoTowers:
    """Histograms of the distance to the nearer of two towers, one of which has a handicap.

    It remembers them, since each number of disks needs only a few.
    """

    def __init__(self) -> None:
        self.histogram = cache(self._histogram)

    def _histogram(self, disks: int, handicap: int) -> Histogram:
        """Return the histogram of `min(moves to tower X, moves to tower Y + handicap)`.

        It covers all positions of `disks` disks. X and Y are any two pegs.
        """
        if not disks:
            return np.ones(1, np.int64)
        half = 2 ** (disks - 1)

        def of_the_smaller_disks(to_x: int, to_y: int) -> tuple[int, Histogram]:
            # A larger handicap changes nothing, since no tower is that far away.
            return min(to_x, to_y), self.histogram(disks - 1, min(half, abs(to_x - to_y)))

        # The largest disk lies on X, on Y or on the third peg. Moving it costs `half` moves more.
        extra_moves = (0, handicap + half), (half, handicap), (half, handicap + half)
        return _shifted_sum([of_the_smaller_disks(*extra) for extra in extra_moves])


def _shifted_sum(groups: list[tuple[int, Histogram]]) -> Histogram:
    """Return the sum of histograms, each given with a number to add to all its distances."""
    total = np.zeros(max(shift + len(histogram) for shift, histogram in groups), np.int64)
    for shift, histogram in groups:
        total[shift : shift + len(histogram)] += histogram
    return total
