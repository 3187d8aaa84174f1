"""Classic positions on any number of pegs, packed as integers: digit d is the peg of disk d + 1."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from hanoi_core.position import Step, from_pegs, legal_steps
from hanoi_core.variants import CLASSIC

States = NDArray[np.int32]

_BATCH = 1 << 15
_EMPTY = 1 << 30


class StateSpace:
    def __init__(self, disks: int, pegs: int) -> None:
        self.disks = disks
        self.pegs = pegs
        self.size: int = pegs**disks
        self._split: int = pegs ** (disks // 2)
        self._small_tops = self._top_weights(0, disks // 2)
        self._large_tops = self._top_weights(disks // 2, disks)

    def _top_weights(self, low: int, high: int) -> States:
        """For each peg and each placing of some digits, the weight of the smallest disk there."""
        placings = np.arange(self.pegs ** (high - low))
        tops = np.full((self.pegs, len(placings)), _EMPTY, np.int32)
        for digit in reversed(range(low, high)):
            tops[placings // self.pegs ** (digit - low) % self.pegs, placings] = self.pegs**digit
        return tops

    def pack(self, disk_pegs: Sequence[int]) -> int:
        return sum(peg * self.pegs**digit for digit, peg in enumerate(disk_pegs[: self.disks]))

    def unpack(self, state: int) -> list[int]:
        return [state // self.pegs**digit % self.pegs for digit in range(self.disks)]

    def moves(self, state: int) -> Iterator[tuple[Step, int]]:
        for step in legal_steps(CLASSIC, from_pegs(self.unpack(state), self.pegs)):
            yield step, state + (step.target - step.source) * self.pegs ** (step.disk - 1)

    def neighbours(self, states: States) -> Iterator[States]:
        """All neighbours, in batches that hold no state twice.

        Between two pegs exactly one move is legal (or none, which leaves the state as it is),
        and it undoes itself. So distinct states have distinct neighbours along one pair of pegs.
        """
        for begin in range(0, len(states), _BATCH):
            batch = states[begin : begin + _BATCH]
            large, small = np.divmod(batch, self._split)
            tops = np.minimum(self._small_tops.take(small, 1), self._large_tops.take(large, 1))
            for left, right in combinations(range(self.pegs), 2):
                change = np.sign(tops[right] - tops[left])
                change *= np.minimum(tops[left], tops[right])
                change *= right - left
                change += batch
                yield change
