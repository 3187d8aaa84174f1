"""The compiled search that builds a diagram. docs/methods.md explains the method.

A *situation* is all that decides how a solution can go on: the most moves left, the state, and
the *blockers*, which are the visited states that the rest could still run into. The search is depth
first, in the order of the listing, and enters each situation once. When it leaves one, it makes the
diagram's *node* for it, which has an *edge* for each move that leads to some solution. Another path
that arrives in the same situation reuses that node.

`graph.py` defines states, halves and choices, and `key_table.py` records and drafts.

Indexes are unsigned where it matters, to spare the check for negative ones.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.compiling import compiled, inlined
from hanoi_core.enumeration.searched.blockers import (
    MARKS_PER_SEARCH,
    MAY_GO_ON,
    TOO_FAR,
    Scratch,
    mark_blockers,
)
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
"""A flag that is added to the moves left of each situation on the path where the search begins.

The search skips the choices before that path, so such a situation's node may lack solutions. The
flag makes its key unlike any other, so that the node is never reused.
"""
GOAL_NODE = 0
DEAD_END = (1 << 32) - 1
"""The stand-in for the node of a situation from which no solution goes on."""
FRAME = np.dtype(
    [("situation", np.int64), ("next_choice", np.int64), ("move", np.int64), ("edges", np.int64)]
)
"""One level of the search's stack.

It holds a situation's record, the next choice to try there, the packed move that is being tried,
and where the situation's edges begin in `SearchMemory.edges`.
"""


class SearchMemory(NamedTuple):
    """The search's tables and working arrays, which `search_on` changes in place."""

    situations: KeyTable
    """Every situation that has been entered. Its value is its node, once the search has left it."""
    nodes: KeyTable
    """A node's key is its edges, each a move and the node it leads to. Its value is its number."""
    frames: NDArray[np.void]
    """The stack: one `FRAME` for each depth of the current path."""
    edges: Words
    """The edges found so far for each frame, end to end, written as in a node's key."""
    scratch: Scratch


class Progress(NamedTuple):
    """Where the search has paused."""

    depth: int = 0
    """The index of the top frame; -1 once the search has ended."""
    edge_words: int = 0
    """The number of words in use in `SearchMemory.edges`."""
    last_mark: int = 0
    """The greatest mark that a search for blockers has used."""
    work: int = 0
    """The work done, in directions tried or their like. It is the same on every machine."""
    was_cut_short: bool = False
    """Whether some path was given up for want of moves. If none was, no solution is longer."""


@compiled
def search_on(
    graph: Graph,
    memory: SearchMemory,
    progress: Progress,
    beginning: NDArray[np.int64],
    most_work: int,
    winding_up: bool,
) -> tuple[int, int, int, int, bool]:
    """Continue the search from `progress`, and return where it has paused.

    It pauses at the end, past `most_work`, or when an array needs more room.
    `beginning` is the path of choices at which the search began; earlier paths are skipped. With
    `winding_up`, no further move is tried, so the root holds just the solutions found so far.

    The `Progress` is returned as a plain tuple: numba crashes at Ctrl-C while making a named one.
    """
    shift, small_changes, large_changes, small_moves, large_moves, distances = graph[2:8]
    (words, slots, used), nodes, frames, edges, _ = memory
    depth, edge_words, last_mark, work, was_cut_short = progress
    directions, unsigned = small_changes.shape[1], np.uint64
    while depth >= 0 and (winding_up or work <= most_work):
        frame = frames[depth]
        situation = frame["situation"]
        key_length = words[situation + KEY_LENGTH]
        state: Any = np.int64(words[situation + STATE])
        # These are the moves that will be left after the one that is chosen below.
        moves_left = (words[situation + MOVES_LEFT] & ~ON_BEGINNING) - 1
        if not (
            has_room(words, slots, used, key_length + 1)
            and has_room(nodes.words, nodes.slots, nodes.used, 2 * directions)
        ):
            break

        # Find the next move that is legal, can still reach the goal in time and meets no blocker.
        small, large = unsigned(state & (1 << shift) - 1), unsigned(state >> shift)
        choice, reached = directions if winding_up else frame["next_choice"], state
        while choice < directions:
            change, large_change = (
                small_changes[small, unsigned(choice)],
                large_changes[large, unsigned(choice)],
            )
            reached = state + (large_change if change == BOTH_PEGS_EMPTY else change)
            if reached != state:
                if distances[unsigned(reached)] > moves_left:
                    was_cut_short = True
                elif not _is_blocker(words, situation, reached):
                    break
            choice += 1
        work += choice - frame["next_choice"]
        frame["next_choice"] = choice + 1

        if choice == directions:
            # No move is left to try: make this situation's node, and go back to its parent.
            node = _node_of(nodes, edges, frame["edges"], edge_words)
            words[situation + VALUE], edge_words, depth = node, frame["edges"], depth - 1
        else:
            by_large = small_changes[small, choice] == BOTH_PEGS_EMPTY
            frame["move"] = large_moves[large, choice] if by_large else small_moves[small, choice]
            # A path ends when it reaches the goal, since it could not leave and come back.
            node = GOAL_NODE
            if distances[unsigned(reached)]:
                draft, last_mark = used[WORDS], last_mark + MARKS_PER_SEARCH
                outcome, cost = _draft_situation(
                    graph, memory, situation, reached, moves_left, last_mark
                )
                work, was_cut_short = work + cost, was_cut_short or outcome == TOO_FAR
                if outcome != MAY_GO_ON:
                    continue
                follows_beginning = (
                    words[situation + MOVES_LEFT] >= ON_BEGINNING
                    and choice == beginning[depth]
                    and depth + 1 < len(beginning)
                )
                # The flag is added only if `follows_beginning` is true.
                words[draft + MOVES_LEFT] += ON_BEGINNING * follows_beginning
                found = find_or_add(words, slots, used)
                if found == draft:
                    # The situation is new, so enter it. One that is known has its node already.
                    depth += 1
                    frames[depth]["situation"], frames[depth]["edges"] = draft, edge_words
                    frames[depth]["next_choice"] = beginning[depth] if follows_beginning else 0
                    continue
                node = words[found + VALUE]
        # Give the top frame an edge to the node that its move has led to.
        if node != DEAD_END and depth >= 0:
            edges[edge_words], edges[edge_words + 1] = frames[depth]["move"], node
            edge_words += 2
    return depth, edge_words, last_mark, work, was_cut_short


