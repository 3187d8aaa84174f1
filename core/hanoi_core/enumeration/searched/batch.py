"""Solutions in the compact form in which they go from a diagram to the renderer."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.enumeration.searched.graph import unpack_move
from hanoi_core.puzzles.position import Step


class Batch(NamedTuple):
    """Solutions in a row that have one length."""

    first_index: int
    length: int
    size: int
    codes: NDArray[np.uint16]
    """For each solution, how many moves it shares with the one before, then its other moves."""
    skipped: int = 0
    """Solutions at the front of `codes` that are not part of the batch."""

    def cut(self, begin: int, end: int) -> "Batch":
        size = min(end, self.size) - begin
        return Batch(self.first_index + begin, self.length, size, self.codes, self.skipped + begin)

    def rows(self) -> Iterator[tuple[int, list[Step]]]:
        return enumerate(
            islice(self._all(), self.skipped, self.skipped + self.size), self.first_index
        )

    def _all(self) -> Iterator[list[Step]]:
        codes, steps = iter(self.codes.tolist()), list[Step]()
        for shared in codes:
            steps = steps[:shared] + list(map(unpack_move, islice(codes, self.length - shared)))
            yield steps
