"""Brute force that shares no code with the product, and figures computed apart from it."""

import json
from collections import deque
from functools import cache, lru_cache
from itertools import compress, permutations, product
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())
COLORS = {"bicolor": 2, "tricolor": 3}
_ALLOWS = {
    "cyclic": lambda source, target, pegs: (target - source) % pegs == 1,
    "linear": lambda source, target, _: target in (source - 1, source + 1),
    "star": lambda source, target, _: source == 1 or target == 1,
}


class Rule(NamedTuple):
    """Wherever a variant's name is taken here, one of these will do too."""

    allowed: frozenset
    colors: int = 1


@cache
def directions(variant, pegs):
    if isinstance(variant, Rule):
        return variant.allowed
    allows = _ALLOWS.get(variant, lambda *_: True)
    return frozenset(pair for pair in permutations(range(pegs), 2) if allows(*pair, pegs))


def colors_of(variant):
    return variant.colors if isinstance(variant, Rule) else COLORS.get(variant, 1)


def fields(variant, pegs=3):
    """As a request names the rules."""
    if not isinstance(variant, Rule):
        return {"variant": variant, "pegs": pegs}
    pairs = [[ascii_uppercase[peg] for peg in pair] for pair in sorted(variant.allowed)]
    name = ("classic", "bicolor", "tricolor")[variant.colors - 1]
    return {"variant": name, "pegs": pegs, "allowed": pairs}


def step_of(move):
    """From a move as the API gives it, with the default labels."""
    return move["disk"], ascii_uppercase.index(move["from"]), ascii_uppercase.index(move["to"])


def is_connected(allowed, pegs):
    reached = set(allowed)
    for middle, source, target in product(range(pegs), repeat=3):
        if {(source, middle), (middle, target)} <= reached:
            reached.add((source, target))
    return reached >= set(permutations(range(pegs), 2))


def three_peg_rules(colors=1):
    pairs = list(permutations(range(3), 2))
    subsets = (frozenset(compress(pairs, chosen)) for chosen in product((0, 1), repeat=6))
    return [Rule(allowed, colors) for allowed in subsets if is_connected(allowed, 3)]


def random_rule(pegs, rng, colors=1):
    pairs = list(permutations(range(pegs), 2))
    while not is_connected(allowed := rng.sample(pairs, rng.randint(pegs, 2 * pegs)), pegs):
        pass
    return Rule(frozenset(allowed), colors)


def case_name(value):
    """For pytest's `ids`."""
    if isinstance(value, Rule):
        return f"{value.colors}x" + "-".join(f"{a}{b}" for a, b in sorted(value.allowed))
    return None


def frozen(position):
    return tuple(map(tuple, position))


def neighbours(variant, position):
    """Each legal (disk, source, target) and the position that it gives."""
    colors = colors_of(variant)
    for source, target in sorted(directions(variant, len(position))):
        if not position[source]:
            continue
        disk = position[source][-1]
        if position[target] and -(-position[target][-1] // colors) < -(-disk // colors):
            continue
        stacks = list(position)
        stacks[source], stacks[target] = stacks[source][:-1], (*stacks[target], disk)
        yield (disk, source, target), tuple(stacks)


@lru_cache(4096)
def _position_after_each_move(variant, position):
    return dict(neighbours(variant, position))


@lru_cache(4096)
def distances_from(variant, start):
    found, queue = {start: 0}, deque([start])
    while queue:
        here = queue.popleft()
        for _, there in neighbours(variant, here):
            if there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found


@lru_cache(256)
def distances_to(variant, goal):
    backwards = frozenset((target, source) for source, target in directions(variant, len(goal)))
    return distances_from(Rule(backwards, colors_of(variant)), goal)


def tower(disks, pegs=3, peg=0):
    return tuple(tuple(range(disks, 0, -1)) if place == peg else () for place in range(pegs))


def all_positions(variant, disks, pegs=3):
    return list(distances_from(variant, tower(disks, pegs)))


def random_position(variant, disks, pegs, rng):
    colors = colors_of(variant)
    stacks = [[] for _ in range(pegs)]
    for top in range(disks, 0, -colors):
        for disk in rng.sample(range(top, top - colors, -1), colors):
            rng.choice(stacks).append(disk)
    return frozen(stacks)


def replay(variant, start, moves):
    """Every position along (disk, source, target) moves. An illegal one raises KeyError."""
    positions = [frozen(start)]
    for move in moves:
        positions.append(_position_after_each_move(variant, positions[-1])[tuple(move)])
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


def solutions(variant, start, goal, longest=10**6):
    """Every cycle-free solution of up to `longest` moves, shorter first and then by their pegs."""
    to_goal, found = distances_to(variant, goal), []

    def extend(position, seen, moves):
        if position == goal:
            found.append(moves)
            return
        for move, there in _position_after_each_move(variant, position).items():
            if there not in seen and len(moves) + 1 + to_goal[there] <= longest:
                extend(there, seen | {there}, (*moves, move))

    extend(start, {start}, ())
    return sorted(found, key=lambda moves: (len(moves), [move[1:] for move in moves]))


def as_text(moves):
    return " ".join(f"{disk}{ascii_uppercase[a]}{ascii_uppercase[b]}" for disk, a, b in moves)


def classic_move(disks, number):
    """Move `number` (from 1) of the classic solution from A to C, by the binary rule."""
    pegs = "ABC" if disks % 2 else "ACB"
    source, target = (number & number - 1) % 3, ((number | number - 1) + 1) % 3
    return {"disk": (number & -number).bit_length(), "from": pegs[source], "to": pegs[target]}
