"""The loop that plays moves. It runs on lists as it stands, and on arrays once it is compiled."""

from collections.abc import Callable, MutableSequence, Sequence
from functools import cache

ANY_PLACE = 16
"""The source of a move that names none. Smaller numbers are pegs, and `ANY_PLACE + d` is disk d."""


def play_moves(
    disks: MutableSequence[int],
    sources: MutableSequence[int],
    targets: MutableSequence[int],
    skips: bool,
    tops: MutableSequence[int],
    beneath: MutableSequence[int],
    peg_of: MutableSequence[int],
    smallest_support: Sequence[int],
    is_allowed: Sequence[int],
    size_codes: Sequence[int],
    color_codes: Sequence[int],
) -> int:
    """Play moves on a position, and return how many were dealt with.

    That is all of them if it `skips` illegal ones, or else those before the first illegal one. A
    disk of 0 means the top one. One above all disks is a size or colour that the top one must have,
    as it stands in `size_codes` or `color_codes`. The moves are changed in place: one that is made
    gets its real disk and pegs, and one that is skipped gets the disk 0.

    The position is changed in place too. It is each peg's top disk (`tops`), and each disk's peg
    (`peg_of`) and the disk `beneath` it. `is_allowed` is indexed by `source * ANY_PLACE + target`.
    """
    for index, source in enumerate(sources):
        disk, target, is_legal = disks[index], targets[index], True
        # Where a move names a disk for a peg ("1 from 2 onto 3") or no source, find the pegs.
        # A move between named pegs had its direction checked beforehand.
        if source >= ANY_PLACE or target >= ANY_PLACE:
            if source >= ANY_PLACE:
                is_legal = source == ANY_PLACE or beneath[disk] == source - ANY_PLACE
                source = peg_of[disk]
            if target >= ANY_PLACE:
                named_disk, target = target - ANY_PLACE, peg_of[target - ANY_PLACE]
                is_legal = is_legal and tops[target] == named_disk
            is_legal = is_legal and is_allowed[source * ANY_PLACE + target] == 1
            sources[index], targets[index] = source, target
        top, support = tops[source], tops[target]
        is_on_top = disk == top or disk == 0 or disk == size_codes[top] or disk == color_codes[top]
        if is_legal and is_on_top and support >= smallest_support[top]:
            tops[source], tops[target], beneath[top] = beneath[top], top, support
            disks[index], peg_of[top] = top, target
        elif skips:
            disks[index] = 0
        else:
            return index
    return len(sources)


@cache
def compiled_play_moves() -> Callable[..., int]:
    """Return `play_moves` compiled. The import is late, so that short answers never load numba."""
    from hanoi_core.compiling import compiled

    return compiled(play_moves)
