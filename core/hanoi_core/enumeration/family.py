"""The interface that both families of enumeration provide, and the words that they use.

The *listing* is all of a puzzle's cycle-free solutions, in their fixed order. A solution's *index*
is its place in the listing, from 0, and its *number* is the index plus 1. A filter changes neither.
An *offset* counts only the solutions that pass the filter: if those have the indexes 0, 5 and 9,
then offset 1 is index 5, which is number 6.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import inf
from typing import NamedTuple, Protocol, Self

from hanoi_core.figures import scientific, years
from hanoi_core.puzzles.forms import GivenWhole, as_whole_or_none
from hanoi_core.puzzles.position import PegMove


class Rows(Protocol):
    """Some successive solutions, in the compact form that their family lists them in."""

    @property
    def size(self) -> int:
        """The number of solutions."""

    def cut(self, begin: int, end: int) -> Self:
        """Return the solutions `[begin:end]` of these, in the same form."""

    def rows(self) -> Iterator[tuple[int, list[PegMove]]]:
        """Yield each solution's index and its moves."""


class LengthFilter(NamedTuple):
    """Inclusive bounds on a solution's length. `slack` is the most moves over the shortest."""

    min_length: int | None = None
    max_length: int | None = None
    slack: int | None = None

    @classmethod
    def of(cls, *bounds: GivenWhole | None) -> "LengthFilter":
        """Return the filter with these bounds, as a caller gave them."""
        return cls(*map(as_whole_or_none, cls._fields, bounds))

    @property
    def is_set(self) -> bool:
        """Whether any bound is given."""
        return self != (None, None, None)

    def lengths(self, shortest: int, longest: int) -> range:
        """Return the lengths that pass, if solutions have `shortest` to `longest` moves.

        `shortest` only serves to apply `slack`: the range starts at `min_length`, or at 0.
        """
        by_slack = None if self.slack is None else shortest + self.slack
        most = min(bound for bound in (longest, self.max_length, by_slack) if bound is not None)
        return range(self.min_length or 0, most + 1)


class Extent(NamedTuple):
    """How many items a window holds, and whether more may follow it."""

    size: int
    has_more: bool

    @classmethod
    def within(cls, total: int, offset: int, limit: int | None) -> "Extent":
        """Return the extent of a window on a list of `total` items."""
        left = max(0, total - offset)
        if limit is None:
            return cls(left, has_more=False)
        return cls(min(left, limit), has_more=limit < left)


@dataclass(frozen=True)
class SolutionCount:
    """How many cycle-free solutions there are."""

    count: int | None
    """The exact count; None if it is too long to write out, as above 12 classic disks."""
    digits: int
    """The number of decimal digits in the count."""
    approx: str
    """The count in scientific notation, such as `1.872e3`."""
    years: str
    """The years that listing them would take at one solution a second, in the same notation."""

    @classmethod
    def exactly(cls, count: int) -> "SolutionCount":
        """Describe a count that is known exactly."""
        whole = Decimal(count)
        return cls(count, digits=whole.adjusted() + 1, approx=scientific(whole), years=years(whole))


class Family(ABC):
    """One puzzle's solutions that pass one filter. Offsets count those; indexes count all.

    A method that has to search raises `NeedsSearch` when that passes the enumeration's effort.
    """

    @property
    @abstractmethod
    def is_slow(self) -> bool:
        """Whether a page or a count may take more than a few milliseconds."""

    @abstractmethod
    def check_listable(self) -> None:
        """Refuse a puzzle that may be counted, but is too large to list."""

    @abstractmethod
    def check_countable_by_length(self) -> None:
        """Refuse a puzzle that is too large for `counts_by_length`."""

    @property
    @abstractmethod
    def lengths(self) -> range:
        """A range that holds the length of every solution that passes the filter."""

    @property
    @abstractmethod
    def usual_moves(self) -> int:
        """The length by which pages and samples are sized."""

    @property
    @abstractmethod
    def usual_digits(self) -> int:
        """The digits to allow for a solution's number, when pages and samples are sized."""

    @property
    def most_draws(self) -> float:
        """The most solutions that one request may look up, where each takes much arithmetic."""
        return inf

    @property
    @abstractmethod
    def quick_total(self) -> int | None:
        """The number of solutions; None if a request's effort is not enough to count them."""

    @abstractmethod
    def count(self) -> SolutionCount:
        """Count the solutions that pass the filter."""

    @abstractmethod
    def counts_by_length(self) -> dict[int, int]:
        """Return how many solutions have each length, ascending, and omit lengths with none."""

    @abstractmethod
    def extent(self, offset: int, limit: int | None) -> Extent:
        """Return how many solutions a window holds, and whether more may follow it.

        Once this has succeeded for a window, `window` needs no more effort than was allowed.
        """

    @abstractmethod
    def window(self, offset: int, limit: int | None) -> Iterator[Rows]:
        """Yield up to `limit` solutions from `offset` on, in groups. A limit of None means all."""

    @abstractmethod
    def identify(self, peg_moves: Sequence[PegMove]) -> Hashable | None:
        """Return a value that only these moves have; None if they are no cycle-free solution.

        The filter plays no part. The value is cheap to get even where the index is not.
        """

    @abstractmethod
    def index_of(self, identity: Hashable) -> int | None:
        """Return the index for a value from `identify`; None if finding it takes too long."""
