"""The fewest moves between two positions of a colour variant, chosen one size at a time.

`walks.py` defines gathering, transfers (asked, special and plain), entries and exits.
"""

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
    """The moves of this size and all larger ones. The next three fields are as in `Walk`."""
    transfers: int
    first: int | None
    last: int | None
    larger: "SizeChoice | None"
    """The next larger size's choice, which this one serves, or None if no larger size moves."""
    entry: Walk
    """The walk to the first gathering, or all the way to the goal if no larger size moves."""
    special: tuple[Walk, ...] = ()
    """The walk of each special transfer, written as from peg 0 to peg 1."""
    stacking: Stacking = ()
    """The stacking after the special transfers, and after each pair of the plain ones."""
    exit: Walk | None = None


def best_choice(colors: int, start: Position, goal: Position) -> SizeChoice | None:
    """Return the smallest size's choice in a shortest solution, or None if nothing has to move.

    Its `moves` is the distance, and its `larger` leads through the other sizes' choices.
    """
    sizes = list(zip(arrangements(start, colors), arrangements(goal, colors), strict=True))
    while sizes and sizes[-1][0] == sizes[-1][1]:
        sizes.pop()
    if not sizes:
        return None
    here, there = sizes.pop()
    candidates = undominated(
        SizeChoice(walk.moves, walk.transfers, walk.first, walk.last, larger=None, entry=walk)
        for walk in walks_from(here)[there]
    )
    for here, there in reversed(sizes):
        candidates = undominated(
            choice for larger in candidates for choice in _choices(colors, larger, here, there)
        )
    return candidates[0]


def _choices(
    colors: int, larger: SizeChoice, here: Position, there: Position
) -> Iterator[SizeChoice]:
    """Yield each way for one size to serve a larger size's choice, going from here to there."""
    asked_count = larger.transfers
    # The plain transfers come in pairs, which leave the stacking as it was.
    special_count = asked_count if asked_count <= MOST_SPECIAL else MOST_SPECIAL - asked_count % 2
    plain_count = asked_count - special_count
    moves, transfers = larger.moves + plain_count * colors, plain_count * 2
    for stacking, stacking_leads in leads(here, larger.first, special_count).items():
        for exit_walk in exits(stacking, larger.last, there):
            for lead in stacking_leads:
                yield SizeChoice(
                    moves + lead.moves + exit_walk.moves,
                    transfers + lead.transfers + exit_walk.transfers,
                    lead.first,
                    exit_walk.last,
                    larger,
                    lead.entry,
                    lead.chain.walks,  # These are the special transfers.
                    stacking,
                    exit_walk,
                )
