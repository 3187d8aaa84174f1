"""Which blocks of a longer reply are its answer: the last list, with all of its stages."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from hanoi_core.reading.blocks import Block, BlockFinder
from hanoi_core.reading.names import WrittenMove
from hanoi_core.reading.notation import Notation


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split(', '))})\b", re.IGNORECASE)


_STARTS_AFRESH = _any_of(
    "again, actually, answer, attempt, correct(?:ed|ion)?, instead, mistake, oops, redo, "
    "restart, revised, start over, try, wait, wrong"
)
_NAMES_A_WHOLE = _any_of("solution, complete, full, all (?:the )?moves")
_GOES_ON = _any_of(
    "next, then, now, finally, finish, stage, phase, part, step, continu\\w+, after that"
)
_QUOTES = _any_of(
    "recap, summary, note, notice, key, highlights?, for example, for instance, "
    "verif\\w+, check\\w*, (?:first|last|middle) (?:\\w+ )?moves?, begins, starts with, ends"
)
_A_FIRST_PART = _any_of("first (?:few|\\d+) moves")
_A_LATER_PART = _any_of("(?:last|middle) (?:few|\\d+) moves")
_EXAMPLE = _any_of("example, warm-up, pattern")
_NAMED = re.compile(
    r"""\b(?:moves|answer|solution)["'*`]{0,3}\s{0,9}(?:=|(?<=["']):)\s{0,9}\Z""", re.IGNORECASE
)
_ADDED = re.compile(r"(?:\+=|\.extend\()\s{0,9}\Z")
_SAME_START = 3
_LONGEST_HEADING = 100


class _Role(Enum):
    """Of a block, to the answer so far."""

    NEW_ANSWER = auto()
    NEXT_STAGE = auto()
    AFTER_A_GAP = auto()
    QUOTATION = auto()


class Extract(NamedTuple):
    """The reply with only the answer's lines left in it."""

    text: str
    spans: list[tuple[int, int]]
    """Each stage's first and last line."""
    has_gap: bool
    """Whether the answer goes on after moves that it leaves out."""


def extracted(reply: str, notation: Notation, may_be_cut: bool) -> Extract | None:
    """None if the reply holds no list of moves."""
    stages: list[Block] = []
    moves: list[WrittenMove] = []
    has_gap = False
    for block in _lists_among(BlockFinder(notation).blocks(reply, may_be_cut), notation):
        role = _role(block, stages, moves, notation) if stages else _Role.NEW_ANSWER
        if role is _Role.NEW_ANSWER:
            stages, moves, has_gap = [block], list(block.moves), False
        elif role is _Role.NEXT_STAGE and not has_gap:
            stages.append(block)
            moves += block.moves
        has_gap |= role is _Role.AFTER_A_GAP
    if not stages:
        return None
    pieces: list[str] = []
    line = 1
    for block in stages:
        pieces += "\n" * (block.first_line - line) or " ", block.text
        line = block.last_line
    return Extract(
        "".join(pieces), [(block.first_line, block.last_line) for block in stages], has_gap
    )


def _lists_among(blocks: Sequence[Block], notation: Notation) -> Sequence[Block]:
    """Without outlines, in which one step happens to be a move, and prose that reads like one."""
    lists = [block for block in blocks if block.faulty_lines <= len(block.moves)]
    names = notation.names

    def names_a_peg(block: Block) -> bool:
        return block.is_bracketed or any(
            {move.source, move.target} <= names for move in block.moves
        )

    return list(filter(names_a_peg, lists)) or lists


def _role(
    block: Block, stages: Sequence[Block], moves: Sequence[WrittenMove], notation: Notation
) -> _Role:
    """By the block's form and the words before it; never by whether its moves would be legal."""
    last, lead = stages[-1], block.lead
    if block.opens_with_elision:
        return _Role.QUOTATION
    is_the_end = _A_LATER_PART.search(lead[-_LONGEST_HEADING:])
    if is_the_end and _A_FIRST_PART.search(last.lead[-_LONGEST_HEADING:]):
        return _Role.AFTER_A_GAP
    if block.is_bracketed and _ADDED.search(lead):
        return _Role.NEXT_STAGE
    if block.is_bracketed and _NAMED.search(lead):
        return _Role.NEW_ANSWER
    is_afresh, is_quoted = bool(_STARTS_AFRESH.search(lead)), _is_among(block.moves, moves)
    is_alike = block.is_bracketed == last.is_bracketed and (
        notation.form_of(block.first_move_line) == notation.form_of(last.last_move_line)
    )
    number, previous = map(notation.counter_of, (block.first_move_line, last.last_move_line))
    if number is not None and previous is not None and number > 1:
        if number > previous:
            return _Role.NEXT_STAGE if number == previous + 1 else _Role.AFTER_A_GAP
        if is_quoted:
            return _Role.QUOTATION
    if is_quoted and (_QUOTES.search(lead) or not (is_alike or is_afresh)):
        return _Role.QUOTATION
    opening = min(_SAME_START, len(moves))
    restates = len(block.moves) >= len(moves) and _is_among(
        moves[:opening], block.moves[: opening + 1], True
    )
    follows_an_example = len(stages) == 1 and _EXAMPLE.search(last.lead[-_LONGEST_HEADING:])
    if is_afresh or restates or follows_an_example or not is_alike:
        return _Role.NEW_ANSWER
    needs_a_sign = block.is_bracketed or _NAMES_A_WHOLE.search(lead)
    return _Role.NEW_ANSWER if needs_a_sign and not _GOES_ON.search(lead) else _Role.NEXT_STAGE


def _is_among(
    some: Sequence[WrittenMove], moves: Sequence[WrittenMove], at_start: bool = False
) -> bool:
    """Whether they are fewer, and all come among the others in their order."""

    def is_same(one: WrittenMove, other: WrittenMove) -> bool:
        return one[1:] == other[1:] and (one.disk == other.disk or None in (one.disk, other.disk))

    if at_start:
        return all(map(is_same, some, moves))
    remaining = iter(moves)
    return len(some) < len(moves) and all(
        any(is_same(m, other) for other in remaining) for m in some
    )
