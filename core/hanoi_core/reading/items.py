"""What the reader makes of each phrase of an answer."""

from collections.abc import Sequence
from enum import IntEnum, IntFlag, auto
from typing import NamedTuple

from hanoi_core.puzzles.position import Position
from hanoi_core.reading.names import WrittenMove


class ItemKind(IntEnum):
    """What an item is. The first three hold a move."""

    MOVE = 0
    """A move in words that the reader knows."""
    MENTION = auto()
    """A move in a heading, or among unknown words. It is in a list if its style repeats."""
    PAIR = auto()
    """Two pegs among unknown words, with no direction. It is prose unless its style repeats."""
    BROKEN = auto()
    """It looks like a move, and is not one."""
    PROSE = auto()
    HEADING = auto()
    """It introduces what follows, from a line of its own or on the same line."""
    COMMENT = auto()
    """A line that opens with `#` or `//`. Outside code it is a heading."""
    REMARK = auto()
    """It follows a move on its line."""
    FENCE = auto()
    OPENS = auto()
    """A bracket that opens a list of moves."""
    CLOSES = auto()
    ELISION = auto()
    """It stands for moves that are left out."""
    POSITION = auto()
    STACK = auto()
    """One peg of a position that has a line for each."""
    UNREAD = auto()
    """It stands for lines that were passed over, because too much of the text is not moves."""


class Sign(IntFlag):
    """Evidence that an item carries, about itself or about the list that follows it."""

    NONE = 0
    RETRACTS = auto()
    QUOTES = auto()
    NAMES_THE_LIST = auto()
    """As in `moves = [`."""
    ADDS_TO_THE_LIST = auto()
    """As in `moves += [`."""
    LATER_PART = auto()
    """As in "the last five moves"."""
    CUT_OFF = auto()
    """The text ends here, in the middle of a move."""
    STRATEGY = auto()
    """It speaks of several disks."""
    PEG = auto()
    """It names a peg."""
    LED_IN = auto()
    """Other words stand before the move on its line."""
    DISPUTED = auto()
    """The move's line also has a word such as "not" or "wrong"."""
    VAGUE_DISK = auto()
    """An unknown word may say which disk moves."""
    GUESSED_DISK = auto()
    GUESSED_DIRECTION = auto()


class Item(NamedTuple):
    """One phrase, or one line that is read whole."""

    kind: ItemKind
    sketch: str = ""
    opening: str = ""
    """The kind of list mark on its line, and its first word if that is no number or peg."""
    signs: Sign = Sign.NONE
    move: WrittenMove | None = None
    stacks: Position = ()
    peg: str | None = None
    """The name that a `STACK` is labelled with."""

    @property
    def list_mark(self) -> str:
        return self.opening.partition(" ")[0]

    @property
    def style(self) -> tuple[ItemKind, str, str]:
        """Moves that one format string printed have the same style."""
        return self.kind, self.opening, self.sketch


class Line(NamedTuple):
    """The items of a line, in order."""

    items: Sequence[Item]
    number: int | None = None
    """The number that the line gives its move."""
