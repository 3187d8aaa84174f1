"""Cut a line into phrases, each of which holds at most one move.

A phrase is a stretch of tokens that belong together. `Easy: A to C, A to B` has three: `Easy`,
`A to C` and `A to B`. Separators are the punctuation between phrases.

The patterns here match the line's sketch (see `tokens.py`, and `words.py` for the letters), so
lines that are written alike are cut once.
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
    "(?<=[DZn])(?<![TF]n)V?[T>][fP]{0,3}(?:[pn]|Dn)(?![fwP]*[FT>])",  # disk 1 to C
)
_ANY_PLACES = re.sub(r"\?P<\w+>", "?:", "|".join((*DIRECTED, *_UNDIRECTED)))
_DISK_BEFORE = r"(?P<disk>(?<!S)nM?[:,(#|=-]{0,2}[VfDP]{0,4})"
_DISK_AFTER = r"(?(disk)|(?:\(Dn\)|[:,|-]Dn(?=[.;]|$))?)"
_MOVE = re.compile(
    f"(?=[VfDZP]{{0,8}}+[npFT>{{\\[(])[VfDZP]{{0,8}}?{_DISK_BEFORE}??(?:{_ANY_PLACES}){_DISK_AFTER}"
)

_SEPARATORS = re.compile(r"([\[\]E])|[^\[\]E(){},;.:=+|/#-]+")
# A line that is one row of cells, such as `1,A,C`.
_ROW = re.compile(r"(?:n:)?\|?[DP]?[np](?P<between>[,;|/:])(?:(?:[DP]?[np])?(?P=between))*P?[np]?")
_OPENS_A_MOVE = re.compile("[VDSFn]")
_NO_SERIES = re.compile("[MN][^,;.:=(]*$")
# Tokens that would only get in the way of finding a move.
_ASIDES = re.compile(
    r"""Kf?[:=]?[nCw] | C                           # a size or a colour, for `descriptions.py`
      | [wMV]\((?:[^(),]{1,4},){3,9}[^(),]{1,4}\)   # hanoi(3, A, C, B)
      | (?<=[pn])\([fwFTZP]{1,3}\)                  # A (source)
      | (?<=[FTf])[wf]P(?=\(P?p\))                  # the left pole (Pole A)
      | \[[fwSMN]{1,4}n?\]                          # [Agent]
      | n(?P<mark>[:-])n(?P=mark)n(?:\.n)?          # a time or a date
      | (?<=[DPSV])[\#-](?=[np])                      # disk #1
      | (?<=[wZfD])-(?=[wZfD])                      # left-most
      | (?:(?<=[DFT])|(?<=[DFT][fP]))[:=](?!\[n,)    # from: A
      | (?<=V)[:=](?!\[|$)                          # Move: A C, unlike moves = [
      | (?<=F)F | (?<=T)T                           # from source A
      | (?<=[wPM:(])p,?p,?f?p(?!,?[pn])              # the pegs A, B and C
      | (?<=[VS]n)[f/]n(?=[:.)-])                   # Move 1 of 7:
    """,
    re.VERBOSE,
)
_BRACKETS_AROUND_A_VALUE = re.compile(r"(?<![\[,\]])[\[(](P?)(D?n|p)[\])](?![,\]])")
# Moves in which an unknown word stands where a peg must be.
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
    """The indexes of its tokens among the line's."""
    before: str
    """The separators between it and the phrase before."""
    after: str
    """The separators between it and the next phrase."""


def phrases_of(sketch: str) -> tuple[Phrase, ...]:
    """Return the phrases of a line with this sketch.

    A square bracket that is no part of a move is a phrase of its own, and so is `...`.
    """
    return (_kept_phrases if len(sketch) <= LONGEST_SKETCH_KEPT else _phrases)(sketch)


def has_move(sketch: str) -> bool:
    """Return whether some part of the sketch is written like a move."""
    return bool(_MOVE.search(sketch))


def _phrases(whole: str) -> tuple[Phrase, ...]:
    """Cut a line's whole sketch into phrases, leaving its asides out."""
    # An `x` marks a token to drop, and `kept` leads from what is left back to the line's tokens.
    whole = _ASIDES.sub(lambda aside: "x" * len(aside[0]), whole)
    whole = _BRACKETS_AROUND_A_VALUE.sub(lambda v: f"x{'x' * len(v[1])}{v[2]}x", whole)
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
    """Yield where each phrase begins and ends in the sketch.

    Phrases end at separators, except those inside a move, and between any two moves.
    """
    move_spans = [move.span() for move in _MOVE.finditer(sketch)]
    is_row = _ROW.fullmatch(sketch) and sketch.count("p") <= 2
    if is_row or (not move_spans and _may_be_one_move(sketch)):
        yield 0, len(sketch)
        return
    # Hide each move under `m`s, so that its own punctuation does not split it.
    masked = list(sketch)
    for begin, end in move_spans:
        masked[begin:end] = "m" * (end - begin)
    cuts = sorted(set(_cuts_between(sketch, move_spans)), reverse=True)
    for piece in _SEPARATORS.finditer("".join(masked)):
        begin = piece.start()
        while cuts and cuts[-1] < piece.end():
            if (cut := cuts.pop()) > begin:
                yield begin, cut
                begin = cut
        yield begin, piece.end()


def _may_be_one_move(sketch: str) -> bool:
    """Return whether the sketch has just two pegs, in one sentence and with no list in it."""
    return sketch.count("p") == 2 and not re.search(r"[\[\]E]|p.*[.;].*p", sketch)


def _cuts_between(sketch: str, move_spans: list[tuple[int, int]]) -> Iterator[int]:
    """Yield the indexes at which to cut between moves that no separator may keep apart."""
    # Moves such as "1AC 2AB" follow each other with nothing between them.
    yield from (end for begin, end in move_spans if sketch[begin : end + 1] == "nppn")
    for (begin, end), (next_begin, next_end) in pairwise(move_spans):
        gap = sketch[end:next_begin]
        if not gap.strip(",f"):
            yield end
            # The words around a series, as in "Play A->C, A->B now", are no part of its moves.
            is_alike = sketch[begin:end].endswith(sketch[next_begin:next_end].lstrip("f"))
            if is_alike and not _NO_SERIES.search(sketch, max(0, begin - 9), begin):
                yield from (begin, next_end)
        elif not re.search(r"[^a-zA-Z<>]", gap.replace("n.", "n")):
            # Only words lie between, so cut at the first that could open the next move.
            opening = _OPENS_A_MOVE.search(gap)
            yield end + opening.start() if opening else end
