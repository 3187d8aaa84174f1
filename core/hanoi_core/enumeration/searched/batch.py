"""Solutions in the compact form in which they go from a diagram to the renderer."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.enumeration.searched.graph import unpack_move
from hanoi_core.puzzles.position import PegMove


class SolutionBatch(NamedTuple):
    """Solutions in a row that have one length."""

    first_index: int
    length: int
    size: int
    codes: NDArray[np.uint16]
    """For each solution, how many moves it shares with the one before, then its other moves."""
    skipped: int = 0
    """Solutions at the front of `codes` that are not part of the batch."""

    def cut(self, begin: int, end: int) -> "SolutionBatch":
        size = min(end, self.size) - begin
        return SolutionBatch(
            self.first_index + begin, self.length, size, self.codes, self.skipped + begin
        )

    def rows(self) -> Iterator[tuple[int, list[PegMove]]]:
        return enumerate(
            islice(self._all(), self.skipped, self.skipped + self.size), self.first_index
        )

    def _all(self) -> Iterator[list[PegMove]]:
        codes, peg_moves = iter(self.codes.tolist()), list[PegMove]()
        for shared in codes:
            peg_moves = peg_moves[:shared] + list(
                map(unpack_move, islice(codes, self.length - shared))
            )
            yield peg_moves
