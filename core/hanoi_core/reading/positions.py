"""Positions that an answer states: `[[3,2],[1],[]]`, `A=[3,2] B=[1] C=[]`, `A: 3 2 | B: 1 | C:`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from hanoi_core.position import Position
from hanoi_core.puzzle import Puzzle
from hanoi_core.reading.markup import only_line_ends
from hanoi_core.reading.names import PEG_WORD, PegOrder, alternatives, peg_orders

_DISK = re.compile(r"\d{1,4}")
_LONGEST_LINE = 8000
_LONGEST_LEAD = 200
_STACK_LINES = re.compile(r"^\[[\d ,]*+\](?:\n\[[\d ,]*+\])++$", re.MULTILINE)
_NO_MOVE_IN_BRACKETS = re.compile(r"^\[\d*\]$", re.MULTILINE)
# What may introduce a position on a move's line.
_LEAD = re.compile(
    r"(?:[ |:,;(=>→#/-]|\b(?:state|position|pegs|towers|stacks|rods|board|now|result|after)\b)*$"
)


class Stated(NamedTuple):
    """A position, and what its line has before and after it."""

    position: Position
    before: str
    after: str


def stacks_of(texts: Iterable[str]) -> Position:
    return tuple(tuple(map(int, _DISK.findall(text))) for text in texts)


def is_stated_as(stated: Position, position: Position) -> bool:
    """Answers list a peg's disks from either end."""
    return stated == position or tuple(stack[::-1] for stack in stated) == position


class PositionFinder:
    """Finds a position in plain text: one stack for each peg, side by side."""

    def __init__(self, pegs: int, orders: tuple[PegOrder, ...]) -> None:
        self._pegs, self._orders = pegs, list(map(dict, orders))
        names = {name for order in self._orders for name in order}
        any_name = alternatives(names)
        any_word = alternatives({name for name in names if not name.isdecimal()})
        label = rf"""["']?(?:{PEG_WORD})?\b({any_name})["']? ?[:=]? ?"""
        word_label = rf"(?:{PEG_WORD}({any_name})|\b({any_word})) ?[:=|] ?"
        bracketed = r"[\[({]([\d ,]*+)[\])}]"
        listed = r"((?:\d+[ ,]*+)*+)(?:empty|-|_)?"
        between = r"[ ,;|]*+"

        def row_of(stack: str) -> str:
            return between.join([stack] * pegs)

        self._labelled = re.compile(
            rf"\{{? ?{row_of(label + bracketed)} ?\}}?|{row_of(word_label + listed)}"
        )
        # Without labels, a row that is part of a longer one is no position.
        self._unlabelled = re.compile(
            rf"[\[(] ?{row_of(bracketed)} ?[\])]"
            rf"|(?<![\])])(?<![\])][ ,])(?<![\])], ){row_of(bracketed)}(?!{between}[\[(])"
            rf"|(?<=state:| pegs:|owers:|tacks:) ?{'[|]'.join([r'([0-9, ]*+)'] * pegs)}(?![|])"
            rf"|(?<![\d,/]){'/'.join([r'([0-9,]*+)'] * pegs)}(?![\d,/])"
        )
        stack_line = (
            rf"[ \t*-]*+(?:{label}{bracketed}|{word_label}{listed})[^\S\n]*+(?:\([a-z ]*\))?"
        )
        self._on_several_lines = re.compile(
            "^" + r"\n".join([stack_line] * pegs) + "$", re.MULTILINE | re.IGNORECASE
        )

    def may_be_in(self, line: str) -> bool:
        signs = sum(map(line.count, "[(:=|/"))
        return signs >= self._pegs - 1 and len(line) < _LONGEST_LINE

    def find(self, text: str) -> Stated | None:
        for found, position in self._candidates(text):
            if any(position):
                lead = text[: found.start()]
                before = lead[:-_LONGEST_LEAD] + _LEAD.sub("", lead[-_LONGEST_LEAD:], 1)
                return Stated(position, before, text[found.end() :].lstrip(" )|,;:.->"))
        return None

    def _candidates(self, text: str) -> Iterator[tuple[re.Match[str], Position]]:
        if labelled := self._labelled.search(text):
            parts = [part for part in labelled.groups() if part is not None]
            if position := self.in_order(parts[::2], stacks_of(parts[1::2])):
                yield labelled, position
        for found in self._unlabelled.finditer(text):
            position = stacks_of(stack for stack in found.groups() if stack is not None)
            if not _could_be_moves(position):
                yield found, position

    def in_order(self, labels: Sequence[str], stacks: Position) -> Position | None:
        """The stacks from left to right; None unless their labels name each peg once."""
        for order in self._orders:
            by_peg = {order.get(label): stack for label, stack in zip(labels, stacks, strict=True)}
            if by_peg.keys() == set(range(self._pegs)):
                return tuple(by_peg[peg] for peg in range(self._pegs))
        return None

    def on_one_line(self, text: str, opening: str) -> str:
        """The text with each position that has a line for each peg put on its first line."""
        if _NO_MOVE_IN_BRACKETS.search(opening):
            text = _STACK_LINES.sub(self._joined_stacks, text)
        if not self._on_several_lines.search(opening):
            return text

        def joined(found: re.Match[str]) -> str:
            lines = (re.sub(r"^[ \t*-]*|\([a-z ]+\)$", "", line) for line in found[0].split("\n"))
            return " ".join(lines) + only_line_ends(found[0])

        return self._on_several_lines.sub(joined, text)

    def _joined_stacks(self, found: re.Match[str]) -> str:
        """Lines of one stack each, with no label, are positions if each has every disk once."""
        lines = found[0].split("\n")
        groups = [lines[begin : begin + self._pegs] for begin in range(0, len(lines), self._pegs)]
        disks = {tuple(sorted(chain(*stacks_of(group)))) for group in groups}
        if len(lines) % self._pegs or disks != {tuple(range(1, len(max(disks)) + 1))}:
            return found[0]
        return "\n".join(" ".join(group) + "\n" * (self._pegs - 1) for group in groups)


_shared_finder = lru_cache(64)(PositionFinder)


@lru_cache(64)
def position_finder(puzzle: Puzzle) -> PositionFinder:
    return _shared_finder(puzzle.pegs, peg_orders(puzzle))


def _could_be_moves(stacks: Position) -> bool:
    """`[1,2],[1,3],[2,3]` are moves. A position has each disk once, and no disk 0."""
    numbers = list(chain(*stacks))
    has_disks_only = 0 not in numbers and len(set(numbers)) == len(numbers)
    return not has_disks_only and all(len(stack) in (2, 3) for stack in stacks)


def move_between(before: Position, after: Position) -> tuple[int, int, int] | None:
    """The disk, source and target, if exactly one disk has changed its peg."""
    was, now = (
        {disk: peg for peg, stack in enumerate(p) for disk in stack} for p in (before, after)
    )
    moved = [disk for disk in was if was[disk] != now.get(disk)]
    if len(moved) != 1 or was.keys() != now.keys() or len(now) != sum(map(len, after)):
        return None
    return moved[0], was[moved[0]], now[moved[0]]
