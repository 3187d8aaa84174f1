"""The loop that plays moves. It runs on lists as it stands, and on arrays once it is compiled."""

from collections.abc import Callable, MutableSequence, Sequence
from functools import cache


def play_moves(
    disks: MutableSequence[int],
    sources: Sequence[int],
    targets: Sequence[int],
    tops: MutableSequence[int],
    beneath: MutableSequence[int],
    smallest_support: Sequence[int],
) -> int:
    """How many of the moves are legal. A 0 in `disks` becomes the disk that moved.

    The position is each peg's top disk and the disk beneath each disk. It is changed in place.
    """
    for index, source in enumerate(sources):
        top, target = tops[source], targets[index]
        if top != disks[index]:
            if disks[index]:
                return index
            disks[index] = top
        support = tops[target]
        if support < smallest_support[top]:
            return index
        tops[source], tops[target], beneath[top] = beneath[top], top, support
    return len(sources)


@cache
def compiled_play_moves() -> Callable[..., int]:
    from hanoi_core.compiling import compiled

    return compiled(play_moves)
