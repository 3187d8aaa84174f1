"""Play an answer's moves until one breaks a rule."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hanoi_core.errors import quoted
from hanoi_core.position import Position
from hanoi_core.puzzle import Puzzle
from hanoi_core.reading.coded import Codes
from hanoi_core.reading.pegs import Said
from hanoi_core.reading.text import name_key

ERROR_CODES = (
    "unreadable",
    "unknown_peg",
    "unknown_disk",
    "same_peg",
    "empty_peg",
    "not_on_top",
    "larger_on_smaller",
    "forbidden_direction",
)
_BATCH = 1 << 16


@dataclass(frozen=True)
class Path:
    """Legal moves from a start."""

    start: Position
    disks: NDArray[np.uint16]
    sources: NDArray[np.uint8]
    targets: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.disks)

    def advance(self, position: Position, begin: int, end: int) -> Position:
        """The position after `end` moves, from the one after `begin`."""
        last_move = np.full(sum(map(len, position)) + 1, -1, np.int32)
        np.maximum.at(last_move, self.disks[begin:end], np.arange(begin, end, dtype=np.int32))
        last = last_move.tolist()
        stacks = [[disk for disk in stack if last[disk] < 0] for stack in position]
        for move in sorted(move for move in last if move >= 0):
            stacks[self.targets[move]].append(int(self.disks[move]))
        return tuple(map(tuple, stacks))


class Referee:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._pegs = {name_key(label): peg for peg, label in enumerate(puzzle.labels)}

    def play(
        self, start: Position, different: Sequence[Said], codes: Codes, tick: Callable[[], None]
    ) -> tuple[Path, Position]:
        """The moves before the first illegal one, and where they lead."""
        disks, colors = self._puzzle.disks, self._puzzle.variant.colors
        # Under each stack lies a base that takes any disk and that nothing can take.
        base = disks + 1
        needs = [disk - (disk - 1) % colors for disk in range(base)] + [base + 1]
        stacks, nowhere = [[base, *stack] for stack in start], [base, base]
        pegs = [self._pegs_if_possible(said) for said in different]
        table = [
            (said.disk, stacks[ends[0]], stacks[ends[1]]) if ends else (None, nowhere, nowhere)
            for said, ends in zip(different, pegs, strict=True)
        ]
        moved = array("H")
        for begin in range(0, len(codes), _BATCH):
            batch, tops = codes[begin : begin + _BATCH].tolist(), []
            for disk, source, target in map(table.__getitem__, batch):
                top = source.pop()
                if (top != disk and disk) or target[-1] < needs[top]:
                    source.append(top)
                    break
                target.append(top)
                tops.append(top)
            moved.fromlist(tops)
            tick()
            if len(tops) < len(batch):
                break
        played = codes[: len(moved)]
        sources, targets = np.array([ends or (0, 0) for ends in pegs], np.uint8).reshape(-1, 2).T
        path = Path(start, np.array(moved, np.uint16), sources[played], targets[played])
        return path, tuple(tuple(stack[1:]) for stack in stacks)

    def _pegs_if_possible(self, said: Said) -> tuple[int, int] | None:
        if self._fault_anywhere(said):
            return None
        pegs = self._pegs[said.source], self._pegs[said.target]
        return pegs if self._puzzle.variant.allows(*pegs) else None

    def _fault_anywhere(self, said: Said) -> tuple[str, str] | None:
        labels, disks = self._puzzle.labels, self._puzzle.disks
        for name in (said.source, said.target):
            if name not in self._pegs:
                return "unknown_peg", f"there is no peg {quoted(name)}, only {', '.join(labels)}"
        if said.disk is not None and not 1 <= said.disk <= disks:
            return "unknown_disk", f"there is no disk {said.disk} among the {disks}, counted from 1"
        if said.source == said.target:
            return "same_peg", f"the move starts and ends on peg {labels[self._pegs[said.source]]}"
        return None

    def fault(self, position: Position, said: Said) -> tuple[str, str]:
        """The code and the reason for a move that `play` stopped at."""
        if fault := self._fault_anywhere(said):
            return fault
        variant = self._puzzle.variant
        source, target = self._pegs[said.source], self._pegs[said.target]
        here, there = self._puzzle.labels[source], self._puzzle.labels[target]
        if not position[source]:
            return "empty_peg", f"peg {here} is empty"
        top = position[source][-1]
        if said.disk not in (None, top):
            return "not_on_top", f"the top of peg {here} is disk {top}, not disk {said.disk}"
        if position[target] and variant.size(under := position[target][-1]) < variant.size(top):
            return "larger_on_smaller", f"disk {top} cannot lie on disk {under} on peg {there}"
        return "forbidden_direction", f"{variant.name} allows no move from {here} to {there}"
