"""How an answer numbers its disks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from hanoi_core.errors import InvalidField
from hanoi_core.reading.names import WrittenMove

DISK_NUMBERS = ("smallest_1", "smallest_0", "largest_1", "largest_0")


@dataclass(frozen=True)
class DiskNumbering:
    """Converts between an answer's numbers and the service's, in which the smallest disk is 1.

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
        return int(self.name[-1])

    def own(self, written: int) -> int:
        rank = written - self._lowest
        return self.disks - rank if self.name.startswith("largest") else rank + 1

    def written(self, own: int) -> int:
        return self._lowest + (self.disks - own if self.name.startswith("largest") else own - 1)

    def own_move(self, move: WrittenMove) -> WrittenMove:
        return move if self.name == DISK_NUMBERS[0] else _with_disks(move, self.own)

    def reread_as(self, other: "DiskNumbering", move: WrittenMove) -> WrittenMove:
        """What a move that was read with this numbering means in the other."""
        return other.own_move(_with_disks(move, self.written))

    def own_stack(self, written: Iterable[int]) -> tuple[int, ...]:
        """Where disks count from 1, a 0 is padding."""
        return tuple(self.own(disk) for disk in written if disk >= self._lowest)


def _with_disks(move: WrittenMove, convert: Callable[[int], int]) -> WrittenMove:
    disk, source, target = move
    return WrittenMove(
        None if disk is None else convert(disk),
        convert(source) if isinstance(source, int) else source,
        convert(target) if isinstance(target, int) else target,
    )
