"""Brute force that shares no code with the product, and figures computed apart from it."""

import json
from collections import deque
from functools import cache
from itertools import permutations
from pathlib import Path

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())
COLORS = {"bicolor": 2, "tricolor": 3}
DIRECTIONS = {"cyclic": {(0, 1), (1, 2), (2, 0)}, "linear": {(0, 1), (1, 0), (1, 2), (2, 1)}}


def frozen(position):
    return tuple(map(tuple, position))


def neighbours(variant, position):
    """Each legal (disk, source, target) and the position that it gives."""
    colors = COLORS.get(variant, 1)
    for source, target in permutations(range(len(position)), 2):
        if variant in DIRECTIONS and (source, target) not in DIRECTIONS[variant]:
            continue
        if not position[source]:
            continue
        disk = position[source][-1]
        if position[target] and -(-position[target][-1] // colors) < -(-disk // colors):
            continue
        stacks = list(position)
        stacks[source], stacks[target] = stacks[source][:-1], (*stacks[target], disk)
        yield (disk, source, target), tuple(stacks)


@cache
def distances_from(variant, start):
    found, queue = {start: 0}, deque([start])
    while queue:
        here = queue.popleft()
        for _, there in neighbours(variant, here):
            if there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found


def tower(disks, pegs=3, peg=0):
    return tuple(tuple(range(disks, 0, -1)) if place == peg else () for place in range(pegs))


def all_positions(variant, disks, pegs=3):
    return list(distances_from(variant, tower(disks, pegs)))


def random_position(variant, disks, pegs, rng):
    colors = COLORS.get(variant, 1)
    stacks = [[] for _ in range(pegs)]
    for top in range(disks, 0, -colors):
        for disk in rng.sample(range(top, top - colors, -1), colors):
            rng.choice(stacks).append(disk)
    return frozen(stacks)


def replay(variant, start, moves):
    """Every position along (disk, source, target) moves. An illegal one raises KeyError."""
    positions = [frozen(start)]
    for move in moves:
        positions.append(dict(neighbours(variant, positions[-1]))[tuple(move)])
    return positions


def simple_paths(disks):
    """Every way from the first peg to the last that repeats no position, as `1AC 2AB` text."""
    goal, paths = tower(disks, peg=2), set()

    def extend(position, seen, moves):
        if position == goal:
            paths.add(" ".join(moves))
            return
        for (disk, source, target), there in neighbours("classic", position):
            if there not in seen:
                extend(there, seen | {there}, [*moves, f"{disk}{'ABC'[source]}{'ABC'[target]}"])

    extend(tower(disks), {tower(disks)}, [])
    return paths


def classic_move(disks, number):
    """Move `number` (from 1) of the classic solution from A to C, by the binary rule."""
    pegs = "ABC" if disks % 2 else "ACB"
    source, target = (number & number - 1) % 3, ((number | number - 1) + 1) % 3
    return {"disk": (number & -number).bit_length(), "from": pegs[source], "to": pegs[target]}
