"""Read what a line says of each moved disk, other than its number: its size, colour and name.

A size or colour is checked when the move is played. Other words that could name a disk are kept on
the move's item, and `grading/doubts.py` judges them.
"""

import re
from collections.abc import Iterable, Sequence

from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.reading.items import Item, Sign
from hanoi_core.reading.parsing.tokens import Tokens
from hanoi_core.reading.parsing.words import (
    COLOR_WORDS,
    COLUMN_NAMES,
    MISSING,
    NUMBER_WORDS,
    SIZE_OF,
)
from hanoi_core.reading.text import name_key

Stated = tuple[str, str]
"""A role, `size` or `color`, and the value that is stated for it."""

_STATED = re.compile(r"Kf?[:=]?[nCw]|C")
# A size or a colour after its move. One after "on" or "onto" is that of the disk beneath.
_AFTER_THE_MOVE = re.compile(r"(?=.{0,5}[KC])(?:\([KCDnf:=,]+\)|[-|]?[KCDnf:=,]+\.?$)")
_NUMBER_OF = {word: number for number, word in enumerate(NUMBER_WORDS.split(), 1)}
_COLOR_WORDS = frozenset(COLOR_WORDS.split())
_MOST_SETS_OF_WORDS = 5000


class Describer:
    """A reader of the descriptions of disks in one answer."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._colors, self._sizes = puzzle.rules.colors, puzzle.disks // puzzle.rules.colors
        self._color_numbers = {name_key(name): n for n, name in enumerate(puzzle.color_names, 1)}
        self._sets_of_words: set[tuple[str, ...]] = set()

    def described(self, item: Item, stated: Iterable[Stated], loose: Sequence[str] = ()) -> Item:
        """Return a move's item with the stated size and colour, and with its loose words."""
        assert item.move
        signs, numbers = item.signs, {"size": item.move.size, "color": item.move.color}
        for role, value in stated:
            if role == "color" and value in self._color_numbers and not value.isdecimal():
                number = self._color_numbers[value]
            elif value.isdecimal() and len(value) < 10:
                number = int(value)
            else:
                is_decoration = self._colors == 1 and item.move.disk is not None
                signs |= Sign.NONE if is_decoration or value in MISSING else Sign.VAGUE_DISK
                continue
            # No disk has two colours, or the colour 0.
            numbers[role] = number if numbers[role] in (None, number) else 0
        move = item.move.described(numbers["size"], numbers["color"], self._colors)
        # A clock or a remark would otherwise make an item of every line.
        if move.disk is not None or not any(loose):
            loose = ()
        elif len(self._sets_of_words) < _MOST_SETS_OF_WORDS:
            self._sets_of_words.add(tuple(loose))
        words = tuple(loose) if tuple(loose) in self._sets_of_words else ()
        return item._replace(move=move, signs=signs, loose_words=words)

    def with_disk_in_words(self, item: Item, tokens: Tokens) -> Item:
        """Return a move's item with the disk or size that "disk two" or "the largest" means."""
        assert item.move
        sketch = item.sketch
        if (named := re.search("D[wf]", sketch)) and tokens[named.end() - 1] in _NUMBER_OF:
            return item._replace(move=item.move._replace(disk=_NUMBER_OF[tokens[named.end() - 1]]))
        said = [SIZE_OF[tokens[found.start()]] for found in re.finditer("Z", sketch)]
        sizes = {"smallest": 1, "largest": self._sizes, "middle": 2 if self._sizes == 3 else None}
        if len(said) == 1 and (size := sizes.get(said[0])):
            move = item.move.described(size, None, self._colors)
            return item._replace(move=move, signs=item.signs | Sign.GUESSED_DISK)
        is_vague = said or re.search("Vf*w{1,2}D", sketch)
        return item._replace(signs=item.signs | Sign.VAGUE_DISK) if is_vague else item

    def in_its_line(self, item: Item, sketch: str, tokens: Tokens, begin: int, end: int) -> Item:
        """Describe the move at `begin:end` of some tokens, which hold no other move."""
        pegs = re.compile("[FTp<>]|$").search(sketch, begin, end)
        assert pegs
        after = _AFTER_THE_MOVE.match(sketch, end)
        stated, signs = [], item.signs
        for found in _STATED.finditer(sketch):
            first = found.start()
            is_before = first < pegs.start() and "T" not in sketch[:first]
            if is_before or item.sketch.endswith("}") or (after and end <= first < after.end()):
                role = "size" if tokens[first] in COLUMN_NAMES["size"].split() else "color"
                stated.append((role, tokens[found.end() - 1]))
            else:
                signs |= Sign.VAGUE_DISK
        loose = [
            (index, token)
            for index, (letter, token) in enumerate(zip(sketch, tokens, strict=True))
            if letter == "w" or token in SIZE_OF or (token == "a" and sketch[:index].endswith("D"))
            if letter not in "pZ"
        ]
        if self._colors > 1 and any(token in _COLOR_WORDS for _, token in loose):
            signs |= Sign.VAGUE_DISK
        places = range(begin), range(begin, end), range(end, len(tokens))
        words = [" ".join(token for index, token in loose if index in place) for place in places]
        return self.described(item._replace(signs=signs), stated, words)


def end_of_description(sketch: str, end_of_move: int) -> int:
    """Return where a size or colour that follows a move ends, or else where the move does."""
    after = _AFTER_THE_MOVE.match(sketch, end_of_move)
    return after.end() if after else end_of_move
