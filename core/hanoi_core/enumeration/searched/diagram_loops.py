"""The compiled loops that read a diagram.

Counts pass 64 bits, so each is a row of 32-bit limbs, the lowest first.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.compiling import compiled

Limbs = NDArray[np.uint32]
EdgePath = NDArray[np.int64]
"""A solution, as the edge that it takes at each depth."""

_LIMB_BITS = 32


class Edges(NamedTuple):
    """Node 0 is the goal. Children come before their parents, and the root is last."""

    first_of_node: NDArray[np.uint32]
    """Node n's edges begin here and end where node n + 1's begin. They are in listing order."""
    moves: NDArray[np.uint16]
    children: NDArray[np.uint32]


@compiled
def count_below(edges: Edges, counts: Limbs) -> bool:
    """Fill in each node's number of solutions. False if that needs more limbs."""
    first, _, children = edges
    counts[0, 0] = 1
    for node in range(1, len(counts)):
        carry = 0
        for limb in range(counts.shape[1]):
            for edge in range(first[node], first[node + 1]):
                carry += counts[children[edge], limb]
            counts[node, limb] = carry
            carry >>= _LIMB_BITS
        if carry:
            return False
    return True


@compiled
def path_at(edges: Edges, counts: Limbs, index: Limbs, length: int) -> EdgePath:
    """The solution that has `index` others before it."""
    first, _, children = edges
    path, node = np.empty(length, np.int64), len(counts) - 1
    index, difference = index.copy(), index.copy()
    for depth in range(length):
        for edge in range(first[node], first[node + 1]):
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
def add_index_of(edges: Edges, counts: Limbs, moves: NDArray[np.uint16], index: Limbs) -> bool:
    """Add to `index` the number of solutions before this one. False if it is not in the diagram."""
    first, edge_moves, children = edges
    node = len(counts) - 1
    for move in moves:
        edge = np.int64(first[node])
        while edge < first[node + 1] and edge_moves[edge] != move:
            carry = np.int64(0)
            for limb in range(len(index)):
                carry += np.int64(index[limb]) + np.int64(counts[children[edge], limb])
                index[limb] = carry
                carry >>= _LIMB_BITS
            edge += 1
        if edge == first[node + 1]:
            return False
        node = children[edge]
    return True


@compiled
def list_from(
    edges: Edges, path: EdgePath, most: int, codes: NDArray[np.uint16]
) -> tuple[int, int]:
    """Write a `SolutionBatch`'s codes for up to `most` solutions, from `path` on, which is used up.

    Returns how many solutions and how many codes were written.
    """
    first, moves, children = edges
    length, index = len(path), np.uint64
    # By depth: where the edges of the path's node end.
    ends = np.empty(length, np.int64)
    node = len(first) - 2
    codes[0] = 0
    for depth in range(length):
        ends[depth], node = first[node + 1], children[path[depth]]
        codes[1 + depth] = moves[path[depth]]
    rows, written = 1, 1 + length
    while rows < most and written + 1 + length <= len(codes):
        shared = length - 1
        while shared >= 0 and path[index(shared)] + 1 == ends[index(shared)]:
            shared -= 1
        if shared < 0:
            break
        codes[index(written)] = shared
        edge, end = path[index(shared)] + 1, ends[index(shared)]
        for depth in range(shared, length):
            path[index(depth)], ends[index(depth)] = edge, end
            codes[index(written + 1 + depth - shared)] = moves[index(edge)]
            child = children[index(edge)]
            edge, end = np.int64(first[child]), np.int64(first[child + index(1)])
        rows, written = rows + 1, written + 1 + length - shared
    return rows, written
