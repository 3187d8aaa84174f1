"""Classic on 4 to 16 pegs: Frame-Stewart between towers, and a search elsewhere."""

from dataclasses import dataclass

from hanoi_core.errors import NeedsSearch, TooLarge
from hanoi_core.plan import Plan
from hanoi_core.position import Position, pegs_of
from hanoi_core.solvers.frame_stewart import frame_stewart
from hanoi_core.solvers.search import Progress, path_by_table, path_from_both_ends
from hanoi_core.solvers.state_space import StateSpace
from hanoi_core.solvers.three_pegs import unsettled

QUICK_STATES = 1 << 20
MOST_STATES = 1 << 30
# With more pegs the frontier is a larger share of the states, and it needs memory too.
_MOST_STATES_ABOVE_FOUR_PEGS = 1 << 28


def _ignore(_done: int) -> None:
    pass


@dataclass(frozen=True)
class Effort:
    """How much searching a caller allows, and whom to tell how the work is going."""

    states: int = QUICK_STATES
    progress: Progress = _ignore

    def allows(self, states: int) -> bool:
        return states <= self.states


QUICK = Effort()
THOROUGH = Effort(MOST_STATES)


def most_searched_disks(pegs: int, states: int = MOST_STATES) -> int:
    if pegs > 4:
        states = min(states, _MOST_STATES_ABOVE_FOUR_PEGS)
    disks = 0
    while pegs ** (disks + 1) <= states:
        disks += 1
    return disks


@dataclass(frozen=True)
class Remainder:
    """What is left of a puzzle without the large disks that are already in place."""

    pegs: int
    start: list[int]
    goal: list[int]
    whole: bool

    @classmethod
    def of(cls, start: Position, goal: Position) -> "Remainder":
        here, there = pegs_of(start), pegs_of(goal)
        disks = unsettled(here, there)
        return cls(len(start), here[:disks], there[:disks], disks == len(here))

    @property
    def disks(self) -> int:
        return len(self.start)

    @property
    def by_formula(self) -> bool:
        towers = len(set(self.start)) == len(set(self.goal)) == 1
        return towers and (self.pegs == 4 or self.whole)

    @property
    def conjectured(self) -> bool:
        return self.by_formula and self.pegs > 4

    def check_reach(self, effort: Effort) -> None:
        if self.by_formula:
            return
        what = f"{self.disks} unsettled disks on {self.pegs} pegs need a search"
        if self.disks > (most := most_searched_disks(self.pegs)):
            raise TooLarge(f"{what}, which reaches at most {most} disks on {self.pegs} pegs")
        if not effort.allows(self.pegs**self.disks):
            raise NeedsSearch(f"{what} of up to {self.pegs**self.disks:,} positions")


def shortest(start: Position, goal: Position, effort: Effort) -> Plan:
    left = Remainder.of(start, goal)
    if left.by_formula:
        return frame_stewart(left.disks, left.pegs, left.start[0], left.goal[0])
    left.check_reach(effort)
    space = StateSpace(left.disks, left.pegs)
    here, there = space.pack(left.start), space.pack(left.goal)
    if space.size <= QUICK_STATES:
        steps = path_by_table(space, here, there)
    else:
        steps = path_from_both_ends(space, here, there, effort.progress)
    return Plan(Plan((), step) for step in steps)
