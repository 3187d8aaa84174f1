"""The compiled steps of one side of the search.

A *node* is a position of the large disks. An *entry* of a node is a gate by which it was reached,
and the moves that it took: its cost. Entries are settled in order of their key, which is twice the
cost plus the node's potential.

Indexes are unsigned where it matters, to spare the check for negative ones.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.compiling import compiled, inlined
from hanoi_core.solvers.gates.stacks import Moves, state_after
from hanoi_core.solvers.gates.tables import Gates

NODE = np.dtype(
    [
        ("state", np.uint32),
        ("first_entry", np.uint32),
        ("entries", np.uint16),
        ("newest_cost", np.int16),
        ("potential", np.int16),
    ],
    align=True,
)
ENTRY = np.dtype([("gate", np.uint16), ("cost", np.uint16)])
MEETING = np.dtype([("length", np.int64), ("state", np.int64), ("gates", np.int64, 2)])
NO_NODE = 0
KEYS_AHEAD = 5
"""A large move adds 0 to 4 to the key, so offers wait for at most this many keys."""
GATE_BITS = 16
# What `SideMemory.used` counts, after the offers for each key.
NODES, ENTRIES, STAMPS = range(KEYS_AHEAD, KEYS_AHEAD + 3)
_SMALLEST_BLOCK = 4

Records = NDArray[np.void]


class SideMemory(NamedTuple):
    """All that one side knows."""

    moves: Moves
    potentials: NDArray[np.int8]
    """By state."""
    node_of: NDArray[np.uint32]
    """By state."""
    nodes: Records
    neighbours: NDArray[np.uint32]
    """By node and pair. They are filled in when a node gets its first entry."""
    entries: Records
    """A node's are side by side, cheapest first, in a block whose size is a power of two."""
    offers: NDArray[np.int64]
    """Would-be entries, by key: a node and a gate. Their cost follows from the key."""
    last_offered: NDArray[np.int64]
    """By gate: a stamp, so that two entries of a node do not make the same offer."""
    used: NDArray[np.int64]


@compiled
def node_for(memory: SideMemory, state: int) -> int:
    if memory.node_of[state] == NO_NODE:
        memory.node_of[state] = memory.used[NODES]
        new = memory.nodes[memory.used[NODES]]
        new["state"], new["entries"], new["potential"] = state, 0, memory.potentials[state]
        memory.used[NODES] += 1
    node: int = memory.node_of[state]
    return node


@compiled
def link(memory: SideMemory, node: int) -> None:
    state = int(memory.nodes[node]["state"])
    for pair in range(memory.neighbours.shape[1]):
        reached = state_after(memory.moves, state, pair)
        memory.neighbours[node, pair] = NO_NODE if reached == state else node_for(memory, reached)


@compiled
def _has_room(memory: SideMemory, gates: int) -> bool:
    """For whatever one step may add."""
    used = memory.used
    for key in range(KEYS_AHEAD):
        if used[key] + gates > memory.offers.shape[1]:
            return False
    has_room_for_nodes = used[NODES] + memory.neighbours.shape[1] <= len(memory.nodes)
    return bool(has_room_for_nodes and used[ENTRIES] + 2 * gates <= len(memory.entries))


@inlined
def _is_useless(gates: Gates, entries: Records, node: np.void, gate: int, cost: int) -> bool:
    """Whether one of the node's entries does as well, even with its handicap."""
    row, pair = gates.row[gate], gates.pair[gate]
    for index in range(node["first_entry"], node["first_entry"] + node["entries"]):
        entry = entries[np.uint64(index)]
        if entry["cost"] + gates.handicap[row, gates.as_first[pair, entry["gate"]]] <= cost:
            return True
    return False


