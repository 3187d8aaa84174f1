"""One line in the known forms: its moves, or why it has none."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from hanoi_core.budget import Budget
from hanoi_core.puzzle import Puzzle
from hanoi_core.reading.forms import ARROW, AnyPegs, Form, KnownPegs
from hanoi_core.reading.names import WrittenMove, usual_names
from hanoi_core.reading.templated import Templated
from hanoi_core.reading.text import plain
from hanoi_core.rendering.style import DEFAULT_TEMPLATE, Template


class NoMoves(Enum):
    """Why a line has no moves."""

    UNREADABLE = 0
    """It looks like a move."""
    PROSE = 1


Reading = list[WrittenMove] | NoMoves

_PIECE = 1 << 14
_MARGIN = 1 << 12
_FENCE = re.compile(r"(?:```|~~~)[a-z+-]{0,20}|[-=_+|:*#~^/\\ █▄▀■▒│─═]*")
_LIST_MARK = re.compile(
    r"(?:[-+•◦▪·>] ?(?![->\d])|[-+•◦▪·>] |step ?#?\d+ ?[:.)-]? ?|move ?#?\d+ ?[:.)] ?"
    r"|[(#]?\d+[.)](?!\d) ?|\[\d+\] ?|#\d+:? (?!.{0,20}\b(?:disks|moves)\b)){1,3}"
)
_LEAD_IN = re.compile(
    r"""[^:=>→\[]{0,80}\b(?:moves|solution|answer|steps|sequence|output|result|enter|dis[kc]s)\b"""
    r"""[^:=>→\[]{0,40}[:=?] ?"""
)
_ROW_NUMBER = re.compile(r"(?:\d+[ ,;|]{1,3}){1,2}?(?!\d{1,2}[ ,;|])")
_COUNTER = re.compile(r"[| ]{0,2}\d+(?:: | ?[,;|] ?| )")
_BETWEEN = re.compile(
    r"""(?P<comment>#|//)|(?P<empty>\[ ?\])|/\*.{0,500}?\*/|</?[a-z_]{2,20}>|(?:and|then)\b"""
    r"""|(?:first(?:ly)?|next|finally|lastly|after that),? (?=move|dis[kc])"""
    r"""|(?:[ ,;.|\]()`*]++|\[(?! ?\])|["'](?=[^\w]))++|["']"""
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
_COUNT_WORD = r"\b(?:count|counter|total|number|moves|steps)\b"
_COUNT = re.compile(rf"\W{{0,4}}(?:[a-z ]*{_COUNT_WORD}[a-z ]*[:=]? ?\d+|\d+ moves?)[.!]?")
_LONGEST_CALL = 100
_CALL_OR_PROMPT = re.compile(
    r"""(?:\?- ?|>>> ?|> ?|\*?main> ?)?
        [a-z_][\w.]* \( [^(),]* (?:,[^(),]*){3,} \) [.;]?                  # hanoi(3, a, c, b)
      | (?:\$|>>>|\?-)[ ] .* (?:hanoi|tower|solve|\./|python|java|node) .*  # $ ./hanoi 3
    """,
    re.VERBOSE,
)
_WORD_START = re.compile(r"(?<![^ (`*:])[^ ]")
_LONGEST_LEAD = 300


class _Scan(NamedTuple):
    """How far a line could be read."""

    moves: list[WrittenMove]
    is_whole: bool
    text: str
    """The last piece that was read, in which `starts` and `end` count."""
    starts: list[int]
    """Of the last two moves."""
    end: int


class LineReader:
    """Reads a line in the known forms, or by a template.

    Set `counts` if the lines open with 1, 2, 3...; and `counts_first` if those are no disks.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        template: Template | None,
        budget: Budget,
        names: frozenset[str] | None = None,
    ) -> None:
        self.budget = budget
        self._disks = puzzle.disks
        self.names = names or usual_names(puzzle)
        self.has_template = bool(template and template.text != DEFAULT_TEMPLATE)
        self.counts = self.counts_first = False
        self._words: list[str] = []
        coloured = puzzle.rules.colors > 1
        self._forms: list[Form]
        if template and self.has_template:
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
        text = self.plain(line[:_PIECE]).lstrip()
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
        short = self.plain(line).strip() if len(line) < _LONGEST_CALL else ""
        if _CALL_OR_PROMPT.fullmatch(short) or _COUNT.fullmatch(short):
            return NoMoves.PROSE
        scan = self._best_scan(line)
        if scan.is_whole:
            return self._without_counters(scan.moves)
        text, marked = self.tidy(line)
        return NoMoves.UNREADABLE if scan.moves else self._without_moves(text[marked:][:400])

    def _without_counters(self, moves: list[WrittenMove]) -> list[WrittenMove]:
        """In `1:A->C 2:A->B 3:C->B 4:A->C` the numbers pass the last disk, so they count moves."""
        if len(moves) > max(2, self._disks) and all(m.disk == n for n, m in enumerate(moves, 1)):
            return [move._replace(disk=None) for move in moves]
        return moves

    def _beginnings(self, text: str, marked: int) -> Iterator[int]:
        """Where the moves may start: after a list mark, at once, or after a number or a lead-in."""
        if marked < len(text):
            yield marked
        if marked or not text:
            yield 0
        for prefix in (_COUNTER if self.counts else _ROW_NUMBER, _LEAD_IN):
            if (found := prefix.match(text, marked)) and found.end() < len(text):
                yield found.end()

    def _scan(self, text: str, line: str) -> _Scan:
        """A long line is read in pieces."""
        moves: list[WrittenMove] = []
        has_empty_stack, starts = False, [0, 0]
        for end in range(_PIECE, len(line) + _PIECE + 1, _PIECE):
            at, stop = 0, len(text) - (_MARGIN if end < len(line) else 0)
            while at < stop:
                if found := self._move_at(text, at):
                    moves.append(found[0])
                    starts, at = [starts[1], at], found[1]
                elif not (between := _BETWEEN.match(text, at)):
                    return _Scan(moves, False, text, starts, at)
                elif between["comment"]:
                    # Within a line that has no move yet, it is only a mark.
                    return _Scan(
                        moves, bool(moves) or not text[:at].strip("[]() ,"), text, starts, at
                    )
                else:
                    at, has_empty_stack = between.end(), has_empty_stack or bool(between["empty"])
            if end < len(line):
                self.budget.charge(_PIECE // 4)
                text = self.plain(text[at:] + line[end : end + _PIECE])
        # [[3, 2, 1], [], []] is a position, though it starts like a list of moves.
        return _Scan(
            [] if has_empty_stack else moves, not (has_empty_stack and moves), text, starts, at
        )

    def _best_scan(self, line: str) -> _Scan:
        text, marked = self.tidy(line)
        scans = []
        for begin in self._beginnings(text, marked):
            scans.append(self._scan(text[begin:], line))
            if scans[-1].is_whole:
                return scans[-1]
        return max(
            scans, key=lambda scan: len(scan.moves), default=_Scan([], False, text, [0, 0], 0)
        )

    def opens_with_a_move(self, line: str) -> bool:
        return bool(self._best_scan(line).moves)

    def last_moves(self, line: str) -> tuple[list[WrittenMove], str, str | None]:
        """For a line of several moves: all but the last, the text from that on, and the one before.

        For any other line: no moves, the line, and None.
        """
        scan = self._best_scan(line)
        before, last = scan.starts
        if len(scan.moves) > 1:
            return scan.moves[:-1], scan.text[last:], scan.text[before:last]
        is_cut_second = scan.moves and not scan.is_whole and scan.text[scan.end - 1] in ",; "
        return [], line, scan.text[last : scan.end] if is_cut_second else None

    def run_within(self, line: str) -> tuple[str, str] | None:
        """A run of moves within a sentence that has no others: the text before, and the run."""
        text = self.plain(line)
        for word in _WORD_START.finditer(text, 0, _LONGEST_LEAD):
            if (
                not (first := self._forms[0].read(text, word.start()))
                or first[0].source == first[0].target
            ):
                continue
            scan = self._scan(text[word.start() :], "")
            end = word.start() + scan.end
            if len(scan.moves) > 1 and not _SIGN.search(text[: word.start()] + " " + text[end:]):
                return text[: word.start()], text[word.start() : end]
            return None
        return None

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
        is_footer = len(set(words) & self.names) == len(words) > 2 and words == sorted(words)
        if is_footer and not any(map(str.isdecimal, words)):
            return []
        if (
            signs > (1 if heading or _TITLE.search(text) else 0)
            or (not heading and (_OPENS_AS_MOVE.match(text) or _NAMES_A_DISK.search(text)))
            or (not heading and words and fragment and "[]" not in text)
            or (any(word in text for word in self._words) and not _TITLE.search(text))
        ):
            return NoMoves.UNREADABLE
        return [] if heading else NoMoves.PROSE

    def plain(self, text: str) -> str:
        for mark in self._emphasis:
            text = text.replace(mark, "")
        if self._quotes_in_names and "\\" not in text:
            text = text.replace('""', '"')
        return plain(text)
