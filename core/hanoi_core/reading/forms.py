"""The built-in ways to write one move. Every pattern is bounded, so reading stays linear."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Protocol

from hanoi_core.errors import AmbiguousAnswer, quoted
from hanoi_core.reading.names import PEG_WORD, WrittenMove, alternatives
from hanoi_core.reading.records import from_fields

ARROW = r"(?:[-=]{0,3}>{1,2}|[→⇒➔➜➡⟶↦]\ufe0f?)"

_NUMBER = r"-?\d{1,9}(?!\d)"
_ANY_NAME = r"(?!(?:from|to|onto|the|peg|rod|tower|dis[kc]|move)\b)(?:(?<!\d)-)?[^\W_]{1,32}"
# Such as "(source)", but nothing that could hold a move.
_REMARK = r"(?: ?\((?=[^()]{0,99}[a-z]{3})(?![^()]{0,99}(?:>|→| to |,))[^()]{1,99}\))?"
_QUOTE = """["']?"""
_VERB = r"(?P<verb>(?:move[sd]?|moving|take|transfer|put|place|shift) ?:? ?)"
_ARTICLES = r"(?:(?:the|a|one|top|topmost) ){0,2}"
_UNNUMBERED_DISK = r"(?:dis[kc]|ring)(?! ?#? ?\d) ?:? ?"
_TO = rf"(?:,? (?:to|onto):? | ?{ARROW} ?| ?- ?)"
_GAP = r" ?[,;|] ?| "
_OBJECT = r"(?P<object>\{[^{}]{1,600}\})"
# Our own CSV has these two columns after the pegs.
_SIZE_AND_COLOR = r"(?:[ ,;|]{1,3}\d{1,3}[ ,;|]{1,3}\d[ ,;|]{0,9}$)?"
_NO_NUMBER_FOLLOWS = r"(?!(?<=\d)(?P=gap)-?\d)"
# In "12, 1, 7" the 12 is a disk, and not a move from peg 1 to peg 2.
_NO_PEG_FOLLOWS = r"(?(d3)|(?!(?<=\d)(?::|[ ,;|]{1,3}-?\d(?![\w:]))))"
_PAIR = re.compile(r"""["']?(\w+)["']? ?[:=] ?(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^,} ]+))""")
_UNESCAPE = re.compile(r"\\(.)")
_LEADING_DIGITS = re.compile(r"\d{0,9}")


class Form(Protocol):
    """A way to write one move."""

    def read(self, text: str, at: int) -> tuple[WrittenMove, int] | None:
        """The move that starts at `at` in plain text, and where it ends."""


@lru_cache(128)
def _pattern(name: str, compact: str, coloured: bool) -> re.Pattern[str]:
    """The four forms, given a pattern for a peg's name. Each numbers its groups: d1, s1, t1..."""

    def peg(group: str) -> str:
        return rf"""{_QUOTE}(?:the )?(?:{PEG_WORD})?{_QUOTE}(?P<{group}>{name})(?!\w){_QUOTE}"""

    numbered_disk = (
        rf"(?:(?:dis[kc]|ring|d)[ _]?#? ?)?(?P<d1>{_NUMBER})(?: ?[:,(] ?| ?- ?(?=[a-z])| ?)"
    )
    sentence = (
        rf"{_VERB}?{_ARTICLES}(?:{numbered_disk}|{_UNNUMBERED_DISK})?"
        rf"(?:from ?:? ?)?{peg('s1')}{_REMARK}{_TO}{peg('t1')}{_REMARK}"
    )
    # Numbers in a row could be grouped in many ways, so a row of them is one move or none.
    disk_cell = rf"{_QUOTE}(?P<d2>{_NUMBER})(?:\.0)?{_QUOTE}(?:{_GAP}|: ?)"
    colours_after_a_disk = f"(?(d2){_SIZE_AND_COLOR})" if coloured else ""
    row = (
        rf"(?:{disk_cell})?{peg('s2')}(?P<gap>{_GAP}){peg('t2')}"
        rf"{colours_after_a_disk}{_NO_NUMBER_FOLLOWS}"
    )
    return re.compile(f"{_OBJECT}|{sentence}|{row}|{compact}{_NO_PEG_FOLLOWS}")


class KnownPegs:
    """Moves between pegs that the puzzle may have."""

    def __init__(self, names: frozenset[str], given: bool, disks: int, coloured: bool) -> None:
        self._names = names
        self._disks = disks
        self._given = given
        # With no labels to go by, "113" is a number and not a move.
        self._joinable = names if given else frozenset(n for n in names if not n.isdecimal())
        joined = alternatives(self._joinable)
        compact = (
            r"(?P<compact>(?:(?P<d3>\d{1,9}?)(?:: ?| (?!\d))?)??"
            rf"(?P<s3>{joined})(?P<t3>{joined}))(?!\w)"
        )
        self._pattern = _pattern(alternatives(names), compact, coloured)
        self._seen: dict[str, WrittenMove | None] = {}

    def read(self, text: str, at: int) -> tuple[WrittenMove, int] | None:
        if not (match := self._pattern.match(text, at)):
            return None
        if not self._given and match["gap"] and _mixed(match["s2"], match["t2"]):
            return None
        if not (move := self._seen.get(match[0])):
            move = self._only_split(match) if match["compact"] else _move_of(match, self._names)
            if len(self._seen) < 10_000:
                self._seen[match[0]] = move
        return (move, match.end()) if move else None

    def _only_split(self, match: re.Match[str]) -> WrittenMove | None:
        splits = [
            move
            for move in self._splits(match[0])
            if move.source != move.target and (move.disk is None or 1 <= move.disk <= self._disks)
        ]
        if len(splits) > 1:
            raise AmbiguousAnswer(
                "moves",
                f"{quoted(match[0])} splits into disk and pegs in more than one way; "
                "put spaces between them, or use other labels",
            )
        return splits[0] if splits else _move_of(match, self._names)

    def _splits(self, word: str) -> Iterator[WrittenMove]:
        digits = _LEADING_DIGITS.match(word)
        for cut in range((digits.end() if digits else 0) + 1):
            disk, pegs = int(word[:cut]) if cut else None, word[cut:].lstrip(": ")
            for source in self._joinable:
                if pegs.startswith(source) and pegs[len(source) :] in self._joinable:
                    yield WrittenMove(disk, source, pegs[len(source) :])


class AnyPegs:
    """Moves that name a peg the puzzle lacks, told apart from prose so as to report that peg."""

    def __init__(self, names: frozenset[str], coloured: bool) -> None:
        self._names = names
        compact = (
            r"(?P<compact>(?P<d3>\d{1,9}):?(?!st|nd|rd|th)(?P<s3>[^\W\d_])(?P<t3>[^\W\d_]))(?!\w)"
        )
        self._pattern = _pattern(f"{alternatives(names)}|{_ANY_NAME}", compact, coloured)

    def read(self, text: str, at: int) -> tuple[WrittenMove, int] | None:
        match = self._pattern.match(text, at)
        if not match or not (move := _move_of(match, self._names)):
            return None
        known = move.source in self._names or move.target in self._names
        short = len(move.source) <= 2 and len(move.target) <= 2
        numbered = move.disk is not None
        explicit = match["verb"] or match["d1"] or match["gap"]
        if match["gap"] and not numbered and _mixed(move.source, move.target):
            return None
        if match["gap"] == " ":
            likely = known + short + numbered >= 2
        else:
            likely = bool(short or re.search(ARROW, match[0]) or (explicit and (known or numbered)))
        return (move, match.end()) if likely else None


def _mixed(source: str, target: str) -> bool:
    """`1, C` is a move that lacks a peg, not one from a peg named 1."""
    return source.isdecimal() != target.isdecimal()


def _move_of(match: re.Match[str], names: frozenset[str]) -> WrittenMove | None:
    if match["object"]:
        pairs = _PAIR.findall(match[0])
        return from_fields(((key, _UNESCAPE.sub(r"\1", "".join(v))) for key, *v in pairs), names)
    form = "1" if match["s1"] else "2" if match["s2"] else "3"
    disk = match["d" + form]
    return WrittenMove(int(disk) if disk else None, match["s" + form], match["t" + form])
