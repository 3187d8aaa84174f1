"""The enumeration of one puzzle's cycle-free solutions, with or without a filter on length."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any

from hanoi_core.budget import QUICK, Effort
from hanoi_core.enumeration.counted.family import CountedFamily, is_counted
from hanoi_core.enumeration.family import Family, LengthFilter, Rows, SolutionCount
from hanoi_core.enumeration.searched.family import SearchedFamily
from hanoi_core.errors import HanoiError, InvalidField, NeedsSearch
from hanoi_core.figures import to_digits
from hanoi_core.puzzles.directions import GivenDirections
from hanoi_core.puzzles.ends import GivenPosition
from hanoi_core.puzzles.fields import make_puzzle
from hanoi_core.puzzles.puzzle import Move, Puzzle
from hanoi_core.solving.move_list import MoveList, check_window
from hanoi_core.solving.plan import plan_of_moves


@dataclass(frozen=True)
class Solution:
    """One cycle-free solution."""

    number: int
    """In the whole enumeration, from 1."""
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Enumeration:
    """A puzzle's cycle-free solutions. Make one with `enumerate_solutions`.

    With colours or more pegs they are found by a search, and a method raises `NeedsSearch` if
    that would pass `effort`.
    """

    puzzle: Puzzle
    source: int | None
    target: int | None
    min_length: int | None = None
    max_length: int | None = None
    slack: int | None = None
    effort: Effort = field(default=QUICK, compare=False, repr=False)

    @staticmethod
    def of(puzzle: Puzzle) -> "Enumeration | None":
        """The enumeration that lists this puzzle's solutions, unless the puzzle is too large."""
        whole = Enumeration(puzzle, puzzle.source, puzzle.target)
        try:
            whole.family.check_listable()
        except HanoiError:
            return None
        return whole

    @cached_property
    def family(self) -> Family:
        """Internal: what does the work."""
        if self.is_searched:
            return SearchedFamily(self.puzzle, self._filter, self.effort)
        return CountedFamily(self.puzzle, self._filter)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "family"}

    @property
    def is_searched(self) -> bool:
        """Whether solutions are found by a search, shortest first, and not by arithmetic."""
        return not is_counted(self.puzzle.rules)

    @property
    def _filter(self) -> LengthFilter:
        return LengthFilter(self.min_length, self.max_length, self.slack)

    @property
    def lengths(self) -> tuple[int, int]:
        """The fewest and the most moves that a listed solution may have."""
        return self.family.lengths.start, self.family.lengths.stop - 1

    @property
    def filtered(self) -> bool:
        return self._filter.is_set

    @property
    def total(self) -> int | None:
        """None if counting would pass the effort."""
        try:
            return self.family.extent(0, None).size
        except NeedsSearch:
            return None

    def count(self) -> SolutionCount:
        return self.family.count()

    def counts_by_length(self) -> dict[int, int]:
        """How many solutions have each length, shortest first."""
        return self.family.counts_by_length()

    def solutions(self, offset: int = 0, limit: int | None = None) -> Iterator[Solution]:
        check_window(offset, limit)
        return self._named(self.family.window(offset, limit))

    def sample(self, count: int = 1, *, seed: str) -> list[Solution]:
        """Solutions drawn uniformly and independently, so one may come twice."""
        return list(self._named(self.sampled_runs(count, seed)))

    def runs(self, offset: int, count: int) -> Iterator[Rows]:
        """Up to `count` solutions from `offset` on, in their compact form."""
        return self.family.window(offset, count)

    def sampled_runs(self, count: int, seed: str) -> Iterator[Rows]:
        rng, total = Random(seed.encode(errors="surrogatepass")), self.family.extent(0, None).size
        draws = (self.runs(rng.randrange(total), 1) for _ in range(count if total else 0))
        return chain.from_iterable(draws)

    def _named(self, runs: Iterable[Rows]) -> Iterator[Solution]:
        for index, peg_moves in chain.from_iterable(run.rows() for run in runs):
            yield Solution(index + 1, tuple(map(self.puzzle.named, peg_moves)))

    def filter_fields(self) -> dict[str, int]:
        return {name: bound for name, bound in self._filter._asdict().items() if bound is not None}

    def as_dict(self) -> dict[str, Any]:
        """The fields with their defaults filled in: `enumerate_solutions` takes them back."""
        fields = self.puzzle.as_dict()
        del fields["method"]
        is_classic = (fields["variant"], fields["pegs"], self.puzzle.allowed) == (
            "classic",
            3,
            None,
        )
        if is_classic and None not in (self.source, self.target):
            # Job ids are hashed from this, so classic towers keep the form that they always had.
            fields = {name: fields[name] for name in ("disks", "labels", "source", "target")}
        return fields | self.filter_fields()


