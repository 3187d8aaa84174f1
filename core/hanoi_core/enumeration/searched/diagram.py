"""A diagram: any number of solutions of one length, as paths through a few shared nodes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hanoi_core.enumeration.searched.batch import SolutionBatch

_ROWS_PER_BATCH = 1 << 14
_CODES_PER_BATCH = 1 << 17
_BYTES_PER_LIMB = 4


class Diagram:
    """Solutions of one length, as the paths from a root node to the goal. It never changes.

    The arrays are those of `diagram_loops.Edges`, and that module defines limbs. An index here
    counts from the diagram's own first solution.
    """

    def __init__(
        self,
        length: int,
        first_edges: NDArray[np.uint32],
        moves: NDArray[np.uint16],
        children: NDArray[np.uint32],
    ) -> None:
        # The import waits until now because numba is slow to load.
        from hanoi_core.enumeration.searched import diagram_loops

        self._loops = diagram_loops
        self.length = length
        self.edges = diagram_loops.Edges(first_edges, moves, children)
        self._counts = np.zeros((len(first_edges) - 1, 2), np.uint32)
        # Count again with half as many limbs more, until the counts fit.
        while not diagram_loops.count_below(self.edges, self._counts):
            nodes, limbs = self._counts.shape
            self._counts = np.zeros((nodes, limbs + (limbs + 1) // 2), np.uint32)
        # The goal alone stands for the solution with no moves.
        self.count = _as_integer(self._counts[-1]) if len(moves) or not length else 0

    @property
    def size_in_bytes(self) -> int:
        return sum(array.nbytes for array in (*self.edges, self._counts)) + 1000

    def moves_at(self, index: int) -> list[int]:
        """Return the packed moves of the solution that has this index."""
        return list(self.edges.moves[self._path_at(index)].tolist())

    def index_of(self, moves: Sequence[int]) -> int:
        """Return the index of the solution with these packed moves, or raise `ValueError`."""
        index = self._as_limbs(0)
        packed_moves = np.array(moves, np.uint16)
        if not self._loops.add_index_of(self.edges, self._counts, packed_moves, index):
            raise ValueError("the diagram has no such solution")
        return _as_integer(index)

    def batch(self, begin: int, most: int, first_index: int) -> SolutionBatch:
        """Return from 1 to `most` solutions, starting at the diagram's index `begin`.

        `first_index` is the index in the whole listing of the diagram's first solution.
        """
        most, codes_per_row = min(most, _ROWS_PER_BATCH), self.length + 1
        codes = np.empty(min(most * codes_per_row, _CODES_PER_BATCH) + codes_per_row, np.uint16)
        rows, written = self._loops.list_from(self.edges, self._path_at(begin), most, codes)
        return SolutionBatch(first_index + begin, self.length, rows, codes[:written])

    def _path_at(self, index: int) -> NDArray[np.int64]:
        if not 0 <= index < self.count:
            raise IndexError(index)
        return self._loops.path_at(self.edges, self._counts, self._as_limbs(index), self.length)

    def _as_limbs(self, number: int) -> NDArray[np.uint32]:
        size = _BYTES_PER_LIMB * self._counts.shape[1]
        return np.frombuffer(number.to_bytes(size, "little"), "<u4").astype(np.uint32)


def _as_integer(limbs: NDArray[np.uint32]) -> int:
    return int.from_bytes(limbs.astype("<u4").tobytes(), "little")
