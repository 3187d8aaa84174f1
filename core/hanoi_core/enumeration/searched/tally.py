"""A count of all solutions up to some length, kept in stretches so that any of them is near."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from hanoi_core.budget import Budget
from hanoi_core.enumeration.searched.graph import Choices, Graph
from hanoi_core.enumeration.searched.walk import BEGINNING, Walk

_FEWEST_STEPS_A_STRETCH = 1 << 15
_STRETCHES = 2048


class Stretch(NamedTuple):
    """The part of a walk from one point to the next stretch's."""

    begin: Choices
    steps: int
    counts: Sequence[int]
    """Its solutions, by how many moves they have over the shortest."""
    next_bound: int | None


class Bookmark(NamedTuple):
    """Where a solution is: `skip` solutions of its length after a point."""

    length: int
    point: Choices
    skip: int


class Part(NamedTuple):
    """A piece of counting that can be done apart from all others."""

    bound: int
    begin: Choices
    end: Choices | None
    steps_a_stretch: int

    def counted(self, graph: Graph, budget: Budget) -> list[Stretch]:
        walk, begin, stretches = (
            Walk(graph, self.bound, budget, self.begin, self.end),
            self.begin,
            [],
        )
        while True:
            steps_before = walk.steps
            walk.go(self.steps_a_stretch)
            counts = walk.counts[graph.shortest :].tolist()
            stretches.append(Stretch(begin, walk.steps - steps_before, counts, walk.next_bound))
            if walk.has_ended:
                return stretches
            walk.counts.fill(0)
            begin = walk.point


def whole_part(bound: int, likely_steps: float) -> Part:
    return Part(
        bound, BEGINNING, None, max(_FEWEST_STEPS_A_STRETCH, int(likely_steps) // _STRETCHES)
    )


@dataclass(frozen=True)
class Tally:
    """Every solution of `shortest` to `bound` moves has been counted."""

    shortest: int
    bound: int
    stretches: Sequence[Stretch]

    @cached_property
    def counts(self) -> dict[int, int]:
        columns = zip(*(stretch.counts for stretch in self.stretches), strict=True)
        return dict(enumerate(map(sum, columns), self.shortest))

    @cached_property
    def total(self) -> int:
        return sum(self.counts.values())

    @cached_property
    def steps(self) -> int:
        return sum(stretch.steps for stretch in self.stretches)

    @cached_property
    def next_bound(self) -> int | None:
        """No solution's length lies between the bound and this. None if there is no longer one."""
        return min(filter(None, (stretch.next_bound for stretch in self.stretches)), default=None)

    @cached_property
    def _before(self) -> dict[int, list[int]]:
        """By length and then by stretch, the index of the first such solution in it or after it."""
        index, before = 0, {}
        for over, length in enumerate(self.counts):
            own = (stretch.counts[over] for stretch in self.stretches)
            before[length] = list(accumulate(own, initial=index))
            index = before[length][-1]
        return before

    def bookmark(self, index: int) -> Bookmark:
        """For a solution that has been counted."""
        length, before = next(item for item in self._before.items() if index < item[1][-1])
        stretch = bisect_right(before, index) - 1
        return Bookmark(length, self.stretches[stretch].begin, index - before[stretch])

    def point_before(self, solution: Choices) -> tuple[Choices, int]:
        """A point shortly before a solution, and the index of the next one of its length."""
        stretch = bisect_right(self.stretches, solution, key=lambda each: each.begin) - 1
        return self.stretches[stretch].begin, self._before[len(solution)][stretch]

    def even_cuts(self, parts: int) -> list[Choices]:
        """Where this count's work falls into equal shares. A greater count's will do much alike."""
        done = accumulate((stretch.steps for stretch in self.stretches), initial=0)
        first_of_share: dict[int, Choices] = {}
        for steps, stretch in zip(done, self.stretches, strict=False):
            first_of_share.setdefault(steps * parts // self.steps, stretch.begin)
        return list(first_of_share.values())[1:]
