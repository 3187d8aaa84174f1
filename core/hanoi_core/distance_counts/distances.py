"""Count all of a puzzle's positions by their distance to its goal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import MOST_STATES, QUICK, Budget, Effort
from hanoi_core.distance_counts.classic import classic_counts, farthest_tower
from hanoi_core.errors import NeedsSearch, TooLarge
from hanoi_core.memory import MEMORY
from hanoi_core.puzzles.position import Position
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules, every_direction
from hanoi_core.solvers.search.state_space import StateSpace, most_disks_within, state_count

MAX_CLASSIC_DISKS = 20
DISTANCES_PER_BLOCK = 1 << 20
Counts = NDArray[np.unsignedinteger]

_CLASSIC = Rules(3, every_direction(3))


@dataclass(frozen=True, eq=False)
class Distances:
    """How many positions lie at each distance from a goal. `distances` makes one."""

    blocks: Sequence[Counts] = field(repr=False)
    """The counts from distance 0 up, 2^20 to an array: a puzzle may have 3^18 distances."""
    example: Position
    """One of the farthest positions."""

    def counts(self) -> Iterator[int]:
        """Yield the number of positions at distance 0, at distance 1, and so on."""
        for block in self.blocks:
            yield from block.tolist()

    @cached_property
    def positions(self) -> int:
        """The number of positions at all distances together."""
        return sum(int(block.sum(dtype=np.uint64)) for block in self.blocks)

    @property
    def farthest(self) -> int:
        """The greatest distance of any position."""
        return sum(map(len, self.blocks)) - 1

    @cached_property
    def mean(self) -> Fraction:
        """The mean distance of all positions, the goal among them."""
        distance_sum = 0
        for number, block in enumerate(self.blocks):
            first_distance = number * DISTANCES_PER_BLOCK
            distance_sum += int(
                np.arange(first_distance, first_distance + len(block), dtype=np.uint64) @ block
            )
        return Fraction(distance_sum, self.positions)


def distances(puzzle: Puzzle, effort: Effort = QUICK) -> Distances:
    """Count the puzzle's positions by their distance to its goal. Its start plays no part.

    It may raise `NeedsSearch`, which `effort=THOROUGH` lifts, or `TooLarge`.

    >>> from hanoi_core import make_puzzle
    >>> three = distances(make_puzzle(3))
    >>> list(three.counts()), three.mean
    ([1, 2, 2, 4, 2, 4, 4, 8], Fraction(14, 3))
    """
    if not effort.allows(states := positions_to_search(puzzle)):
        raise NeedsSearch(f"this takes a search of {states:,} positions")
    return _count_distances(puzzle, Budget(effort))


def positions_to_search(puzzle: Puzzle) -> int:
    """Return how many positions `distances` must search, or raise `TooLarge` past the limits.

    On the classic three pegs that is 0, since a recursion gives the counts.
    """
    rules, is_classic = puzzle.rules, puzzle.rules == _CLASSIC
    most = MAX_CLASSIC_DISKS if is_classic else most_disks_within(rules, MOST_STATES)
    if puzzle.disks > most:
        why = "" if is_classic else f", since the search takes at most {MOST_STATES:,} positions"
        raise TooLarge(f"distances are counted for at most {most} disks of this puzzle{why}")
    return 0 if is_classic else state_count(rules, puzzle.disks)


def _bytes_of(histogram: Distances) -> int:
    return sum(block.nbytes for block in histogram.blocks) + 2000


# A client asks for page after page of the same puzzle.
@MEMORY.cached(key=lambda puzzle, _: (puzzle.rules, puzzle.goal), size=_bytes_of)
def _count_distances(puzzle: Puzzle, budget: Budget) -> Distances:
    if puzzle.rules == _CLASSIC:
        return Distances([_narrowed(classic_counts(puzzle.goal))], farthest_tower(puzzle.goal))
    # The import waits until now because numba is slow to load.
    from hanoi_core.distance_counts.layers import LayerSearch

    space = StateSpace(puzzle.rules, puzzle.disks)
    search = LayerSearch(space, space.pack(puzzle.goal), budget)
    blocks = list(map(_narrowed, search.blocks(DISTANCES_PER_BLOCK)))
    return Distances(blocks, space.unpack(search.last_state))


def _narrowed(counts: NDArray[np.int64]) -> Counts:
    """Return a read-only copy of the counts, in the smallest integer type that holds them."""
    narrow: Counts = counts.astype(np.min_scalar_type(counts.max()))
    narrow.flags.writeable = False
    return narrow
