"""Dijkstra's search from both ends, over positions of the large disks and gates.

`search_loops.py` defines nodes, entries, keys, potentials and offers. An *opening* is the offer of
a side's first large move. The *meeting* is the best solution so far: its length, the state at which
the two sides met, and each side's gate there.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.errors import TooLarge
from hanoi_core.solvers.gates import search_loops as loops
from hanoi_core.solvers.gates.search_loops import ENTRIES, KEYS_AHEAD, NO_NODE, NODES, SideMemory
from hanoi_core.solvers.gates.stacks import (
    EVERYWHERE,
    DistanceTable,
    Moves,
    distances_from,
    state_after,
)
from hanoi_core.solvers.gates.tables import Gates

_NO_SOLUTION_YET = 1 << 15
_NODES_PER_CALL = 1 << 14
_OFFERS_PER_CALL = 1 << 19
_MOST_ENTRIES = 160_000_000
"""For each side, at four bytes each, with the gaps between them."""


class End(NamedTuple):
    """The start or the goal."""

    large_state: int
    to_gates: DistanceTable
    """The small disks' distance to each gate."""


class Side:
    """The search from one end. All of its entries with a key up to `key` are settled."""

    def __init__(self, gates: Gates, moves: Moves, potentials: NDArray[np.int8], end: End) -> None:
        self._gates, self._end = gates, end
        capacity = 8 * len(gates.pair)
        self.memory = memory = SideMemory(
            moves,
            potentials,
            node_of=np.zeros(moves.states, np.uint32),
            nodes=np.zeros(capacity, loops.NODE),
            neighbours=np.empty((capacity, len(gates.as_first)), np.uint32),
            entries=np.empty(capacity, loops.ENTRY),
            offers=np.empty((KEYS_AHEAD, capacity), np.int64),
            last_offered=np.zeros(len(gates.pair), np.int64),
            used=np.zeros(loops.STAMPS + 1, np.int64),
        )
        memory.used[NODES] = NO_NODE + 1
        self._origin = loops.node_for(memory, end.large_state)
        loops.link(memory, self._origin)
        self.openings = self._openings()
        """The openings that are not yet queued, by key."""
        self.key = min(self.openings) - 1

    def _openings(self) -> dict[int, NDArray[np.int64]]:
        """Return an offer for each gate that allows a large move from this end, grouped by key."""
        nodes = self.memory.neighbours[self._origin][self._gates.pair].astype(np.int64)
        gates = np.flatnonzero(nodes != NO_NODE)
        costs = self._end.to_gates[gates].astype(int) + 1
        keys = 2 * costs + self.memory.nodes["potential"][nodes[gates]]
        offers = nodes[gates] << loops.GATE_BITS | gates
        return {key: offers[keys == key] for key in np.unique(keys).tolist()}

    @property
    def size(self) -> int:
        """The slots that entries take up, as a measure of this side's work so far."""
        return int(self.memory.used[ENTRIES])

    def advance(self, far: "Side", meeting: loops.Records, budget: Budget) -> None:
        """Settle the next key: queue the offers that are due, then keep the useful ones.

        A shorter solution, if one is found, is written to `meeting`.
        """
        self.key += 1
        used, queue = self.memory.used, self.key % KEYS_AHEAD
        if (opening := self.openings.pop(self.key, None)) is not None:
            self._make_room()
            self.memory.offers[queue, used[queue] :][: len(opening)] = opening
            used[queue] += len(opening)
        node = NO_NODE + 1
        while node < used[NODES]:
            self._make_room()
            node = loops.make_offers(self.memory, self._gates, self.key, node, _NODES_PER_CALL)
            budget.charge(0)
        offer = 0
        while offer < used[queue]:
            self._make_room()
            begin = offer
            offer = loops.settle_offers(
                self.memory, far.memory, self._gates, self.key, begin, _OFFERS_PER_CALL, meeting
            )
            budget.charge(offer - begin)
        used[queue] = 0

    def _make_room(self) -> None:
        """Double each array that is nearly full. This replaces `self.memory`."""
        memory, margin = self.memory, 2 * len(self._gates.pair)
        nodes, entries, *_ = memory.used[NODES:].tolist()
        if nodes + margin > len(memory.nodes):
            memory = memory._replace(
                nodes=_doubled(memory.nodes), neighbours=_doubled(memory.neighbours)
            )
        if entries + margin > len(memory.entries):
            if len(memory.entries) > _MOST_ENTRIES // 2:
                raise TooLarge("the search between these positions needs more than 2 GB")
            memory = memory._replace(entries=_doubled(memory.entries))
        if max(memory.used[:KEYS_AHEAD].tolist()) + margin > memory.offers.shape[1]:
            offers = np.empty((KEYS_AHEAD, 2 * memory.offers.shape[1]), np.int64)
            for new, old, count in zip(offers, memory.offers, memory.used, strict=False):
                new[:count] = old[:count]
            memory = memory._replace(offers=offers)
        self.memory = memory

    def gates_back_from(self, state: int, gate: int) -> list[int]:
        """Return the gates of the walk that led to one entry, its own first.

        Entries keep no parent. So undo the gate's large move, and find an entry there whose cost
        fits.
        """
        node = self.memory.node_of[state]
        own = self._entries_of(node)
        cost, gates = int(own["cost"][own["gate"] == gate][0]), [gate]
        while True:
            node = self.memory.neighbours[node, self._gates.pair[gate]]
            if node == self._origin and self._end.to_gates[gate] == cost - 1:
                return gates
            earlier = self._entries_of(node)
            arrivals = earlier["cost"] + self._gates.distances_from(gate)[earlier["gate"]]
            gate, cost = earlier[arrivals == cost - 1][0].item()
            gates.append(gate)

    def _entries_of(self, node: int) -> loops.Records:
        """Return a node's entries, cheapest first."""
        own = self.memory.nodes[node]
        return self.memory.entries[own["first_entry"] :][: own["entries"]]


