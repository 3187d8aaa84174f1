"""The textbook programs for bicolor and tricolor: legal, but not shortest.

They deal with one size at a time, the largest first. While its disks move, all smaller ones go
from peg to peg as one tower, by the classic recursion: that is a *plain transfer*.
"""

from hanoi_core.puzzles.position import tower
from hanoi_core.solvers.colours.plans import PlainTransfers, plain_transfers
from hanoi_core.solvers.plan import Plan


class _MoveRecorder:
    """A board that records moves and whole-tower transfers, and follows which disks they take."""

    def __init__(self, colors: int, disks: int, source: int) -> None:
        self.parts: list[Plan] = []
        """The moves and transfers that have been made."""
        self._colors = colors
        self._stacks = list(map(list, tower(disks, 3, source)))
        self._plain: list[PlainTransfers | None] = [None]
        """The plans of the plain transfers, by the number of sizes in the tower."""
        stacking = tuple(range(colors, 0, -1))
        for size in range(1, disks // colors):
            self._plain.append(plain_transfers(size, stacking, self._plain[-1]))

    def move(self, source: int, target: int, times: int = 1) -> None:
        """Move the top disk of `source` to `target`, `times` times over."""
        for _ in range(times):
            disk = self._stacks[source].pop()
            self._stacks[target].append(disk)
            self.parts.append(Plan.move(disk, source, target))

    def transfer(self, size_count: int, source: int, target: int) -> None:
        """Move the top `size_count` sizes of `source`, as one tower, to `target`.

        The equal disks at the tower's bottom arrive in reverse order, and all others as they were.
        """
        plans = self._plain[size_count]
        if plans is None:
            return  # The tower is empty.
        lifted = self._stacks[source][-size_count * self._colors :]
        del self._stacks[source][-len(lifted) :]
        bottom_size, smaller_sizes = lifted[: self._colors], lifted[self._colors :]
        self._stacks[target] += bottom_size[::-1] + smaller_sizes
        # In the first tower, each disk has a higher number than the one on it.
        starts_reversed = bottom_size[0] < bottom_size[1]
        self.parts.append(plans[source, target, starts_reversed])


def _bicolor(board: _MoveRecorder, sizes: int, source: int, spare: int, target: int) -> None:
    """Split the striped tower on `source` into one colour on `spare` and one on `target`.

    Each round leaves the largest size's two disks on those pegs, and all smaller ones on `source`.
    """
    for smaller in range(sizes - 1, 0, -1):
        board.transfer(smaller, source, target)
        board.move(source, spare, times=2)
        board.transfer(smaller, target, source)
        board.move(spare, target)
    board.move(source, spare)
    board.move(source, target)


def _tricolor(board: _MoveRecorder, sizes: int, source: int, spare: int, target: int) -> None:
    """Split the striped tower on `source` into one colour on each peg.

    The largest size is dealt out first. Then each round deals out the next size, from `target`.
    """
    if sizes == 1:
        board.move(source, spare, times=2)
        for pegs in ((source, target), (spare, target), (spare, source), (target, spare)):
            board.move(*pegs)
        return
    board.transfer(sizes - 1, source, target)
    board.move(source, spare, times=3)
    board.transfer(sizes - 1, target, source)
    board.move(spare, target, times=3)
    board.transfer(sizes - 1, source, spare)
    board.move(target, source, times=2)
    board.transfer(sizes - 1, spare, target)
    board.move(source, spare)
    for smaller in range(sizes - 2, -1, -1):
        board.transfer(smaller, target, spare)
        board.move(target, source, times=2)
        board.transfer(smaller, spare, target)
        board.move(source, spare)


def recursive(colors: int, disks: int, source: int, target: int) -> Plan:
    """Return the textbook solution, from the striped tower on `source` to the variant's goal."""
    board = _MoveRecorder(colors, disks, source)
    if disks:
        program = _bicolor if colors == 2 else _tricolor
        program(board, disks // colors, source, 3 - source - target, target)
    return Plan(board.parts)
