"""What is known about the gates, whatever the puzzle.

Gates are numbered by their pair of pegs and then by their arrangement. Pegs are interchangeable,
so the tables have rows only for the first pair's gates, and `as_first` renames the others.
"""

from itertools import product
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.caches import MIB
from hanoi_core.compiling import compiled
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.gates.stacks import (
    EVERYWHERE,
    DistanceTable,
    distances_from,
    moves_of,
    pairs_of,
)

GateNumbers = NDArray[np.uint16]


class Gates(NamedTuple):
    """The tables for one number of pegs and of small disks."""

    state: NDArray[np.int64]
    """By gate: the small disks' state."""
    pair: NDArray[np.uint8]
    row: GateNumbers
    """By gate: its number within its pair."""
    as_first: GateNumbers
    """By pair and gate: that gate, once the pegs are renamed so that the pair is the first."""
    from_first: GateNumbers
    """The same renaming, backwards."""
    distance: DistanceTable
    """By row and renamed gate: the small disks' fewest moves between the two."""
    handicap: DistanceTable
    """By row and renamed gate: the most that the latter is farther from any other pair's gate."""
    successors: GateNumbers
    """For each row in turn, the renamed gates that are worth going on to, nearest first."""
    first_successor: NDArray[np.uint32]
    """By row and distance: where those at that distance begin."""

    def distances_from(self, gate: int) -> DistanceTable:
        """To every gate."""
        distances: DistanceTable = self.distance[self.row[gate]][self.as_first[self.pair[gate]]]
        return distances


def _key(rules: Rules, small_disks: int, _budget: Budget) -> object:
    return rules, small_disks


def _bytes(gates: Gates) -> int:
    return sum(table.nbytes for table in gates)


@cached(LRUCache(32 * MIB, getsizeof=_bytes), key=_key, lock=Lock())
def gates_of(rules: Rules, small_disks: int, budget: Budget) -> Gates:
    """It charges no steps, so that a request's answer does not depend on what is cached."""
    states, as_first = _numbered_gates(rules.pegs, small_disks)
    rows, moves = len(states) // len(as_first), moves_of(rules, small_disks)
    distance = np.empty((rows, len(states)), np.int8)
    for row in range(rows):
        budget.charge(0)
        distance[row] = distances_from(moves, states[row], EVERYWHERE)[states]
    handicap = np.empty_like(distance)
    for gate in range(len(states)):
        budget.charge(0)
        own = distance[gate % rows][as_first[gate // rows]]
        handicap[:, gate] = (own[rows:] - distance[:, rows:]).max(axis=1, initial=0)
    pairs, own_rows = np.divmod(np.arange(len(states)), rows)
    return Gates(
        states,
        pairs.astype(np.uint8),
        own_rows.astype(np.uint16),
        as_first,
        np.argsort(as_first).astype(np.uint16),
        distance,
        handicap,
        *_successors(distance, handicap),
    )


def _numbered_gates(pegs: int, small_disks: int) -> tuple[NDArray[np.int64], GateNumbers]:
    """`Gates.state` and `Gates.as_first`."""
    pairs = pairs_of(pegs)
    others = {pair: [peg for peg in range(pegs) if peg not in pair] for pair in pairs}
    # A gate is its pair and then the peg of each disk, the largest first.
    gates = [(pair, lying) for pair in pairs for lying in product(others[pair], repeat=small_disks)]
    numbers = {gate: number for number, gate in enumerate(gates)}

    def renamed_so_that_first_is(first: tuple[int, int]) -> list[int]:
        name = [*first, *others[first]].index
        return [
            numbers[(min(map(name, pair)), max(map(name, pair))), tuple(map(name, lying))]
            for pair, lying in gates
        ]

    states = np.array([lying for _, lying in gates]) @ pegs ** np.arange(small_disks)[::-1]
    return states, np.array(list(map(renamed_so_that_first_is, pairs)), np.uint16)


def _successors(
    distance: DistanceTable, handicap: DistanceTable
) -> tuple[GateNumbers, NDArray[np.uint32]]:
    """`Gates.successors` and `Gates.first_successor`."""
    nearest_first = np.argsort(distance, kind="stable")
    is_kept = _are_worth_going_to(distance, handicap, nearest_first)
    rows, places = np.nonzero(is_kept)
    successors = nearest_first[rows, places]
    distances = distance[rows, successors]
    width = int(distances.max()) + 2
    begins = np.searchsorted(rows * width + distances, np.arange(len(distance) * width))
    return successors.astype(np.uint16), begins.reshape(-1, width).astype(np.uint32)


@compiled
def _are_worth_going_to(
    distance: DistanceTable, handicap: DistanceTable, nearest_first: NDArray[np.intp]
) -> NDArray[np.bool_]:
    """A gate is not, if a nearer one of its pair does as well even with its handicap.

    The first pair's gates never are: the same disk would only move back.
    """
    rows, gates = distance.shape
    is_kept, kept = np.zeros(distance.shape, np.bool_), np.empty((gates // rows, rows), np.int64)
    for row in range(rows):
        kept_counts = np.zeros(len(kept), np.int64)
        for place, gate in enumerate(nearest_first[row]):
            pair, is_useful = gate // rows, gate >= rows
            for nearer in kept[pair, : kept_counts[pair]]:
                with_handicap = distance[row, nearer] + handicap[gate % rows, nearer % rows]
                if with_handicap <= distance[row, gate]:
                    is_useful = False
                    break
            if is_useful:
                is_kept[row, place], kept[pair, kept_counts[pair]] = True, gate
                kept_counts[pair] += 1
    return is_kept
