"""Tower to tower on more than three pegs: park the top disks, move the rest, bring them back."""

from functools import cache
from math import comb

from hanoi_core.plan import NO_MOVES, Plan


def _parked(disks: int, pegs: int) -> int:
    """The most top disks that a best split sets aside.

    With `pegs` pegs, `comb(t + pegs - 2, pegs - 2)` disks can go with none moving more than 2^t
    times. Parking doubles a disk's moves, so the parked disks fill the tiers up to t - 1 and the
    others, which have one peg fewer, fill at least theirs below t.
    """
    tier = 1
    while comb(tier + pegs - 2, pegs - 2) < disks:
        tier += 1
    return min(comb(tier + pegs - 3, pegs - 2), disks - comb(tier + pegs - 4, pegs - 3))


def frame_stewart(disks: int, pegs: int, source: int, target: int) -> Plan:
    @cache
    def transfer(above: int, count: int, source: int, target: int, spare: tuple[int, ...]) -> Plan:
        """Move the `count` disks after the `above` smallest. This nests under 100 deep."""
        if count == 1:
            return Plan.move(above + 1, source, target)
        parked = _parked(count, len(spare) + 2)
        lot, others = spare[0], spare[1:]
        return Plan(
            (
                transfer(above, parked, source, lot, tuple(sorted((target, *others)))),
                transfer(above + parked, count - parked, source, target, others),
                transfer(above, parked, lot, target, tuple(sorted((source, *others)))),
            )
        )

    if not disks or source == target:
        return NO_MOVES
    spare = tuple(peg for peg in range(pegs) if peg not in (source, target))
    plan = transfer(0, disks, source, target, spare)
    transfer.cache_clear()
    return plan
