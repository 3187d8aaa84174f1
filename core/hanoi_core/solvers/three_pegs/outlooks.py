"""What the pegs of a start's larger disks tell about its distance to one goal.

Whatever the smaller disks' pegs are, they first gather into a tower. So all that matters about
the larger ones is an outlook: for each peg on which that tower could stand, the moves left then.

The outlook `((1, 4),)` says that the distance is 4, plus the moves that gather the smaller disks on
peg 1. With several pairs, it is the least of such sums.
"""

from collections.abc import Callable, Iterable, Sequence

from hanoi_core.puzzles.position import pegs_of
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.solvers.three_pegs.towers import PEGS, Way, shortest_levels

Outlook = tuple[tuple[int, int], ...]
"""Pairs of a peg and the moves left, in order of peg, without pegs that are never the best."""
SETTLED: Outlook = ()
"""The outlook while all larger disks lie as in the goal."""


class Outlooks:
    """The outlooks on one puzzle's goal. `disks` is always how many disks have no peg yet."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._goal = pegs_of(puzzle.goal)
        self._levels = shortest_levels(puzzle.rules, puzzle.disks)
        self._tower_to_goal = [[0, 0, 0]]
        """The moves from a tower to its disks' places in the goal, by number of disks and peg."""
        self._gathering_bound = [[0, 0, 0]]
        """An upper bound on the moves that gather a tower, by number of disks and peg."""
        for level, home in zip(self._levels[1:], self._goal, strict=False):
            spread, bound = self._tower_to_goal[-1], self._gathering_bound[-1]
            self._tower_to_goal.append(
                [_fewest_moves(level.spreading[home][peg], spread) for peg in PEGS]
            )
            self._gathering_bound.append(
                [max(_fewest_moves(ways[peg], bound) for ways in level.gathering) for peg in PEGS]
            )

    def after(self, outlook: Outlook, disks: int, peg: int) -> Outlook:
        """Return the outlook once the largest of the `disks` is put on `peg`."""
        level, home = self._levels[disks], self._goal[disks - 1]
        if outlook != SETTLED:
            ways = level.gathering[peg]
            options = [(to, left + plan.length) for at, left in outlook for to, plan in ways[at]]
        elif peg == home:
            return SETTLED
        else:
            spread = self._tower_to_goal[disks - 1]
            options = [
                (route.before, route.length + spread[route.after])
                for route in level.routes(peg, home)
            ]
        return self._without_useless(options, disks - 1)

    def _without_useless(self, options: list[tuple[int, int]], disks: int) -> Outlook:
        """Return the options as an outlook, without those that are never the best.

        An option is useless if it is no worse to move the tower on to another one's peg.
        """
        if len(options) == 1:
            return (options[0],)
        towers = self._levels[disks].towers
        kept: list[tuple[int, int]] = []
        for peg, left in sorted(options, key=lambda option: option[1]):
            if all(
                towers[peg][other_peg].length + other_left > left for other_peg, other_left in kept
            ):
                kept.append((peg, left))
        return tuple(sorted(kept))

    def bounds(self, outlook: Outlook, disks: int) -> tuple[int, int]:
        """Return the least distance that an outlook allows, and an upper bound on the greatest.

        The outlook must not be `SETTLED`.
        """
        bound = self._gathering_bound[disks]
        return min(left for _, left in outlook), min(left + bound[at] for at, left in outlook)

    def greatest_distance(self, charge: Callable[[int], None]) -> int:
        """Return the greatest distance of any start, and report the steps taken to `charge`.

        It follows only the outlooks that could beat the farthest found so far.
        """
        greatest, alive = 0, {SETTLED}
        for disks in range(len(self._goal), 0, -1):
            charge(len(alive))
            reached = {self.after(outlook, disks, peg) for outlook in alive for peg in PEGS}
            reached.remove(SETTLED)
            towers = self._levels[disks - 1].towers
            greatest = max(
                greatest,
                *(
                    min(left + towers[peg][at].length for at, left in outlook)
                    for outlook in reached
                    for peg in PEGS
                ),
            )
            hopeful = (each for each in reached if self.bounds(each, disks - 1)[1] > greatest)
            alive = {SETTLED, *_not_outdone(hopeful)}
        return greatest


def _fewest_moves(ways: Iterable[Way], onward: Sequence[int]) -> int:
    """Return the fewest moves of any of the ways, each with the `onward` moves from its peg."""
    return min(plan.length + onward[peg] for peg, plan in ways)


def _not_outdone(outlooks: Iterable[Outlook]) -> list[Outlook]:
    """Return the outlooks that no other outdoes."""
    kept: list[Outlook] = []
    for outlook in sorted(outlooks, reverse=True):
        if not any(_outdoes(other, outlook) for other in kept):
            kept.append(outlook)
    return kept


def _outdoes(one: Outlook, other: Outlook) -> bool:
    """Return whether each peg of `one` is also in `other`, where it leaves no more moves.

    A start with the outlook `one` is then at least as far as the like start with `other`.
    """
    others = dict(other)
    return all(peg in others and left >= others[peg] for peg, left in one)
