"""Find the positions that an answer states.

Examples are `[[3,2],[1],[]]`, `A=[3,2] B=[1] C=[]` and `A: 3 2 | B: 1 | C:`. A stack is the disks
on one peg, and its label is the peg's name before it. The patterns match sketches (see
`tokens.py`), and `names.py` defines orders.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from hanoi_core.puzzles.position import Position
from hanoi_core.reading.names import PegsByName
from hanoi_core.reading.parsing.tokens import Tokens

_BRACKETED = r"[\[({]([n,]*+)[\])}]"
_LISTED = r"((?:n,?)*+)-?"
_LABELLED_BRACKETS = rf"[wP]{{0,2}}([pn])[:=]?{_BRACKETED}"
_LABELLED_LIST = rf"(?:w?P|w(?=p))?(p|(?<=P)n)[:=|]{_LISTED}"
_STACK_LINE = re.compile(
    rf"-?(?:w?P?(p|(?<=P)n)[:=]?{_BRACKETED}|{_LABELLED_LIST}w?|(?:(n)[:=])?\[([n,]*+)\])"
    r",?(?:\([^()np]*\))?\.?"
)
# What may introduce a position on a move's line.
_LEAD = re.compile(r"(?:[wf]{0,2}[|:,;(=>#/-])*$")


class Stated(NamedTuple):
    """A position, and the tokens of its line that state it."""

    position: Position
    begin: int
    end: int


@lru_cache(32)
def _patterns(pegs: int) -> list[tuple[re.Pattern[str], bool]]:
    """Return a pattern for each way to write all the stacks in a row, and whether it has labels."""

    def row_of(stack: str, between: str = "[,;|]*+") -> str:
        return between.join([stack] * pegs)

    labelled = rf"\{{?{row_of(_LABELLED_BRACKETS)}\}}?", row_of(_LABELLED_LIST, "(?:w?[,;|])*")
    unlabelled = (
        rf"[\[(]{row_of(_BRACKETED)}[\])]",
        # A row that is part of a longer one is no position.
        rf"(?<![\])])(?<![\])],){row_of(_BRACKETED)}(?![,;|]*[\[(])",
        rf"(?<=w:){row_of('([n,]*+)', '[|]')}(?![|])",
        rf"(?<![n,/]){row_of('([n,]*+)', '/')}(?![n,/])",
    )
    return [(re.compile(pattern), pattern in labelled) for pattern in (*labelled, *unlabelled)]


@lru_cache(4096)
def _candidates(sketch: str, pegs: int) -> list[tuple[re.Match[str], bool]]:
    """Return each match that may be a position, and whether it has labels."""
    if sum(map(sketch.count, "[(:=|/")) < pegs - 1:
        return []
    return [(f, labels) for pattern, labels in _patterns(pegs) for f in pattern.finditer(sketch)]


def find_position(sketch: str, tokens: Tokens, orders: Sequence[PegsByName]) -> Stated | None:
    """Return the first position that a line states, or None. Its disks are numbered as written."""
    for found, has_labels in _candidates(sketch, len(set(orders[0].values()))):
        groups = [tokens[slice(*found.span(n))] for n in range(1, len(found.groups()) + 1)]
        # With labels, the groups alternate between a label and its disks.
        disk_groups = groups[1::2] if has_labels else groups
        stacks: Position | None = tuple(map(disks_in, disk_groups))
        if stacks and has_labels:
            stacks = in_order([label for (label,) in groups[::2]], stacks, orders)
        if stacks and any(stacks) and (has_labels or not _could_be_moves(stacks)):
            lead = _LEAD.search(sketch, max(0, found.start() - 12), found.start())
            return Stated(stacks, lead.start() if lead else found.start(), found.end())
    return None


def lone_stack(
    sketch: str, tokens: Tokens, may_be_bare: bool
) -> tuple[str | None, tuple[int, ...]] | None:
    """Return the label and disks of a line such as `Peg A: [3, 2]`, or None for other lines.

    With `may_be_bare`, a line such as `[3, 2]` counts too, and its label is None.
    """
    # Groups 1, 3 and 5 are labels, each followed by its disks. Only group 6 may lack its label.
    if not (found := _STACK_LINE.fullmatch(sketch)) or (found[6] is not None and not may_be_bare):
        return None
    label = next((group for group in (1, 3, 5) if found[group]), None)
    disks = disks_in(tokens[slice(*found.span(label + 1 if label else 6))])
    return tokens[found.start(label)] if label else None, disks


def disks_in(tokens: Tokens) -> tuple[int, ...]:
    """Return the numbers among tokens that are only numbers and commas."""
    return tuple(int(token) for token in tokens if token != ",")


def in_order(
    labels: Sequence[str], stacks: Position, orders: Sequence[PegsByName]
) -> Position | None:
    """Return the stacks from left to right, or None unless their labels name each peg once."""
    for order in orders:
        by_peg = {order.get(label): stack for label, stack in zip(labels, stacks, strict=True)}
        if by_peg.keys() == set(range(len(stacks))):
            return tuple(by_peg[peg] for peg in range(len(stacks)))
    return None


def _could_be_moves(stacks: Position) -> bool:
    """Return whether the stacks are more likely moves, as `[1,2],[1,3],[2,3]` are.

    A position has each disk once, and no disk 0.
    """
    numbers = list(chain(*stacks))
    has_disks_only = 0 not in numbers and len(set(numbers)) == len(numbers)
    return not has_disks_only and all(len(stack) in (2, 3) for stack in stacks)


def is_stated_as(stated: Position, position: Position) -> bool:
    """Return whether `stated` is the position, with its stacks listed from either end."""
    return stated == position or tuple(stack[::-1] for stack in stated) == position


def move_between(before: Position, after: Position) -> tuple[int, int, int] | None:
    """Return the disk, source and target if exactly one disk has changed its peg, or else None."""
    was, now = (
        {disk: peg for peg, stack in enumerate(p) for disk in stack} for p in (before, after)
    )
    moved = [disk for disk in was if was[disk] != now.get(disk)]
    if len(moved) != 1 or was.keys() != now.keys() or len(now) != sum(map(len, after)):
        return None
    return moved[0], was[moved[0]], now[moved[0]]
