"""The textbook recursions for bicolor and tricolor: legal, but not shortest."""

from hanoi_core.puzzles.position import tower
from hanoi_core.solvers.colours.plans import PlainTransfers, plain_transfers
from hanoi_core.solving.plan import Plan


class _MoveRecorder:
    """A board that records moves and whole-tower transfers, and follows which disks they take."""

    def __init__(self, colors: int, disks: int, source: int) -> None:
        self.parts: list[Plan] = []
        self._colors = colors
        self._stacks = list(map(list, tower(disks, 3, source)))
        self._plain: list[PlainTransfers | None] = [None]
        stacking = tuple(range(colors, 0, -1))
        for size in range(1, disks // colors):
            self._plain.append(plain_transfers(size, stacking, self._plain[-1]))

    def move(self, source: int, target: int, times: int = 1) -> None:
        """Move the top disk of `source` to `target`, `times` times over."""
        for _ in range(times):
            disk = self._stacks[source].pop()
            self._stacks[target].append(disk)
            self.parts.append(Plan.move(disk, source, target))

    def transfer(self, sizes: int, source: int, target: int) -> None:
        """Move the tower of the `sizes` smallest sizes by a plain transfer (see `walks.py`).

        That reverses its largest size. With 0 sizes, nothing happens.
        """
        if not (plain := self._plain[sizes]):
            return
        lifted = self._stacks[source][-sizes * self._colors :]
        del self._stacks[source][-len(lifted) :]
        self._stacks[target] += lifted[: self._colors][::-1] + lifted[self._colors :]
        starts_reversed = lifted[0] < lifted[1]
        self.parts.append(plain[source, target, starts_reversed])


def _bicolor(board: _MoveRecorder, sizes: int, source: int, spare: int, target: int) -> None:
    for smaller in range(sizes - 1, 0, -1):
        board.transfer(smaller, source, target)
        board.move(source, spare, 2)
        board.transfer(smaller, target, source)
        board.move(spare, target)
    board.move(source, spare)
    board.move(source, target)


def _tricolor(board: _MoveRecorder, sizes: int, source: int, spare: int, target: int) -> None:
    if sizes == 1:
        board.move(source, spare, 2)
        for pegs in ((source, target), (spare, target), (spare, source), (target, spare)):
            board.move(*pegs)
        return
    board.transfer(sizes - 1, source, target)
    board.move(source, spare, 3)
    board.transfer(sizes - 1, target, source)
    board.move(spare, target, 3)
    board.transfer(sizes - 1, source, spare)
    board.move(target, source, 2)
    board.transfer(sizes - 1, spare, target)
    board.move(source, spare)
    for smaller in range(sizes - 2, -1, -1):
        board.transfer(smaller, target, spare)
        board.move(target, source, 2)
        board.transfer(smaller, spare, target)
        board.move(source, spare)


def recursive(colors: int, disks: int, source: int, target: int) -> Plan:
    """Return the textbook solution, from the striped tower on `source` to the variant's goal."""
    board = _MoveRecorder(colors, disks, source)
    if disks:
        program = _bicolor if colors == 2 else _tricolor
        program(board, disks // colors, source, 3 - source - target, target)
    return Plan(board.parts)
