"""The enumeration of one puzzle's cycle-free solutions, with or without a filter on length.

`family.py` defines a solution's index, number and offset.
"""

from collections.abc import Callable, Iterable, Iterator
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
from hanoi_core.limits import MOST_EXACT_IN_JSON
from hanoi_core.puzzles.fields import make_puzzle
from hanoi_core.puzzles.forms import (
    GivenDirections,
    GivenLabels,
    GivenName,
    GivenPosition,
    GivenWhole,
    as_name,
    as_whole,
)
from hanoi_core.puzzles.puzzle import Move, Puzzle
from hanoi_core.solvers.plan import plan_of_moves
from hanoi_core.solving.move_list import MoveList, checked_window


@dataclass(frozen=True)
class Solution:
    """One cycle-free solution."""

    number: int
    """The solution's place among all of the puzzle's solutions, from 1. No filter changes it."""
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
        """Return the puzzle's enumeration with no filter; None if it is too large to list."""
        whole = Enumeration(puzzle, puzzle.source, puzzle.target)
        try:
            whole.family.check_listable()
        except HanoiError:
            return None
        return whole

    @cached_property
    def family(self) -> Family:
        """The counted or searched family that does the work. It is for internal use."""
        if self.is_searched:
            return SearchedFamily(self.puzzle, self._filter, self.effort)
        return CountedFamily(self.puzzle, self._filter)

    def __getstate__(self) -> dict[str, object]:
        """Leave the cached `family` out of a pickle. It is made again when it is needed."""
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
        """Bounds on the moves of a listed solution, both inclusive. Neither need be reached."""
        return self.family.lengths.start, self.family.lengths.stop - 1

    @property
    def filtered(self) -> bool:
        """Whether `min_length`, `max_length` or `slack` is set."""
        return self._filter.is_set

    @property
    def total(self) -> int | None:
        """The number of solutions that pass the filter; None if counting would pass the effort."""
        try:
            return self.family.extent(offset=0, limit=None).size
        except NeedsSearch:
            return None

    def count(self) -> SolutionCount:
        """Count the solutions that pass the filter, and describe the size of that count."""
        return self.family.count()

    def counts_by_length(self) -> dict[int, int]:
        """Return how many solutions have each length, shortest first."""
        return self.family.counts_by_length()

    def solutions(
        self, offset: GivenWhole = 0, limit: GivenWhole | None = None
    ) -> Iterator[Solution]:
        """Iterate over the solutions that pass the filter: up to `limit`, from `offset` on."""
        return self._named(self.family.window(*checked_window(offset, limit)))

    def sample(self, count: GivenWhole = 1, *, seed: GivenName) -> list[Solution]:
        """Draw `count` solutions uniformly and independently, so one may come twice.

        The same seed draws the same solutions. The list is empty if none passes the filter.
        """
        return list(self._named(self.sampled_runs(as_whole("count", count), as_name("seed", seed))))

    def runs(self, offset: int, count: int) -> Iterator[Rows]:
        """Iterate over up to `count` solutions from `offset` on, in compact groups."""
        return self.family.window(offset, count)

    def sampled_runs(self, count: int, seed: str) -> Iterator[Rows]:
        """Draw the same solutions as `sample`, each as a compact group of one."""
        total = self.family.extent(offset=0, limit=None).size
        return iter(draw_rows(self.runs, total, count, seed))

    def _named(self, runs: Iterable[Rows]) -> Iterator[Solution]:
        """Unpack compact groups into `Solution`s, whose moves have the pegs' labels."""
        for index, peg_moves in chain.from_iterable(run.rows() for run in runs):
            yield Solution(index + 1, tuple(map(self.puzzle.named, peg_moves)))

    def filter_fields(self) -> dict[str, int | str]:
        """Return the bounds on length that are set, by name. A huge one is given as digits."""
        return {
            name: bound if bound <= MOST_EXACT_IN_JSON else to_digits(bound)
            for name, bound in self._filter._asdict().items()
            if bound is not None
        }

    def as_dict(self) -> dict[str, Any]:
        """Return the fields with their defaults filled in. `enumerate_solutions` accepts them."""
        fields = self.puzzle.as_dict()
        del fields["method"]
        is_classic = (
            fields["variant"] == "classic" and fields["pegs"] == 3 and self.puzzle.allowed is None
        )
        if is_classic and None not in (self.source, self.target):
            # Job ids are hashed from this, so classic towers keep the form that they always had.
            fields = {name: fields[name] for name in ("disks", "labels", "source", "target")}
        return fields | self.filter_fields()


