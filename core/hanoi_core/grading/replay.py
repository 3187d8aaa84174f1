"""Play an answer's moves, and say why one cannot be made.

A move is *tried* if play gets as far as it, and *made* if it is also legal. `replay_loop.py`
describes the tables on which moves are played.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.errors import quoted
from hanoi_core.grading.replay_loop import ANY_PLACE, compiled_play_moves, play_moves
from hanoi_core.puzzles.position import Position
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.reading.names import WrittenMove, peg_at
from hanoi_core.reading.text import name_key
from hanoi_core.reading.transcript import Numbers

_BATCH = 1 << 16
# A move that states only a size or a colour has it for its disk, plus one of these.
_SIZE_CODES, _COLOR_CODES = 1 << 13, 1 << 14
# Loading the compiled loop takes a process half a second, once.
_MOST_MOVES_UNCOMPILED = 1 << 19


@dataclass(frozen=True)
class PlayedPath:
    """The legal moves that were made from a start, as three arrays with an item for each move."""

    start: Position
    disks: NDArray[np.uint16]
    sources: NDArray[np.uint8]
    targets: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.disks)

    def advance(self, position: Position, begin: int, end: int) -> Position:
        """Return the position after `end` moves, given the one after `begin` moves.

        This equals replaying them. A disk that moves ends where its last move put it, and disks lie
        on a peg in the order of those last moves.
        """
        last_move = np.full(sum(map(len, position)) + 1, -1, np.int32)
        np.maximum.at(last_move, self.disks[begin:end], np.arange(begin, end, dtype=np.int32))
        last_move_by_disk = last_move.tolist()
        stacks = [[disk for disk in stack if last_move_by_disk[disk] < 0] for stack in position]
        for move_index in sorted(move_index for move_index in last_move_by_disk if move_index >= 0):
            stacks[self.targets[move_index]].append(int(self.disks[move_index]))
        return tuple(map(tuple, stacks))


class Fault(NamedTuple):
    """Why a move cannot be made."""

    code: str
    detail: str


class Game(NamedTuple):
    """What came of playing some moves."""

    path: PlayedPath
    position: Position
    is_made: NDArray[np.bool_]
    """Whether each tried move was made. Play stops at an illegal one, unless those are skipped."""

    @property
    def is_legal(self) -> bool:
        return len(self.path) == len(self.is_made)


class _Stacks:
    """A position in the form that `play_moves` changes."""

    def __init__(self, puzzle: Puzzle, is_long: bool) -> None:
        self.floor = floor = puzzle.disks + 1
        """An imaginary disk under each stack. It takes any disk, and can be put on nothing."""
        tops, beneath, peg_of = [], [floor] * (floor + 1), [0] * (floor + 1)
        for peg, stack in enumerate(puzzle.start):
            tops.append(stack[-1] if stack else floor)
            for lower, upper in pairwise((floor, *stack)):
                beneath[upper], peg_of[upper] = lower, peg
        supports = [*map(puzzle.rules.smallest_support, range(floor)), floor + 1]
        is_allowed = [0] * ANY_PLACE**2
        for source, target in puzzle.rules.allowed:
            is_allowed[source * ANY_PLACE + target] = 1
        sizes = [_SIZE_CODES + puzzle.rules.size(disk) for disk in range(floor + 1)]
        colors = [_COLOR_CODES + puzzle.rules.color(disk) for disk in range(floor + 1)]
        tables = tops, beneath, peg_of, supports, is_allowed, sizes, colors
        self._tables: list[Any] = list(map(np.array, tables) if is_long else tables)
        self._is_long = is_long

    def play(self, moves: Sequence[NDArray[np.uint16]], skips: bool) -> int:
        """Play a batch of moves, and return what `play_moves` does.

        `moves` holds three columns: the disks, sources and targets. They are rewritten in place.
        """
        if self._is_long:
            return compiled_play_moves()(*moves, skips, *self._tables)
        disks, sources, targets = columns = [column.tolist() for column in moves]
        tried = play_moves(disks, sources, targets, skips, *self._tables)
        for column, played in zip(moves, columns, strict=True):
            column[:] = played
        return tried

    def position(self) -> Position:
        tops, beneath, *_ = self._tables

        def stack_under(disk: int) -> Iterator[int]:
            while disk != self.floor:
                yield int(disk)
                disk = beneath[disk]

        return tuple(tuple(stack_under(top))[::-1] for top in tops)


class Referee:
    """A judge of written moves, by one puzzle's rules and labels.

    If it `skips`, play goes on past an illegal move.
    """

    def __init__(self, puzzle: Puzzle, skips: bool = False) -> None:
        puzzle.rules.check_plain("the replay of an answer")
        self.puzzle, self.skips = puzzle, skips
        self._pegs = {name_key(label): peg for peg, label in enumerate(puzzle.labels)}

    def play(
        self, distinct_moves: Sequence[WrittenMove | None], codes: Numbers, budget: Budget
    ) -> Game:
        """Play an answer from the start. Its i-th move is `distinct_moves[codes[i]]`.

        This is `Rules.fault` turned into tables, since an answer may have millions of moves.
        """
        stacks = _Stacks(self.puzzle, is_long=len(codes) > _MOST_MOVES_UNCOMPILED)
        # No position lets a move name the floor as its disk.
        impossible = stacks.floor, 0, 0
        table = [(move and self._as_numbers(move)) or impossible for move in distinct_moves]
        columns = [column[codes] for column in np.array(table, np.uint16).reshape(-1, 3).T]
        tried = 0
        while tried < len(codes):
            batch = [column[tried : tried + _BATCH] for column in columns]
            budget.charge(len(batch[0]))
            played = stacks.play(batch, self.skips)
            tried += played
            if played < len(batch[0]):
                # The illegal move counts as tried. Disk 0 marks it as not made.
                columns[0][tried] = 0
                tried += 1
                break
        is_made = columns[0][:tried] > 0
        disks, sources, targets = (column[:tried][is_made] for column in columns)
        path = PlayedPath(
            self.puzzle.start, disks, sources.astype(np.uint8), targets.astype(np.uint8)
        )
        return Game(path, stacks.position(), is_made)

    def _as_numbers(self, move: WrittenMove) -> tuple[int, int, int] | None:
        """Return (disk, source, target) for `play_moves`, or None if the move is never legal.

        Disk 0 means the top one. A place is a peg's index, `ANY_PLACE` if none is named, or
        `ANY_PLACE + d` for "on disk d".
        """
        if self._fault_in_every_position(move):
            return None
        source, target = (
            self._pegs[place] if isinstance(place, str) else ANY_PLACE + (place or 0)
            for place in (move.source, move.target)
        )
        names_both_pegs = source < ANY_PLACE and target < ANY_PLACE
        if names_both_pegs and (source, target) not in self.puzzle.rules.allowed:
            return None
        if move.disk is None and move.size:
            return _SIZE_CODES + move.size, source, target
        if move.disk is None and move.color:
            return _COLOR_CODES + move.color, source, target
        return move.disk or 0, source, target

    def _fault_in_every_position(self, move: WrittenMove) -> Fault | None:
        """Return a fault that needs no position to be seen, such as an unknown peg, or None."""
        labels, disks = self.puzzle.labels, self.puzzle.disks
        for name in move.names:
            if name not in self._pegs:
                detail = f"there is no peg {quoted(name)}, only {', '.join(labels)}"
                return Fault("unknown_peg", detail)
        rules = self.puzzle.rules
        has_size = move.size is None or 1 <= move.size <= disks // rules.colors
        if not has_size or not (move.color is None or 1 <= move.color <= rules.colors):
            return Fault(
                "unknown_disk", f"there is no disk {self._description(move.size, move.color)}"
            )
        for disk in (move.disk, move.source, move.target):
            if isinstance(disk, int) and not 1 <= disk <= disks:
                detail = f"there is no disk {disk} among the {disks}, counted from 1"
                return Fault("unknown_disk", detail)
        if move.disk is not None and (mismatch := self._mismatch(move.disk, move)):
            return Fault("unknown_disk", f"disk {move.disk} is {mismatch}")
        if isinstance(move.target, str) and move.source == move.target:
            return self._same_peg(self._pegs[move.target])
        return None

    def _description(self, size: int | None, color: int | None) -> str:
        names = dict(enumerate(map(quoted, self.puzzle.color_names), 1))
        parts = {"size": size, "colour": color and names.get(color, color)}
        return "of " + " and ".join(f"{k} {v}" for k, v in parts.items() if v is not None)

    def _mismatch(self, disk: int, move: WrittenMove) -> str | None:
        """Say how a disk differs from the size and colour that a move states, if it does."""
        size, color = self.puzzle.rules.size(disk), self.puzzle.rules.color(disk)
        if move.size in (None, size) and move.color in (None, color):
            return None
        return f"{self._description(size, color)}, not {self._description(move.size, move.color)}"

    def _same_peg(self, peg: int) -> Fault:
        return Fault("same_peg", f"the move starts and ends on peg {self.puzzle.labels[peg]}")

    def fault(self, position: Position, move: WrittenMove) -> Fault:
        """Return why a move cannot be made in a position. The move must be illegal there."""
        if fault := self._fault_in_every_position(move):
            return fault
        puzzle = self.puzzle
        source = peg_at(
            move.source if isinstance(move.source, str) else move.disk, position, self._pegs
        )
        target = peg_at(move.target, position, self._pegs)
        assert source is not None and target is not None
        if source == target:
            return self._same_peg(source)
        here, there = puzzle.labels[source], puzzle.labels[target]
        code = puzzle.rules.fault(position, source, target)
        if code == "empty_peg":
            return Fault(code, f"peg {here} is empty")
        top = position[source][-1]
        if move.disk not in (None, top):
            return Fault("not_on_top", f"the top of peg {here} is disk {top}, not disk {move.disk}")
        if detail := self._mismatch(top, move):
            return Fault("not_on_top", f"the top of peg {here} is {detail}")
        if isinstance(move.source, int) and position[source][-2:-1] != (move.source,):
            return Fault("not_on_top", f"disk {top} does not lie on disk {move.source}")
        if isinstance(move.target, int) and (above := position[target][-1]) != move.target:
            return Fault(
                "not_on_top", f"the top of peg {there} is disk {above}, not disk {move.target}"
            )
        if code == "larger_on_smaller":
            return Fault(
                code, f"disk {top} cannot lie on disk {position[target][-1]} on peg {there}"
            )
        assert code == "forbidden_direction"
        whose = "the rule in `allowed`" if puzzle.allowed else puzzle.variant.name
        return Fault(code, f"{whose} allows no move from {here} to {there}")
