"""Positions packed as integers, with one digit for each size: the smallest size's is the lowest.

Such an integer is a *state*. A digit numbers that size's arrangement (see `puzzles/position.py`).
With one disk to a size, it is the disk's peg: `((2,), (), (1,))` is 02 in base 3, so state 2. A
state's *small half* is its lower digits, and its *large half* is the others.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, pairwise, permutations
from math import perm
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.puzzles.position import PegMove, Position, after, arrangements, from_arrangements
from hanoi_core.puzzles.rules import Direction, Rules

States = NDArray[np.int32]

_BATCH = 1 << 15
BOTH_PEGS_EMPTY = 1 << 30


def arrangement_count(rules: Rules) -> int:
    """Return the number of ways in which one size's disks can lie."""
    return perm(rules.pegs + rules.colors - 1, rules.colors)


def state_count(rules: Rules, disks: int) -> int:
    """Return the number of positions of `disks` disks."""
    count: int = arrangement_count(rules) ** (disks // rules.colors)
    return count


def most_disks_within(rules: Rules, states: int) -> int:
    """Return the most disks that have no more than `states` positions."""
    disks = 0
    while state_count(rules, disks + rules.colors) <= states:
        disks += rules.colors
    return disks


class _OneSize(NamedTuple):
    """The puzzle of one size alone, as `Rules` gives it."""

    arrangements: list[Position]
    digits: dict[Position, int]
    changes: list[dict[Direction, int]]
    """What each legal move adds to a digit, indexed by digit and direction."""


@lru_cache(32)
def _one_size(rules: Rules) -> _OneSize:
    colors = rules.colors
    # An arrangement is a row of the colours, cut into one piece for each peg.
    found = [
        tuple(row[begin:end] for begin, end in pairwise((0, *cuts, colors)))
        for cuts in reversed(list(combinations_with_replacement(range(colors + 1), rules.pegs - 1)))
        for row in permutations(range(1, colors + 1))
    ]
    digits = {arrangement: digit for digit, arrangement in enumerate(found)}
    changes = [
        {
            (peg_move.source, peg_move.target): digits[after(arrangement, peg_move)] - digit
            for peg_move in rules.legal_steps(arrangement)
        }
        for arrangement, digit in digits.items()
    ]
    return _OneSize(found, digits, changes)


def all_arrangements(rules: Rules) -> Sequence[Position]:
    """Return every way in which one size's disks can lie, with the disks named by colour."""
    return _one_size(rules).arrangements


class StateSpace:
    """The graph of all positions of `disks` disks under some rules."""

    def __init__(self, rules: Rules, disks: int) -> None:
        rules.check_plain("a state space")
        self.rules = rules
        self.disks = disks
        self.size = state_count(rules, disks)
        self._one_size = _one_size(rules)
        self._radix = arrangement_count(rules)
        self._weights: list[int] = [self._radix**size for size in range(disks // rules.colors)]
        self.split: int = self._radix ** (len(self._weights) // 2)
        """The divisor of a state that leaves its large half, with its small half as remainder."""

    def reversed(self) -> "StateSpace":
        """Return the space of the same states, with every move turned round."""
        return StateSpace(self.rules.reversed(), self.disks)

    def pack(self, position: Position) -> int:
        """Return the state of a position. Disks above this space's are left out."""
        sizes = zip(arrangements(position, self.rules.colors), self._weights, strict=False)
        return sum(self._one_size.digits[arrangement] * weight for arrangement, weight in sizes)

    def unpack(self, state: int) -> Position:
        """Return the position of a state."""
        sizes = [
            self._one_size.arrangements[state // weight % self._radix] for weight in self._weights
        ]
        return from_arrangements(sizes, self.rules.colors, self.rules.pegs)

    def after(self, state: int, peg_move: PegMove) -> int:
        """Return the state after a move, which must be legal."""
        weight = self._weights[self.rules.size(peg_move.disk) - 1]
        changes = self._one_size.changes[state // weight % self._radix]
        return state + changes[peg_move.source, peg_move.target] * weight

    def neighbours(self, states: States, budget: Budget) -> Iterator[States]:
        """Yield in batches the states that one move leads to. An illegal one leads to its own.

        A move can be traced back, so no batch holds a state twice, except one of `states`.
        """
        for begin in range(0, len(states), _BATCH):
            batch = states[begin : begin + _BATCH]
            budget.charge(len(batch))
            large, small = (half.astype(np.intp) for half in np.divmod(batch, self.split))
            for small_changes, large_changes in self.change_tables:
                change = small_changes.take(small)
                undecided = np.flatnonzero(change == BOTH_PEGS_EMPTY)
                change[undecided] = large_changes.take(large[undecided])
                change += batch
                yield change

    @cached_property
    def change_tables(self) -> list[tuple[States, States]]:
        """The two tables of `changes` for each kind of move."""
        return list(map(self.changes, self._kinds_of_move()))

    def _kinds_of_move(self) -> list[Sequence[Direction]]:
        """Group the directions so that at most one of each group is legal in any state.

        With one disk to a size, only one way between two pegs is ever legal, so both make one
        group.
        """
        if self.rules.colors > 1:
            return [[direction] for direction in sorted(self.rules.allowed)]
        pairs = sorted({(min(direction), max(direction)) for direction in self.rules.allowed})
        return [[(left, right), (right, left)] for left, right in pairs]

    def changes(self, directions: Sequence[Direction]) -> tuple[States, States]:
        """Return two tables that give what a move between two pegs adds to a state.

        For a move that is legal in one of the `directions`, this is `after(state, move) - state`,
        and otherwise 0. The smallest disk on either peg decides the move, so one table for all
        states is not needed. Look up the state's small half in the first table. If that gives
        `BOTH_PEGS_EMPTY`, no small disk lies on those pegs: look up its large half in the second.
        """
        legal = self._one_size.changes
        by_digit = np.array([sum(changes.get(way, 0) for way in directions) for changes in legal])
        small, large = self._by_half(directions[0], [by_digit * w for w in self._weights])
        large[large == BOTH_PEGS_EMPTY] = 0
        return small, large

    def moved_disks(self, direction: Direction) -> tuple[States, States]:
        """Return two tables of the disk that a legal move takes, to be read as in `changes`."""
        tops = np.array([(0, *lying[direction[0]])[-1] for lying in self._one_size.arrangements])
        sizes = range(len(self._weights))
        return self._by_half(direction, [tops + size * self.rules.colors for size in sizes])

    def _by_half(
        self, pegs: Direction, by_size_and_digit: Sequence[NDArray[np.int64]]
    ) -> tuple[States, States]:
        """Turn a value for each size and digit into a table for each half of a state.

        A half gets the value of its smallest size that has a disk on either of the `pegs`, since
        that size decides what moves. If it has none, it gets `BOTH_PEGS_EMPTY`.
        """
        source, target = pegs
        digit_uses_pegs = np.array(
            [
                bool(arrangement[source] or arrangement[target])
                for arrangement in self._one_size.arrangements
            ]
        )

        def table(sizes: Sequence[NDArray[np.int64]]) -> States:
            values = np.array([BOTH_PEGS_EMPTY])
            # Each round appends a lower digit, whose value wins wherever it uses the pegs.
            for by_digit in reversed(sizes):
                values = np.where(digit_uses_pegs, by_digit, values[:, None]).ravel()
            return values.astype(np.int32)

        half = len(self._weights) // 2
        return table(by_size_and_digit[:half]), table(by_size_and_digit[half:])
