"""From two positions to the search, and from its gates to moves."""

from collections.abc import Iterator

from hanoi_core.budget import Budget
from hanoi_core.puzzles.position import PegMove, Position, after
from hanoi_core.puzzles.rules import Rules
from hanoi_core.solvers.gates.search import End, shortest_gates
from hanoi_core.solvers.gates.stacks import (
    EVERYWHERE,
    distances_from,
    moves_of,
    pairs_of,
    state_after,
)
from hanoi_core.solvers.gates.tables import gates_of
from hanoi_core.solvers.search.state_space import StateSpace


class GatePath:
    """A shortest solution. Some disk above the small ones must be out of place."""

    def __init__(
        self, rules: Rules, start: Position, goal: Position, small_disks: int, budget: Budget
    ) -> None:
        disks = rules.unsettled_disks(start, goal)
        assert disks > small_disks
        self._rules, self._start = rules, start
        self._small_moves = moves_of(rules, small_disks)
        self._gates = gates_of(rules, small_disks, budget)
        (large_start, self._small_start), (large_goal, self._small_goal) = (
            divmod(StateSpace(rules, disks).pack(position), self._small_moves.states)
            for position in (start, goal)
        )
        self.length, self._passed = shortest_gates(
            self._gates,
            moves_of(rules, disks - small_disks),
            self._end(large_start, self._small_start),
            self._end(large_goal, self._small_goal),
            budget,
        )

    def _end(self, large_state: int, small_state: int) -> End:
        distances = distances_from(self._small_moves, small_state, EVERYWHERE)
        return End(large_state, distances[self._gates.state])

    def peg_moves(self) -> Iterator[PegMove]:
        position, pairs = self._start, pairs_of(self._rules.pegs)
        for source, target in map(pairs.__getitem__, self._pairs()):
            if self._rules.fault(position, source, target):
                source, target = target, source
            yield (peg_move := PegMove(position[source][-1], source, target))
            position = after(position, peg_move)

    def _pairs(self) -> Iterator[int]:
        """The pair of pegs of each move."""
        state = self._small_start
        for gate in self._passed:
            state_at_gate = int(self._gates.state[gate])
            yield from self._small_pairs(state, state_at_gate)
            yield int(self._gates.pair[gate])
            state = state_at_gate
        yield from self._small_pairs(state, self._small_goal)

    def _small_pairs(self, state: int, target: int) -> Iterator[int]:
        """Always by the first pair that leads nearer."""
        moves, pairs = self._small_moves, range(len(self._gates.as_first))
        distances = distances_from(moves, target, state)
        for nearer in reversed(range(distances[state])):
            pair = next(p for p in pairs if distances[state_after(moves, state, p)] == nearer)
            state = state_after(moves, state, pair)
            yield pair
