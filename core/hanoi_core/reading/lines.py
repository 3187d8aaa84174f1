"""One line of an answer: its moves, or why it has none."""

import re
from collections.abc import Iterator
from enum import Enum

from hanoi_core.budget import Budget
from hanoi_core.puzzle import Puzzle
from hanoi_core.reading.forms import ARROW, AnyPegs, Form, KnownPegs
from hanoi_core.reading.pegs import WrittenMove, possible_names
from hanoi_core.reading.templated import Templated
from hanoi_core.reading.text import plain
from hanoi_core.rendering.style import DEFAULT_TEMPLATE, Template


class NoMoves(Enum):
    UNREADABLE = 0
    """It looks like a move."""
    PROSE = 1
    """Harmless above or below the moves, but not among them."""


Reading = list[WrittenMove] | NoMoves

_PIECE = 1 << 14
_MARGIN = 1 << 12
_FENCE = re.compile(r"(?:```|~~~)[a-z+-]{0,20}|[-=_+|: ]*")
_LIST_MARK = re.compile(
    r"(?:[-+•◦▪·>] ?(?![->\d])|[-+•◦▪·>] |step ?#?\d+ ?[:.)-]? ?|move ?#?\d+ ?[:.)] ?"
    r"|[(#]?\d+[.)](?!\d) ?|\[\d+\] ?|#\d+:? (?!.{0,20}\b(?:disks|moves)\b)){1,3}"
)
_LEAD_IN = re.compile(
    r"""[^:=>→\[]{0,80}\b(?:moves|solution|answer|steps|sequence|output|result)\b"""
    r"""[^:=>→\[]{0,40}[:=] ?"""
)
_ROW_NUMBER = re.compile(r"(?:\d+[ ,;|]{1,3}){1,2}?(?!\d{1,2}[ ,;|])")
_COUNTER = re.compile(r"[| ]{0,2}\d+(?:: | ?[,;|] ?| )")
_BETWEEN = re.compile(
    r"""(?P<comment>#|//)|(?P<empty>\[ ?\])|/\*.{0,500}?\*/|</?[a-z_]{2,20}>|(?:and|then)\b"""
    r"""|[ ,;.|]{1,99}|[\[\]()"'`*]"""
)
_AFTER_MOVE = re.compile(r"""[\])"']{0,3}[ ,;]{0,9}""")
_SIGN = re.compile(
    rf"""\w ?{ARROW}|\bfrom\b.{{1,60}}?\bto\b|\b\d+:?(?!st|nd|rd|th)[a-z]{{2}}\b"""
    r"""|[\[(] ?["']?\w{1,2}["']? ?,|["']from["']"""
)
_OPENS_AS_MOVE = re.compile(
    r"\W{0,3}(?:mov(?:e|ed|ing)?(?![a-z])|dis[kc] ?#?\d|d?\d+:?[a-z]{1,3}$)"
)
_NAMES_A_DISK = re.compile(r"\bdis[kc] ?#?\d.{0,60}\b(?:from|to)\b")
_TITLE = re.compile(
    r"\b(?:dis[kc]s|moves|steps|hanoi|solution|solved|towers|puzzle|answer|total|state|goal)\b"
)


