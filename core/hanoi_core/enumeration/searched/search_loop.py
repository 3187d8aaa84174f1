"""The compiled search that builds a diagram. docs/architecture.md explains the method.

A *situation* is all that decides how a solution can go on: the moves left, the state, and the
blockers, which are the visited states that the rest could still run into. The search is depth
first, in the order of the listing, and enters each situation once.

Indexes are unsigned where it matters, to spare the check for negative ones.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.compiling import compiled, inlined
from hanoi_core.enumeration.searched.graph import Graph
from hanoi_core.enumeration.searched.key_table import (
    KEY,
    KEY_LENGTH,
    RECORDS,
    VALUE,
    WORDS,
    KeyTable,
    Words,
    find_or_add,
    has_room,
)
from hanoi_core.solvers.search.state_space import BOTH_PEGS_EMPTY

# Places in a situation's record. Its value is its node. The blockers are in ascending order.
MOVES_LEFT, STATE, BLOCKERS = range(KEY, KEY + 3)
ON_BEGINNING = 1 << 31
"""Added to the moves left of a situation that is entered in mid-list, so that none is equal."""
GOAL_NODE = 0
DEAD_END = (1 << 32) - 1
FRAME = np.dtype(
    [("situation", np.int64), ("next_choice", np.int64), ("move", np.int64), ("edges", np.int64)]
)
"""A situation on the path, the move being tried from it, and where its words begin in `edges`."""

_WORK_PER_STATE, _WORK_PER_SITUATION = 40, 100

# What a search for blockers has found out.
_MAY_GO_ON, _TOO_FAR, _WALLED_IN = range(3)


class SearchMemory(NamedTuple):
    """All that the search knows."""

    situations: KeyTable
    nodes: KeyTable
    """A node's key is its edges, each a move and the node it leads to. Its value is its number."""
    rough_counts: NDArray[np.float64]
    """By node: the solutions below it."""
    frames: NDArray[np.void]
    """By depth."""
    edges: Words
    """Those found so far for each frame, as in a node's key."""
    marks: NDArray[np.uint32]
    """By state, for the search for blockers. Each such search uses new, greater marks."""
    queue: NDArray[np.int32]


class Progress(NamedTuple):
    """Where the search has paused."""

    depth: int = 0
    """It is -1 once the search has ended."""
    edge_words: int = 0
    last_mark: int = 0
    work: int = 0
    """In directions tried, or their like. It is counted, so it is the same on every machine."""
    rough_count: float = 0.0
    was_cut_short: bool = False
    """Whether some path was given up for want of moves. If none was, no solution is longer."""


