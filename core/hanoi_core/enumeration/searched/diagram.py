"""A diagram: any number of solutions, of any lengths, as paths through a few shared nodes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.memory import MEMORY

LIMB_BITS = 56
"""Counts by length are added this many bits at a time. The other 8 hold a carry from 256 edges."""


class Runs(NamedTuple):
    """The lengths that each node's endings may have, as a *run* of *cells*, one for each length.

    If node 3's endings have 5 to 9 moves and the period is 2, its cells stand for 5, 7 and 9.
    """

    shortest: NDArray[np.int32]
    first_cell: NDArray[np.int64]
    """Where each node's run begins. It ends where the next node's begins."""
    period: int

    @property
    def cells(self) -> int:
        return int(self.first_cell[-1])


class Diagram(NamedTuple):
    """The solutions that are the paths from a root node to the goal. It never changes.

    Node 0 is the goal. Children come before their parents, and the root is last. The compiled
    loops are imported only when they are used, because numba is slow to load.
    """

    first_edge: NDArray[np.uint32]
    """Each node's first edge. Its edges, in listing order, end where the next node's begin."""
    moves: NDArray[np.uint16]
    """Each edge's packed move."""
    children: NDArray[np.uint32]
    """The node that each edge leads to."""

    @property
    def nodes(self) -> int:
        return len(self.first_edge) - 1

    @property
    def size_in_bytes(self) -> int:
        return self.first_edge.nbytes + self.moves.nbytes + self.children.nbytes

    def counts_by_length(self, budget: Budget) -> dict[int, int]:
        """Return how many solutions have each length that occurs, apart from that of no moves."""
        from hanoi_core.enumeration.searched.diagram_loops import count_a_limb

        runs = self._runs()
        MEMORY.claim(9 * runs.cells)
        limbs, carries = np.zeros(runs.cells, np.uint64), np.zeros(runs.cells, np.uint8)
        root_run = slice(runs.first_cell[-2], None)
        counts, shift, has_carry = np.zeros(len(limbs[root_run]), object), 0, True
        while has_carry:
            budget.charge(0)
            limbs[0] = not shift  # The goal has one ending.
            has_carry = count_a_limb(self, runs, limbs, carries)
            counts += limbs[root_run].astype(object) << shift
            shift += LIMB_BITS
        lengths = int(runs.shortest[-1]) + runs.period * np.arange(len(counts))
        return {n: count for n, count in zip(lengths.tolist(), counts, strict=True) if n and count}

    def of_length(self, length: int) -> "Diagram":
        """Return the diagram of just the solutions of this length. There must be some."""
        from hanoi_core.enumeration.searched.diagram_loops import copy_marked, mark_cells

        runs = self._runs()
        MEMORY.claim(4 * runs.cells)
        marks = np.zeros(runs.cells, np.uint32)
        nodes, edges = mark_cells(self, runs, length, marks)
        MEMORY.claim(4 * nodes + 6 * edges)
        copy = Diagram(
            np.zeros(nodes + 2, np.uint32), np.empty(edges, np.uint16), np.empty(edges, np.uint32)
        )
        nodes, edges = copy_marked(self, runs, marks, copy)
        return Diagram(copy.first_edge[: nodes + 1], copy.moves[:edges], copy.children[:edges])

    def _runs(self) -> Runs:
        from hanoi_core.enumeration.searched.diagram_loops import measure_runs

        MEMORY.claim(16 * self.nodes)
        return Runs(*measure_runs(self))
