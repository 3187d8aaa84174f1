"""A list that breaks off in the middle of a move. The piece of a move is no error, and no move."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hanoi_core.reading.items import Item, ItemKind, Sign
from hanoi_core.reading.parsing.words import PEG_WORDS
from hanoi_core.reading.transcript import NO_NUMBER, Column, Transcript

_TAIL = 400
_CELL = r"""["']?[-\w]{1,32}["']?"""
_OPEN_MOVE = re.compile(
    rf"""(?: [\[(] (?!\s*["'](?:\d+:?[^\W\d]{{2}}|[A-P]{{2}})["'])
             \s* (?:{_CELL}\s*,\s*){{0,2}} (?:["']|["']?-?\w{{1,32}}["']?)?        # [1, 0
           | \{{ \s* (?:["'][^{{}}\[\]]*)?                                         # {{"disk": 1
        ) \s* \Z""",
    re.VERBOSE,
)
_OPEN_STRING = re.compile(r'(?<=[\[,])\s*"[^"\n]*\Z')
# For a text that ends before its first move does.
_USUAL_MOVES = [Item(ItemKind.MOVE, sketch, " move") for sketch in ("VDnFpTp", "VDnFPpTPp", "p>p")]
_WORDS = (ItemKind.BROKEN, ItemKind.PROSE, ItemKind.REMARK, ItemKind.HEADING)


def end_of_words(text: str) -> int:
    """`len(text.rstrip())`, without a copy of what may be hundreds of megabytes."""
    end = len(text)
    while end and (kept := len((tail := text[max(0, end - _TAIL) : end]).rstrip())) < len(tail):
        end -= len(tail) - kept
    return end


def end_of_whole_moves(text: str, end: int) -> int:
    """Where the text ends without a last move whose bracket or quote is not closed."""
    begin = max(0, end - _TAIL)
    found = _OPEN_MOVE.search(text, begin, end)
    is_in_a_string = text.count('"', text.rfind("\n", 0, end) + 1, end) % 2
    if not found and is_in_a_string and text.count("[") > text.count("]"):
        found = _OPEN_STRING.search(text, begin, end)
    return found.start() if found else end


def with_elision_at(transcript: Transcript, moves: int, others: int, line: int) -> Transcript:
    """Its first `moves` moves and `others` other items, and then a break."""
    kept = transcript.others.only(slice(others))
    added = len(transcript.items), line, moves
    return replace(
        transcript,
        items=[*transcript.items, Item(ItemKind.ELISION, signs=Sign.CUT_OFF)],
        moves=transcript.moves.only(slice(moves)),
        others=Column(
            *(np.append(c, np.int32(value)) for c, value in zip(kept, added, strict=True))
        ),
    )


def without_last_piece(
    transcript: Transcript, last_line: int, names: frozenset[str], may_be_a_count: bool
) -> Transcript:
    """If the text ends with the start of a move like the one before, that becomes a break."""
    items, moves, others = transcript.items, transcript.moves, transcript.others
    whole = len(moves.codes)
    first_other = int(
        max(np.searchsorted(others.counts, whole), np.searchsorted(others.lines, last_line))
    )
    ending = [items[code] for code in others.codes[first_other:][:9].tolist()]
    if not ending and whole and moves.lines[-1] == last_line:
        whole -= 1
        ending = [items[moves.codes[whole]]]
    models = [items[moves.codes[whole - 1]]] if whole else _USUAL_MOVES
    if not ending or any(item.kind not in _WORDS and not item.move for item in ending):
        return transcript
    if [item.sketch for item in ending] == ["n"]:
        is_numbered = whole and moves.counts[whole - 1] != NO_NUMBER
        is_piece = bool(whole and (is_numbered or models[0].sketch[:1] == "n"))
        is_piece &= (
            not may_be_a_count if ending[0].kind is ItemKind.PROSE else models[0].sketch == "npp"
        )
    else:
        is_piece = any(_is_start_of(ending, model, names) for model in models)
    return with_elision_at(transcript, whole, first_other, last_line) if is_piece else transcript


def _is_start_of(ending: Sequence[Item], model: Item, names: frozenset[str]) -> bool:
    own, whole = (_outline("".join(item.sketch for item in each)) for each in (ending, [model]))
    (mark, _, word), (usual_mark, _, usual_word) = (
        i.opening.partition(" ") for i in (ending[0], model)
    )
    if move := ending[-1].move:
        lacks_a_peg = model.move and model.move.disk is not None and move.disk is None
        is_shorter = len(own) < len(whole) and whole.startswith(own) and bool(lacks_a_peg)
        target = str(move.target)
        is_cut_word = len(own) <= len(whole) and any(
            n.startswith(target) for n in (*names, *PEG_WORDS.split())
        )
        return is_shorter or (target not in names and is_cut_word)
    if not own:
        return bool(mark) and bool(usual_mark)
    if own == "w":
        starts_a_name = whole[0] == "n" and any(name.startswith(word) for name in names)
        return (
            starts_a_name
            or usual_word.startswith(word)
            or (bool(usual_mark) and "step".startswith(word))
        )
    # The last word may be cut too, and so be taken for any other.
    is_cut_word = own[-1] != "n" and len(own) <= len(whole) and whole.startswith(own[:-1])
    return usual_word.startswith(word) and (whole.startswith(own) or (len(own) > 1 and is_cut_word))


def _outline(sketch: str) -> str:
    """Without punctuation, and with pegs and numbers alike."""
    return re.sub("[^A-Za-z<>]", "", sketch).replace("p", "n")
