"""Solutions in the compact form in which they go from a diagram to the renderer."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.enumeration.searched.graph import unpack_move
from hanoi_core.puzzles.position import PegMove


class SolutionBatch(NamedTuple):
    """Successive solutions that have one length. It implements `Rows`."""

    first_index: int
    """The index of the batch's first solution in the whole listing."""
    length: int
    size: int
    codes: NDArray[np.uint16]
    """The solutions, each as a count of first moves shared with the last, then its other moves.

    With letters for packed moves, the solutions a b c and a b d are 0, a, b, c, 2, d.
    """
    skipped: int = 0
    """The number of solutions at the front of `codes` that are not in the batch.

    `cut` cannot drop their codes, since each solution is written in terms of the one before.
    """

    def cut(self, begin: int, end: int) -> "SolutionBatch":
        size = min(end, self.size) - begin
        return SolutionBatch(
            self.first_index + begin, self.length, size, self.codes, self.skipped + begin
        )

    def rows(self) -> Iterator[tuple[int, list[PegMove]]]:
        solutions = islice(self._decode_all(), self.skipped, self.skipped + self.size)
        return enumerate(solutions, self.first_index)

    def _decode_all(self) -> Iterator[list[PegMove]]:
        """Yield the moves of every solution in `codes`, even of those outside the batch."""
        codes, peg_moves = iter(self.codes.tolist()), list[PegMove]()
        for shared in codes:
            own_codes = islice(codes, self.length - shared)
            peg_moves = peg_moves[:shared] + list(map(unpack_move, own_codes))
            yield peg_moves
