"""What a source of random starts is given, and what it gives."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from hanoi_core.budget import Budget
from hanoi_core.puzzles.position import Position
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.solvers.plan import Plan


class Start(NamedTuple):
    """A position, and its exact distance to the goal."""

    position: Position
    distance: int
    own_plan: Callable[[], Plan] | None = None
    """A maker of the source's own shortest plan, for where a solver would need a long search."""


@dataclass
class Draw:
    """A request for starts, and what the sources have learned while they served it."""

    puzzle: Puzzle
    min_distance: int
    max_distance: int | None
    rng: Random
    budget: Budget
    distance_from: Callable[[Position], int]
    proven_plan_from: Callable[[Position], Plan | None]
    """A function that returns a shortest plan, or None where no solver proves one quickly."""
    found: dict[Position, Start] = field(default_factory=dict)
    """The starts given so far. The generator adds to it, and sources only read it."""
    greatest_distance: int = 0
    """The greatest distance that a source has noted, for the message if no start is found."""
    is_exhaustive: bool = False
    """Whether the source gives every start there is. If none, `greatest_distance` is exact."""

    @property
    def takes_any_distance(self) -> bool:
        return self.min_distance <= 1 and self.max_distance is None

    def distances_up_to(self, greatest: int) -> range:
        """Return the wanted distances that do not exceed `greatest`."""
        last = greatest if self.max_distance is None else min(greatest, self.max_distance)
        return range(self.min_distance, max(self.min_distance, last + 1))

    def note_distance(self, distance: int) -> None:
        self.greatest_distance = max(self.greatest_distance, distance)

    def shuffled(self, count: int) -> Iterator[int]:
        """Yield the numbers below `count` in random order, one at a time: `count` may be huge.

        This is the Fisher-Yates shuffle, storing only the places whose number was swapped.
        """
        moved: dict[int, int] = {}
        for drawn in range(count):
            chosen = self.rng.randrange(drawn, count)
            yield moved.get(chosen, chosen)
            moved[chosen] = moved.pop(drawn, drawn)


StartSource = Callable[[Draw], Iterator[Start]]
"""A function that yields starts. It may give one twice, but must end once it finds no new ones."""