def _doubled(array: NDArray[Any]) -> NDArray[Any]:
    """Return a copy of twice the length. The new half takes no memory until it is written to."""
    larger = np.zeros((2 * len(array), *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


def shortest_gates(
    gates: Gates, moves: Moves, start: End, goal: End, budget: Budget
) -> tuple[int, list[int]]:
    """Return a shortest solution's length, and the gate of each of its large moves.

    The large disks must lie differently at the start and at the goal.
    """
    potentials = distances_from(moves, goal.large_state, EVERYWHERE)
    budget.charge(0)
    potentials -= distances_from(moves, start.large_state, EVERYWHERE)
    forward, backward = Side(gates, moves, potentials, start), Side(gates, moves, -potentials, goal)
    length, only_gate = _with_one_large_move(gates, moves, start, goal)
    meeting, last_to_improve = np.zeros(1, loops.MEETING), None
    meeting["length"] = length
    # docs/methods.md shows that no shorter solution is left once this loop ends.
    while forward.openings or backward.openings or forward.key + backward.key <= 2 * length:
        # Advance a side that still has openings, or else the smaller one.
        near, far = sorted((forward, backward), key=lambda side: (not side.openings, side.size))
        near.advance(far, meeting, budget)
        if meeting["length"][0] < length:
            length, last_to_improve = int(meeting["length"][0]), near
        budget.done = max(0, min(length, (forward.key + backward.key) // 2 - 1))
        if length < _NO_SOLUTION_YET:
            budget.effort.countdown(max(0, 2 * length + 1 - forward.key - backward.key))
    if last_to_improve is None:
        return length, [only_gate]
    state, ends = int(meeting["state"][0]), meeting["gates"][0].tolist()
    from_start, from_goal = ends if last_to_improve is forward else ends[::-1]
    first_half = forward.gates_back_from(state, from_start)[::-1]
    return length, first_half + backward.gates_back_from(state, from_goal)


def _with_one_large_move(gates: Gates, moves: Moves, start: End, goal: End) -> tuple[int, int]:
    """Return the length and the gate of the best solution that has just one large move.

    The two sides cannot meet on such a solution. The length is `_NO_SOLUTION_YET` if none exists.
    """
    pairs = range(len(gates.as_first))
    pair_solves = [
        state_after(moves, start.large_state, pair) == goal.large_state for pair in pairs
    ]
    length_by_gate = start.to_gates.astype(int) + 1 + goal.to_gates
    lengths = np.where(np.array(pair_solves)[gates.pair], length_by_gate, _NO_SOLUTION_YET)
    return int(lengths.min()), int(lengths.argmin())