@compiled
def _offer_successors(memory: SideMemory, gates: Gates, node: int, cost: int, oldest: int) -> None:
    """From a node's entries, back to its `oldest`: the gates that they reach at just this cost."""
    nodes, neighbours, entries, offers, last_offered, used = memory[3:]
    first_entry, farthest = nodes[node]["first_entry"], gates.first_successor.shape[1] - 2
    used[STAMPS] += 1
    stamp = used[STAMPS]
    for index in range(first_entry + nodes[node]["entries"] - 1, first_entry + oldest - 1, -1):
        entry = entries[np.uint64(index)]
        distance = np.uint64(cost - entry["cost"])
        if distance > farthest:
            break
        row, pair = gates.row[entry["gate"]], gates.pair[entry["gate"]]
        begin = gates.first_successor[row, distance]
        for place in range(begin, gates.first_successor[row, distance + np.uint64(1)]):
            gate = gates.from_first[pair, gates.successors[np.uint64(place)]]
            neighbour = neighbours[np.uint64(node), gates.pair[gate]]
            if neighbour == NO_NODE or last_offered[gate] == stamp:
                continue
            last_offered[gate] = stamp
            # Most offers are useless already, and would take most of the memory if they waited.
            if not _is_useless(gates, entries, nodes[neighbour], gate, cost + 1):
                queue = np.uint64((2 * (cost + 1) + nodes[neighbour]["potential"]) % KEYS_AHEAD)
                offers[queue, np.uint64(used[queue])] = np.int64(neighbour) << GATE_BITS | gate
                used[queue] += 1


@compiled
def make_offers(memory: SideMemory, gates: Gates, key: int, begin: int, most: int) -> int:
    """Go on from each node by the successors that are due at this key. Returns the next node."""
    nodes, farthest = memory.nodes, gates.first_successor.shape[1] - 2
    end = min(begin + most, memory.used[NODES])
    for node in range(begin, end):
        cost, is_odd = divmod(key - nodes[node]["potential"], 2)
        if nodes[node]["entries"] and not is_odd and cost - nodes[node]["newest_cost"] <= farthest:
            if not _has_room(memory, len(gates.pair)):
                return node
            _offer_successors(memory, gates, node, cost, 0)
    return end


@compiled
def _add_entry(memory: SideMemory, node: int, gate: int, cost: int) -> None:
    own, entries = memory.nodes[node], memory.entries
    count = np.int64(own["entries"])
    if count == 0:
        link(memory, node)
    is_block_full = count >= _SMALLEST_BLOCK and count & (count - 1) == 0
    if count == 0 or is_block_full:
        first = memory.used[ENTRIES]
        for index in range(count):
            entries[first + index] = entries[own["first_entry"] + index]
        own["first_entry"] = first
        memory.used[ENTRIES] += max(_SMALLEST_BLOCK, 2 * count)
    new = entries[own["first_entry"] + count]
    new["gate"], new["cost"] = gate, cost
    own["entries"], own["newest_cost"] = count + 1, cost


@compiled
def _join(
    far: SideMemory, gates: Gates, state: int, gate: int, cost: int, meeting: Records
) -> None:
    """Note a shorter solution, if this entry and one of the other side make one."""
    if far.node_of[state] == NO_NODE:
        return
    there, best = far.nodes[far.node_of[state]], meeting[0]
    for entry in far.entries[there["first_entry"] :][: there["entries"]]:
        between = gates.distance[gates.row[gate], gates.as_first[gates.pair[gate], entry["gate"]]]
        length = cost + between + entry["cost"]
        if length < best["length"]:
            best["length"], best["state"] = length, state
            best["gates"][0], best["gates"][1] = gate, entry["gate"]


@compiled
def settle_offers(
    memory: SideMemory,
    far: SideMemory,
    gates: Gates,
    key: int,
    begin: int,
    most: int,
    meeting: Records,
) -> int:
    """Keep each offer at this key that no entry makes useless. Returns the next offer."""
    nodes, entries, used, queue = memory.nodes, memory.entries, memory.used, key % KEYS_AHEAD
    offers = memory.offers[queue]
    for place in range(begin, begin + most):
        if place == used[queue]:
            return place
        offer = offers[np.uint64(place)]
        node, gate = offer >> GATE_BITS, offer & (1 << GATE_BITS) - 1
        own = nodes[node]
        cost = (key - own["potential"]) >> 1
        if not _is_useless(gates, entries, own, gate, cost):
            if not _has_room(memory, len(gates.pair)):
                return place
            _add_entry(memory, node, gate, cost)
            _join(far, gates, own["state"], gate, cost, meeting)
            # Some gates are the same arrangement as this one, and are due at once.
            _offer_successors(memory, gates, node, cost, own["entries"] - 1)
    return begin + most
