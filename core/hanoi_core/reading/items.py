"""Define items, which are what the reader makes of each phrase of an answer.

The line `2. Now move disk 1 from A to C # wrong` has two items: a `MOVE` and a `REMARK`.

- A sign is one flag of evidence on an item. The remark above has `DISPUTED` and `RETRACTS`.
- An opening is how an item starts: its line's list mark without digits, and its first word.
- A style is an item's kind, opening and sketch (see `parsing/tokens.py`) taken together.
- A strategy is talk of several disks at once, such as "Move two disks from A to B".
- An elision stands for moves that are left out, as `...` does.
"""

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
    """A move in a heading or among unknown words. It counts as listed if its style repeats."""
    PAIR = auto()
    """Two pegs among unknown words, with no direction. It is prose unless its style repeats."""
    BROKEN = auto()
    """Text that looks like a move but cannot be read as one."""
    PROSE = auto()
    """Words that hold no move."""
    HEADING = auto()
    """Words that introduce what follows, on a line of their own or on the same line."""
    COMMENT = auto()
    """A line that opens with `#` or `//`. Outside code it is a heading."""
    REMARK = auto()
    """Words or a comment that follow a move on its line."""
    FENCE = auto()
    """A line that opens or closes a block of code."""
    OPENS = auto()
    """A bracket that opens a list of moves."""
    CLOSES = auto()
    """A bracket that closes a list of moves."""
    ELISION = auto()
    """A mark such as `...` that stands for moves that are left out."""
    POSITION = auto()
    """A statement of where all the disks are."""
    STACK = auto()
    """One peg of a position that has a line for each."""
    UNREAD = auto()
    """A stand-in for lines that were passed over, because too much of the text is not moves."""


class Sign(IntFlag):
    """Evidence that an item carries, about itself or about the list that follows it."""

    NONE = 0
    RETRACTS = auto()
    """A word such as "wait" or "oops" takes back what was said."""
    QUOTES = auto()
    """A word such as "example" or "recap" suggests that moves are shown, and not made."""
    NAMES_THE_LIST = auto()
    """The words name the list that follows, as in `moves = [`."""
    LATER_PART = auto()
    """The words announce a later part of the answer, as in "the last 5 moves"."""
    CUT_OFF = auto()
    """The text ends here, in the middle of a move."""
    STRATEGY = auto()
    """The words speak of several disks, as in "Move two disks from A to B"."""
    PEG = auto()
    """The words may be meant as a move: they name a peg, as "to C" does, or move a disk."""
    LED_IN = auto()
    """Other words stand before the move on its line."""
    DISPUTED = auto()
    """The item, or the line of a lone move, has a word such as "not" or "wrong"."""
    REVERSES = auto()
    """A row says "undo" or "reset"."""
    VAGUE_DISK = auto()
    """An unknown word may say which disk moves."""
    GUESSED_DISK = auto()
    """The disk was inferred, as from "the largest disk" or from a number after the pegs."""
    GUESSED_DIRECTION = auto()
    """Nothing says for certain which of the two pegs is the source."""


class Item(NamedTuple):
    """One phrase, or one line that is read whole."""

    kind: ItemKind
    sketch: str = ""
    opening: str = ""
    """Its line's list mark without digits, a space, and its first word: `. move` for `2. Move`.

    The word is left out unless it is a verb, a word such as "disk" or "step", or unknown.
    """
    signs: Sign = Sign.NONE
    move: WrittenMove | None = None
    stacks: Position = ()
    """The stacks of a `POSITION`, or the one stack of a `STACK`."""
    peg: str | None = None
    """The name that a `STACK` is labelled with."""
    loose_words: tuple[str, ...] = ()
    """The words or cells beside a move with no disk that have no role, by where they stand."""

    @property
    def list_mark(self) -> str:
        """The list mark in `opening`, such as `-` for a bullet or `.` for `2.`."""
        return self.opening.partition(" ")[0]

    @property
    def style(self) -> tuple[ItemKind, str, str]:
        """The key that is shared by moves that one format string could have printed."""
        return self.kind, self.opening, self.sketch


class Line(NamedTuple):
    """The items of a line, in order."""

    items: Sequence[Item]
    number: int | None = None
    """The number that the line gives its move."""
