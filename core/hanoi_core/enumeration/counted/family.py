"""The counted family, which answers an enumeration's questions from a `PathSet`."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import starmap

from hanoi_core.budget import announce_slow_work
from hanoi_core.enumeration.counted.lengths import MOST_WORK, LengthTable
from hanoi_core.enumeration.counted.magnitude import magnitude_of
from hanoi_core.enumeration.counted.numbering import index_of, nth_match
from hanoi_core.enumeration.counted.path_sets import PathSet, pack_peg_move, pack_position, path_set
from hanoi_core.enumeration.counted.runs import ANY_LENGTH, Lister, SolutionRun
from hanoi_core.enumeration.family import Extent, Family, LengthFilter, SolutionCount
from hanoi_core.errors import InvalidField
from hanoi_core.figures import scientific, years
from hanoi_core.limits import MOST_EXACT_IN_JSON
from hanoi_core.memory import MEMORY
from hanoi_core.puzzles.position import PegMove
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solving.move_list import distance

MAX_COUNTED_DISKS = 64
MAX_EXACT_DISKS = 12
MAX_LISTED_DISKS = 10
_MOST_DIGITS_ABOVE_EXACT = 10_000
_MOST_QUICKLY_FILTERED_DISKS = 6
_TABLES_PER_SAMPLE = 4


def is_counted(rules: Rules) -> bool:
    """Return whether the rules have three pegs and no constraint but the allowed directions."""
    return rules == Rules(3, rules.allowed)


class CountedFamily(Family):
    """The solutions for three pegs and one disk to a size, under any rule and between any ends."""

    def __init__(self, puzzle: Puzzle, wanted: LengthFilter) -> None:
        self._puzzle, self._wanted = puzzle, wanted
        if wanted.max_length is None and wanted.slack is None:
            self._check_disks(MAX_COUNTED_DISKS, "to count solutions with no slack or max_length")
        self._ends = ((pack_position(puzzle.start), pack_position(puzzle.goal)),)

    @property
    def _paths(self) -> PathSet:
        return path_set(self._puzzle.rules.allowed, self._puzzle.disks, self._ends)

    def _check_disks(self, most: int, purpose: str) -> None:
        if self._puzzle.disks > most:
            raise InvalidField("disks", f"must be at most {most} {purpose}")

    @property
    def is_slow(self) -> bool:
        most = _MOST_QUICKLY_FILTERED_DISKS if self._wanted.is_set else MAX_LISTED_DISKS
        return self._puzzle.disks > most

    def check_listable(self) -> None:
        self._check_disks(MAX_LISTED_DISKS, "to list solutions")

    def check_countable_by_length(self) -> None:
        if any(self._shortest + n > MOST_EXACT_IN_JSON for n, _ in self._counts_by_excess()):
            raise InvalidField(
                "disks", "must be so few that every length is below 2^53, to give each"
            )

    @cached_property
    def _shortest(self) -> int:
        return distance(self._puzzle)

    @cached_property
    def lengths(self) -> range:
        shortest = 0 if self._wanted.slack is None else self._shortest
        return self._wanted.lengths(shortest, 3**self._puzzle.disks - 1)

    @cached_property
    def _excesses(self) -> range:
        """The wanted lengths, less the shortest solution's."""
        return range(
            max(0, self.lengths.start - self._shortest), self.lengths.stop - self._shortest
        )

    @cached_property
    def _table(self) -> LengthTable:
        """The counts by length. Some length must be wanted."""
        return self._make_table(slack=self._excesses.stop - 1)

    @MEMORY.cached(
        key=lambda self, slack: (self._puzzle.rules, self._puzzle.disks, self._ends, slack),
        size=lambda table: table.size_in_bytes,
    )
    def _make_table(self, slack: int) -> LengthTable:
        if self._puzzle.disks > _MOST_QUICKLY_FILTERED_DISKS:
            announce_slow_work()
        return LengthTable(self._paths, slack, for_listing=self._puzzle.disks <= MAX_LISTED_DISKS)

    def _counts_by_excess(self) -> Iterator[tuple[int, int]]:
        counts = enumerate(self._table.counts if self._excesses else ())
        return ((excess, count) for excess, count in counts if count and excess in self._excesses)

    @property
    def usual_moves(self) -> int:
        return self.lengths.stop - 1

    @property
    def usual_digits(self) -> int:
        return _whole_count(self._paths).digits

    @property
    def most_draws(self) -> float:
        if self._wanted.is_set and self._excesses and self.is_slow:
            # To find a solution by its offset takes about as much as to make the table.
            return _TABLES_PER_SAMPLE * MOST_WORK // self._table.work
        return super().most_draws

    @cached_property
    def quick_total(self) -> int:
        if self._wanted.is_set:
            return sum(count for _, count in self._counts_by_excess())
        return self._paths.count

    def count(self) -> SolutionCount:
        if self._wanted.is_set:
            return SolutionCount.exactly(self.quick_total)
        return _whole_count(self._paths)

    def counts_by_length(self) -> dict[int, int]:
        self.check_countable_by_length()
        return {self._shortest + excess: count for excess, count in self._counts_by_excess()}

    def extent(self, offset: int, limit: int | None) -> Extent:
        return Extent.within(self.quick_total, offset, limit)

    def window(self, offset: int, limit: int | None) -> Iterator[SolutionRun]:
        left = self.extent(offset, limit).size
        if not left:
            return
        runs = Lister(None).runs_from(self._paths, ANY_LENGTH, offset)
        if self._wanted.is_set:
            table, excesses = self._table, self._excesses
            assert table.whole
            first_index = nth_match(table, table.whole, excesses, offset)
            wanted = (1 << excesses.stop) - (1 << excesses.start)
            runs = Lister(table).runs_from(table.whole, wanted, first_index)
        for run in runs:
            yield run.cut(0, left)
            left -= run.size
            if left <= 0:
                return

    def identify(self, peg_moves: Sequence[PegMove]) -> int | None:
        """Return the solution's index, which is cheap enough here to serve as its identity."""
        return index_of(self._paths, bytes(starmap(pack_peg_move, peg_moves)))

    def index_of(self, identity: Hashable) -> int:
        assert isinstance(identity, int)
        return identity


@lru_cache(128)
def _whole_count(paths: PathSet) -> SolutionCount:
    """Count all of a set's solutions: exactly, unless that would take too many digits."""
    if paths.disks > MAX_EXACT_DISKS:
        exponent, mantissa = magnitude_of(paths)
        if exponent >= _MOST_DIGITS_ABOVE_EXACT:
            return SolutionCount(
                count=None,
                digits=exponent + 1,
                approx=scientific(mantissa, exponent),
                years=years(mantissa, exponent),
            )
    return SolutionCount.exactly(paths.count)
