"""Whether a path visits a position twice."""

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.grading.replay import PlayedPath

_BATCH = 1 << 18
_FIRST_LOOK = 1 << 12


def has_cycle(path: PlayedPath, budget: Budget) -> bool:
    """Return whether the path visits a position twice.

    The answer is exact: equal fingerprints only say which positions to compare.
    """
    # A wandering answer mostly repeats itself early.
    for move_count in sorted({min(len(path), _FIRST_LOOK), len(path)}):
        fingerprints = _fingerprints(path, move_count, budget)
        ordered = np.sort(fingerprints)
        for repeated in ordered[1:][ordered[1:] == ordered[:-1]]:
            visits = np.flatnonzero(fingerprints == repeated).tolist()
            position, seen = path.start, set()
            for begin, end in zip([0, *visits], visits, strict=False):
                position = path.advance(position, begin, end)
                if position in seen:
                    return True
                seen.add(position)
    return False


def _fingerprints(path: PlayedPath, move_count: int, budget: Budget) -> NDArray[np.uint64]:
    """Return a fingerprint of the start, and of the position after each of the first moves.

    It is the sum over the disks of a hash of disk, peg and height, less that sum at the start. A
    move changes one term, so all come from one running total. The height tells apart the orders of
    disks of one size.
    """
    changes = np.zeros(move_count + 1, np.uint64)
    heights = list(map(len, path.start))
    for begin in range(0, move_count, _BATCH):
        batch = slice(begin, min(move_count, begin + _BATCH))
        disks, sources, targets = path.disks[batch], path.sources[batch], path.targets[batch]
        budget.charge(len(disks))
        height_left, height_reached = np.empty((2, len(disks)), np.int64)
        for peg, height in enumerate(heights):
            leaves, arrives = sources == peg, targets == peg
            height_after = height + np.cumsum(
                arrives.view(np.int8) - leaves.view(np.int8), dtype=np.int32
            )
            np.copyto(height_left, height_after + 1, where=leaves)
            np.copyto(height_reached, height_after, where=arrives)
            heights[peg] = int(height_after[-1])
        changes[1:][batch] = _hash(disks, targets, height_reached) - _hash(
            disks, sources, height_left
        )
    return np.cumsum(changes, out=changes)


def _hash(
    disks: NDArray[np.uint16], pegs: NDArray[np.uint8], heights: NDArray[np.int64]
) -> NDArray[np.uint64]:
    """Mix each disk, peg and height into 64 bits."""
    mixed = ((heights << 4 | pegs) << 16 | disks).astype(np.uint64)
    for odd in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed *= np.uint64(odd)
        mixed ^= mixed >> np.uint64(29)
    return mixed
