"""What the pegs of a start's larger disks tell about its distance to one goal.

Whatever the smaller disks' pegs are, they first gather into a tower. So all that matters about
the larger ones is an outlook: for each peg on which that tower could stand, the moves left then.
"""

from collections.abc import Callable, Iterable, Sequence

from hanoi_core.puzzles.position import pegs_of
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.solvers.three_pegs.towers import PEGS, Way, shortest_levels

Outlook = tuple[tuple[int, int], ...]
"""Pairs of a peg and the moves left, by peg, without pegs that are never the best."""
SETTLED: Outlook = ()
"""The outlook while all larger disks lie as in the goal."""


class Outlooks:
    """The outlooks on one puzzle's goal. `disks` is always how many disks have no peg yet."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._goal = pegs_of(puzzle.goal)
        self._levels = shortest_levels(puzzle.rules, puzzle.disks)
        self._tower_to_goal = [[0, 0, 0]]
        self._gathering_bound = [[0, 0, 0]]
        for level, home in zip(self._levels[1:], self._goal, strict=False):
            spread, bound = self._tower_to_goal[-1], self._gathering_bound[-1]
            self._tower_to_goal.append([_least(level.spreading[home][peg], spread) for peg in PEGS])
            self._gathering_bound.append(
                [max(_least(ways[peg], bound) for ways in level.gathering) for peg in PEGS]
            )

    def after(self, outlook: Outlook, disks: int, peg: int) -> Outlook:
        """The outlook once the largest of the `disks` is put on `peg`."""
        level, home = self._levels[disks], self._goal[disks - 1]
        if outlook != SETTLED:
            ways = level.gathering[peg]
            options = [(to, left + plan.length) for at, left in outlook for to, plan in ways[at]]
        elif peg == home:
            return SETTLED
        else:
            spread = self._tower_to_goal[disks - 1]
            options = [(r.before, r.length + spread[r.after]) for r in level.routes(peg, home)]
        return self._without_useless(options, disks - 1)

    def _without_useless(self, options: list[tuple[int, int]], disks: int) -> Outlook:
        """An option is useless if it is no worse to move the tower on to another one's peg."""
        if len(options) == 1:
            return (options[0],)
        towers = self._levels[disks].towers
        kept: list[tuple[int, int]] = []
        for peg, left in sorted(options, key=lambda option: option[1]):
            if all(towers[peg][other].length + less > left for other, less in kept):
                kept.append((peg, left))
        return tuple(sorted(kept))

    def bounds(self, outlook: Outlook, disks: int) -> tuple[int, int]:
        """The least distance with an outlook other than `SETTLED`, and one that none passes."""
        bound = self._gathering_bound[disks]
        return min(left for _, left in outlook), min(left + bound[at] for at, left in outlook)

    def greatest_distance(self, charge: Callable[[int], None]) -> int:
        """Of any start. It follows only the outlooks that could beat the farthest found so far."""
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


def _least(ways: Iterable[Way], onward: Sequence[int]) -> int:
    return min(plan.length + onward[peg] for peg, plan in ways)


def _not_outdone(outlooks: Iterable[Outlook]) -> list[Outlook]:
    """Without those for which another, on the same pegs, leaves at least as many moves on each."""
    kept: list[Outlook] = []
    for outlook in sorted(outlooks, reverse=True):
        if not any(_outdoes(other, outlook) for other in kept):
            kept.append(outlook)
    return kept


def _outdoes(one: Outlook, other: Outlook) -> bool:
    others = dict(other)
    return all(peg in others and left >= others[peg] for peg, left in one)
