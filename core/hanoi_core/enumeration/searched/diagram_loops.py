"""The compiled loops that sort a diagram's solutions by length. `Runs` defines runs and cells."""

from math import gcd

import numpy as np
from numpy.typing import NDArray

from hanoi_core.compiling import compiled, inlined
from hanoi_core.enumeration.searched.diagram import LIMB_BITS, Diagram, Runs

Marks = NDArray[np.uint32]


@compiled
def measure_runs(diagram: Diagram) -> tuple[NDArray[np.int32], NDArray[np.int64], int]:
    """Return the members of the diagram's `Runs`."""
    first_edge, _, children = diagram
    nodes, period = len(first_edge) - 1, 0
    shortest, longest = np.zeros(nodes, np.int32), np.zeros(nodes, np.int32)
    for node in range(1, nodes):
        least = most = shortest[children[first_edge[node]]]
        for child in children[first_edge[node] : first_edge[node + 1]]:
            if period != 1:
                period = gcd(period, np.int64(shortest[child] - least))
            least, most = min(least, shortest[child]), max(most, longest[child])
        shortest[node], longest[node] = least + 1, most + 1
    period, first_cell = max(1, period), np.zeros(nodes + 1, np.int64)
    for node in range(nodes):
        first_cell[node + 1] = first_cell[node] + (longest[node] - shortest[node]) // period + 1
    return shortest, first_cell, period


@inlined
def _offset_in_parent(runs: Runs, node: int, child: int) -> int:
    """Return the place in a node's run that its child's first cell adds to."""
    extra_moves = runs.shortest[child] + 1 - runs.shortest[node]
    return int(extra_moves if runs.period == 1 else extra_moves // runs.period)


@compiled
def count_a_limb(
    diagram: Diagram, runs: Runs, limbs: NDArray[np.uint64], carries: NDArray[np.uint8]
) -> bool:
    """Put the next `LIMB_BITS` of each cell's count in `limbs`. Return whether any has more bits.

    `carries` holds what the last call carried over, and `limbs[0]` is the goal's.
    """
    (first_edge, _, children), first_cell, has_carry = diagram, runs.first_cell, False
    for node in range(1, len(first_edge) - 1):
        for cell in range(first_cell[node], first_cell[node + 1]):
            limbs[cell] = carries[cell]
        for edge in range(first_edge[node], first_edge[node + 1]):
            child = children[edge]
            gap = first_cell[node] + _offset_in_parent(runs, node, child) - first_cell[child]
            for cell in range(first_cell[child], first_cell[child + 1]):
                limbs[cell + gap] += limbs[cell]
        for cell in range(first_cell[node], first_cell[node + 1]):
            carries[cell] = limbs[cell] >> np.uint64(LIMB_BITS)
            limbs[cell] &= np.uint64((1 << LIMB_BITS) - 1)
            has_carry |= carries[cell] > 0
    return has_carry


@inlined
def _next_cell(runs: Runs, node: int, cell: int, child: int) -> int:
    """Return the child's cell for one move fewer than the node's `cell`, or -1 if it has none."""
    first_cell = runs.first_cell
    found = first_cell[child] + cell - first_cell[node] - _offset_in_parent(runs, node, child)
    is_in_the_run = found >= first_cell[child] and found < first_cell[child + 1]
    return int(found) if is_in_the_run else -1


@compiled
def mark_cells(diagram: Diagram, runs: Runs, length: int, marks: Marks) -> tuple[int, int]:
    """Mark the cells that a solution of this length could pass through, from the root down.

    Return how many nodes and edges they would make.
    """
    (first_edge, _, children), first_cell = diagram, runs.first_cell
    root, nodes, edges = len(first_edge) - 2, 0, 0
    marks[first_cell[root] + (length - runs.shortest[root]) // runs.period] = 1
    for node in range(root, 0, -1):
        for cell in range(first_cell[node], first_cell[node + 1]):
            if marks[cell]:
                nodes += 1
                for edge in range(first_edge[node], first_edge[node + 1]):
                    reached = _next_cell(runs, node, cell, children[edge])
                    if reached >= 0:
                        marks[reached] = 1
                        edges += 1
    return nodes, edges


@compiled
def copy_marked(diagram: Diagram, runs: Runs, marks: Marks, copy: Diagram) -> tuple[int, int]:
    """Make a node of `copy` for each marked cell that has an ending, from the goal up.

    Each mark becomes its new node's number plus 1, or 0. Return the nodes and edges of the copy.
    """
    (first_edge, moves, children), first_cell = diagram, runs.first_cell
    nodes, edges = 1, 0
    for node in range(1, len(first_edge) - 1):
        for cell in range(first_cell[node], first_cell[node + 1]):
            if not marks[cell]:
                continue
            for edge in range(first_edge[node], first_edge[node + 1]):
                reached = _next_cell(runs, node, cell, children[edge])
                if reached >= 0 and marks[reached]:
                    copy.moves[edges], copy.children[edges] = moves[edge], marks[reached] - 1
                    edges += 1
            marks[cell] = 0
            if edges > copy.first_edge[nodes]:
                nodes += 1
                marks[cell], copy.first_edge[nodes] = nodes, edges
    return nodes, edges
