"""An answer as an array of codes, one for each move.

An answer of a million lines has few different ones. Each is read once, and the rest of the work
is dictionary lookups and array operations.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.errors import TooLarge
from hanoi_core.position import Position
from hanoi_core.puzzle import Puzzle
from hanoi_core.reading.names import WrittenMove
from hanoi_core.reading.notation import Kind, Line
from hanoi_core.reading.positions import move_between
from hanoi_core.reading.text import name_key

Codes = NDArray[np.int32]

MAX_MOVES = 1 << 24
MAX_DIFFERENT_MOVES = 250_000
MAX_OTHER_LINES = 20_000
MAX_LINES_OF_JUNK = 2000
MAX_DIFFERENT_POSITIONS = 100_000
CODE_BYTES = 4
# A move's code is its index in `Answer.different`. The codes of positions go down from the last.
UNREADABLE, PROSE, BREAK, FIRST_POSITION = -1, -2, -3, -4
_CODE_OF_KIND = {Kind.UNREADABLE: UNREADABLE, Kind.PROSE: PROSE, Kind.ELISION: BREAK}


class Origin(NamedTuple):
    """Where something stands in an answer."""

    line: int | None
    """None in JSON values."""
    text: str


@dataclass(frozen=True)
class Answer:
    """The moves that were read, and what else was found among them."""

    different: list[WrittenMove]
    codes: Codes
    """Each move that could be read, as its index in `different`."""
    unreadable: tuple[int, Origin] | None
    """The first thing that could not be read, and how many moves come before it."""
    locate: Callable[[int], Origin]
    """Where a move stands, by its index."""
    truncated: bool = False
    stated: Sequence[tuple[int, Position]] = ()
    """The positions that it states, each with the number of moves before it."""
    lines: tuple[tuple[int, int], ...] | None = None


class Coder:
    """Collects the codes of an answer's lines."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._moves: dict[WrittenMove, int] = {}
        self._positions: dict[Position, int] = {}
        self._packed = bytearray()
        self._other_lines = self._move_count = 0
        self._has_fault = False

    def code(self, line: Line) -> bytes:
        if line.kind in _CODE_OF_KIND:
            self._other_lines += 1
            self._has_fault |= line.kind is Kind.UNREADABLE
            return array("i", [_CODE_OF_KIND[line.kind]]).tobytes()
        known = self._moves
        codes = array("i", [known.setdefault(move, len(known)) for move in line.moves])
        if len(known) > MAX_DIFFERENT_MOVES:
            raise TooLarge(f"an answer may hold at most {MAX_DIFFERENT_MOVES:,} different moves")
        if line.position and len(self._positions) < MAX_DIFFERENT_POSITIONS:
            number = self._positions.setdefault(line.position, len(self._positions))
            codes.insert(0 if line.position_first else len(codes), FIRST_POSITION - number)
        if line.breaks_off:
            codes.append(BREAK)
        return codes.tobytes()

    def add(self, codes: Iterable[bytes]) -> int:
        """Append codes, and return how many there are now."""
        self._packed += (added := b"".join(codes))
        if len(self._packed) > MAX_MOVES * CODE_BYTES:
            raise TooLarge(f"an answer may have at most {MAX_MOVES:,} moves")
        self._budget.charge(len(added) // CODE_BYTES)
        self._move_count += int(np.count_nonzero(np.frombuffer(added, np.int32) >= 0))
        return len(self._packed) // CODE_BYTES

    @property
    def hopeless(self) -> bool:
        """So much is not moves that reading on would only cost time."""
        if self._has_fault and self._other_lines > MAX_LINES_OF_JUNK:
            return self._other_lines > min(MAX_OTHER_LINES, 10 * self._move_count)
        return self._other_lines > MAX_OTHER_LINES

    def read_lone_positions_as_moves(self, puzzle: Puzzle) -> None:
        """If the answer is only positions, each becomes the move that leads to it."""
        if self._moves or not self._positions:
            return
        if len(self._positions) >= MAX_DIFFERENT_POSITIONS:
            raise TooLarge(
                f"an answer may be at most {MAX_DIFFERENT_POSITIONS:,} different positions"
            )
        line_for = _PositionsAsMoves(puzzle).line_for
        positions, codes = list(self._positions), np.frombuffer(self._packed, np.int32)
        for index in self._budget.charged(np.flatnonzero(codes <= FIRST_POSITION).tolist()):
            if code := self.code(line_for(positions[FIRST_POSITION - codes[index]])):
                codes[index] = array("i", code)[0]

    def answer(self, origin_of: Callable[[int], Origin], prose_around: bool) -> Answer:
        """`origin_of` takes a code's index. `prose_around` lets prose stand above and below."""
        codes = np.frombuffer(self._packed, np.int32)
        others = np.flatnonzero(codes < 0)
        if not len(others):
            return Answer(list(self._moves), codes, None, origin_of)
        breaks = others[codes[others] == BREAK]
        if truncated := bool(len(breaks)):
            codes = codes[: breaks[0]]
        is_move, is_wrong = codes >= 0, (codes == UNREADABLE) | (codes == PROSE)
        meant = is_move | (codes == UNREADABLE)
        if prose_around and (meant.any() or truncated or self._positions):
            is_wrong[: meant.argmax() if meant.any() else len(codes)] = False
            if not self.hopeless and meant.any():
                is_wrong[len(codes) - meant[::-1].argmax() :] = False
        unreadable = None
        if is_wrong.any():
            first = int(is_wrong.argmax())
            unreadable = int(is_move[:first].sum()), origin_of(first)
        positions, stated = list(self._positions), np.flatnonzero(codes <= FIRST_POSITION)
        moves_before = np.cumsum(is_move, dtype=np.int32)[stated] if len(stated) else stated
        return Answer(
            list(self._moves),
            codes[is_move],
            unreadable,
            lambda move: origin_of(int(np.flatnonzero(is_move)[move])),
            truncated,
            [
                (n, positions[FIRST_POSITION - c])
                for n, c in zip(moves_before.tolist(), codes[stated].tolist(), strict=True)
            ],
        )


class _PositionsAsMoves:
    """For an answer that is only positions: each one stands for the move that leads to it."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._position, self._names = puzzle.start, list(map(name_key, puzzle.labels))

    def line_for(self, position: Position) -> Line:
        before, self._position = self._position, position
        if list(map(sorted, before)) == list(map(sorted, position)):
            return Line(Kind.QUIET)
        if not (move := move_between(before, position)):
            return Line(Kind.UNREADABLE)
        disk, source, target = move
        return Line(Kind.MOVES, [WrittenMove(disk, self._names[source], self._names[target])])
