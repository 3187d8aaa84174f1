"""Breadth-first search on more pegs, where no formula is known."""

from collections.abc import Callable
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from hanoi_core.caches import MIB
from hanoi_core.position import Step
from hanoi_core.solvers.state_space import States, StateSpace

Marks = NDArray[np.uint8]
Progress = Callable[[int], None]
"""Called often with the moves known to be needed so far. It may raise to stop the work."""

_UNSEEN = 255


@cached(LRUCache(32 * MIB, getsizeof=lambda table: table.nbytes + 1000), lock=Lock())
def distance_table(disks: int, pegs: int, goal: int) -> Marks:
    """Every state's distance to `goal`. A game asks for the same goal again and again."""
    space = StateSpace(disks, pegs)
    table = np.full(space.size, _UNSEEN, np.uint8)
    table[goal] = depth = 0
    frontier = np.array([goal], np.int32)
    unseen = space.size - 1
    while unseen:
        depth += 1
        for batch in space.neighbours(frontier):
            fresh = batch[table.take(batch) == _UNSEEN]
            table[fresh] = depth
            unseen -= len(fresh)
            if not unseen:
                break
        frontier = np.flatnonzero(table == depth).astype(np.int32)
    table.flags.writeable = False
    return table


def path_by_table(space: StateSpace, start: int, goal: int) -> list[Step]:
    table = distance_table(space.disks, space.pegs, goal)
    return _descend(space, table, start, int(table[start]), lambda depth: depth)


def _descend(
    space: StateSpace, marks: Marks, state: int, depth: int, mark_at: Callable[[int], int]
) -> list[Step]:
    steps = []
    for nearer in reversed(range(depth)):
        step, state = next(move for move in space.moves(state) if marks[move[1]] == mark_at(nearer))
        steps.append(step)
    return steps


class _Side:
    """One end of a two-way search. Depth modulo 3 is enough to find the way back."""

    def __init__(self, origin: int, lowest_mark: int, marks: Marks) -> None:
        self.frontier = [np.array([origin], np.int32)]
        self.depth = 0
        self.lowest_mark = lowest_mark
        marks[origin] = lowest_mark

    def mark_at(self, depth: int) -> int:
        return self.lowest_mark + depth % 3

    def width(self) -> int:
        return sum(map(len, self.frontier))

    def take_frontier(self) -> States:
        """Sorted, so that neighbours fall close together in memory."""
        states = np.concatenate(self.frontier)
        self.frontier = []
        states.sort()
        return states


def path_from_both_ends(space: StateSpace, start: int, goal: int, progress: Progress) -> list[Step]:
    """A shortest path, in one byte a state; only the pages that the search touches are used."""
    marks = np.zeros(space.size, np.uint8)
    forward, backward = _Side(start, 1, marks), _Side(goal, 4, marks)
    meeting = None
    while meeting is None:
        near, far = sorted((forward, backward), key=_Side.width)
        meeting = _advance(space, marks, near, far, progress)
    undone = _descend(space, marks, meeting, forward.depth, forward.mark_at)
    steps = [Step(disk, target, source) for disk, source, target in reversed(undone)]
    return steps + _descend(space, marks, meeting, backward.depth, backward.mark_at)


def _advance(
    space: StateSpace, marks: Marks, near: _Side, far: _Side, progress: Progress
) -> int | None:
    """Take one side a move further; return a state of the other side if it touches one."""
    near.depth += 1
    for batch in space.neighbours(near.take_frontier()):
        progress(near.depth + far.depth - 1)
        seen = marks.take(batch)
        if (touching := seen == far.mark_at(far.depth)).any():
            return int(batch[touching.argmax()])
        fresh = batch[seen == 0]
        marks[fresh] = near.mark_at(near.depth)
        near.frontier.append(fresh)
    return None