def enumerate_solutions(
    disks: int | None = None,
    *,
    variant: str = "classic",
    pegs: int | None = None,
    labels: Sequence[str] | None = None,
    allowed: GivenDirections | None = None,
    source: str | None = None,
    target: str | None = None,
    start: GivenPosition | None = None,
    goal: GivenPosition | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
    slack: int | None = None,
    effort: Effort = QUICK,
    effective_rules: object = None,
) -> Enumeration:
    """Check the fields, which are `make_puzzle`'s and a filter's, or raise a `HanoiError`.

    >>> enumerate_solutions(4, max_length=16).total
    9
    >>> enumerate_solutions(4, variant="bicolor", slack=1).total
    16
    """
    ends: dict[str, Any] = {"source": source, "target": target, "start": start, "goal": goal}
    puzzle = make_puzzle(disks, variant=variant, pegs=pegs, labels=labels, allowed=allowed, **ends)
    return enumeration_to_list(puzzle, LengthFilter(min_length, max_length, slack), effort)


def enumeration_to_list(
    puzzle: Puzzle, wanted: LengthFilter, effort: Effort = QUICK
) -> Enumeration:
    """An enumeration whose solutions can be listed."""
    enumeration = enumeration_to_count(puzzle, wanted, effort)
    enumeration.family.check_listable()
    return enumeration


def enumeration_to_count(
    puzzle: Puzzle, wanted: LengthFilter, effort: Effort = QUICK
) -> Enumeration:
    """An enumeration that may be too large to list."""
    if puzzle.method != "shortest":
        raise InvalidField("method", "an enumeration holds every solution; leave this out")
    for name, bound in wanted._asdict().items():
        if bound is not None and bound < 0:
            raise InvalidField(name, "must not be negative")
    if wanted.max_length is not None and (wanted.min_length or 0) > wanted.max_length:
        raise InvalidField("min_length", "must not exceed max_length")
    return Enumeration(puzzle, puzzle.source, puzzle.target, *wanted, effort)


def numbered_solution(enumeration: Enumeration, number: int) -> MoveList:
    """The solution that has this number, counted from 1, in an enumeration with no filter."""
    for run in enumeration.runs(number - 1, 1) if number else ():
        for _, peg_moves in run.rows():
            return MoveList(enumeration.puzzle, plan_of_moves(peg_moves))
    total = enumeration.family.quick_total
    last = "the number of solutions" if total is None else to_digits(total)
    raise InvalidField("number", f"must be from 1 to {last}")


def _family_for(disks: int | None, effort: Effort, fields: dict[str, Any]) -> Family:
    wanted = LengthFilter(*(fields.pop(name, None) for name in LengthFilter._fields))
    return enumeration_to_count(make_puzzle(disks, **fields), wanted, effort).family


def count_solutions(
    disks: int | None = None, *, effort: Effort = QUICK, **fields: Any
) -> SolutionCount:
    """The size of an enumeration. It takes the fields of `enumerate_solutions`, and more disks.

    >>> count_solutions(4).count  # OEIS A125295
    6563711232
    """
    return _family_for(disks, effort, fields).count()


def solution_lengths(
    disks: int | None = None, *, effort: Effort = QUICK, **fields: Any
) -> dict[int, int]:
    """How many solutions have each length, ascending. It takes the same fields.

    >>> solution_lengths(1)
    {1: 1, 2: 1}
    """
    return _family_for(disks, effort, fields).counts_by_length()