@inlined
def _is_blocker(words: Words, situation: int, state: int) -> bool:
    for place in range(situation + BLOCKERS, situation + KEY + words[situation + KEY_LENGTH]):
        if words[np.uint64(place)] == state:
            return True
    return False


@inlined
def _node_of(nodes: KeyTable, edges: Words, begin: int, end: int) -> int:
    """Return the node whose edges are `edges[begin:end]`, and add it if it is new.

    With no edges, return `DEAD_END`.
    """
    if begin == end:
        return DEAD_END
    words, slots, used = nodes
    draft, number = used[WORDS], used[RECORDS] + 1
    words[draft + VALUE], words[draft + KEY_LENGTH] = number, end - begin
    for place in range(begin, end):
        words[draft + KEY + place - begin] = edges[place]
    node: int = words[find_or_add(words, slots, used) + VALUE]
    return node


@inlined
def _draft_situation(
    graph: Graph, memory: SearchMemory, before: int, state: int, moves_left: int, mark: int
) -> tuple[int, int]:
    """Draft the record of the situation that follows `before` by a move to `state`.

    Return what `mark_blockers` does. Nothing is drafted unless the outcome is `MAY_GO_ON`.
    """
    words, marks, unsigned = memory.situations.words, memory.scratch.marks, np.uint64
    # Only the state and the blockers of `before` can block its successor.
    end_before = before + KEY + words[before + KEY_LENGTH]
    candidates = words[before + STATE : end_before]
    outcome, work = mark_blockers(graph, memory.scratch, candidates, state, moves_left, mark)
    if outcome != MAY_GO_ON:
        return outcome, work

    # Copy the old blockers that were met. Each is written in any case, and kept by moving `end`.
    draft = memory.situations.used[WORDS]
    end = draft + BLOCKERS
    for place in range(before + BLOCKERS, end_before):
        words[unsigned(end)] = old_blocker = words[unsigned(place)]
        end += marks[unsigned(old_blocker)] == mark
    # If the state just left was met, insert it so that the blockers stay in ascending order.
    left_behind = words[before + STATE]
    if marks[unsigned(left_behind)] == mark:
        place, end = end, end + 1
        while place > draft + BLOCKERS and words[unsigned(place - 1)] > left_behind:
            words[unsigned(place)], place = words[unsigned(place - 1)], place - 1
        words[unsigned(place)] = left_behind
    words[draft + KEY_LENGTH] = end - draft - KEY
    words[draft + MOVES_LEFT], words[draft + STATE] = moves_left, state
    return outcome, work


@compiled
def unpack_nodes(
    nodes: KeyTable,
) -> tuple[NDArray[np.uint32], NDArray[np.uint16], NDArray[np.uint32]]:
    """Return the nodes as the three arrays of a `Diagram`."""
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
