"""The enumeration for one tower, with or without a filter on length."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from random import Random
from typing import Any

from hanoi_core.enumeration.counting import check_disks, count_within, exact_count
from hanoi_core.enumeration.order import Run, nth_match, rows, runs_from, unpack_step
from hanoi_core.errors import InvalidField
from hanoi_core.position import Step
from hanoi_core.puzzle import Move, Puzzle
from hanoi_core.puzzle_fields import make_puzzle
from hanoi_core.rules import Rules, every_direction
from hanoi_core.solving import window_size

MAX_LISTED_DISKS = 10
MAX_FILTERED_DISKS = 6
_CLASSIC = Rules(3, every_direction(3))


@dataclass(frozen=True)
class Solution:
    """One cycle-free solution."""

    number: int
    """In the whole enumeration, from 1."""
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Enumeration:
    """The cycle-free solutions of a classic tower. Make one with `enumerate_solutions`."""

    puzzle: Puzzle
    source: int
    target: int
    min_length: int | None = None
    max_length: int | None = None

    @staticmethod
    def of(puzzle: Puzzle) -> "Enumeration | None":
        """The enumeration that lists this puzzle's solutions, if there is one."""
        source, target = puzzle.source, puzzle.target
        listed = puzzle.rules == _CLASSIC and puzzle.disks <= MAX_LISTED_DISKS
        if not listed or source is None or target is None or source == target:
            return None
        return Enumeration(puzzle, source, target)

    @property
    def lengths(self) -> tuple[int, int]:
        """The fewest and the most moves that a listed solution may have."""
        most = 3**self.puzzle.disks - 1
        return self.min_length or 0, most if self.max_length is None else min(most, self.max_length)

    @property
    def filtered(self) -> bool:
        return self.min_length is not None or self.max_length is not None

    @property
    def total(self) -> int:
        disks = self.puzzle.disks
        return count_within((disks,), *self.lengths) if self.filtered else exact_count(disks)

    def solutions(self, offset: int = 0, limit: int | None = None) -> Iterator[Solution]:
        return self._named(self.runs(offset, window_size(self.total, offset, limit)))

    def sample(self, count: int = 1, *, seed: str) -> list[Solution]:
        """Solutions drawn uniformly and independently, so one may come twice."""
        return list(self._named(self.sampled_runs(count, seed)))

    def steps_of(self, number: int) -> list[Step]:
        """One solution that exists, with no labels."""
        _, codes = next(rows(self.runs(number - 1, 1)))
        return list(map(unpack_step, codes))

    def runs(self, offset: int, count: int) -> Iterator[Run]:
        """The `count` solutions from `offset` on, which must all exist."""
        if not count:
            return
        disks = self.puzzle.disks
        first = nth_match(disks, *self.lengths, offset) if self.filtered else offset
        for run in runs_from(disks, self.source, self.target, *self.lengths, first):
            yield run.cut(0, count)
            count -= len(run.tails)
            if count <= 0:
                return

    def sampled_runs(self, count: int, seed: str) -> Iterator[Run]:
        rng, total = Random(seed.encode(errors="surrogatepass")), self.total
        draws = (self.runs(rng.randrange(total), 1) for _ in range(count if total else 0))
        return chain.from_iterable(draws)

    def _named(self, runs: Iterable[Run]) -> Iterator[Solution]:
        for index, moves in rows(iter(runs)):
            yield Solution(index + 1, tuple(self.puzzle.named(unpack_step(c)) for c in moves))

    def as_dict(self) -> dict[str, Any]:
        """The fields with their defaults filled in: `enumerate_solutions` takes them back."""
        labels = self.puzzle.labels
        bounds = {"min_length": self.min_length, "max_length": self.max_length}
        return {
            "disks": self.puzzle.disks,
            "labels": list(labels),
            "source": labels[self.source],
            "target": labels[self.target],
            **{name: bound for name, bound in bounds.items() if bound is not None},
        }


def enumerate_solutions(
    disks: int,
    *,
    labels: Sequence[str] | None = None,
    source: str | None = None,
    target: str | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
) -> Enumeration:
    """Check the fields, or raise `InvalidField`.

    >>> enumerate_solutions(4, max_length=16).total
    9
    """
    check_disks(disks, MAX_LISTED_DISKS, "to list solutions")
    if min_length is not None or max_length is not None:
        check_disks(disks, MAX_FILTERED_DISKS, "with min_length or max_length")
    if min_length is not None and max_length is not None and min_length > max_length:
        raise InvalidField("min_length", "must not exceed max_length")
    puzzle = make_puzzle(disks, pegs=3, labels=labels, source=source, target=target)
    if not (whole := Enumeration.of(puzzle)):
        raise InvalidField("target", "must differ from source in an enumeration")
    return replace(whole, min_length=min_length, max_length=max_length)
