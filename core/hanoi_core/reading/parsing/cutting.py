"""Cut a plain line into a stated position, phrases and a comment."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hanoi_core.puzzles.position import Position
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.reading.items import Item, ItemKind
from hanoi_core.reading.names import peg_orders
from hanoi_core.reading.numbering import DiskNumbering
from hanoi_core.reading.parsing.descriptions import end_of_description
from hanoi_core.reading.parsing.dialect import DIGIT_WORD, Dialect, digits_apart
from hanoi_core.reading.parsing.phrases import Phrase, has_move, phrases_of
from hanoi_core.reading.parsing.positions import find_position, lone_stack
from hanoi_core.reading.parsing.prose import comment_item
from hanoi_core.reading.parsing.tokens import Tokens, tokenizer
from hanoi_core.reading.parsing.words import GOAL_WORDS
from hanoi_core.reading.text import name_key

_ANGLE_BRACKETS = re.compile(r"<(/?)([^\W_]\w{0,31})>")
_COMMENT = re.compile(r"(?<![DPSV])(?<!^n)#")
_MOST_TOKENS_WITH_A_POSITION = 2048
_MOST_TOKENS_CARRIED = 200


class CutLine(NamedTuple):
    """A line's phrases, with the items that stand before and after them."""

    tokens: Tokens = ()
    sketch: str = ""
    phrases: Sequence[Phrase] = ()
    before: Sequence[Item] = ()
    after: Sequence[Item] = ()

    def tokens_of(self, phrase: Phrase) -> tuple[str, ...]:
        """Return the tokens of one of this line's phrases."""
        return tuple(map(self.tokens.__getitem__, phrase.indexes))

    def without_last_move(self) -> tuple["CutLine", str]:
        """Split off the last move, which may be incomplete: return the line and the cut text.

        If no move is near the end, return the whole line and no text.
        """
        for index in reversed(range(1, len(self.phrases))):
            first = end_of_description(self.sketch, self.phrases[index - 1].indexes[-1] + 1)
            if len(self.tokens) - first > _MOST_TOKENS_CARRIED:
                break
            if has_move(self.phrases[index].sketch):
                rest = " ".join(self.tokens[first:]) + " "
                return self._replace(sketch=self.sketch[:first], phrases=self.phrases[:index]), rest
        return self, ""


class Cutter:
    """A cutter of the lines of one answer."""

    def __init__(self, puzzle: Puzzle, dialect: Dialect, numbering: DiskNumbering) -> None:
        self._dialect, self._numbering = dialect, numbering
        self._tokenizer = tokenizer(dialect.names, frozenset(map(name_key, puzzle.color_names)))
        self._orders = peg_orders(puzzle)

    def cut(self, text: str, is_whole_line: bool = True) -> CutLine:
        """Cut plain text into phrases, and make items of its stated position and its comment.

        A position that is called the goal is dropped. In a piece of a long line, for which
        `is_whole_line` is false, no position is looked for.
        """
        tokens = self._tokenizer.tokens(self._spelled_out(text))
        sketch = self._tokenizer.sketch(tokens)
        if stack := lone_stack(sketch, tokens, self._dialect.has_bare_stacks):
            peg, disks = stack
            item = Item(ItemKind.STACK, stacks=(self._numbering.own_stack(disks),), peg=peg)
            return CutLine(before=[item])
        before: list[Item] = []
        after: list[Item] = []
        is_short = is_whole_line and len(tokens) < _MOST_TOKENS_WITH_A_POSITION
        if is_short and (stated := find_position(sketch, tokens, self._orders)):
            left, right = sketch[: stated.begin], sketch[stated.end :]
            if has_move(left) or GOAL_WORDS.isdisjoint(tokens[: stated.begin + 2]):
                is_first = has_move(right) and not has_move(left)
                (before if is_first else after).append(self.position_item(stated.position))
            if not has_move(left + ";" + right) and sum(map((left + right).count, "pn")) < 2:
                return CutLine(before=after)  # The rest only introduces the position.
            # A separator takes the place of the position.
            tokens[stated.begin : stated.end], sketch = [";"], f"{left};{right}"
        if "#" in sketch and (comment := _COMMENT.search(sketch)):
            after.append(comment_item(sketch, tokens, comment.start()))
            tokens, sketch = tokens[: comment.start()], sketch[: comment.start()]
        return CutLine(tokens, sketch, phrases_of(sketch), before, after)

    def position_item(self, stated: Position) -> Item:
        """Return the item for a position whose disks are numbered as the answer writes them."""
        return Item(ItemKind.POSITION, stacks=tuple(map(self._numbering.own_stack, stated)))

    def _spelled_out(self, text: str) -> str:
        """Return the text without tags such as `<move>`, and with moves like `113` spelled out."""
        names, disks = self._dialect.names, self._numbering.disks

        def without_brackets(tag: re.Match[str]) -> str:
            is_a_value = not tag[1] and (tag[2] in names or tag[2].isdecimal())
            return f" {tag[2]} " if is_a_value else " "

        if "<" in text:
            text = _ANGLE_BRACKETS.sub(without_brackets, text)
        if self._dialect.joins_digits:
            text = DIGIT_WORD.sub(lambda word: digits_apart(word[0], names, disks), text)
        return text
