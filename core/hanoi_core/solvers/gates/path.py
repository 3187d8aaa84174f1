"""Run the gate search between two positions, and turn the gates that it finds into moves."""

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
    """A shortest solution, which the constructor searches for.

    Some disk above the small ones must be out of place.
    """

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
        self.length, self._gates_passed = shortest_gates(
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
        """Yield the solution's moves. Between each pair of pegs only one direction is legal."""
        position, pairs = self._start, pairs_of(self._rules.pegs)
        for source, target in map(pairs.__getitem__, self._pairs()):
            if self._rules.fault(position, source, target):
                source, target = target, source
            peg_move = PegMove(position[source][-1], source, target)
            yield peg_move
            position = after(position, peg_move)

    def _pairs(self) -> Iterator[int]:
        """Yield the pair of pegs of each move, as an index in `pairs_of`."""
        state = self._small_start
        for gate in self._gates_passed:
            state_at_gate = int(self._gates.state[gate])
            yield from self._small_pairs(state, state_at_gate)
            yield int(self._gates.pair[gate])
            state = state_at_gate
        yield from self._small_pairs(state, self._small_goal)

    def _small_pairs(self, state: int, target: int) -> Iterator[int]:
        """Yield the small disks' pairs from `state` to `target`, each the first to lead nearer."""
        moves, pairs = self._small_moves, range(len(self._gates.as_first))
        # Search outwards from the target until `state` is met.
        distances = distances_from(moves, target, state)
        for nearer in reversed(range(distances[state])):
            pair = next(p for p in pairs if distances[state_after(moves, state, p)] == nearer)
            state = state_after(moves, state, pair)
            yield pair
