"""An answer as an array of codes, one for each move.

An answer of a million lines has few different ones. Each is read once, and the rest of the work
is dictionary lookups and array operations.
"""

from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.errors import TooLarge
from hanoi_core.reading.lines import NoMoves, Reading
from hanoi_core.reading.pegs import WrittenMove

Codes = NDArray[np.int32]
Place = tuple[int | None, str]
"""A line's number, if the answer has lines, and its text."""

MAX_MOVES = 1 << 24
MAX_DIFFERENT_MOVES = 250_000
MAX_OTHER_LINES = 20_000
UNREADABLE, PROSE = -1, -2
CODE_BYTES = 4


@dataclass(frozen=True)
class Answer:
    different: list[WrittenMove]
    codes: Codes
    """Each move that could be read, as its place in `different`."""
    unreadable: tuple[int, Place] | None
    """The first thing that could not be read, and how many moves come before it."""
    locate: Callable[[int], Place]
    """Where a move that comes before anything unreadable stands."""


class Coder:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._places: dict[WrittenMove, int] = {}
        self._packed = bytearray()
        self._other_lines = 0

    def code(self, reading: Reading) -> bytes:
        if isinstance(reading, NoMoves):
            self._other_lines += 1
            return array("i", [PROSE if reading is NoMoves.PROSE else UNREADABLE]).tobytes()
        places = self._places
        codes = array("i", (places.setdefault(said, len(places)) for said in reading))
        if len(places) > MAX_DIFFERENT_MOVES:
            raise TooLarge(f"an answer may hold at most {MAX_DIFFERENT_MOVES:,} different moves")
        return codes.tobytes()

    def add(self, codes: Iterable[bytes]) -> int:
        """Append codes, and return how many there are now."""
        self._packed += (added := b"".join(codes))
        if len(self._packed) > MAX_MOVES * CODE_BYTES:
            raise TooLarge(f"an answer may have at most {MAX_MOVES:,} moves")
        self._budget.charge(len(added) // CODE_BYTES)
        return len(self._packed) // CODE_BYTES

    @property
    def hopeless(self) -> bool:
        """So much is not moves that reading on would only cost time."""
        return self._other_lines > MAX_OTHER_LINES

    def answer(self, at: Callable[[int], Place], prose_around: bool) -> Answer:
        """`at` finds a code's source. `prose_around` lets prose stand above and below the moves."""
        codes = np.frombuffer(self._packed, np.int32)
        meant = codes != PROSE
        first, last = 0, len(codes)
        if prose_around and meant.any():
            first = int(meant.argmax())
            last -= 0 if self.hopeless else int(meant[::-1].argmax())
        codes = codes[first:last]
        unreadable = None
        if (bad := codes < 0).any():
            before = int(bad.argmax())
            unreadable, codes = (before, at(first + before)), codes[~bad]
        return Answer(list(self._places), codes, unreadable, lambda move: at(first + move))
