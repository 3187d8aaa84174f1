"""The compiled loops that read a diagram of one length.

Counts pass 64 bits, so each is a row of *limbs*: its digits in base 2**32, the lowest first. For
example, 2**32 + 5 is [5, 1].
"""

import numpy as np
from numpy.typing import NDArray

from hanoi_core.compiling import compiled
from hanoi_core.enumeration.searched.diagram import Diagram

Limbs = NDArray[np.uint32]
EdgePath = NDArray[np.int64]
"""A solution, as the edge that it takes at each depth."""

_LIMB_BITS = 32


@compiled
def count_below(diagram: Diagram, counts: Limbs) -> bool:
    """Fill the zeroed `counts` with each node's solutions. Return False if they need more limbs."""
    first_edges, _, children = diagram
    counts[0, 0] = 1
    for node in range(1, len(counts)):
        carry = 0
        for limb in range(counts.shape[1]):
            for edge in range(first_edges[node], first_edges[node + 1]):
                carry += counts[children[edge], limb]
            counts[node, limb] = carry
            carry >>= _LIMB_BITS
        if carry:
            return False
    return True


@compiled
def path_at(diagram: Diagram, counts: Limbs, index: Limbs, length: int) -> EdgePath:
    """Return the solution that has `index` others before it. There must be one.

    At each node, it subtracts the children's counts from the index in turn, and follows the first
    edge whose count is greater than what is left.
    """
    first_edges, _, children = diagram
    path, node = np.empty(length, np.int64), len(counts) - 1
    index, difference = index.copy(), index.copy()
    for depth in range(length):
        for edge in range(first_edges[node], first_edges[node + 1]):
            borrow = np.int64(0)
            for limb in range(len(index)):
                borrow += np.int64(index[limb]) - np.int64(counts[children[edge], limb])
                difference[limb] = borrow
                borrow >>= _LIMB_BITS
            if borrow:
                break
            for limb in range(len(index)):
                index[limb] = difference[limb]
        path[depth], node = edge, children[edge]
    return path


@compiled
def add_index_of(diagram: Diagram, counts: Limbs, moves: NDArray[np.uint16], index: Limbs) -> bool:
    """Add to `index`, in place, the number of solutions before the one with these moves.

    Return False if the diagram lacks one of the moves.
    """
    first_edges, edge_moves, children = diagram
    node = len(counts) - 1
    for move in moves:
        edge = np.int64(first_edges[node])
        while edge < first_edges[node + 1] and edge_moves[edge] != move:
            carry = np.int64(0)
            for limb in range(len(index)):
                carry += np.int64(index[limb]) + np.int64(counts[children[edge], limb])
                index[limb] = carry
                carry >>= _LIMB_BITS
            edge += 1
        if edge == first_edges[node + 1]:
            return False
        node = children[edge]
    return True


@compiled
def list_from(
    diagram: Diagram, path: EdgePath, most: int, codes: NDArray[np.uint16]
) -> tuple[int, int]:
    """Write a `SolutionBatch`'s codes for up to `most` solutions, from `path` on.

    Return how many solutions and how many codes were written. It stops early when `codes` is full
    or the diagram ends. `path` is overwritten.
    """
    first_edges, moves, children = diagram
    length, unsigned = len(path), np.uint64
    # By depth: where the edges of the path's node end.
    ends = np.empty(length, np.int64)
    node = len(first_edges) - 2
    codes[0] = 0
    for depth in range(length):
        ends[depth], node = first_edges[node + 1], children[path[depth]]
        codes[1 + depth] = moves[path[depth]]
    rows, written = 1, 1 + length
    while rows < most and written + 1 + length <= len(codes):
        # As in an odometer, advance at the deepest node that has another edge, and take first edges
        # from there on. The moves above that node are shared with the solution before.
        shared = length - 1
        while shared >= 0 and path[unsigned(shared)] + 1 == ends[unsigned(shared)]:
            shared -= 1
        if shared < 0:
            break
        codes[unsigned(written)] = shared
        edge, end = path[unsigned(shared)] + 1, ends[unsigned(shared)]
        for depth in range(shared, length):
            path[unsigned(depth)], ends[unsigned(depth)] = edge, end
            codes[unsigned(written + 1 + depth - shared)] = moves[unsigned(edge)]
            child = children[unsigned(edge)]
            edge, end = np.int64(first_edges[child]), np.int64(first_edges[child + unsigned(1)])
        rows, written = rows + 1, written + 1 + length - shared
    return rows, written
