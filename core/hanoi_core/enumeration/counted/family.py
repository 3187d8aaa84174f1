"""The counted family, which answers an enumeration's questions from a `PathSet`."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import starmap

from hanoi_core.enumeration.counted.lengths import lengths_of
from hanoi_core.enumeration.counted.magnitude import magnitude_of
from hanoi_core.enumeration.counted.numbering import index_of, nth_match
from hanoi_core.enumeration.counted.path_sets import PathSet, pack_peg_move, path_set
from hanoi_core.enumeration.counted.runs import ANY_LENGTH, SolutionRun, runs_from
from hanoi_core.enumeration.family import Extent, Family, LengthFilter, SolutionCount
from hanoi_core.errors import InvalidField
from hanoi_core.figures import scientific, years
from hanoi_core.puzzles.position import PegMove, pegs_of
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solving.move_list import distance

MAX_COUNTED_DISKS = 64
MAX_EXACT_DISKS = 12
MAX_LISTED_DISKS = 10
MAX_LENGTHS_DISKS = 7
MAX_FILTERED_DISKS = 6
_MOST_DIGITS_ABOVE_EXACT = 10_000


def is_counted(rules: Rules) -> bool:
    """Return whether the rules have three pegs and no constraint but the allowed directions."""
    return rules == Rules(3, rules.allowed)


class CountedFamily(Family):
    """The solutions for three pegs and one disk to a size, under any rule and between any ends."""

    def __init__(self, puzzle: Puzzle, wanted: LengthFilter) -> None:
        self._puzzle, self._wanted = puzzle, wanted
        self._check_disks(MAX_COUNTED_DISKS, "to count solutions")
        ends = tuple(pegs_of(puzzle.start)), tuple(pegs_of(puzzle.goal))
        self._paths = path_set(puzzle.rules, (ends,))

    def _check_disks(self, most: int, purpose: str) -> None:
        if self._puzzle.disks > most:
            raise InvalidField("disks", f"must be at most {most} {purpose}")

    @property
    def is_slow(self) -> bool:
        return self._puzzle.disks > MAX_LISTED_DISKS

    def check_listable(self) -> None:
        self._check_disks(MAX_LISTED_DISKS, "to list solutions")
        if self._wanted.is_set:
            self._check_disks(MAX_FILTERED_DISKS, "with min_length, max_length or slack")

    def check_countable_by_length(self) -> None:
        self._check_disks(MAX_LENGTHS_DISKS, "to count by length")

    @cached_property
    def lengths(self) -> range:
        shortest = 0 if self._wanted.slack is None else distance(self._puzzle)
        return self._wanted.lengths(shortest, 3**self._puzzle.disks - 1)

    @property
    def usual_moves(self) -> int:
        return self.lengths.stop - 1

    @property
    def usual_digits(self) -> int:
        return _whole_count(self._paths).digits

    @cached_property
    def quick_total(self) -> int:
        return sum(self.counts_by_length().values()) if self._wanted.is_set else self._paths.count

    def count(self) -> SolutionCount:
        if self._wanted.is_set:
            return SolutionCount.exactly(self.quick_total)
        return _whole_count(self._paths)

    def counts_by_length(self) -> dict[int, int]:
        self.check_countable_by_length()
        counts = enumerate(lengths_of(self._paths))
        return {length: count for length, count in counts if count and length in self.lengths}

    def extent(self, offset: int, limit: int | None) -> Extent:
        return Extent.within(self.quick_total, offset, limit)

    def window(self, offset: int, limit: int | None) -> Iterator[SolutionRun]:
        left = self.extent(offset, limit).size
        if not left:
            return
        length_mask, first_index = ANY_LENGTH, offset
        if self._wanted.is_set:
            length_mask = (1 << self.lengths.stop) - (1 << self.lengths.start)
            first_index = nth_match(self._paths, self.lengths, offset)
        for run in runs_from(self._paths, length_mask, first_index):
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
