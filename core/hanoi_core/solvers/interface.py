"""What every solver provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from hanoi_core.budget import Budget
from hanoi_core.puzzles.position import PegMove, after
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.plan import Plan
from hanoi_core.solvers.starts.draw import StartSource

_STORED_BYTES_PER_DISK = 200


@dataclass(frozen=True)
class Cost:
    """What solving a puzzle takes, as far as that is known beforehand."""

    states: int = 0
    """The number of positions that a search ranges over, or 0 if there is no search."""
    stored_bytes: int = 4096
    """The bytes to reserve for the plan, once it is packed."""
    length_is_at_hand: bool = True
    """Whether the solution's length can be had from a formula or a table, with no long search."""


class Solver(ABC):
    """A way to find the shortest solutions of some puzzles. It keeps no state of its own."""

    worth_caching: ClassVar[bool] = True
    """Whether a plan takes longer to make than to weigh for a cache."""

    @abstractmethod
    def handles(self, puzzle: Puzzle) -> bool:
        """Return whether this solver is right for the puzzle.

        Compare the puzzle's rules with whole `Rules`, and not attribute by attribute. Then rules
        with a constraint that the solver has never heard of are not claimed.
        """

    @abstractmethod
    def plan(self, puzzle: Puzzle, budget: Budget) -> Plan:
        """Return a shortest solution, which must be the same one in every process."""

    def cost(self, puzzle: Puzzle) -> Cost:
        """Estimate what solving the puzzle takes, without solving it."""
        return Cost(stored_bytes=Cost.stored_bytes + puzzle.disks * _STORED_BYTES_PER_DISK)

    def admit(self, puzzle: Puzzle, budget: Budget) -> None:  # noqa: B027
        """Raise a refusal that gives the limit, if the puzzle is past the budget's reach."""

    def distance(self, puzzle: Puzzle, budget: Budget) -> int:
        """Return the length of a shortest solution."""
        return self.plan(puzzle, budget).length

    def likely_distance(self, puzzle: Puzzle, budget: Budget) -> int:
        """Return a quick estimate of the distance, against which progress is shown."""
        return self.distance(puzzle, budget)

    def certainty(self, puzzle: Puzzle) -> str:
        """Return `proven` or `conjectured`, to say how sure `distance` is."""
        return "proven"

    def distances_after(
        self, puzzle: Puzzle, peg_moves: Sequence[PegMove], current: int, budget: Budget
    ) -> list[int | None]:
        """Return the distance after each of some legal first moves, or None if out of reach.

        `current` is the distance before them.
        """
        return [
            self.distance(puzzle.starting_at(after(puzzle.start, peg_move)), budget)
            for peg_move in peg_moves
        ]


class GeneralSolver(Solver):
    """A solver for every start and goal under some rules. It also answers for those rules."""

    start_sources: ClassVar[tuple[StartSource, ...]]
    """The sources of random starts, in order of preference."""
    most_brief_disks: ClassVar[int] = -1
    """The most disks for which a first hint takes only milliseconds, with nothing cached."""
    most_disks_drawn: ClassVar[int] = 64_000
    """The limit on starts times disks in one draw. It keeps a request to about ten seconds."""

    @abstractmethod
    def handles_rules(self, rules: Rules) -> bool:
        """Return whether this solver takes every start and goal under the rules."""

    @abstractmethod
    def is_slow(self, rules: Rules, disks: int) -> bool:
        """Return whether some puzzle of this size takes more than a few milliseconds."""

    def handles(self, puzzle: Puzzle) -> bool:
        return self.handles_rules(puzzle.rules)

    def reach(self, rules: Rules, states: int) -> int | None:
        """Return the most unsettled disks it solves within `states` positions; None for any."""
        return None

    def is_slow_to_draw(self, rules: Rules, disks: int, count: int) -> bool:
        """Return whether drawing `count` random starts may take more than a few milliseconds."""
        return True
