"""Play an answer's moves until one breaks a rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.errors import quoted
from hanoi_core.grading.replay_loop import compiled_play_moves, play_moves
from hanoi_core.position import Position
from hanoi_core.puzzle import Puzzle
from hanoi_core.reading.coded import Codes
from hanoi_core.reading.names import WrittenMove
from hanoi_core.reading.text import name_key
from hanoi_core.rules import Direction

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
# Loading the compiled loop takes a process half a second, once.
_MOST_MOVES_UNCOMPILED = 1 << 19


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


class Fault(NamedTuple):
    """Why a move cannot be made."""

    code: str
    detail: str


class _Board:
    """A position in the form that `play_moves` changes."""

    def __init__(self, puzzle: Puzzle, is_long: bool) -> None:
        self.floor = floor = puzzle.disks + 1
        """It lies under each stack, takes any disk, and can be put on nothing."""
        tops, beneath = [], [floor] * (floor + 1)
        for stack in puzzle.start:
            tops.append(stack[-1] if stack else floor)
            for lower, upper in pairwise(stack):
                beneath[upper] = lower
        tables = tops, beneath, [*map(puzzle.rules.smallest_support, range(floor)), floor + 1]
        self._tables: list[Any] = list(map(np.array, tables) if is_long else tables)
        self._is_long = is_long

    def play(
        self, disks: NDArray[np.uint16], sources: NDArray[np.uint8], targets: NDArray[np.uint8]
    ) -> int:
        if self._is_long:
            return compiled_play_moves()(disks, sources, targets, *self._tables)
        moved = disks.tolist()
        legal = play_moves(moved, sources.tolist(), targets.tolist(), *self._tables)
        disks[:] = moved
        return legal

    def position(self) -> Position:
        tops, beneath, _ = self._tables

        def stack_under(disk: int) -> Iterator[int]:
            while disk != self.floor:
                yield int(disk)
                disk = beneath[disk]

        return tuple(tuple(stack_under(top))[::-1] for top in tops)


class Referee:
    """Judges written moves by one puzzle's rules and labels."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._pegs = {name_key(label): peg for peg, label in enumerate(puzzle.labels)}

    def play(
        self, different: Sequence[WrittenMove], codes: Codes, budget: Budget
    ) -> tuple[Path, Position]:
        """The moves before the first illegal one, and where they lead.

        This is `Rules.fault` turned into tables, since an answer may have millions of moves.
        """
        board = _Board(self._puzzle, is_long=len(codes) > _MOST_MOVES_UNCOMPILED)
        # No position lets a move name the floor as its disk.
        impossible = board.floor, 0, 0
        directions = map(self._direction_if_allowed, different)
        table = [
            (move.disk or 0, *ends) if ends else impossible
            for move, ends in zip(different, directions, strict=True)
        ]
        by_code = np.array(table, np.uint16).reshape(-1, 3).T
        disks = by_code[0][codes]
        sources, targets = (pegs.astype(np.uint8)[codes] for pegs in by_code[1:])
        played = 0
        while played < len(codes):
            batch = slice(played, played + _BATCH)
            budget.charge(size := len(disks[batch]))
            played += (legal := board.play(disks[batch], sources[batch], targets[batch]))
            if legal < size:
                break
        path = Path(self._puzzle.start, disks[:played], sources[:played], targets[:played])
        return path, board.position()

    def _direction_if_allowed(self, move: WrittenMove) -> Direction | None:
        if self._fault_in_any_position(move):
            return None
        direction = self._pegs[move.source], self._pegs[move.target]
        return direction if direction in self._puzzle.rules.allowed else None

    def _fault_in_any_position(self, move: WrittenMove) -> Fault | None:
        labels, disks = self._puzzle.labels, self._puzzle.disks
        for name in (move.source, move.target):
            if name not in self._pegs:
                detail = f"there is no peg {quoted(name)}, only {', '.join(labels)}"
                return Fault("unknown_peg", detail)
        if move.disk is not None and not 1 <= move.disk <= disks:
            detail = f"there is no disk {move.disk} among the {disks}, counted from 1"
            return Fault("unknown_disk", detail)
        if move.source == move.target:
            label = labels[self._pegs[move.source]]
            return Fault("same_peg", f"the move starts and ends on peg {label}")
        return None

    def fault(self, position: Position, move: WrittenMove) -> Fault:
        """For a move that `play` stopped at."""
        if fault := self._fault_in_any_position(move):
            return fault
        puzzle = self._puzzle
        source, target = self._pegs[move.source], self._pegs[move.target]
        here, there = puzzle.labels[source], puzzle.labels[target]
        code = puzzle.rules.fault(position, source, target)
        if code == "empty_peg":
            return Fault(code, f"peg {here} is empty")
        top = position[source][-1]
        if move.disk not in (None, top):
            return Fault("not_on_top", f"the top of peg {here} is disk {top}, not disk {move.disk}")
        if code == "larger_on_smaller":
            return Fault(
                code, f"disk {top} cannot lie on disk {position[target][-1]} on peg {there}"
            )
        assert code == "forbidden_direction"
        whose = "the rule in `allowed`" if puzzle.allowed else puzzle.variant.name
        return Fault(code, f"{whose} allows no move from {here} to {there}")
