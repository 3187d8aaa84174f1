"""Solutions by their index, from the diagrams of single lengths."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from hanoi_core.caches import MIB
from hanoi_core.enumeration.searched.batch import SolutionBatch
from hanoi_core.enumeration.searched.diagram import Diagram
from hanoi_core.memory import MEMORY

_ROWS_PER_BATCH = 1 << 14
_CODES_PER_BATCH = 1 << 17
_BYTES_PER_LIMB = 4
_MOST_BYTES_HELD = 4 * MIB
_MOST_ROWS_PER_EXCERPT = 1 << 26


class Reader:
    """The solutions of one length in a diagram. An index here counts from the first of those.

    `reader_loops.py` defines limbs.
    """

    def __init__(self, diagram: Diagram, length: int) -> None:
        # The import waits until now because numba is slow to load.
        from hanoi_core.enumeration.searched import reader_loops

        self._loops, self.length = reader_loops, length
        self.diagram = diagram.of_length(length)
        limbs = claimed_limbs = 0
        # Count again with half as many limbs more, until the counts fit.
        while not limbs or not reader_loops.count_below(self.diagram, self._counts):
            claimed_limbs, limbs = limbs, max(2, limbs + (limbs + 1) // 2)
            MEMORY.claim(self.diagram.nodes * (limbs - claimed_limbs) * _BYTES_PER_LIMB)
            self._counts: NDArray[np.uint32] = np.zeros((self.diagram.nodes, limbs), np.uint32)
        self.count = _as_integer(self._counts[-1])

    @property
    def size_in_bytes(self) -> int:
        return self.diagram.size_in_bytes + self._counts.nbytes

    def index_of(self, moves: Sequence[int]) -> int:
        """Return the index of the solution with these packed moves, or raise `ValueError`."""
        index = self._as_limbs(0)
        packed_moves = np.array(moves, np.uint16)
        if not self._loops.add_index_of(self.diagram, self._counts, packed_moves, index):
            raise ValueError("the diagram has no such solution")
        return _as_integer(index)

    def batch(self, begin: int, most: int, first_index: int) -> SolutionBatch:
        """Return from 1 to `most` solutions, starting at index `begin`.

        `first_index` is the index in the whole listing of this reader's first solution.
        """
        most, codes_per_row = min(most, _ROWS_PER_BATCH), self.length + 1
        codes = np.empty(min(most * codes_per_row, _CODES_PER_BATCH) + codes_per_row, np.uint16)
        rows, written = self._loops.list_from(self.diagram, self._path_at(begin), most, codes)
        return SolutionBatch(first_index + begin, self.length, rows, codes[:written])

    def excerpt(self, begin: int, end: int) -> Diagram:
        """Return a diagram of just the solutions from index `begin` to before `end`.

        The nodes on the paths of the first and the last are copied, without the edges outside them.
        """
        first_edge, moves, children = self.diagram
        first, last = self._path_at(begin).tolist(), self._path_at(end - 1).tolist()
        new_edges: list[int] = []
        new_children: list[int] = []
        new_ends: list[int] = []

        def add_node(from_edge: int, to_edge: int, replaced: dict[int, int]) -> int:
            for edge in range(from_edge, to_edge + 1):
                new_edges.append(edge)
                new_children.append(replaced.get(edge, children[edge]))
            new_ends.append(len(moves) + len(new_edges))
            return self.diagram.nodes + len(new_ends) - 1

        below_first = below_last = 0
        shared_moves = len(list(takewhile(bool, map(eq, first, last))))
        for depth in reversed(range(self.length)):
            replaced = {first[depth]: below_first}, {last[depth]: below_last}
            if depth <= shared_moves:
                below_first = below_last = add_node(
                    first[depth], last[depth], replaced[0] | replaced[1]
                )
            else:
                first_node, last_node = children[first[depth - 1]], children[last[depth - 1]]
                below_first = add_node(first[depth], first_edge[first_node + 1] - 1, replaced[0])
                below_last = add_node(first_edge[last_node], last[depth], replaced[1])
        MEMORY.claim(self.diagram.size_in_bytes)
        return Diagram(
            np.append(first_edge, np.array(new_ends, np.uint32)),
            np.append(moves, moves[np.array(new_edges, np.int64)]),
            np.append(children, np.array(new_children, np.uint32)),
        ).of_length(self.length)

    def _path_at(self, index: int) -> NDArray[np.int64]:
        if not 0 <= index < self.count:
            raise IndexError(index)
        return self._loops.path_at(self.diagram, self._counts, self._as_limbs(index), self.length)

    def _as_limbs(self, number: int) -> NDArray[np.uint32]:
        size = _BYTES_PER_LIMB * self._counts.shape[1]
        return np.frombuffer(number.to_bytes(size, "little"), "<u4").astype(np.uint32)


def _as_integer(limbs: NDArray[np.uint32]) -> int:
    return int.from_bytes(limbs.astype("<u4").tobytes(), "little")


class Stretch(Protocol):
    """Successive solutions of the listing that one `Reader` holds."""

    @property
    def first_index(self) -> int: ...


S = TypeVar("S", bound=Stretch)


def stretch_holding(stretches: Sequence[S], index: int) -> S:
    return stretches[bisect_right(stretches, index, key=lambda each: each.first_index) - 1]


def read_batches(
    stretches: Sequence[S], reader_of: Callable[[S], Reader], begin: int, end: int
) -> Iterator[SolutionBatch]:
    """Yield the solutions from index `begin` to before `end`, which the stretches must hold.

    A client may read slowly, so no large diagram is held from one batch to the next. It may have
    left the cache by then, so a long window goes by small excerpts, and seldom needs it again.
    """
    while begin < end:
        stretch = stretch_holding(stretches, begin)
        reader, first_index = reader_of(stretch), stretch.first_index
        stop = min(end, first_index + reader.count)
        if reader.size_in_bytes > _MOST_BYTES_HELD and stop - begin <= _ROWS_PER_BATCH:
            batch = reader.batch(begin - first_index, stop - begin, first_index)
            del reader
            yield batch
            begin += batch.size
            continue
        if reader.size_in_bytes > _MOST_BYTES_HELD:
            reader, first_index = _small_excerpt(reader, begin - first_index, stop - begin), begin
            stop = begin + reader.count
        while begin < stop:
            yield (batch := reader.batch(begin - first_index, stop - begin, first_index))
            begin += batch.size


def _small_excerpt(reader: Reader, begin: int, most_rows: int) -> Reader:
    rows = min(most_rows, _MOST_ROWS_PER_EXCERPT)
    while True:
        with MEMORY.working():
            excerpt = Reader(reader.excerpt(begin, begin + rows), reader.length)
        if rows == 1 or excerpt.size_in_bytes <= _MOST_BYTES_HELD:
            return excerpt
        rows = max(1, rows // 8)
