"""Whether a path visits a position twice."""

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.grading.replay import PlayedPath

_BATCH = 1 << 18
_FIRST_LOOK = 1 << 12


def has_cycle(path: PlayedPath, budget: Budget) -> bool:
    """Exact: equal fingerprints only say which positions to compare."""
    # A wandering answer mostly repeats itself early.
    for moves in sorted({min(len(path), _FIRST_LOOK), len(path)}):
        prints = _fingerprints(path, moves, budget)
        ordered = np.sort(prints)
        for repeated in ordered[1:][ordered[1:] == ordered[:-1]]:
            visits = np.flatnonzero(prints == repeated).tolist()
            position, seen = path.start, set()
            for begin, end in zip([0, *visits], visits, strict=False):
                position = path.advance(position, begin, end)
                if position in seen:
                    return True
                seen.add(position)
    return False


def _fingerprints(path: PlayedPath, moves: int, budget: Budget) -> NDArray[np.uint64]:
    """For each position, a sum over its disks of a hash of disk, peg and height."""
    changes = np.zeros(moves + 1, np.uint64)
    heights = list(map(len, path.start))
    for begin in range(0, moves, _BATCH):
        batch = slice(begin, min(moves, begin + _BATCH))
        disks, sources, targets = path.disks[batch], path.sources[batch], path.targets[batch]
        budget.charge(len(disks))
        left, reached = np.empty((2, len(disks)), np.int64)
        for peg, height in enumerate(heights):
            leaves, arrives = sources == peg, targets == peg
            after = height + np.cumsum(arrives.view(np.int8) - leaves.view(np.int8), dtype=np.int32)
            np.copyto(left, after + 1, where=leaves)
            np.copyto(reached, after, where=arrives)
            heights[peg] = int(after[-1])
        changes[1:][batch] = _hash(disks, targets, reached) - _hash(disks, sources, left)
    return np.cumsum(changes, out=changes)


def _hash(
    disks: NDArray[np.uint16], pegs: NDArray[np.uint8], heights: NDArray[np.int64]
) -> NDArray[np.uint64]:
    mixed = ((heights << 4 | pegs) << 16 | disks).astype(np.uint64)
    for odd in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed *= np.uint64(odd)
        mixed ^= mixed >> np.uint64(29)
    return mixed
