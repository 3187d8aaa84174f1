"""The fewest moves between two positions of a colour variant, chosen one size at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from hanoi_core.puzzles.position import Position, arrangements
from hanoi_core.solvers.colours.walks import (
    MOST_SPECIAL,
    Stacking,
    Walk,
    exits,
    leads,
    undominated,
    walks_from,
)


class SizeChoice(NamedTuple):
    """What one size does, with the moves so far and what that asks of the smaller sizes."""

    moves: int
    transfers: int
    first: int | None
    last: int | None
    larger: "SizeChoice | None"
    entry: Walk
    """To the first gathering; or all the way to the goal, if none is asked of this size."""
    special: tuple[Walk, ...] = ()
    stacking: Stacking = ()
    """After the special transfers, and after each pair of the plain ones that follow."""
    exit: Walk | None = None


def best_choice(colors: int, start: Position, goal: Position) -> SizeChoice | None:
    """The smallest size's part in a shortest solution; None if nothing has to move."""
    sizes = list(zip(arrangements(start, colors), arrangements(goal, colors), strict=True))
    while sizes and sizes[-1][0] == sizes[-1][1]:
        sizes.pop()
    if not sizes:
        return None
    here, there = sizes.pop()
    alive = undominated(
        SizeChoice(walk.moves, walk.transfers, walk.first, walk.last, larger=None, entry=walk)
        for walk in walks_from(here)[there]
    )
    for here, there in reversed(sizes):
        alive = undominated(
            choice for larger in alive for choice in _choices(colors, larger, here, there)
        )
    return alive[0]


def _choices(
    colors: int, larger: SizeChoice, here: Position, there: Position
) -> Iterator[SizeChoice]:
    """Every way for one size to serve a larger size's choice, on its way from here to there."""
    asked = larger.transfers
    # The plain transfers come in pairs, which leave the stacking as it was.
    special = asked if asked <= MOST_SPECIAL else MOST_SPECIAL - asked % 2
    plain = asked - special
    moves, transfers = larger.moves + plain * colors, plain * 2
    for stacking, found in leads(here, larger.first, special).items():
        for last in exits(stacking, larger.last, there):
            for lead in found:
                yield SizeChoice(
                    moves + lead.moves + last.moves,
                    transfers + lead.transfers + last.transfers,
                    lead.first,
                    last.last,
                    larger,
                    lead.entry,
                    lead.chain.walks,
                    stacking,
                    last,
                )
