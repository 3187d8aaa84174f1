"""Two searches: a table of every distance to one goal, and one path found from both ends."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.memory import MEMORY
from hanoi_core.puzzles.position import PegMove, after
from hanoi_core.solvers.search.state_space import States, StateSpace

Marks = NDArray[np.unsignedinteger]
"""One small number for each state."""


def _table_key(space: StateSpace, goal: int, _budget: Budget) -> object:
    return space.rules, space.disks, goal


def _table_bytes(table: Marks) -> int:
    return table.nbytes + 1000


@MEMORY.cached(key=_table_key, size=_table_bytes)
def distance_table(space: StateSpace, goal: int, budget: Budget) -> Marks:
    """Return every state's distance to `goal`. It is cached, as a game keeps to one goal."""
    backwards = space.reversed()
    is_new = np.ones(space.size, bool)
    is_new[goal] = False
    layers = [np.array([goal], np.int32)]
    unseen = space.size - 1
    while unseen:
        reached = []
        for batch in backwards.neighbours(layers[-1], budget):
            fresh = batch[is_new.take(batch)]
            reached.append(fresh)
            is_new[fresh] = False
            unseen -= len(fresh)
            if not unseen:
                break
        layers.append(np.sort(np.concatenate(reached)))
    table = np.empty(space.size, np.min_scalar_type(len(layers)))
    for depth, layer in enumerate(layers):
        table[layer] = depth
    table.flags.writeable = False
    return table


def path_by_table(space: StateSpace, start: int, goal: int, budget: Budget) -> list[PegMove]:
    """Return a shortest path between two states, read from the goal's table of distances."""
    table = distance_table(space, goal, budget)
    return _descend(space, table, start, int(table[start]), lambda depth: depth)


def _descend(
    space: StateSpace, marks: Marks, state: int, depth: int, mark_at: Callable[[int], int]
) -> list[PegMove]:
    """Return the moves from a state at `depth` down to depth 0, each the first to lead nearer.

    `mark_at` gives the value that `marks` holds for the states of a depth.
    """
    position, peg_moves = space.unpack(state), []
    for nearer in reversed(range(depth)):
        wanted = mark_at(nearer)
        legal = space.rules.legal_steps(position)
        peg_move = next(
            peg_move for peg_move in legal if marks[space.after(state, peg_move)] == wanted
        )
        position, state = after(position, peg_move), space.after(state, peg_move)
        peg_moves.append(peg_move)
    return peg_moves


class _Side:
    """One end of a two-way search. It marks each state with its depth, modulo the marks it has."""

    def __init__(self, space: StateSpace, origin: int, own_marks: range, marks: Marks) -> None:
        self.space = space
        self.frontier = [np.array([origin], np.int32)]
        self.depth = 0
        self._own_marks = own_marks
        marks[origin] = own_marks[0]

    def mark_at(self, depth: int) -> int:
        return self._own_marks[depth % len(self._own_marks)]

    def width(self) -> int:
        """Return the number of states in the frontier, which is the deepest layer."""
        return sum(map(len, self.frontier))

    def take_frontier(self) -> States:
        """Empty the frontier and return it, sorted so that neighbours fall close in memory."""
        states = np.concatenate(self.frontier)
        self.frontier = []
        states.sort()
        return states

    def way_back(self, marks: Marks, state: int) -> list[PegMove]:
        """Return the moves from a state at this side's depth back to its origin."""
        return _descend(self.space.reversed(), marks, state, self.depth, self.mark_at)


def path_from_both_ends(space: StateSpace, start: int, goal: int, budget: Budget) -> list[PegMove]:
    """Return a shortest path between two states, which must differ.

    The table of marks has a place for every state, but takes memory only where it is touched.
    """
    backwards = space.reversed()
    # Where every move can be undone, neighbours differ in depth by at most 1, so three marks
    # tell them apart and a state takes one byte. Otherwise the whole depth is needed.
    period = 3 if backwards.rules == space.rules else space.size
    marks = np.zeros(space.size, np.min_scalar_type(2 * period))
    forward = _Side(space, start, range(1, period + 1), marks)
    backward = _Side(backwards, goal, range(period + 1, 2 * period + 1), marks)
    meeting = None
    while meeting is None:
        near, far = sorted((forward, backward), key=_Side.width)
        meeting = _advance(marks, near, far, budget)
    to_meeting = [peg_move.undone() for peg_move in reversed(forward.way_back(marks, meeting))]
    return to_meeting + backward.way_back(marks, meeting)


def _advance(marks: Marks, near: _Side, far: _Side, budget: Budget) -> int | None:
    """Take one side a move further; return a state of the other side if it touches one."""
    budget.done = near.depth + far.depth
    near.depth += 1
    for batch in near.space.neighbours(near.take_frontier(), budget):
        seen = marks.take(batch)
        if (touching := seen == far.mark_at(far.depth)).any():
            return int(batch[touching.argmax()])
        fresh = batch[seen == 0]
        marks[fresh] = near.mark_at(near.depth)
        near.frontier.append(fresh)
    return None
