"""Dijkstra's search from both ends, over positions of the large disks and gates."""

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
        room = 8 * len(gates.pair)
        self.memory = memory = SideMemory(
            moves,
            potentials,
            node_of=np.zeros(moves.states, np.uint32),
            nodes=np.zeros(room, loops.NODE),
            neighbours=np.empty((room, len(gates.as_first)), np.uint32),
            entries=np.empty(room, loops.ENTRY),
            offers=np.empty((KEYS_AHEAD, room), np.int64),
            last_offered=np.zeros(len(gates.pair), np.int64),
            used=np.zeros(loops.STAMPS + 1, np.int64),
        )
        memory.used[NODES] = NO_NODE + 1
        self._origin = loops.node_for(memory, end.large_state)
        loops.link(memory, self._origin)
        self.openings = self._openings()
        """By key: the offers of a first large move that are yet to be made."""
        self.key = min(self.openings) - 1

    def _openings(self) -> dict[int, NDArray[np.int64]]:
        nodes = self.memory.neighbours[self._origin][self._gates.pair].astype(np.int64)
        gates = np.flatnonzero(nodes != NO_NODE)
        costs = self._end.to_gates[gates].astype(int) + 1
        keys = 2 * costs + self.memory.nodes["potential"][nodes[gates]]
        offers = nodes[gates] << loops.GATE_BITS | gates
        return {key: offers[keys == key] for key in np.unique(keys).tolist()}

    @property
    def size(self) -> int:
        return int(self.memory.used[ENTRIES])

    def advance(self, far: "Side", meeting: loops.Records, budget: Budget) -> None:
        """Settle the next key."""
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
            begin, arguments = offer, (self.memory, far.memory, self._gates, self.key)
            offer = loops.settle_offers(*arguments, begin, _OFFERS_PER_CALL, meeting)
            budget.charge(offer - begin)
        used[queue] = 0

    def _make_room(self) -> None:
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
        """The gates of the walk that led to one entry, its own first."""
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
        own = self.memory.nodes[node]
        return self.memory.entries[own["first_entry"] :][: own["entries"]]


def _doubled(array: NDArray[Any]) -> NDArray[Any]:
    """The new half takes no memory until it is written to."""
    larger = np.zeros((2 * len(array), *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger


def shortest_gates(
    gates: Gates, moves: Moves, start: End, goal: End, budget: Budget
) -> tuple[int, list[int]]:
    """A shortest solution's length, and the gate of each of its large moves. It has some."""
    potentials = distances_from(moves, goal.large_state, EVERYWHERE)
    budget.charge(0)
    potentials -= distances_from(moves, start.large_state, EVERYWHERE)
    forward, backward = Side(gates, moves, potentials, start), Side(gates, moves, -potentials, goal)
    length, only_gate = _with_one_large_move(gates, moves, start, goal)
    meeting, last_to_improve = np.zeros(1, loops.MEETING), None
    meeting["length"] = length
    while forward.openings or backward.openings or forward.key + backward.key <= 2 * length:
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
    """The length and the gate of the best such solution. The two sides cannot meet on it."""
    pairs = range(len(gates.as_first))
    solves = [state_after(moves, start.large_state, pair) == goal.large_state for pair in pairs]
    through = start.to_gates.astype(int) + 1 + goal.to_gates
    lengths = np.where(np.array(solves)[gates.pair], through, _NO_SOLUTION_YET)
    return int(lengths.min()), int(lengths.argmin())
