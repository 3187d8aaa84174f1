"""Cut a line into phrases, each of which holds at most one move.

It works on the line's sketch (see `tokens.py`), so lines that are written alike are cut once.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

_PEG = "(?:p|(?<![DS])n)"
_GAP = "[fwP]{0,3}"
_TO = f"[fwPV]{{0,4}},?[T>]{_GAP}"

DIRECTED = (
    f"F{_GAP}(?P<source>[pn]|Dn)(?:,V)?{_TO}(?P<target>[pn]|Dn)",  # from A to C
    f"T{_GAP}(?P<target>[pn])[fwP]{{0,3}},?F{_GAP}(?P<source>[pn])",  # to C from A
    "n>(?P<source>p)>(?P<target>p)",  # 1 -> A -> C
    f"(?P<source>{_PEG})(?:>|(?<=p)-|--)n-{{0,3}}>(?P<target>[pn])",  # A -> 1 -> C
    f"(?P<source>{_PEG})[fwP]{{0,2}}G[fw,]{{0,2}}(?P<target>[pn])",  # AからCへ
    f"(?P<target>{_PEG})[fwP]{{0,2}}U[fw,]{{0,2}}(?P<source>[pn])P?G",  # CへAから
    f"(?P<source>{_PEG}){_TO}(?P<target>[pn])(?!F[fP]?[pn](?![fwPV]*[T>]))",  # A to C, A -> C
    f"(?P<target>{_PEG})<P?(?P<source>[pn])",  # C <- A
)
"""The ways to write two places so that it is plain which is the source."""

_UNDIRECTED = (
    r"\{[^{}\[\]F]{0,60}F[^{}\[\]F]{1,60}\}",  # {"from": "A", "to": "C"}
    r"[\[(]V?(?:[DP]?[pn],?){2,5}[\])]",  # [1, A, C], (move d1 d2 peg3)
    "(?<![^,;:])nnn?(?=[,;]|$)",  # 1 3, 1 2
    "(?<!n,)(?<![DS])n,n(?:,n)?(?!,[np])",
    "(?<![DS])n--?n(?![>T])",
    "p(?:[,|]|--?)?P?p",
    "(?<=[Dn])(?<![TF]n)V?[T>][fP]{0,3}(?:[pn]|Dn)(?![fwP]*[FT>])",  # disk 1 to C
)
_ANY_PLACES = re.sub(r"\?P<\w+>", "?:", "|".join((*DIRECTED, *_UNDIRECTED)))
_DISK_BEFORE = r"(?P<disk>(?<!S)nM?[:,(#|=-]{0,2}[VfDP]{0,4})"
_DISK_AFTER = r"(?(disk)|(?:\(Dn\)|[:,|-]Dn(?=[.;]|$))?)"
_MOVE = re.compile(
    f"(?=[VfDZP]{{0,8}}+[npFT>{{\\[(])[VfDZP]{{0,8}}?{_DISK_BEFORE}??(?:{_ANY_PLACES}){_DISK_AFTER}"
)

_SEPARATORS = re.compile(r"([\[\]E])|[^\[\]E(){},;.:=+|/#-]+")
_ROW = re.compile(r"(?:n:)?\|?[DP]?[np](?P<between>[,;|/:])(?:(?:[DP]?[np])?(?P=between))*P?[np]?")
_OPENS_A_MOVE = re.compile("[VDSFn]")
_NO_SERIES = re.compile("[MN][^,;.:=(]*$")
_ASIDES = re.compile(
    r"""[wMV]\((?:[^(),]{1,4},){3,9}[^(),]{1,4}\)   # hanoi(3, A, C, B)
      | (?<=[pn])\([fwFTZP]{1,3}\)                  # A (source)
      | \[[fwSMN]{1,4}n?\]                          # [Agent]
      | n(?P<mark>[:-])n(?P=mark)n(?:\.n)?          # a time or a date
      | (?<=[DPSV])[\#-](?=[np])                      # disk #1
      | (?<=[wZfD])-(?=[wZfD])                      # left-most
      | (?:(?<=[DFT])|(?<=[DFT][fP]))[:=](?!\[n,)    # from: A
      | (?<=V)[:=](?!\[|$)                          # Move: A C, unlike moves = [
      | (?<=F)F | (?<=T)T                           # from source A
      | (?<=[wPM:])p,?p,?f?p(?!,?[pn])              # the pegs A, B and C
      | (?<=[VS]n)[f/]n(?=[:.)-])                   # Move 1 of 7:
    """,
    re.VERBOSE,
)
_BRACKETS_AROUND_A_VALUE = re.compile(r"(?<![\[,\]])[\[(](D?n|p)[\])](?![,\]])")
_UNKNOWN_PEGS = re.compile(
    r"""(?<=F)f?P?[wp][T>]f?P?[wp](?![wfDPM])   # from red to green
      | (?<=F)P?n[T>]P?w(?![wfDPM])
      | (?<![wfVpn])[wp]>[wp](?![wfVpn>])       # red -> green
      | (?<![wfVDSP])n(?:pw|wp)(?![wfpPDVTF])   # 2AX
      | (?<=Dn)[wp]>[wp](?![wfVpn>])
      | (?<=[\[(])(?:n,)?(?:w,p|p,w)(?=[\])])
    """,
    re.VERBOSE,
)
LONGEST_SKETCH_KEPT = 400


class Phrase(NamedTuple):
    """Some tokens of a line that belong together."""

    sketch: str
    indexes: tuple[int, ...]
    """Which of the line's tokens it has."""
    before: str
    """The separators between it and the phrase before."""
    after: str


def phrases_of(sketch: str) -> tuple[Phrase, ...]:
    """A square bracket that is no part of a move is a phrase of its own, and so is `...`."""
    return (_kept_phrases if len(sketch) <= LONGEST_SKETCH_KEPT else _phrases)(sketch)


def has_move(sketch: str) -> bool:
    return bool(_MOVE.search(sketch))


def _phrases(whole: str) -> tuple[Phrase, ...]:
    whole = _ASIDES.sub(lambda aside: "x" * len(aside[0]), whole)
    whole = _BRACKETS_AROUND_A_VALUE.sub(r"x\1x", whole)
    kept = [index for index, letter in enumerate(whole) if letter != "x"]
    sketch = whole.replace("x", "")
    sketch = _UNKNOWN_PEGS.sub(lambda move: move[0].replace("w", "p"), sketch)
    spans = list(_spans(sketch))
    edges = [0, *(edge for span in spans for edge in span), len(sketch)]
    gaps = [sketch[begin:end] for begin, end in zip(edges[::2], edges[1::2], strict=True)]
    return tuple(
        Phrase(sketch[begin:end], tuple(kept[begin:end]), before, after)
        for (begin, end), (before, after) in zip(spans, pairwise(gaps), strict=False)
    )


_kept_phrases = lru_cache(4096)(_phrases)


def _spans(sketch: str) -> Iterator[tuple[int, int]]:
    """Phrases end at separators, except those inside a move, and between any two moves."""
    moves = [move.span() for move in _MOVE.finditer(sketch)]
    is_row = _ROW.fullmatch(sketch) and sketch.count("p") <= 2
    if is_row or (not moves and _may_be_one_move(sketch)):
        yield 0, len(sketch)
        return
    masked = list(sketch)
    for begin, end in moves:
        masked[begin:end] = "m" * (end - begin)
    cuts = sorted(set(_cuts_between(sketch, moves)), reverse=True)
    for piece in _SEPARATORS.finditer("".join(masked)):
        begin = piece.start()
        while cuts and cuts[-1] < piece.end():
            if (cut := cuts.pop()) > begin:
                yield begin, cut
                begin = cut
        yield begin, piece.end()


def _may_be_one_move(sketch: str) -> bool:
    """Two pegs, in a line that is one sentence and has no list in it."""
    return sketch.count("p") == 2 and not re.search(r"[\[\]E]|p.*[.;].*p", sketch)


def _cuts_between(sketch: str, moves: list[tuple[int, int]]) -> Iterator[int]:
    yield from (end for begin, end in moves if sketch[begin : end + 1] == "nppn")
    for (begin, end), (next_begin, next_end) in pairwise(moves):
        gap = sketch[end:next_begin]
        if not gap.strip(",f"):
            yield end
            # The words around a series, as in "Play A->C, A->B now", are no part of its moves.
            is_alike = sketch[begin:end].endswith(sketch[next_begin:next_end].lstrip("f"))
            if is_alike and not _NO_SERIES.search(sketch, max(0, begin - 9), begin):
                yield from (begin, next_end)
        elif not re.search(r"[^a-zA-Z<>]", gap.replace("n.", "n")):
            opening = _OPENS_A_MOVE.search(gap)
            yield end + opening.start() if opening else end
