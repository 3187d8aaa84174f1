"""What has been counted of one puzzle, in rounds with ever greater bounds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from hanoi_core.budget import Budget
from hanoi_core.enumeration.searched.graph import MAX_LENGTH, Choices, Graph
from hanoi_core.enumeration.searched.growth import Growth
from hanoi_core.enumeration.searched.shortest import ShortestSolutions
from hanoi_core.enumeration.searched.tally import Bookmark, Part, Stretch, Tally, whole_part
from hanoi_core.enumeration.searched.walk import BEGINNING, Batch, Walk
from hanoi_core.errors import TooLarge

# A round repeats the work of those before it, so each should be several times the last.
_MOST_GROWTH_A_ROUND = 12
_MOST_GROWTH_TO_THE_END = 100


@dataclass(frozen=True)
class Census:
    """The shortest solutions are always counted, and longer ones as far as `tally` goes."""

    graph: Graph
    shortest: ShortestSolutions
    tally: Tally | None = None
    rounds: Sequence[tuple[int, int]] = ()
    """The bound and the steps of each."""

    @property
    def counts(self) -> dict[int, int]:
        return self.tally.counts if self.tally else {self.graph.shortest: self.shortest.count}

    @property
    def total(self) -> int:
        return self.tally.total if self.tally else self.shortest.count

    @property
    def bound(self) -> int:
        return self.tally.bound if self.tally else self.graph.shortest

    @property
    def next_length(self) -> int | None:
        """The least that a solution which is not yet counted could have; None if there is none."""
        if self.tally:
            return self.tally.next_bound
        return self.graph.shortest + 1 if self.graph.shortest else None

    def covers(self, length: int) -> bool:
        return self.next_length is None or length < self.next_length

    def shorter_than(self, length: int) -> int:
        return sum(count for own, count in self.counts.items() if own < length)

    def counts_within(self, lengths: range) -> dict[int, int]:
        return {
            length: count for length, count in self.counts.items() if count and length in lengths
        }

    def count_within(self, lengths: range) -> int:
        return sum(self.counts_within(lengths).values())

    @property
    def step_growth(self) -> Growth:
        # Before any round: a step for each direction along each shortest solution, at the most.
        first = self.graph.shortest, self.shortest.count * self.graph.directions
        return Growth(self.rounds or [first])

    @property
    def solution_growth(self) -> Growth:
        totals = dict(zip(self.counts, accumulate(self.counts.values()), strict=True))
        bounds = [self.graph.shortest, *(bound for bound, _ in self.rounds)]
        return Growth([(bound, totals[bound]) for bound in bounds])

    def next_round(self, longest: int, most_steps: float = float("inf")) -> tuple[Part, float]:
        """The next count towards `longest`, and the steps that it is likely to take."""
        assert self.next_length is not None
        _check_length(self.next_length)
        growth, bound = self.step_growth, self.next_length
        if len(self.rounds) > 1:
            last = self.rounds[-1][1]
            is_near = growth.high(longest) <= last * _MOST_GROWTH_TO_THE_END
            steps = min(
                most_steps, last * (_MOST_GROWTH_TO_THE_END if is_near else _MOST_GROWTH_A_ROUND)
            )
            bound = max(bound, min(growth.greatest_bound(steps), longest, MAX_LENGTH))
        return whole_part(bound, growth.high(bound)), growth.high(bound)

    def even_cuts(self, parts: int) -> list[Choices]:
        """Points that cut the next round into about so many parts, of about equal work."""
        if self.tally:
            return self.tally.even_cuts(parts)
        indexes = {self.shortest.count * part // parts for part in range(parts)} - {0}
        return list(map(self.shortest.choices_at, sorted(indexes)))

    def after_round(self, bound: int, stretches: Sequence[Stretch]) -> "Census":
        tally = Tally(self.graph.shortest, bound, stretches)
        return replace(self, tally=tally, rounds=[*self.rounds, (bound, tally.steps)])

    def deepened(self, longest: int, budget: Budget, most_steps: int | None) -> Iterator["Census"]:
        """After each further round, until `longest` is covered or `most_steps` would be passed."""
        census, left = self, float("inf") if most_steps is None else most_steps
        while not census.covers(longest) and left > 0:
            part, likely_steps = census.next_round(longest, left)
            if likely_steps > left:
                return
            census = census.after_round(part.bound, part.counted(self.graph, budget))
            left -= census.rounds[-1][1]
            yield census

    def bookmark(self, index: int) -> Bookmark | None:
        """None if it is known that there is no such solution."""
        if index < self.shortest.count:
            return Bookmark(self.graph.shortest, self.shortest.choices_at(index), 0)
        if self.tally and index < self.total:
            return self.tally.bookmark(index)
        length = self.next_length
        return None if length is None else Bookmark(length, BEGINNING, index - self.total)


def _check_length(length: int) -> None:
    if length > MAX_LENGTH:
        raise TooLarge(f"solutions are listed up to {MAX_LENGTH:,} moves; set max_length")


class Reader:
    """Goes through the solutions in order, from a bookmark and up to a length."""

    def __init__(self, graph: Graph, at: Bookmark, longest: int, budget: Budget) -> None:
        self._graph, self._longest, self._budget = graph, longest, budget
        self._walk: Walk | None = None
        self._at = at
        self._open(at)
        self.skip(at.skip)

    def _open(self, at: Bookmark) -> None:
        self._at, self._walk = at, None
        if 0 < at.length <= self._longest:
            _check_length(at.length)
            self._walk = Walk(self._graph, at.length, self._budget, at.point)

    def _walks(self) -> Iterator[Walk]:
        """The present length's walk, and the next ones' as each is used up."""
        while walk := self._walk:
            yield walk
            # Only a walk from the beginning has seen all that its bound cuts off.
            length = walk.next_bound if self._at.point == BEGINNING else self._at.length + 1
            self._open(Bookmark(length or self._longest + 1, BEGINNING, 0))

    def skip(self, solutions: int | None) -> int:
        """Pass so many, or all; returns how many there were."""
        passed = 0
        for walk in self._walks():
            passed += walk.skip(None if solutions is None else solutions - passed)
            if passed == solutions:
                break
        return passed

    def batches(self, first_index: int, most: int | None) -> Iterator[Batch]:
        if not self._graph.shortest:
            # The puzzle starts on its goal.
            yield Batch(0, 0, 1, np.frombuffer(bytes(2), np.uint16))
            return
        listed = 0
        for walk in self._walks():
            for batch in walk.batches(
                first_index + listed, None if most is None else most - listed
            ):
                listed += batch.size
                yield batch
            if listed == most:
                break
