"""The fewest moves between two positions of a colour variant, chosen one size at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from hanoi_core.position import Position
from hanoi_core.solvers.colour_walks import (
    MOST_SPECIAL,
    Order,
    Walk,
    exits,
    leads,
    undominated,
    walks_from,
)


class Choice(NamedTuple):
    """What one size does, with the moves so far and what that asks of the smaller sizes."""

    moves: int
    transfers: int
    first: int | None
    last: int | None
    larger: "Choice | None"
    entry: Walk
    """To the first gathering; or all the way to the goal, if none is asked of this size."""
    special: tuple[Walk, ...] = ()
    order: Order = ()
    """After the special transfers, and after each pair of the plain ones that follow."""
    exit: Walk | None = None


def arrangements(position: Position, colors: int) -> list[Position]:
    """Each size's disks alone, named by colour, the smallest size first."""
    sizes: list[list[tuple[int, ...]]] = [
        [(), (), ()] for _ in range(sum(map(len, position)) // colors)
    ]
    for peg, stack in enumerate(position):
        for disk in stack:
            size, color = divmod(disk - 1, colors)
            sizes[size][peg] += (color + 1,)
    return list(map(tuple, sizes))


def best_choice(colors: int, start: Position, goal: Position) -> Choice | None:
    """The smallest size's part in a shortest solution; None if nothing has to move."""
    sizes = list(zip(arrangements(start, colors), arrangements(goal, colors), strict=True))
    while sizes and sizes[-1][0] == sizes[-1][1]:
        sizes.pop()
    if not sizes:
        return None
    here, there = sizes.pop()
    alive = undominated(Choice(*walk[:4], None, walk) for walk in walks_from(here)[there])
    for here, there in reversed(sizes):
        alive = undominated(
            choice for larger in alive for choice in _choices(colors, larger, here, there)
        )
    return alive[0]


def _choices(colors: int, larger: Choice, here: Position, there: Position) -> Iterator[Choice]:
    asked = larger.transfers
    special = asked if asked <= MOST_SPECIAL else MOST_SPECIAL - asked % 2
    plain = asked - special
    moves, transfers = larger.moves + plain * colors, plain * 2
    for order, found in leads(here, larger.first, special).items():
        for last in exits(order, larger.last, there):
            for lead in found:
                yield Choice(
                    moves + lead.moves + last.moves,
                    transfers + lead.transfers + last.transfers,
                    lead.first,
                    last.last,
                    larger,
                    lead.entry,
                    lead.run.walks,
                    order,
                    last,
                )
