"""Tower to tower on more than three pegs: park the top disks, move the rest, bring them back."""

from collections.abc import Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from hanoi_core.budget import Budget
from hanoi_core.puzzles.position import PegMove
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules, every_direction
from hanoi_core.solvers.interface import Solver
from hanoi_core.solvers.plan import Plan


class _Transfer(NamedTuple):
    """A tower of the smallest disks that goes from one peg to another."""

    disks: int
    source: int
    target: int


def _as_transfer(puzzle: Puzzle) -> _Transfer | None:
    """Return the unsettled disks' transfer, or None unless they are a tower in start and goal."""
    disks = puzzle.unsettled
    whole_tower = tuple(range(disks, 0, -1))
    tower_pegs = [
        peg
        for position in (puzzle.start, puzzle.goal)
        for peg, stack in enumerate(position)
        if stack and stack[-disks:] == whole_tower
    ]
    return _Transfer(disks, *tower_pegs) if len(tower_pegs) == 2 else None


class FrameStewartSolver(Solver):
    """The solver for towers on over three pegs, with one disk to a size and any direction."""

    def handles(self, puzzle: Puzzle) -> bool:
        rules = puzzle.rules
        if rules.pegs == 3 or rules != Rules(rules.pegs, every_direction(rules.pegs)):
            return False
        transfer = _as_transfer(puzzle)
        # Above four pegs a part of the tower is left to the search, which proves its answer.
        return transfer is not None and (rules.pegs == 4 or transfer.disks == puzzle.disks)

    def plan(self, puzzle: Puzzle, budget: Budget) -> Plan:
        transfer = _as_transfer(puzzle)
        assert transfer
        return frame_stewart(transfer.disks, puzzle.pegs, transfer.source, transfer.target)

    def certainty(self, puzzle: Puzzle) -> str:
        return "proven" if puzzle.pegs == 4 else "conjectured"

    def distances_after(
        self, puzzle: Puzzle, peg_moves: Sequence[PegMove], current: int, budget: Budget
    ) -> list[int | None]:
        transfer = _as_transfer(puzzle)
        assert transfer

        def distance_after(peg_move: PegMove) -> int:
            if peg_move.disk > 1:
                # It was settled, so it has to come back, and has helped no smaller disk.
                return current + 1
            if peg_move.target == transfer.target:
                # With as many disks as pegs, disk 1 moves more than twice anyway.
                is_wasted = 1 < transfer.disks < puzzle.pegs
            else:
                is_wasted = transfer.disks == 1
            return current if is_wasted else current - 1

        return list(map(distance_after, peg_moves))


def _disks_to_park(disks: int, pegs: int) -> int:
    """Return the most top disks that a best split sets aside on a spare peg.

    Tier t is the disks that move 2^t times. With `pegs` pegs, `comb(t + pegs - 2, pegs - 2)` disks
    can go with none moving more than 2^t times. Parking doubles a disk's moves, so the parked disks
    fill the tiers up to t - 1 and the others, which have one peg fewer, fill at least theirs below
    t.
    """
    tier = 1
    while comb(tier + pegs - 2, pegs - 2) < disks:
        tier += 1
    return min(comb(tier + pegs - 3, pegs - 2), disks - comb(tier + pegs - 4, pegs - 3))


def frame_stewart(disks: int, pegs: int, source: int, target: int) -> Plan:
    """Return the Frame-Stewart plan for a tower. It needs a disk, and two different pegs."""

    @cache
    def transfer(above: int, count: int, source: int, target: int, spare: tuple[int, ...]) -> Plan:
        """Move the `count` disks after the `above` smallest. This nests under 100 deep."""
        if count == 1:
            return Plan.move(above + 1, source, target)
        parked = _disks_to_park(count, len(spare) + 2)
        parking_peg, others = spare[0], spare[1:]
        return Plan(
            (
                transfer(above, parked, source, parking_peg, tuple(sorted((target, *others)))),
                transfer(above + parked, count - parked, source, target, others),
                transfer(above, parked, parking_peg, target, tuple(sorted((source, *others)))),
            )
        )

    spare = tuple(peg for peg in range(pegs) if peg not in (source, target))
    plan = transfer(0, disks, source, target, spare)
    transfer.cache_clear()
    return plan