def enumerate_solutions(
    disks: GivenWhole | None = None,
    *,
    variant: str = "classic",
    pegs: GivenWhole | None = None,
    labels: GivenLabels | None = None,
    allowed: GivenDirections | None = None,
    source: GivenName | None = None,
    target: GivenName | None = None,
    start: GivenPosition | None = None,
    goal: GivenPosition | None = None,
    min_length: GivenWhole | None = None,
    max_length: GivenWhole | None = None,
    slack: GivenWhole | None = None,
    effort: Effort = QUICK,
    effective_rules: object = None,
) -> Enumeration:
    """Return the `Enumeration` of a puzzle's cycle-free solutions, to count, list or sample.

    Nothing is searched or listed until it is asked for. The fields up to `goal` describe the
    puzzle, as in `make_puzzle`. A wrong field, or a puzzle too large to list, raises a
    `HanoiError`.

    - `min_length` and `max_length` keep the solutions with at least and at most that many moves.
    - `slack` keeps those with at most that many moves over the shortest, so 0 keeps the shortest.
    - `effort` bounds the search that colours or more pegs need. Past it, the enumeration's methods
      raise `NeedsSearch`. Pass `THOROUGH` to let them run as long as they need.
    - `effective_rules` is ignored. It is accepted so that the API's echo of a puzzle, which has
      that field, can be passed in whole.

    >>> enumerate_solutions(4, max_length=16).total
    9
    >>> enumerate_solutions(4, variant="bicolor", slack=1).total
    16
    """
    ends: dict[str, Any] = {"source": source, "target": target, "start": start, "goal": goal}
    puzzle = make_puzzle(disks, variant=variant, pegs=pegs, labels=labels, allowed=allowed, **ends)
    return enumeration_to_list(puzzle, LengthFilter.of(min_length, max_length, slack), effort)


def enumeration_to_list(
    puzzle: Puzzle, wanted: LengthFilter, effort: Effort = QUICK
) -> Enumeration:
    """Return an enumeration whose solutions can be listed, or raise a `HanoiError`."""
    enumeration = enumeration_to_count(puzzle, wanted, effort)
    enumeration.family.check_listable()
    return enumeration


def enumeration_to_count(
    puzzle: Puzzle, wanted: LengthFilter, effort: Effort = QUICK
) -> Enumeration:
    """Check the filter, and return an enumeration that may be too large to list."""
    if puzzle.method != "shortest":
        raise InvalidField("method", "an enumeration holds every solution; leave this out")
    if wanted.max_length is not None and (wanted.min_length or 0) > wanted.max_length:
        raise InvalidField("min_length", "must not exceed max_length")
    return Enumeration(puzzle, puzzle.source, puzzle.target, *wanted, effort)


def draw_rows(
    runs: Callable[[int, int], Iterator[Rows]], total: int, count: int, seed: str
) -> list[Rows]:
    """Draw `count` of `total` solutions, each as a group of one. `runs` gives a window of them."""
    rng = Random(seed.encode(errors="surrogatepass"))
    offsets = [rng.randrange(total) for _ in range(count if total else 0)]
    # They are read in order, so that each diagram is needed only once.
    drawn = {offset: next(runs(offset, 1)) for offset in sorted(set(offsets))}
    return [drawn[offset] for offset in offsets]


def numbered_solution(enumeration: Enumeration, number: int) -> MoveList:
    """Return the solution that has this number, counted from 1, or raise `InvalidField`.

    The enumeration must have no filter, and the number must be positive.
    """
    for run in enumeration.runs(offset=number - 1, count=1):
        for _, peg_moves in run.rows():
            return MoveList(enumeration.puzzle, plan_of_moves(peg_moves))
    # The window was empty, so every solution has been counted already.
    total = enumeration.family.extent(offset=0, limit=None).size
    raise InvalidField("number", f"must be from 1 to {to_digits(total)}")


def _family_for(disks: GivenWhole | None, effort: Effort, fields: dict[str, Any]) -> Family:
    """Return the family that counts for these fields. The filter's are removed from `fields`."""
    wanted = LengthFilter.of(*(fields.pop(name, None) for name in LengthFilter._fields))
    return enumeration_to_count(make_puzzle(disks, **fields), wanted, effort).family


def count_solutions(
    disks: GivenWhole | None = None, *, effort: Effort = QUICK, **fields: Any
) -> SolutionCount:
    """Count a puzzle's cycle-free solutions.

    It takes the fields of `enumerate_solutions`, and also counts puzzles too large to list.

    >>> count_solutions(4).count  # OEIS A125295
    6563711232
    """
    return _family_for(disks, effort, fields).count()


def solution_lengths(
    disks: GivenWhole | None = None, *, effort: Effort = QUICK, **fields: Any
) -> dict[int, int]:
    """Return how many cycle-free solutions have each length, shortest first.

    It takes the fields of `enumerate_solutions`.

    >>> solution_lengths(1)
    {1: 1, 2: 1}
    """
    return _family_for(disks, effort, fields).counts_by_length()
