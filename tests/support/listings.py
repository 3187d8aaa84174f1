"""Small searched puzzles, with the oracle's listings of them."""

from random import Random

from tests.support import oracle


def seeded_case(seed, solutions=300):
    """A puzzle's fields, with a slack, and its solutions."""
    rng = Random(seed)
    colors, pegs, disks = rng.choice([(2, 3, 4), (3, 3, 3), (1, 4, 3), (1, 5, 2), (1, 4, 2)])
    rule = oracle.random_rule(pegs, rng, colors)
    start, goal = (oracle.random_position(rule, disks, pegs, rng) for _ in range(2))
    shortest = oracle.distances_to(rule, goal)[start]
    for slack in range(16):
        if len(expected := oracle.solutions(rule, start, goal, shortest + slack)) > solutions:
            break
    return {**oracle.fields(rule, pegs), "start": start, "goal": goal, "slack": slack}, expected


def listed(enumeration):
    return [
        tuple(oracle.step_of(move.as_dict()) for move in row.moves)
        for row in enumeration.solutions()
    ]
