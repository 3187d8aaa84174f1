"""What is known about the gates, whatever the puzzle.

Gates are numbered by their pair of pegs and then by their arrangement. Pegs are interchangeable,
so the tables have rows only for the first pair's gates, and `as_first` renames the others.

A gate's *row* is its number within its pair. A gate w's *handicap* against a gate u is the most
moves that the small disks can lose by going on from w and not from u: D(w, u) in docs/methods.md.
If w was reached in 10 moves and its handicap is 2, then reaching u in 12 is of no use. A gate's
*successors* are the gates that are worth going on to from it.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.compiling import compiled
from hanoi_core.memory import MEMORY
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
    """The small disks' state at each gate."""
    pair: NDArray[np.uint8]
    """Each gate's pair of pegs."""
    row: GateNumbers
    """Each gate's number within its pair."""
    as_first: GateNumbers
    """The gate that a gate becomes once the pegs are renamed to make a pair the first.

    It is indexed by pair and gate.
    """
    from_first: GateNumbers
    """The inverse of `as_first`, indexed by pair and renamed gate."""
    distance: DistanceTable
    """The small disks' fewest moves between two gates, indexed by row and renamed gate."""
    handicap: DistanceTable
    """The handicap of a renamed gate against a row's gate, indexed by row and renamed gate."""
    successors: GateNumbers
    """The successors of each row in turn, as renamed gates, the nearest first."""
    first_successor: NDArray[np.uint32]
    """The index in `successors` at which those of a row and a distance begin.

    It has a column for each distance from 0 to the greatest, and one more to end the last run.
    """

    def distances_from(self, gate: int) -> DistanceTable:
        """Return the small disks' fewest moves from this gate to every gate."""
        distances: DistanceTable = self.distance[self.row[gate]][self.as_first[self.pair[gate]]]
        return distances


def _key(rules: Rules, small_disks: int, _budget: Budget) -> object:
    return rules, small_disks


def _bytes(gates: Gates) -> int:
    return sum(table.nbytes for table in gates)


@MEMORY.cached(key=_key, size=_bytes)
def gates_of(rules: Rules, small_disks: int, budget: Budget) -> Gates:
    """Build the tables, or take them from the cache.

    It charges no steps, so that a request's answer does not depend on what is cached. Charging 0
    only lets a job notice a cancel.
    """
    states, as_first = _numbered_gates(rules.pegs, small_disks)
    rows, moves = len(states) // len(as_first), moves_of(rules, small_disks)
    distance = np.empty((rows, len(states)), np.int8)
    for row in range(rows):
        budget.charge(0)
        distance[row] = distances_from(moves, states[row], EVERYWHERE)[states]
    handicap = np.empty_like(distance)
    for gate in range(len(states)):
        budget.charge(0)
        from_gate = distance[gate % rows][as_first[gate // rows]]
        # The columns from `rows` on are the gates of every pair but the first.
        handicap[:, gate] = (from_gate[rows:] - distance[:, rows:]).max(axis=1, initial=0)
    pairs, own_rows = np.divmod(np.arange(len(states)), rows)
    successors, first_successor = _successors(distance, handicap)
    return Gates(
        state=states,
        pair=pairs.astype(np.uint8),
        row=own_rows.astype(np.uint16),
        as_first=as_first,
        from_first=np.argsort(as_first).astype(np.uint16),
        distance=distance,
        handicap=handicap,
        successors=successors,
        first_successor=first_successor,
    )


def _numbered_gates(pegs: int, small_disks: int) -> tuple[NDArray[np.int64], GateNumbers]:
    """Number the gates, and return `Gates.state` and `Gates.as_first`."""
    pairs = pairs_of(pegs)
    others = {pair: [peg for peg in range(pegs) if peg not in pair] for pair in pairs}
    # A gate is its pair and then the peg of each disk, the largest first.
    gates = [
        (pair, disk_pegs)
        for pair in pairs
        for disk_pegs in product(others[pair], repeat=small_disks)
    ]
    numbers = {gate: number for number, gate in enumerate(gates)}

    def renamed_so_that_first_is(first: tuple[int, int]) -> list[int]:
        new_peg = [*first, *others[first]].index
        return [
            numbers[
                (min(map(new_peg, pair)), max(map(new_peg, pair))), tuple(map(new_peg, disk_pegs))
            ]
            for pair, disk_pegs in gates
        ]

    states = np.array([disk_pegs for _, disk_pegs in gates]) @ pegs ** np.arange(small_disks)[::-1]
    return states, np.array(list(map(renamed_so_that_first_is, pairs)), np.uint16)


def _successors(
    distance: DistanceTable, handicap: DistanceTable
) -> tuple[GateNumbers, NDArray[np.uint32]]:
    """Return `Gates.successors` and `Gates.first_successor`."""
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
    """Return whether each gate in `nearest_first` is a successor of its row.

    A gate is not, if a nearer one of its pair does as well even with its handicap. The first pair's
    gates never are: the same disk would only move back.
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
