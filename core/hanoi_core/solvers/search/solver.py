"""The solver for any directions, pegs and colours."""

from collections.abc import Sequence

from hanoi_core.budget import MOST_STATES, QUICK_STATES, Budget
from hanoi_core.errors import NeedsSearch, TooLarge
from hanoi_core.puzzles.position import PegMove, after
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.interface import Cost, GeneralSolver
from hanoi_core.solvers.plan import Plan, plan_of_moves
from hanoi_core.solvers.search.breadth_first import (
    distance_table,
    path_by_table,
    path_from_both_ends,
)
from hanoi_core.solvers.search.state_space import StateSpace, most_disks_within, state_count
from hanoi_core.solvers.starts.explored import nearby_starts, table_starts
from hanoi_core.solvers.starts.played import starts_on_the_way_from_towers

# A state takes up to four bytes, and the frontier as much again, within a job's 2 GB.
_MOST_PLAIN_STATES = 1 << 28
_INSTANT_STATES = 1 << 16


class SearchSolver(GeneralSolver):
    """Breadth-first search on packed positions, which reaches only a few disks."""

    start_sources = (table_starts, nearby_starts, starts_on_the_way_from_towers)

    def handles_rules(self, rules: Rules) -> bool:
        return rules.is_plain

    def is_slow(self, rules: Rules, disks: int) -> bool:
        return state_count(rules, disks) > _INSTANT_STATES

    def reach(self, rules: Rules, states: int) -> int:
        return most_disks_within(rules, min(states, _MOST_PLAIN_STATES))

    def cost(self, puzzle: Puzzle) -> Cost:
        states = state_count(puzzle.rules, puzzle.unsettled)
        return Cost(states, length_is_at_hand=states <= QUICK_STATES)

    def plan(self, puzzle: Puzzle, budget: Budget) -> Plan:
        space = self._admitted_space(puzzle, budget)
        search = path_by_table if space.size <= QUICK_STATES else path_from_both_ends
        return plan_of_moves(
            search(space, space.pack(puzzle.start), space.pack(puzzle.goal), budget)
        )

    def distance(self, puzzle: Puzzle, budget: Budget) -> int:
        space = self._admitted_space(puzzle, budget)
        if space.size > QUICK_STATES:
            return self.plan(puzzle, budget).length
        return int(distance_table(space, space.pack(puzzle.goal), budget)[space.pack(puzzle.start)])

    def likely_distance(self, puzzle: Puzzle, budget: Budget) -> int:
        """Extrapolate from the greatest distances of two small puzzles, at their rate of growth."""
        rules = puzzle.rules
        disks = max(rules.colors, most_disks_within(rules, _INSTANT_STATES))
        smaller, larger = (
            int(distance_table(StateSpace(rules, count), 0, budget).max())
            for count in (disks - rules.colors, disks)
        )
        sizes_to_go = (puzzle.unsettled - disks) // rules.colors
        return round(larger * (larger / max(1, smaller)) ** sizes_to_go)

    def distances_after(
        self, puzzle: Puzzle, peg_moves: Sequence[PegMove], current: int, budget: Budget
    ) -> list[int | None]:
        space = self._admitted_space(puzzle, budget)
        start, goal = space.pack(puzzle.start), space.pack(puzzle.goal)

        def distance_after(peg_move: PegMove) -> int | None:
            was_settled = peg_move.disk > space.disks
            if was_settled and (peg_move.target, peg_move.source) in puzzle.rules.allowed:
                # It has to come back, and has helped no smaller disk.
                return current + 1
            if not was_settled and space.size <= QUICK_STATES:
                return int(distance_table(space, goal, budget)[space.after(start, peg_move)])
            try:
                return self.distance(puzzle.starting_at(after(puzzle.start, peg_move)), budget)
            except (NeedsSearch, TooLarge):
                return None

        return list(map(distance_after, peg_moves))

    def _admitted_space(self, puzzle: Puzzle, budget: Budget) -> StateSpace:
        """Return the state space of the unsettled disks, or raise as `admit` does."""
        self.admit(puzzle, budget)
        return StateSpace(puzzle.rules, puzzle.unsettled)

    def admit(self, puzzle: Puzzle, budget: Budget) -> None:
        """Raise `TooLarge` if no effort is enough, or `NeedsSearch` if the budget's is not."""
        rules = puzzle.rules
        what = f"{puzzle.unsettled} unsettled disks on {rules.pegs} pegs need a search"
        if puzzle.unsettled > (most := self.reach(rules, MOST_STATES)):
            raise TooLarge(f"{what}, which reaches at most {most} disks under these rules")
        if not budget.effort.allows(self.cost(puzzle).states):
            most = self.reach(rules, budget.effort.states)
            raise NeedsSearch(f"{what} that is longer than that of {most} disks")
