"""The compiled search that counts a band of lengths. `band.py` says when that is worth it.

It goes depth first, in the order of the listing, as `search_loop.py` does, and has the same
situations. But it makes no nodes, and looks a situation up only every few moves.

A solution's *spare* is how many moves shorter it is than the band's longest. Indexes are unsigned
where it matters, to spare the check for negative ones.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.compiling import compiled, inlined
from hanoi_core.enumeration.searched.blockers import (
    MARKS_PER_SEARCH,
    MAY_GO_ON,
    Scratch,
    mark_blockers,
)
from hanoi_core.enumeration.searched.graph import Graph
from hanoi_core.enumeration.searched.key_table import (
    KEY,
    KEY_LENGTH,
    VALUE,
    WORDS,
    KeyTable,
    Words,
    find_or_add,
    has_room,
)
from hanoi_core.solvers.search.state_space import BOTH_PEGS_EMPTY

# A pending move is one integer: the state that it reaches, the depth that it leaves, its choice.
STATE_SHIFT, DEPTH_SHIFT, DEPTH_MASK, CHOICE_MASK = 32, 8, (1 << 24) - 1, (1 << 8) - 1
FRAME = np.dtype([("choice", np.int64), ("row", np.int64), ("row_length", np.int64)])
"""One depth of the current path.

It holds the choice that was taken there, and where the row of its situation lies in
`BandMemory.rows`. The row's length is 0 if the situation was not looked up.
"""
_WORK_PER_MOVE, _WORK_PER_DIRECTION = 20, 3


class BandMemory(NamedTuple):
    """The search's tables and working arrays, which `count_on` changes in place."""

    counts: NDArray[np.int64]
    """The number of solutions found so far, by spare. Shorter ones than it holds are ignored."""
    situations: KeyTable
    """Every situation that has been looked up. Its value is where its row begins."""
    rows: NDArray[np.int64]
    """A situation's *row* is the number of ways to end it, by spare. The rows lie end to end."""
    path: Words
    """The states of the current path, by depth."""
    is_on_path: NDArray[np.bool_]
    """Whether each state is in `path`."""
    frames: NDArray[np.void]
    pending: NDArray[np.int64]
    """The moves that are yet to be tried, with the next one last."""
    is_lookup_depth: NDArray[np.bool_]
    """Whether situations are looked up at each depth. The last depth is the longest length."""
    scratch: Scratch


class Progress(NamedTuple):
    """Where the search has paused."""

    depth: int
    """The depth of the current path's last state."""
    pending: int
    """The number of pending moves; 0 once the search has ended."""
    row_words: int = 0
    """The number of entries in use in `BandMemory.rows`."""
    last_mark: int = 0
    """The greatest mark that a search for blockers has used."""
    work: int = 0
    found: int = 0
    """The sum of `BandMemory.counts`."""


@compiled
def count_on(
    graph: Graph, memory: BandMemory, progress: Progress, most_work: int, enough: int
) -> tuple[int, int, int, int, int, int]:
    """Continue the search from `progress`, and return where it has paused.

    It pauses at the end, past `most_work`, at `enough` solutions, or when an array needs more room.

    The `Progress` is returned as a plain tuple: numba crashes at Ctrl-C while making a named one.
    """
    shift, small_changes, large_changes, _, _, distances = graph[2:8]
    counts, (words, slots, used), rows, path, is_on_path, frames, pending = memory[:7]
    is_lookup_depth = memory.is_lookup_depth
    depth, top, row_words, last_mark, work, found = progress
    directions, unsigned, longest = small_changes.shape[1], np.uint64, len(is_lookup_depth) - 1
    is_roomy = True
    while top and is_roomy and work <= most_work and found < enough:
        top -= 1
        move = pending[unsigned(top)]
        # Go back to the depth that the move leaves. A situation left behind has its row complete.
        while depth > move >> DEPTH_SHIFT & DEPTH_MASK:
            is_on_path[path[unsigned(depth)]] = False
            frame = frames[unsigned(depth)]
            for spare in range(frame["row_length"]):
                rows[frame["row"] + spare] += counts[spare]
            depth -= 1
        frames[unsigned(depth)]["choice"] = move & CHOICE_MASK
        state, moves_left = move >> STATE_SHIFT, longest - depth - 1
        work += _WORK_PER_MOVE
        if not distances[unsigned(state)]:
            if moves_left < len(counts):
                counts[unsigned(moves_left)] += 1
                found += 1
            continue

        depth += 1
        frame = frames[unsigned(depth)]
        path[unsigned(depth)], is_on_path[unsigned(state)], frame["row_length"] = state, True, 0
        # Each move is written, and kept by raising `top`: a branch here would be mispredicted.
        small, large = unsigned(state & (1 << shift) - 1), unsigned(state >> shift)
        top_before = top
        for choice in range(directions - 1, -1, -1):
            change, large_change = (
                small_changes[small, unsigned(choice)],
                large_changes[large, unsigned(choice)],
            )
            reached = state + (large_change if change == BOTH_PEGS_EMPTY else change)
            pending[unsigned(top)] = reached << STATE_SHIFT | depth << DEPTH_SHIFT | choice
            top += (distances[unsigned(reached)] < moves_left) & ~is_on_path[unsigned(reached)]
        work += _WORK_PER_DIRECTION * directions
        if not is_lookup_depth[unsigned(depth)] or top == top_before:
            continue

        last_mark += MARKS_PER_SEARCH
        visited = path[:depth]
        outcome, cost = mark_blockers(graph, memory.scratch, visited, state, moves_left, last_mark)
        work += cost + depth
        if outcome != MAY_GO_ON:
            top = top_before
            continue
        draft = _draft_situation(memory, depth, last_mark)
        record = find_or_add(words, slots, used)
        row_length = min(len(counts), moves_left - distances[unsigned(state)] + 1)
        if record == draft:
            # The row is to hold how much the counts grow until the situation is left.
            words[record + VALUE], frame["row"], frame["row_length"] = (
                row_words,
                row_words,
                row_length,
            )
            for spare in range(row_length):
                rows[row_words + spare] = -counts[spare]
            row_words += row_length
            is_roomy = _has_room_to_look_up(memory, row_words)
        else:
            top = top_before
            for spare in range(row_length):
                ways = rows[words[record + VALUE] + spare]
                counts[spare] += ways
                found += ways
    return depth, top, row_words, last_mark, work, found


@inlined
def _has_room_to_look_up(memory: BandMemory, row_words: int) -> bool:
    """Return whether one more situation and its row would fit."""
    words, slots, used = memory.situations
    has_room_for_key = has_room(words, slots, used, len(memory.path) + 1)
    return has_room_for_key and row_words + len(memory.counts) <= len(memory.rows)


@inlined
def _draft_situation(memory: BandMemory, depth: int, mark: int) -> int:
    """Draft the record of the path's last situation, whose blockers have `mark`, and return it.

    The key is the depth, the state, and the blockers in ascending order.
    """
    (words, _, used), path, unsigned = memory.situations, memory.path, np.uint64
    draft: int = used[WORDS]
    words[draft + KEY], words[draft + KEY + 1] = depth, path[depth]
    first_blocker = end = draft + KEY + 2
    for state in path[:depth]:
        if memory.scratch.marks[state] == mark:
            place, end = end, end + 1
            while place > first_blocker and words[unsigned(place - 1)] > state:
                words[unsigned(place)], place = words[unsigned(place - 1)], place - 1
            words[unsigned(place)] = state
    words[draft + KEY_LENGTH] = end - draft - KEY
    return draft
