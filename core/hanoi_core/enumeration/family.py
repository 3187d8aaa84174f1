"""What both families of enumeration provide."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple, Protocol, Self

from hanoi_core.figures import scientific, years
from hanoi_core.puzzles.position import PegMove


class Rows(Protocol):
    """Some solutions in a row, in the compact form that their family lists them in."""

    @property
    def size(self) -> int: ...

    def cut(self, begin: int, end: int) -> Self: ...

    def rows(self) -> Iterator[tuple[int, list[PegMove]]]:
        """Each one's index in the whole enumeration, and its moves."""


class LengthFilter(NamedTuple):
    """Which solutions are wanted. `slack` is the most moves over the shortest."""

    min_length: int | None = None
    max_length: int | None = None
    slack: int | None = None

    @property
    def is_set(self) -> bool:
        return self != (None, None, None)

    def lengths(self, shortest: int, longest: int) -> range:
        """Those that pass, for a puzzle whose solutions have `shortest` to `longest` moves."""
        by_slack = None if self.slack is None else shortest + self.slack
        most = min(bound for bound in (longest, self.max_length, by_slack) if bound is not None)
        return range(self.min_length or 0, most + 1)


class Extent(NamedTuple):
    """How many items a window holds, and whether more may follow it."""

    size: int
    has_more: bool

    @classmethod
    def within(cls, total: int, offset: int, limit: int | None) -> "Extent":
        left = max(0, total - offset)
        return cls(left, False) if limit is None else cls(min(left, limit), limit < left)


@dataclass(frozen=True)
class SolutionCount:
    """How many cycle-free solutions there are."""

    count: int | None
    """None if it is too long to write out, as it is above 12 disks under the classic rule."""
    digits: int
    approx: str
    years: str
    """At one solution a second."""

    @classmethod
    def exactly(cls, count: int) -> "SolutionCount":
        whole = Decimal(count)
        return cls(count, whole.adjusted() + 1, scientific(whole), years(whole))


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
    def check_countable_by_length(self) -> None: ...

    @property
    @abstractmethod
    def lengths(self) -> range:
        """No solution has a length outside it."""

    @property
    @abstractmethod
    def usual_moves(self) -> int:
        """The length by which pages and samples are sized."""

    @property
    @abstractmethod
    def usual_digits(self) -> int:
        """Of a solution's number, for the same purpose."""

    @property
    @abstractmethod
    def quick_total(self) -> int | None:
        """The total, if a request's effort is enough to count it."""

    @abstractmethod
    def count(self) -> SolutionCount: ...

    @abstractmethod
    def counts_by_length(self) -> dict[int, int]:
        """Ascending, and without the lengths that no solution has."""

    @abstractmethod
    def extent(self, offset: int, limit: int | None) -> Extent:
        """Once this has passed for a window, `window` needs no more effort than was allowed."""

    @abstractmethod
    def window(self, offset: int, limit: int | None) -> Iterator[Rows]: ...

    @abstractmethod
    def identify(self, peg_moves: Sequence[PegMove]) -> Hashable | None:
        """A value that only these moves have; None unless they are a cycle-free solution."""

    @abstractmethod
    def index_of(self, identity: Hashable) -> int | None:
        """Of an identified solution; None if that takes too long to find out."""