@compiled
def search_on(
    graph: Graph,
    memory: SearchMemory,
    progress: Progress,
    beginning: NDArray[np.int64],
    most_work: int,
    enough: float,
    winding_up: bool,
) -> tuple[int, int, int, int, float, bool]:
    """Go on until the end, `most_work`, `enough` solutions, or until an array needs more room.

    With `winding_up`, no further move is tried, so the root holds just the solutions found so far.
    The `Progress` is returned as a plain tuple: numba crashes at Ctrl-C while making a named one.
    """
    shift, small_changes, large_changes, small_moves, large_moves, distances = graph[2:8]
    (words, slots, used), nodes, rough_counts, frames, edges, _, _ = memory
    depth, edge_words, last_mark, work, rough_count, was_cut_short = progress
    directions, index = small_changes.shape[1], np.uint64
    while depth >= 0 and (winding_up or (work <= most_work and rough_count < enough)):
        frame = frames[depth]
        here = frame["situation"]
        key_length = words[here + KEY_LENGTH]
        state: Any = np.int64(words[here + STATE])
        moves_left = (words[here + MOVES_LEFT] & ~ON_BEGINNING) - 1
        if not (
            has_room(words, slots, used, key_length + 1)
            and has_room(nodes.words, nodes.slots, nodes.used, 2 * directions)
            and nodes.used[RECORDS] + 1 < len(rough_counts)
        ):
            break

        small, large = index(state & (1 << shift) - 1), index(state >> shift)
        choice, reached = directions if winding_up else frame["next_choice"], state
        while choice < directions:
            change, other = small_changes[small, index(choice)], large_changes[large, index(choice)]
            reached = state + (other if change == BOTH_PEGS_EMPTY else change)
            if reached != state:
                if distances[index(reached)] > moves_left:
                    was_cut_short = True
                elif not _is_blocker(words, here, reached):
                    break
            choice += 1
        work += choice - frame["next_choice"]
        frame["next_choice"] = choice + 1

        if choice == directions:
            node = _node_of(nodes, rough_counts, edges, frame["edges"], edge_words)
            words[here + VALUE], edge_words, depth = node, frame["edges"], depth - 1
        else:
            by_large = small_changes[small, choice] == BOTH_PEGS_EMPTY
            frame["move"] = large_moves[large, choice] if by_large else small_moves[small, choice]
            node = GOAL_NODE if moves_left == 0 else DEAD_END
            if distances[index(reached)]:
                draft, last_mark = used[WORDS], last_mark + 3
                outcome, cost = _draft_situation(
                    graph, memory, here, reached, moves_left, last_mark
                )
                work, was_cut_short = work + cost, was_cut_short or outcome == _TOO_FAR
                if outcome != _MAY_GO_ON:
                    continue
                follows_beginning = (
                    words[here + MOVES_LEFT] >= ON_BEGINNING
                    and choice == beginning[depth]
                    and depth + 1 < len(beginning)
                )
                words[draft + MOVES_LEFT] += ON_BEGINNING * follows_beginning
                found = find_or_add(words, slots, used)
                if found == draft:
                    depth += 1
                    frames[depth]["situation"], frames[depth]["edges"] = draft, edge_words
                    frames[depth]["next_choice"] = beginning[depth] if follows_beginning else 0
                    continue
                node = words[found + VALUE]
            if node != DEAD_END:
                rough_count += rough_counts[node]
        if node != DEAD_END and depth >= 0:
            edges[edge_words], edges[edge_words + 1] = frames[depth]["move"], node
            edge_words += 2
    return depth, edge_words, last_mark, work, rough_count, was_cut_short


@inlined
def _is_blocker(words: Words, situation: int, state: int) -> bool:
    for place in range(situation + BLOCKERS, situation + KEY + words[situation + KEY_LENGTH]):
        if words[np.uint64(place)] == state:
            return True
    return False


@inlined
def _node_of(
    nodes: KeyTable, rough_counts: NDArray[np.float64], edges: Words, begin: int, end: int
) -> int:
    """The one node that has these edges."""
    if begin == end:
        return DEAD_END
    words, slots, used = nodes
    draft, number, count = used[WORDS], used[RECORDS] + 1, 0.0
    words[draft + VALUE], words[draft + KEY_LENGTH] = number, end - begin
    for place in range(begin, end):
        words[draft + KEY + place - begin] = edges[place]
    for place in range(begin + 1, end, 2):
        count += rough_counts[edges[place]]
    rough_counts[number] = count
    node: int = words[find_or_add(words, slots, used) + VALUE]
    return node