class LineReader:
    """Set `counts` if the lines open with 1, 2, 3...; and `counts_first` if those are no disks."""

    def __init__(self, puzzle: Puzzle, template: Template | None, budget: Budget) -> None:
        self.budget = budget
        self.names = possible_names(puzzle)
        self.counts = self.counts_first = False
        self._words: list[str] = []
        coloured = puzzle.rules.colors > 1
        self._forms: list[Form]
        if template and template.text != DEFAULT_TEMPLATE:
            self._forms = [templated := Templated(template, puzzle, self.names)]
            self._words = templated.words
        else:
            known = KnownPegs(self.names, puzzle.labels_given, puzzle.disks, coloured)
            self._forms = [known, AnyPegs(self.names, coloured)]
        meant = "".join(self.names) + (template.text if template else "")
        # CSV doubles them.
        self._quotes_in_names = any('"' in name for name in self.names)
        self._emphasis = [mark for mark in ("**", "`") if mark[0] not in meant]

    def tidy(self, line: str) -> tuple[str, int]:
        """The line's start in plain form, and where its list mark ends."""
        text = self._plain(line[:_PIECE]).lstrip()
        if len(line) <= _PIECE:
            text = text.rstrip()
        marks = _LIST_MARK.match(text, 2 if text.startswith("* ") else 0)
        if not marks and self.counts_first:
            marks = _COUNTER.match(text)
        return text, marks.end() if marks else 2 * text.startswith("* ")

    def read(self, line: str) -> Reading:
        self.budget.charge(1)
        if len(line) < 100 and _FENCE.fullmatch(line.strip().lower()):
            return []
        text, marked = self.tidy(line)
        began_well = False
        for begin in self._beginnings(text, marked):
            moves, whole = self._scan(text[begin:], line)
            if whole:
                return moves
            began_well |= bool(moves)
        return NoMoves.UNREADABLE if began_well else self._without_moves(text[marked:][:400])

    def _beginnings(self, text: str, marked: int) -> Iterator[int]:
        """Where the moves may start: after a list mark, at once, or after a number or a lead-in."""
        if marked < len(text):
            yield marked
        if marked or not text:
            yield 0
        for prefix in (_COUNTER if self.counts else _ROW_NUMBER, _LEAD_IN):
            if (found := prefix.match(text, marked)) and found.end() < len(text):
                yield found.end()

    def _scan(self, text: str, line: str) -> tuple[list[WrittenMove], bool]:
        """The moves, and whether they account for all of the line. A long one is read in pieces."""
        moves: list[WrittenMove] = []
        board = False
        for end in range(_PIECE, len(line) + _PIECE + 1, _PIECE):
            at, stop = 0, len(text) - (_MARGIN if end < len(line) else 0)
            while at < stop:
                if found := self._move_at(text, at):
                    moves.append(found[0])
                    at = found[1]
                elif not (between := _BETWEEN.match(text, at)):
                    return moves, False
                elif between["comment"]:
                    return moves, True
                else:
                    at, board = between.end(), board or bool(between["empty"])
            if end < len(line):
                self.budget.charge(_PIECE // 4)
                text = self._plain(text[at:] + line[end : end + _PIECE])
        # [[3, 2, 1], [], []] is a position, though it starts like a list of moves.
        return ([], False) if board and moves else (moves, True)

    def _move_at(self, text: str, at: int) -> tuple[WrittenMove, int] | None:
        for form in self._forms:
            if found := form.read(text, at):
                trailing = _AFTER_MOVE.match(text, found[1])
                return found[0], trailing.end() if trailing else found[1]
        return None

    def _without_moves(self, text: str) -> Reading:
        heading = text.endswith(":")
        signs = len(_SIGN.findall(text)) if "[]" not in text else 0
        words = re.findall(r"[^\s,;|:.\[\]()\"']+", text)
        fragment = all(w in self.names or (w.isdecimal() and len(w) < 4) for w in words)
        if (
            signs > (1 if heading or _TITLE.search(text) else 0)
            or (not heading and (_OPENS_AS_MOVE.match(text) or _NAMES_A_DISK.search(text)))
            or (not heading and words and fragment and "[]" not in text)
            or (any(word in text for word in self._words) and not _TITLE.search(text))
        ):
            return NoMoves.UNREADABLE
        return [] if heading else NoMoves.PROSE

    def _plain(self, text: str) -> str:
        for mark in self._emphasis:
            text = text.replace(mark, "")
        if self._quotes_in_names and "\\" not in text:
            text = text.replace('""', '"')
        return plain(text)
