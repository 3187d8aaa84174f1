"""Find where a text breaks off in the middle of a move.

The piece of a move, such as a last line `Move disk 1 fr`, is no error and no move. It becomes an
elision with the sign `CUT_OFF`.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from hanoi_core.reading.items import Item, ItemKind, Sign
from hanoi_core.reading.parsing.words import MOVE_WORD, PEG_WORDS
from hanoi_core.reading.transcript import Column, Transcript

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
_USUAL_MOVES = [Item(ItemKind.MOVE, s, f" {MOVE_WORD}") for s in ("VDnFpTp", "VDnFPpTPp", "p>p")]
_WORDS = (ItemKind.BROKEN, ItemKind.PROSE, ItemKind.REMARK, ItemKind.HEADING)


def end_of_whole_moves(text: str, end: int) -> int:
    """Return where a last move with an unclosed bracket or quote begins, or else `end`."""
    begin = max(0, end - _TAIL)
    found = _OPEN_MOVE.search(text, begin, end)
    is_in_a_string = text.count('"', text.rfind("\n", 0, end) + 1, end) % 2
    if not found and is_in_a_string and text.count("[") > text.count("]"):
        found = _OPEN_STRING.search(text, begin, end)
    return found.start() if found else end


def with_elision_at(whole: Transcript, moves: int, others: int | None, line: int) -> Transcript:
    """Return so many of the first moves and others, or all the others, and then a cut-off."""
    added = Column(*np.array([[len(whole.items)], [line], [moves]], np.int32))
    return Transcript(
        [*whole.items, Item(ItemKind.ELISION, signs=Sign.CUT_OFF)],
        whole.moves.only(slice(moves)),
        Column.joined([whole.others.only(slice(others)), added]),
    )


def without_last_piece(
    transcript: Transcript, last_line: int, names: frozenset[str], may_be_a_count: bool
) -> Transcript:
    """Return the transcript with an elision in place of a last piece of a move, if it has one.

    A piece is an ending that reads like the start of the move before it. `may_be_a_count` says that
    a bare number at the end could be a total instead.
    """
    items, moves, others = transcript.items, transcript.moves, transcript.others
    whole_moves = len(moves.codes)
    # The ending is what follows the last move on the last line, or else that move itself.
    first_other = max(bisect_left(others.counts, whole_moves), bisect_left(others.lines, last_line))
    ending = [items[code] for code in others.codes[first_other:][:9].tolist()]
    if not ending and whole_moves and moves.lines[-1] == last_line:
        whole_moves -= 1
        ending = [items[moves.codes[whole_moves]]]
    models = [items[moves.codes[whole_moves - 1]]] if whole_moves else _USUAL_MOVES
    are_words = all((i.move or i.kind in _WORDS) and Sign.REVERSES not in i.signs for i in ending)
    if not ending or not are_words:
        return transcript
    if [item.sketch for item in ending] == ["n"]:
        is_prose = ending[0].kind is ItemKind.PROSE
        is_piece = whole_moves > 0 and not may_be_a_count if is_prose else models[0].sketch == "npp"
    else:
        is_piece = any(_is_start_of(ending, model, names) for model in models)
    if not is_piece:
        return transcript
    return with_elision_at(transcript, whole_moves, first_other, last_line)


def _is_start_of(ending: Sequence[Item], model: Item, names: frozenset[str]) -> bool:
    """Return whether the items that end a text could be the start of a move like `model`."""
    piece, full = _outline("".join(item.sketch for item in ending)), _outline(model.sketch)
    mark, _, word = ending[0].opening.partition(" ")
    usual_mark, _, usual_word = model.opening.partition(" ")
    if move := ending[-1].move:
        # A piece may itself read as a move: `1 1` cut from `1 1 3`, or one whose last word is cut.
        lacks_a_peg = model.move and model.move.disk is not None and move.disk is None
        is_shorter = len(piece) < len(full) and full.startswith(piece) and bool(lacks_a_peg)
        target = str(move.target)
        is_cut_word = any(name.startswith(target) for name in (*names, *PEG_WORDS.split()))
        return is_shorter or (target not in names and is_cut_word and len(piece) <= len(full))
    if not piece:
        return bool(mark) and bool(usual_mark)
    if piece == "w":
        first_words = usual_word, usual_mark.removeprefix("#"), *(names if full[0] == "n" else ())
        return any(each.startswith(word) for each in first_words)
    # The last word may be cut too, and so be taken for any other.
    is_cut_word = piece[-1] != "n" and len(piece) <= len(full) and full.startswith(piece[:-1])
    is_alike = full.startswith(piece) or (len(piece) > 1 and is_cut_word)
    return is_alike and usual_word.startswith(word)


def _outline(sketch: str) -> str:
    """Return the sketch without punctuation, and with pegs and numbers alike."""
    return re.sub("[^A-Za-z<>]", "", sketch).replace("p", "n")
