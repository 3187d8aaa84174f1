"""Starts from a search outwards from the goal. It works under any rules, but reaches few disks."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from hanoi_core.budget import QUICK_STATES
from hanoi_core.errors import TooLarge
from hanoi_core.puzzles.position import PegMove, Position, after, with_smallest_disks
from hanoi_core.solvers.plan import Plan, plan_of_moves
from hanoi_core.solvers.search.breadth_first import distance_table, path_by_table
from hanoi_core.solvers.search.state_space import StateSpace, most_disks_within
from hanoi_core.solvers.starts.draw import Draw, Start

# A draw may take longer than a hint, so it goes one size further when it has to.
_LARGER_TABLE_STATES = 1 << 22
_MOST_NEARBY = 30_000


def whole_table_starts(draw: Draw) -> Iterator[Start]:
    """Yield starts uniformly among all, or none if the puzzle is too large for a table."""
    if draw.puzzle.disks <= most_disks_within(draw.puzzle.rules, QUICK_STATES):
        yield from _from_table(draw, draw.puzzle.disks)


def table_starts(draw: Draw) -> Iterator[Start]:
    """Yield starts uniformly among those whose disks beyond a table's reach lie as in the goal.

    Raise `TooLarge` if any distance will do and a quick table cannot hold all the disks.
    """
    rules, disks = draw.puzzle.rules, draw.puzzle.disks
    quick_disks, larger_disks = (
        most_disks_within(rules, size) for size in (QUICK_STATES, _LARGER_TABLE_STATES)
    )
    if draw.takes_any_distance and disks > quick_disks:
        raise TooLarge(
            f"exact distances under these rules on {rules.pegs} pegs reach {quick_disks} disks; "
            "ask for fewer disks, or for a distance"
        )
    for table_disks in sorted({min(disks, quick_disks), min(disks, larger_disks)}):
        yield from _from_table(draw, table_disks)


def _from_table(draw: Draw, disks: int) -> Iterator[Start]:
    """Yield in random order each wanted start that moves only the `disks` smallest disks.

    It sets the draw's `greatest_distance` and `is_exhaustive`.
    """
    space = StateSpace(draw.puzzle.rules, disks)
    goal = space.pack(draw.puzzle.goal)
    table = distance_table(space, goal, draw.budget)
    greatest = int(table.max())
    draw.note_distance(greatest)
    draw.is_exhaustive = disks == draw.puzzle.disks
    if not (wanted := draw.distances_up_to(greatest)):
        return

    def plan_from(state: int) -> Plan:
        return plan_of_moves(path_by_table(space, state, goal, draw.budget))

    states = np.flatnonzero((table >= wanted[0]) & (table <= wanted[-1]))
    for state in map(states.item, draw.shuffled(len(states))):
        position = with_smallest_disks(draw.puzzle.goal, space.unpack(state))
        yield Start(position, int(table[state]), partial(plan_from, state))


def nearby_starts(draw: Draw) -> Iterator[Start]:
    """Yield starts among the positions nearest to the goal, whichever disks they have moved.

    It looks at about `_MOST_NEARBY`, and sets the draw's `greatest_distance` and `is_exhaustive`.
    """
    goal, backwards = draw.puzzle.goal, draw.puzzle.rules.reversed()
    next_moves: dict[Position, PegMove | None] = {goal: None}
    layers = [[goal]]

    def add_layer() -> bool:
        """Add the positions one move farther away. Return False if the limit cut that short."""
        layers.append([])
        for position in draw.budget.charged(layers[-2]):
            for peg_move in backwards.legal_steps(position):
                if (farther := after(position, peg_move)) not in next_moves:
                    next_moves[farther] = peg_move.undone()
                    layers[-1].append(farther)
            if len(next_moves) > _MOST_NEARBY:
                return False
        return True

    def moves_from(position: Position) -> Iterator[PegMove]:
        while peg_move := next_moves[position]:
            yield peg_move
            position = after(position, peg_move)

    def plan_from(position: Position) -> Plan:
        return plan_of_moves(moves_from(position))

    is_whole = True
    while is_whole and layers[-1] and len(layers) - 1 != draw.max_distance:
        is_whole = add_layer()
    greatest = len(layers) - (1 if layers[-1] else 2)
    draw.note_distance(greatest)
    draw.is_exhaustive = is_whole
    starts = [(position, far) for far in draw.distances_up_to(greatest) for position in layers[far]]
    for position, distance in map(starts.__getitem__, draw.shuffled(len(starts))):
        yield Start(position, distance, partial(plan_from, position))
