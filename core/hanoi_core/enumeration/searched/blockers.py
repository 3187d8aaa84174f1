"""The compiled search for *blockers*: the visited states that a solution could still run into.

`graph.py` defines states, halves and choices. Indexes are unsigned where it matters, to spare the
check for negative ones.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.compiling import inlined
from hanoi_core.enumeration.searched.graph import Graph
from hanoi_core.enumeration.searched.key_table import Words
from hanoi_core.solvers.search.state_space import BOTH_PEGS_EMPTY

# What the search has found out: a solution may go on, or cannot for want of moves, or cannot
# because visited states bar every way.
MAY_GO_ON, TOO_FAR, WALLED_IN = range(3)
MARKS_PER_SEARCH = 3
WORK_PER_STEP = 10
"""The compiled searches count *work* in units of which this many make one step of a budget."""
_WORK_PER_STATE, _WORK_PER_SITUATION = 40, 100


class Scratch(NamedTuple):
    """The working arrays of `mark_blockers`."""

    marks: NDArray[np.uint32]
    """Each state's mark. Each search uses new, greater marks, so none has to be erased."""
    queue: NDArray[np.int32]

    @classmethod
    def for_graph(cls, graph: Graph) -> "Scratch":
        states = len(graph.distances)
        return cls(np.zeros(states, np.uint32), np.empty(states, np.int32))


@inlined
def mark_blockers(
    graph: Graph, scratch: Scratch, candidates: Words, state: int, moves_left: int, mark: int
) -> tuple[int, int]:
    """Give `mark` to each of the `candidates` that blocks a solution from `state`.

    Return the outcome, and the work that it takes to find and look up the blockers. `mark` must be
    `MARKS_PER_SEARCH` greater than the last search's.

    A breadth-first search from `state` goes round the candidates, as far as a solution could go,
    and marks those that it meets.
    """
    shift, small_changes, large_changes, _, _, distances, is_reversible = graph[2:9]
    (marks, queue), unsigned = scratch, np.uint64
    directions, half_mask = small_changes.shape[1], (1 << shift) - 1
    # A state is marked as a candidate, as seen by this search, or as a candidate that it has met.
    visited, seen, met = mark - 2, mark - 1, mark

    # Mark the candidates. Count those near enough to the goal to be met, and find the least
    # distance to the goal among them.
    unmet_count, least_distance = 0, moves_left
    for place in range(len(candidates)):
        candidate = unsigned(candidates[unsigned(place)])
        marks[candidate] = visited
        unmet_count += distances[candidate] < moves_left
        least_distance = min(least_distance, distances[candidate])

    # Search until all of those are met, or nothing more is in reach.
    queue[0], marks[unsigned(state)] = state, seen
    taken, queued, layer_end, depth, work = 0, 1, 0, 0, 0
    has_a_way_on = is_too_far = False
    while taken < queued and unmet_count:
        if taken == layer_end:
            depth, layer_end = depth + 1, queued
        source, taken, work = queue[unsigned(taken)], taken + 1, work + directions + _WORK_PER_STATE
        small, large = unsigned(source & half_mask), unsigned(source >> shift)
        for choice in range(directions):
            change, large_change = (
                small_changes[small, unsigned(choice)],
                large_changes[large, unsigned(choice)],
            )
            reached = source + (large_change if change == BOTH_PEGS_EMPTY else change)
            if marks[unsigned(reached)] >= seen:
                continue
            distance = distances[unsigned(reached)]
            if depth + distance > moves_left:
                is_too_far = True
            elif marks[unsigned(reached)] == visited:
                if _leads_on(graph, reached, source, state, moves_left - depth - 1):
                    marks[unsigned(reached)], unmet_count = met, unmet_count - 1
            else:
                marks[unsigned(reached)] = seen
                # Only a move that can be undone is sure to add at most 1 to the distance. With
                # one-way moves the product is 0, and a candidate may be a single move away.
                moves_to_a_blocker = max(1, (least_distance - distance) * is_reversible)
                if distance and depth + moves_to_a_blocker + least_distance <= moves_left:
                    queue[unsigned(queued)], queued = reached, queued + 1
                else:
                    # This is the goal, or no path from here can meet a candidate in time.
                    has_a_way_on = True
    if unmet_count and not has_a_way_on:
        return TOO_FAR if is_too_far else WALLED_IN, work
    return MAY_GO_ON, work + _WORK_PER_SITUATION


@inlined
def _leads_on(graph: Graph, state: int, entered_from: int, origin: int, moves_left: int) -> bool:
    """Return whether a path could leave `state` and still reach the goal in time.

    It may not go back to `entered_from` or to `origin`, and has `moves_left` moves after the one
    that leaves. If it cannot, `state` need not be kept as a blocker.
    """
    shift, small_changes, large_changes, _, _, distances = graph[2:8]
    unsigned = np.uint64
    small, large = unsigned(state & (1 << shift) - 1), unsigned(state >> shift)
    for choice in range(small_changes.shape[1]):
        change, large_change = (
            small_changes[small, unsigned(choice)],
            large_changes[large, unsigned(choice)],
        )
        reached = state + (large_change if change == BOTH_PEGS_EMPTY else change)
        is_new = reached != state and reached != entered_from and reached != origin
        if is_new and distances[unsigned(reached)] <= moves_left:
            return True
    return False
