"""The shortest solutions. They cannot repeat a position, so they are counted layer by layer."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.enumeration.searched.graph import Choices, Graph

_MOVES_AT_ONCE = 1 << 20


class _Layer(NamedTuple):
    """The states that shortest solutions are in after so many moves."""

    states: NDArray[np.int64]
    """Ascending."""
    completions: NDArray[Any]
    """For each, the shortest ways on to the goal, as Python integers."""


class ShortestSolutions:
    """They are the first of the enumeration, so an index among them is one in the whole."""

    def __init__(self, graph: Graph, budget: Budget) -> None:
        self._graph = graph
        layers = [np.array([graph.start], np.int64)]
        for _ in range(graph.shortest):
            moves = [self._nearer(states, budget)[1] for states in self._slices(layers[-1])]
            layers.append(np.unique(np.concatenate(moves)))
        self._layers = [_Layer(layers.pop(), np.array([1], object))]
        for states in reversed(layers):
            sums = [
                self._completions(each, self._layers[-1], budget) for each in self._slices(states)
            ]
            self._layers.append(_Layer(states, np.concatenate(sums)))
        self._layers.reverse()
        self.count: int = self._layers[0].completions[0]
        self.size_in_bytes = sum(300 + 50 * len(layer.states) for layer in self._layers)

    def _slices(self, states: NDArray[np.int64]) -> list[NDArray[np.int64]]:
        return np.array_split(states, -(-len(states) * self._graph.directions // _MOVES_AT_ONCE))

    def _nearer(
        self, states: NDArray[np.int64], budget: Budget | None = None
    ) -> tuple[NDArray[np.bool_], NDArray[np.int64]]:
        """By state and direction, whether the move leads nearer; and where those moves lead."""
        reached, distances = self._graph.successors(states), self._graph.distances
        if budget:
            budget.charge(len(states))
        is_nearer = distances[reached] < distances[states[0]]
        return is_nearer, reached[is_nearer]

    def _completions(
        self, states: NDArray[np.int64], following: _Layer, budget: Budget
    ) -> NDArray[Any]:
        is_nearer, reached = self._nearer(states, budget)
        moves = is_nearer.sum(axis=1)
        ways = following.completions[np.searchsorted(following.states, reached)]
        sums: NDArray[Any] = np.add.reduceat(ways, np.cumsum(moves) - moves)
        return sums

    def _options(self, state: int, depth: int) -> list[tuple[int, int, int]]:
        """Each move on from a state: its direction, where it leads, and its completions."""
        is_nearer, reached = self._nearer(np.array([state], np.int64))
        following = self._layers[depth + 1]
        ways = following.completions[following.states.searchsorted(reached)]
        return list(zip(is_nearer[0].nonzero()[0].tolist(), reached.tolist(), ways, strict=True))

    def choices_at(self, index: int) -> Choices:
        state, choices = self._graph.start, []
        for depth in range(self._graph.shortest):
            for direction, state, ways in self._options(state, depth):  # noqa: B007, B020 (the last is used)
                if index < ways:
                    break
                index -= ways
            choices.append(direction)
        return tuple(choices)

    def index_of(self, choices: Choices) -> int:
        state, index = self._graph.start, 0
        for depth, choice in enumerate(choices):
            options = self._options(state, depth)
            index += sum(ways for direction, _, ways in options if direction < choice)
            state = next(reached for direction, reached, _ in options if direction == choice)
        return index
