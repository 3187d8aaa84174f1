"""Convert between the ways to number disks.

A written number is the answer's. An own number is the service's, in which the smallest disk is 1.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from hanoi_core.errors import InvalidField
from hanoi_core.reading.names import WrittenMove

DISK_NUMBERS = ("smallest_1", "smallest_0", "largest_1", "largest_0")


@dataclass(frozen=True)
class DiskNumbering:
    """One way to number the disks, named as in `DISK_NUMBERS` by its first disk and number.

    >>> DiskNumbering("largest_0", disks=3).own(0)
    3
    """

    name: str
    disks: int

    def __post_init__(self) -> None:
        if self.name not in DISK_NUMBERS:
            raise InvalidField("disk_numbers", f"must be one of {', '.join(DISK_NUMBERS)}")

    @property
    def _lowest(self) -> int:
        """The number that the answer counts from: 0 or 1."""
        return int(self.name[-1])

    def own(self, written: int) -> int:
        """Return the service's number for a disk that the answer calls `written`."""
        rank = written - self._lowest
        return self.disks - rank if self.name.startswith("largest") else rank + 1

    def written(self, own: int) -> int:
        """Return the answer's number for a disk that the service calls `own`."""
        rank = self.disks - own if self.name.startswith("largest") else own - 1
        return rank + self._lowest

    def own_move(self, move: WrittenMove) -> WrittenMove:
        """Return the move with the service's numbers for its disks."""
        return move if self.name == DISK_NUMBERS[0] else _with_disks(move, self.own)

    def reread_as(self, other: "DiskNumbering", move: WrittenMove) -> WrittenMove:
        """Return what a move that was read with this numbering means in the other."""
        return other.own_move(_with_disks(move, self.written))

    def own_stack(self, written: Iterable[int]) -> tuple[int, ...]:
        """Return a stack in the service's numbers. Where disks count from 1, a 0 is padding."""
        return tuple(self.own(disk) for disk in written if disk >= self._lowest)


def _with_disks(move: WrittenMove, convert: Callable[[int], int]) -> WrittenMove:
    """Return the move with `convert` applied to its disk, and to any place that is a disk."""
    parts: dict[str, Any] = dict(zip(("disk", "source", "target"), move, strict=False))
    return move._replace(**{k: convert(v) for k, v in parts.items() if isinstance(v, int)})
