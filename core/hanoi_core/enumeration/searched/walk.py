"""A depth-first walk through the solutions of up to some length, which can stop and go on.

A branch is left as soon as its moves and its distance to the goal pass that length. A step is one
direction tried.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.enumeration.searched.graph import Choices, Graph, unpack_move
from hanoi_core.position import Step

BEGINNING: Choices = (0,)
"""The point before every path. A point is a path, and stands just before that path's last move."""

_STEPS_A_CHARGE = 1 << 21
_BATCH_ROWS = 4096
_BATCH_CODES = 1 << 17
_ALL = 1 << 62
_NO_OUTPUT = np.empty(0, np.uint16)


class Batch(NamedTuple):
    """Solutions in a row that have one length."""

    first_index: int
    length: int
    size: int
    codes: NDArray[np.uint16]
    """For each solution, how many moves it shares with the one before, then its other moves."""
    skipped: int = 0
    """Solutions at the front of `codes` that are not part of the batch."""

    def cut(self, begin: int, end: int) -> "Batch":
        size = min(end, self.size) - begin
        return Batch(self.first_index + begin, self.length, size, self.codes, self.skipped + begin)

    def rows(self) -> Iterator[tuple[int, list[Step]]]:
        return enumerate(
            islice(self._all(), self.skipped, self.skipped + self.size), self.first_index
        )

    def _all(self) -> Iterator[list[Step]]:
        codes, steps = iter(self.codes.tolist()), list[Step]()
        for shared in codes:
            steps = steps[:shared] + list(map(unpack_move, islice(codes, self.length - shared)))
            yield steps


class Walk:
    """From one point to another, for a puzzle that does not start on its goal."""

    def __init__(
        self,
        graph: Graph,
        bound: int,
        budget: Budget,
        begin: Choices = BEGINNING,
        end: Choices | None = None,
    ) -> None:
        from hanoi_core.enumeration.searched import walk_loop

        self._loop = walk_loop
        self._graph, self._bound, self._budget, self._begin = graph, bound, budget, begin
        self._points = np.array(begin, np.int64), np.array(end or (graph.directions,), np.int64)
        self._stack = walk_loop.Stack(
            states=np.empty(bound + 1, np.int64),
            choices=np.empty(bound + 1, np.int64),
            pending=np.empty((bound + 1) * graph.directions, np.int64),
            on_path=np.zeros(len(graph.distances), np.bool_),
        )
        self._progress = walk_loop.Progress()
        self.counts = np.zeros(bound + 1, np.int64)
        """The solutions passed so far, by length."""
        self.steps = 0

    @property
    def has_ended(self) -> bool:
        return self._progress.pending == 0

    @property
    def next_bound(self) -> int | None:
        """No solution so far has a length between the bound and this. None if none is longer."""
        found = self._progress.next_bound
        return None if found == self._loop.NO_BOUND else found

    @property
    def point(self) -> Choices:
        """Where a walk that has begun, and not ended, will go on."""
        move, loop = self._stack.pending.item(self._progress.pending - 1), self._loop
        path = self._stack.choices[: move >> loop.DEPTH_SHIFT & loop.DEPTH_MASK].tolist()
        return max(self._begin, (*path, move & loop.CHOICE_MASK))

    def go(self, steps: int) -> None:
        stop = self.steps + steps
        while not self.has_ended and self.steps < stop:
            self._run(min(_STEPS_A_CHARGE, stop - self.steps), _ALL)

    def skip(self, solutions: int | None) -> int:
        """Pass so many of the bound's length, or all; returns how many there were."""
        wanted, passed = _ALL if solutions is None else min(_ALL, solutions), 0
        while not self.has_ended and passed < wanted:
            passed += self._run(_STEPS_A_CHARGE, wanted - passed)
        return passed

    def batches(self, first_index: int, most: int | None) -> Iterator[Batch]:
        """The next solutions of the bound's length."""
        out, listed = np.empty(_BATCH_CODES, np.uint16), 0
        while not self.has_ended and listed != most:
            wanted = _BATCH_ROWS if most is None else min(_BATCH_ROWS, most - listed)
            if found := self._run(_STEPS_A_CHARGE, wanted, out):
                codes = np.frombuffer(out[: self._progress.written].tobytes(), np.uint16)
                yield Batch(first_index + listed, self._bound, found, codes)
                listed += found

    def _run(self, steps: int, solutions: int, out: NDArray[np.uint16] = _NO_OUTPUT) -> int:
        where = self._graph, self._stack, self._progress, *self._points
        self._progress = self._loop.advance(*where, self._bound, steps, solutions, self.counts, out)
        self.steps += self._progress.steps
        self._budget.charge(self._progress.steps)
        return self._progress.found
