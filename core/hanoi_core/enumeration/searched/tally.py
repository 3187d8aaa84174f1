"""What has been counted of one listing, from its beginning and with no gap.

A *part* is some consecutive solutions of one length, and a *place* is a point between two solutions
(`building.py`). A part's *number* is its index in `Tally.parts`.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from hanoi_core.enumeration.searched.building import ListingPlace, Part
from hanoi_core.enumeration.searched.graph import MAX_LENGTH
from hanoi_core.errors import TooLarge


@dataclass
class Tally:
    """The first parts of a listing, without their diagrams."""

    possible_lengths: range
    """The lengths to count: from the shortest solution's, up to the longest that is wanted."""
    parts: list[Part] = field(default_factory=list, init=False)
    first_indexes: list[int] = field(default_factory=lambda: [0], init=False)
    """The index of each part's first solution, followed by the total of all the parts."""
    steps: int = field(default=0, init=False)
    """The steps that building all the parts took."""

    @property
    def total(self) -> int:
        """The number of solutions counted so far."""
        return self.first_indexes[-1]

    @property
    def next_place(self) -> ListingPlace | None:
        """The place where the next part begins; None if every wanted solution is counted.

        It raises `TooLarge` if that place is past `MAX_LENGTH`.
        """
        last = self.parts[-1] if self.parts else None
        if last is None:
            length = self.possible_lengths.start
        elif last.rest:  # It stopped within its length, at this path.
            return ListingPlace(last.place.length, last.rest)
        elif any(part.may_have_longer for part in self._parts_of_the_last_length()):
            length = last.place.length + self.possible_lengths.step
        else:
            return None
        if length not in self.possible_lengths:
            return None
        if length > MAX_LENGTH:
            raise TooLarge(f"solutions are listed up to {MAX_LENGTH:,} moves; set max_length")
        return ListingPlace(length)

    @property
    def last_finished(self) -> int:
        """The greatest length up to which every solution is counted."""
        return place.length - 1 if (place := self.next_place) else self.possible_lengths.stop - 1

    @property
    def is_in_the_last_length(self) -> bool:
        """Whether solutions are left to count, and all have the longest length that is wanted."""
        return (place := self.next_place) is not None and place.length == self.possible_lengths[-1]

    def _parts_of_the_last_length(self) -> Iterator[Part]:
        return next(groupby(reversed(self.parts), _length_of))[1]

    def add(self, part: Part) -> None:
        """Append a part, which must begin at `next_place`."""
        assert part.place == self.next_place
        self.parts.append(part)
        self.first_indexes.append(self.total + part.count)
        self.steps += part.steps

    def covers(self, length: int) -> bool:
        """Return whether every wanted solution of up to this length is counted."""
        return (place := self.next_place) is None or length < place.length

    def finished_lengths(self) -> dict[int, list[Part]]:
        """Return the parts of each length that is wholly counted."""
        by_length = {length: list(parts) for length, parts in groupby(self.parts, _length_of)}
        return {length: parts for length, parts in by_length.items() if not parts[-1].rest}

    def counts_by_length(self, wanted: range) -> dict[int, int]:
        """Return how many solutions each finished length in `wanted` has, if it has any."""
        counts = {n: sum(p.count for p in parts) for n, parts in self.finished_lengths().items()}
        return {length: count for length, count in counts.items() if count and length in wanted}

    def first_part_of(self, length: int) -> int:
        """Return the number of the first part whose solutions have at least this length."""
        return bisect_right(self.parts, length - 1, key=_length_of)

    def shorter_than(self, length: int) -> int:
        """Return how many of the solutions counted so far are shorter than this."""
        return self.first_indexes[self.first_part_of(length)]

    def part_holding(self, index: int) -> int:
        """Return the number of the part that holds this index, which must be below `total`."""
        return bisect_right(self.first_indexes, index) - 1


def _length_of(part: Part) -> int:
    return part.place.length
