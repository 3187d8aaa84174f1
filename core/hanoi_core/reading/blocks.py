"""The stretches of a longer reply that hold moves."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby

from hanoi_core.caches import MIB, Memo
from hanoi_core.reading.coded import MAX_OTHER_LINES
from hanoi_core.reading.endings import LastLine, end_of_whole_moves
from hanoi_core.reading.markup import only_line_ends
from hanoi_core.reading.names import WrittenMove
from hanoi_core.reading.notation import Kind, Line, Notation
from hanoi_core.reading.text import line_blocks

_MOST_LISTS = 2000
_LONGEST_LEAD = 600
_LONGEST_SENTENCE = 5000
_STAND_IN = "\ue000"
"""It takes the place of a list in brackets while the lines around the list are read."""

_GAP = r"(?:[\s,]|(?:\#|//)[^\n]*+|/\*[^\n]{0,200}?\*/|\.{3}|…)*+"
_IN_BRACKETS = r"""\[[^\[\]\n]{0,99}\]|\[[\s\w,"']{0,199}\]|\([^()\n]{0,99}\)|\{[^{}]{0,300}\}"""
_IN_QUOTES = r""""[^"\n]{1,99}"|'[^'\n]{1,99}\'"""
_ITEM = f"(?:{_IN_BRACKETS}|{_IN_QUOTES})"
_BRACKET_LINE = r"[ \t]*+[\[\](){][^\n`]*+"
# A list that is not closed takes the rest of its line, and further lines that open with a bracket.
_UNCLOSED_END = rf"(?<!\n)[^\n`]*+(?:\n{_BRACKET_LINE})*+|(?:{_BRACKET_LINE}\n?)*+"
_LIST = re.compile(rf"\[{_GAP}(?:{_ITEM}{_GAP})++(?:\]|{_UNCLOSED_END})")
_OPENS_AND_ENDS = re.compile(
    r"""\bmoves["'*`]{0,3}\s{0,9}=\s{0,9}(\[\s*+(?:\[[\d\s,]*+)?)\Z""", re.IGNORECASE
)
_IDENTIFIER_IN_LIST = re.compile(r"[\[(,] ?[a-z_]\w{2,} ?[,\])]")
_ABOUT_MANY_DISKS = re.compile(r"\b(?:dis[kc]s|towers?|stacks?|n ?- ?1)\b", re.IGNORECASE)
_FENCE = re.compile(r"\s*(?:```|~~~)")


@dataclass
class Block:
    """Moves with no prose among them."""

    first_line: int
    lead: str
    """The text between the block before and this one."""
    texts: list[str] = field(default_factory=list)
    moves: list[WrittenMove] = field(default_factory=list)
    first_move_line: str = ""
    last_move_line: str = ""
    faulty_lines: int = 0
    is_bracketed: bool = False
    opens_with_elision: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.texts)

    @property
    def last_line(self) -> int:
        return self.first_line + self.text.count("\n")


class BlockFinder:
    """Goes once through a reply: first for lists in brackets, then line by line."""

    def __init__(self, notation: Notation) -> None:
        self._notation = notation
        self._lines: Memo[str, Line] = Memo(self._read, 32 * MIB, lambda line, _: 2 * len(line))
        self._cut_line: dict[str, Line] = {}
        self._lists: deque[str] = deque()
        self._blocks: list[Block] = []
        self._open: Block | None = None
        self._waiting: list[str] = []
        """The lines since the last line of moves."""
        self._next_line = 1

    def blocks(self, text: str, may_be_cut: bool) -> list[Block]:
        text = self._without_lists(text.rstrip())
        if may_be_cut:
            self._notice_a_cut(text)
        begin = self._where_reading_starts(text)
        self._next_line += text.count("\n", 0, begin)
        for _ in range(text.count(_STAND_IN, 0, begin)):
            self._lists.popleft()
        for lines in line_blocks(text[begin:]):
            self._notation.reader.budget.charge(len(lines))
            for has_moves, group in groupby(lines, self._has_moves):
                (self._add_moves if has_moves else self._add_others)(list(group))
        self._close()
        return self._blocks

    def _notice_a_cut(self, text: str) -> None:
        """The piece of a move that ends a reply belongs to the list above it."""
        *above, last = text[-_LONGEST_SENTENCE:].rsplit("\n", 2)
        previous = above[-1] if above and self._has_moves(above[-1]) else None
        if _STAND_IN not in last and (previous or self._notation.reader.opens_with_a_move(last)):
            self._cut_line = {last: LastLine(self._notation, previous).read(last)}
            self._lines.pop(last, None)

    def _read(self, line: str) -> Line:
        if line in self._cut_line:
            return self._cut_line[line]
        return Line(Kind.PROSE) if _STAND_IN in line else self._notation.read(line)

    def _has_moves(self, line: str) -> bool:
        return self._lines[line].kind is Kind.MOVES

    def _where_reading_starts(self, text: str) -> int:
        """The answer is near the end, so the start of a reply with much prose is not read."""
        begin, others = len(text), 0
        while begin > 0 and others <= MAX_OTHER_LINES:
            end, begin = begin, text.rfind("\n", 0, max(0, begin - MIB // 8)) + 1
            new = set(text[begin:end].split("\n")).difference(self._lines)
            others += sum(not self._has_moves(line) for line in new)
        return begin

    def _without_lists(self, text: str) -> str:
        text, budget = text.replace(_STAND_IN, " "), self._notation.reader.budget
        found = deque(budget.charged(_LIST.finditer(text)), _MOST_LISTS) if "[" in text else ()
        spans = [each.span() for each in found if self._is_list_of_moves(each[0])]
        if not spans or spans[-1][1] < len(text):
            spans += [cut.span(1) for cut in _OPENS_AND_ENDS.finditer(text, max(0, len(text) - 99))]
        pieces: list[str] = []
        end = 0
        for begin, following in spans:
            own = text[begin:following].rstrip()
            self._lists.append(own)
            pieces += text[end:begin], _STAND_IN, only_line_ends(own)
            end = begin + len(own)
        return "".join([*pieces, text[end:]])

    def _is_list_of_moves(self, text: str) -> bool:
        """Judged by its start, so that a list with a fault in it is still graded."""
        opening = " ".join(re.sub(r"(?:#|//).*", "", text[:600]).split())
        if self._notation.read(opening).position or _IDENTIFIER_IN_LIST.search(opening[:40]):
            return False
        first = re.search(_ITEM, opening[1:])
        return bool(first and self._notation.read(first[0]).moves)

    def _add_moves(self, lines: list[str]) -> None:
        if self._open is None or not self._goes_on():
            self._close()
            leading = self._take_leading(lines[0])
            self._open = Block(self._next_line - len(leading), self._take_lead(), leading)
            kinds = [self._lines[line].kind for line in leading]
            self._open.first_move_line, self._open.faulty_lines = (
                lines[0],
                kinds.count(Kind.UNREADABLE),
            )
            self._open.opens_with_elision = Kind.ELISION in kinds
        block = self._open
        block.faulty_lines += sum(
            self._lines[line].kind is Kind.UNREADABLE for line in self._waiting
        )
        block.texts += ("\n".join(chain(self._waiting, lines)),)
        block.moves += chain.from_iterable(self._lines[line].moves for line in lines)
        block.last_move_line, self._waiting = lines[-1], []
        self._next_line += len(lines)

    def _add_others(self, lines: list[str]) -> None:
        for line in lines:
            if _STAND_IN in line:
                self._add_lists(line)
            elif run := self._moves_in_a_sentence(line):
                self._add_block(run[1], run[0])
            else:
                self._waiting.append(line)
            self._next_line += 1

    def _add_lists(self, line: str) -> None:
        *leads, rest = line.split(_STAND_IN)
        for lead in leads:
            block = self._add_block(self._lists.popleft(), lead)
            block.is_bracketed = True
            block.opens_with_elision = bool(re.match(r"\[\s*(?:\.{3}|…)", block.text))
        self._waiting.append(rest)

    def _add_block(self, text: str, lead_on_its_line: str) -> Block:
        self._close()
        block = Block(self._next_line, self._take_lead() + "\n" + lead_on_its_line, [text])
        lines = chain.from_iterable(line_blocks(text, end_of_whole_moves(text, self._notation)[0]))
        block.moves += chain.from_iterable(self._lines[line].moves for line in lines)
        self._blocks.append(block)
        return block

    def _moves_in_a_sentence(self, line: str) -> tuple[str, str] | None:
        """What comes before a run of several moves within other text, and that run."""
        touches_a_list = (
            self._open and all(map(str.strip, self._waiting[-1:])) and len(self._waiting) < 2
        )
        is_candidate = self._lines[line].kind is Kind.UNREADABLE and len(line) < _LONGEST_SENTENCE
        return (
            self._notation.reader.run_within(line) if is_candidate and not touches_a_list else None
        )

    def _belongs(self, line: str, move_line: str, touches: bool) -> bool:
        """Whether a line with no moves is part of a list that has `move_line`."""
        kind = self._lines[line].kind
        if kind is Kind.UNREADABLE and not _ABOUT_MANY_DISKS.search(line):
            return touches or self._notation.form_of(line) == self._notation.form_of(move_line)
        is_heading = line.lstrip().startswith("#") or line.rstrip(" *").endswith(":")
        return kind is Kind.ELISION or (
            kind is Kind.QUIET and not is_heading and not _FENCE.match(line)
        )

    def _own_lines(self, lines: Iterator[str], move_line: str) -> list[str]:
        """Of the lines that lead away from a move, those that still belong to its list."""
        own: list[str] = []
        for line in lines:
            if not self._belongs(line, move_line, touches=all(map(str.strip, own))):
                break
            own.append(line)
        return own

    def _goes_on(self) -> bool:
        assert self._open
        return self._own_lines(iter(self._waiting), self._open.last_move_line) == self._waiting

    def _take_leading(self, move_line: str) -> list[str]:
        leading = self._own_lines(reversed(self._waiting), move_line)[::-1]
        while leading and not leading[0].strip():
            del leading[0]
        del self._waiting[len(self._waiting) - len(leading) :]
        return leading

    def _take_lead(self) -> str:
        lead, self._waiting = "\n".join(self._waiting[-40:]).strip()[-_LONGEST_LEAD:], []
        return lead

    def _close(self) -> None:
        if block := self._open:
            trailing = self._own_lines(iter(self._waiting), block.last_move_line)
            while trailing and not trailing[-1].strip():
                trailing.pop()
            block.texts += trailing
            block.faulty_lines += sum(
                self._lines[line].kind is Kind.UNREADABLE for line in trailing
            )
            del self._waiting[: len(trailing)]
            self._blocks.append(block)
            self._open = None