@inlined
def _draft_situation(
    graph: Graph, memory: SearchMemory, before: int, state: int, moves_left: int, mark: int
) -> tuple[int, int]:
    """Draft the situation after a move to `state`. Returns what was found, and the work it took.

    Its blockers are among the state and the blockers of the situation `before`. A breadth-first
    search from `state` goes round those, as far as a solution could go, and keeps those it meets.
    """
    shift, small_changes, large_changes, _, _, distances, is_reversible = graph[2:9]
    words, marks, queue, index = memory.situations.words, memory.marks, memory.queue, np.uint64
    directions, half_mask = small_changes.shape[1], (1 << shift) - 1
    visited, seen, met = mark - 2, mark - 1, mark

    end_before = before + KEY + words[before + KEY_LENGTH]
    unmet, nearest = 0, moves_left
    for place in range(before + STATE, end_before):
        old = index(words[index(place)])
        marks[old] = visited
        unmet += distances[old] < moves_left
        nearest = min(nearest, distances[old])

    queue[0], marks[index(state)] = state, seen
    taken, queued, layer_end, depth, work = 0, 1, 0, 0, 0
    has_a_way_on = is_too_far = False
    while taken < queued and unmet:
        if taken == layer_end:
            depth, layer_end = depth + 1, queued
        source, taken, work = queue[index(taken)], taken + 1, work + directions + _WORK_PER_STATE
        small, large = index(source & half_mask), index(source >> shift)
        for choice in range(directions):
            change, other = small_changes[small, index(choice)], large_changes[large, index(choice)]
            reached = source + (other if change == BOTH_PEGS_EMPTY else change)
            if marks[index(reached)] >= seen:
                continue
            distance = distances[index(reached)]
            if depth + distance > moves_left:
                is_too_far = True
            elif marks[index(reached)] == visited:
                if _leads_on(graph, reached, source, state, moves_left - depth - 1):
                    marks[index(reached)], unmet = met, unmet - 1
            else:
                marks[index(reached)] = seen
                # Only a move that can be undone is sure to add at most 1 to the distance.
                moves_to_a_blocker = max(1, (nearest - distance) * is_reversible)
                if distance and depth + moves_to_a_blocker + nearest <= moves_left:
                    queue[index(queued)], queued = reached, queued + 1
                else:
                    has_a_way_on = True
    if unmet and not has_a_way_on:
        return _TOO_FAR if is_too_far else _WALLED_IN, work

    draft = memory.situations.used[WORDS]
    end = draft + BLOCKERS
    for place in range(before + BLOCKERS, end_before):
        words[index(end)] = old_blocker = words[index(place)]
        end += marks[index(old_blocker)] == met
    left_behind = words[before + STATE]
    if marks[index(left_behind)] == met:
        place, end = end, end + 1
        while place > draft + BLOCKERS and words[index(place - 1)] > left_behind:
            words[index(place)], place = words[index(place - 1)], place - 1
        words[index(place)] = left_behind
    words[draft + KEY_LENGTH] = end - draft - KEY
    words[draft + MOVES_LEFT], words[draft + STATE] = moves_left, state
    return _MAY_GO_ON, work + _WORK_PER_SITUATION


@inlined
def _leads_on(graph: Graph, state: int, entered_from: int, origin: int, moves_left: int) -> bool:
    """Whether a path could leave `state` in time. If not, it need not be kept as a blocker."""
    shift, small_changes, large_changes, _, _, distances = graph[2:8]
    index = np.uint64
    small, large = index(state & (1 << shift) - 1), index(state >> shift)
    for choice in range(small_changes.shape[1]):
        change, other = small_changes[small, index(choice)], large_changes[large, index(choice)]
        reached = state + (other if change == BOTH_PEGS_EMPTY else change)
        is_new = reached != state and reached != entered_from and reached != origin
        if is_new and distances[index(reached)] <= moves_left:
            return True
    return False


@compiled
def unpack_nodes(
    nodes: KeyTable,
) -> tuple[NDArray[np.uint32], NDArray[np.uint16], NDArray[np.uint32]]:
    """A diagram's three arrays."""
    words, _, used = nodes
    edge_count = (used[WORDS] - KEY * used[RECORDS]) // 2
    first_edges = np.zeros(used[RECORDS] + 2, np.uint32)
    moves, children = np.empty(edge_count, np.uint16), np.empty(edge_count, np.uint32)
    record, edge = 1, 0
    for node in range(1, used[RECORDS] + 1):
        end = record + KEY + words[record + KEY_LENGTH]
        for place in range(record + KEY, end, 2):
            moves[edge], children[edge] = words[place], words[place + 1]
            edge += 1
        first_edges[node + 1], record = edge, end
    return first_edges, moves, children
