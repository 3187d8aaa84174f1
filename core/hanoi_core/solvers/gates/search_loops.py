"""The compiled loops of one side of the gate search.

A *node* is a position of the large disks. An *entry* of a node is a gate by which it was reached,
and the moves that it took: its *cost*. A node's *potential* is the large disks' own distance to the
far end, less that to this side's end. Entries are settled in order of their *key*, which is twice
the cost plus the potential, so that nodes nearer to the far end come sooner.

An *offer* is a would-be entry, which waits in a queue until its key is settled. An entry does not
offer all its successors (see `tables.py`) at once. Each is *due* at the key at which the small
disks arrive there. Take an entry of cost 10 at a node of potential 3, and a successor 4 small moves
away. That is due at key 2 * 14 + 3, and the offer to the next node has cost 15.

The loops never grow an array: they return early, and `Side` makes room and calls them again.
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
    """The potential of each state of the large disks."""
    node_of: NDArray[np.uint32]
    """The node of each state of the large disks, or `NO_NODE` if it has none yet."""
    nodes: Records
    neighbours: NDArray[np.uint32]
    """The node that a move leads to, by node and pair. It is set at a node's first entry."""
    entries: Records
    """All entries. A node's lie together, cheapest first, in a block sized to a power of two."""
    offers: NDArray[np.int64]
    """The queues of offers, indexed by key modulo `KEYS_AHEAD`.

    An offer is `node << GATE_BITS | gate`. Its cost follows from the key.
    """
    last_offered: NDArray[np.int64]
    """The stamp of the call that last offered each gate, lest two entries make the same offer."""
    used: NDArray[np.int64]
    """The length of each queue of offers, and then the counters `NODES`, `ENTRIES` and `STAMPS`."""


@compiled
def node_for(memory: SideMemory, state: int) -> int:
    """Return the node of a state, and add one if there is none. There must be room for it."""
    if memory.node_of[state] == NO_NODE:
        memory.node_of[state] = memory.used[NODES]
        new = memory.nodes[memory.used[NODES]]
        new["state"], new["entries"], new["potential"] = state, 0, memory.potentials[state]
        memory.used[NODES] += 1
    node: int = memory.node_of[state]
    return node


@compiled
def link(memory: SideMemory, node: int) -> None:
    """Fill in a node's `neighbours`, adding those that are new."""
    state = int(memory.nodes[node]["state"])
    for pair in range(memory.neighbours.shape[1]):
        reached = state_after(memory.moves, state, pair)
        memory.neighbours[node, pair] = NO_NODE if reached == state else node_for(memory, reached)


@compiled
def _has_room(memory: SideMemory, gate_count: int) -> bool:
    """Return whether the arrays can take whatever one node or one offer may add."""
    used = memory.used
    for key in range(KEYS_AHEAD):
        if used[key] + gate_count > memory.offers.shape[1]:
            return False
    has_room_for_nodes = used[NODES] + memory.neighbours.shape[1] <= len(memory.nodes)
    return bool(has_room_for_nodes and used[ENTRIES] + 2 * gate_count <= len(memory.entries))


@inlined
def _is_useless(gates: Gates, entries: Records, node: np.void, gate: int, cost: int) -> bool:
    """Return whether one of the node's entries does as well as this, even with its handicap."""
    row, pair = gates.row[gate], gates.pair[gate]
    for index in range(node["first_entry"], node["first_entry"] + node["entries"]):
        entry = entries[np.uint64(index)]
        if entry["cost"] + gates.handicap[row, gates.as_first[pair, entry["gate"]]] <= cost:
            return True
    return False


@compiled
def _offer_successors(memory: SideMemory, gates: Gates, node: int, cost: int, oldest: int) -> None:
    """Offer each successor that the node's entries reach after exactly `cost` moves in all.

    The entries are tried from the newest back to the one at index `oldest` within the node.
    """
    nodes, neighbours, entries, offers, last_offered, used = memory[3:]
    first_entry, greatest_distance = nodes[node]["first_entry"], gates.first_successor.shape[1] - 2
    used[STAMPS] += 1
    stamp = used[STAMPS]
    for index in range(first_entry + nodes[node]["entries"] - 1, first_entry + oldest - 1, -1):
        entry = entries[np.uint64(index)]
        distance = np.uint64(cost - entry["cost"])
        if distance > greatest_distance:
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
def make_offers(memory: SideMemory, gates: Gates, key: int, begin: int, most_nodes: int) -> int:
    """Queue the offers that are due at `key`, for up to `most_nodes` nodes from `begin` on.

    Return the first node that is not done. That comes early if the arrays run out of room.
    """
    # No successor is more small moves away than this: see `Gates.first_successor`.
    nodes, greatest_distance = memory.nodes, gates.first_successor.shape[1] - 2
    end = min(begin + most_nodes, memory.used[NODES])
    for node in range(begin, end):
        # Solve key = 2 * cost + potential. Something can be due only if the node has entries, the
        # cost is whole, and the newest entry, which costs most, may still have a successor so far.
        cost, is_odd = divmod(key - nodes[node]["potential"], 2)
        if (
            nodes[node]["entries"]
            and not is_odd
            and cost - nodes[node]["newest_cost"] <= greatest_distance
        ):
            if not _has_room(memory, len(gates.pair)):
                return node
            _offer_successors(memory, gates, node, cost, 0)
    return end


@compiled
def _add_entry(memory: SideMemory, node: int, gate: int, cost: int) -> None:
    """Append an entry to a node. A full block is first copied to a new one of twice the size."""
    record, entries = memory.nodes[node], memory.entries
    count = np.int64(record["entries"])
    if count == 0:
        link(memory, node)
    is_block_full = count >= _SMALLEST_BLOCK and count & (count - 1) == 0
    if count == 0 or is_block_full:
        first = memory.used[ENTRIES]
        for index in range(count):
            entries[first + index] = entries[record["first_entry"] + index]
        record["first_entry"] = first
        memory.used[ENTRIES] += max(_SMALLEST_BLOCK, 2 * count)
    new = entries[record["first_entry"] + count]
    new["gate"], new["cost"] = gate, cost
    record["entries"], record["newest_cost"] = count + 1, cost


@compiled
def _join(
    far: SideMemory, gates: Gates, state: int, gate: int, cost: int, meeting: Records
) -> None:
    """Write a shorter solution to `meeting`, if this entry and one of the far side make one."""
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
    most_offers: int,
    meeting: Records,
) -> int:
    """Make an entry of each useful offer at `key`, for up to `most_offers` from `begin` on.

    Return the index of the first offer that is not done. That comes early if the queue ends or the
    arrays run out of room. The queue may grow meanwhile, and `meeting` may be improved.
    """
    nodes, entries, used, queue = memory.nodes, memory.entries, memory.used, key % KEYS_AHEAD
    offers = memory.offers[queue]
    for place in range(begin, begin + most_offers):
        if place == used[queue]:
            return place
        offer = offers[np.uint64(place)]
        node, gate = offer >> GATE_BITS, offer & (1 << GATE_BITS) - 1
        record = nodes[node]
        cost = (key - record["potential"]) >> 1
        if not _is_useless(gates, entries, record, gate, cost):
            if not _has_room(memory, len(gates.pair)):
                return place
            _add_entry(memory, node, gate, cost)
            _join(far, gates, record["state"], gate, cost, meeting)
            # Some gates are the same arrangement as this one, and are due at once.
            _offer_successors(memory, gates, node, cost, record["entries"] - 1)
    return begin + most_offers
