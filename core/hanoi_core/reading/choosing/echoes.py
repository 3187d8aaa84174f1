"""Drop echoes: moves that are announced or repeated in another style, right beside themselves.

`Move disk 1 from A to C` followed by `A -> C` is one move. `items.py` defines styles.
"""

import numpy as np
from numpy.typing import NDArray

from hanoi_core.reading.items import Item, ItemKind
from hanoi_core.reading.transcript import NO_NUMBER, Transcript

# An announcement, the move and a confirmation take two rounds.
_ROUNDS = 3


def without_echoes(transcript: Transcript, colors: int) -> Transcript:
    """Return the transcript without its echoes. `colors` is how many disks have each size."""
    if len({item.style for item in transcript.items if item.move}) > 1:
        for _ in range(_ROUNDS):
            echoes = _echoes(transcript)
            # Disks of one size do follow each other, so among them only a habit shows an echo.
            if np.count_nonzero(echoes) <= (len(echoes) // 4 if colors > 1 else 0):
                break
            transcript = transcript.without_moves(echoes)
    return transcript


def _echoes(transcript: Transcript) -> NDArray[np.bool_]:
    """Return a flag for each move: whether it is an echo of its neighbour.

    Only neighbours of different styles are compared. If they agree, one that is alone in its style
    is the echo. If both are alone, it is the one of less worth.
    """
    items, (codes, _, numbers) = transcript.items, transcript.moves
    styles = transcript.styles
    # The style changes after each of these moves, so each is the first of a pair to compare.
    changes = np.flatnonzero(np.diff(styles[codes]))
    echoes = np.zeros(len(codes), np.bool_)
    # A list may end with the move that the next list opens with, so an echo has to stand alone.
    is_one_apart = np.diff(changes, prepend=-1, append=len(codes) - 1) == 1
    first_is_alone, second_is_alone = is_one_apart[:-1], is_one_apart[1:]
    first, second = codes[changes], codes[changes + 1]
    is_same = np.ones(len(changes), np.bool_)
    # Compare the disks, the sources and the targets. A 0, for not given, agrees with any other.
    for part in range(3):
        known: dict[object, int] = {None: 0}
        parts = (item.move[part] if item.move else None for item in items)
        values = transcript.column_of(known.setdefault(each, len(known)) for each in parts)
        is_same &= (values[first] == values[second]) | (values[first] == 0) | (values[second] == 0)
    worth = transcript.column_of(map(_worth, items))
    # Two moves of equal worth that are numbered one after the other are both meant.
    counts_on = (numbers[changes] != NO_NUMBER) & (numbers[changes + 1] == numbers[changes] + 1)
    is_same &= ~(counts_on & (worth[first] == worth[second]))
    # So are two moves in known words that have a line of prose between them.
    follows_prose = transcript.has_lines_after(ItemKind.PROSE, ItemKind.HEADING)[changes]
    is_same &= ~(follows_prose & (worth[first] >= 0) & (worth[second] >= 0))
    is_less_at_a_tie = (worth[first] == worth[second]) & (styles[first] > styles[second])
    first_is_less = (worth[first] < worth[second]) | is_less_at_a_tie
    drops_first = first_is_alone & (first_is_less | ~second_is_alone)
    echoes[changes[is_same & drops_first]] = True
    echoes[changes[is_same & second_is_alone & ~drops_first] + 1] = True
    return echoes


def _worth(item: Item) -> int:
    """Rank a way to say a move: by its kind, then by having a source, then by having a disk.

    Only a move in known words, whose kind is 0, is worth 0 or more.
    """
    disk, source = item.move[:2] if item.move else (None, None)
    return -4 * item.kind + 2 * (source is not None) + (disk is not None)
