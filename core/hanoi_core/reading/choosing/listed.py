"""Settle which moves are listed, which are only mentioned, and which are prose after all."""

import re
from dataclasses import replace

import numpy as np

from hanoi_core.reading.items import ItemKind, Sign
from hanoi_core.reading.names import PegsByName
from hanoi_core.reading.transcript import Transcript

# As in "2 3", or "2² - 1 moves".
_BARE_NUMBERS = re.compile("[^pVFTGU<>]+V?")


def with_settled_kinds(transcript: Transcript, pegs: PegsByName, extract: bool) -> Transcript:
    """Return the transcript with each move's kind as the whole answer shows it.

    Unknown words do not count against a move if moves of its style follow one another, since that
    shows a list. Unknown pegs do count against it, if no move of its style has known ones.
    """
    items, codes, styles = transcript.items, transcript.moves.codes, transcript.styles
    kinds = transcript.column_of(item.kind for item in items)
    has_pegs = transcript.flags_of(i.move and pegs.keys() >= set(i.move.names) for i in items)
    usual_styles = set(styles[has_pegs].tolist())
    for code, item in enumerate(items):
        if item.move and usual_styles and pegs.keys().isdisjoint(item.move.names):
            is_foreign = extract and styles[code] not in usual_styles
            if is_foreign or Sign.LED_IN in item.signs or _BARE_NUMBERS.fullmatch(item.sketch):
                kinds[code] = ItemKind.PAIR
    if all(kinds[code] == ItemKind.MOVE for code, item in enumerate(items) if item.move):
        return transcript
    first, second = codes[:-1], codes[1:]
    repeats = (styles[first] == styles[second]) & (first != second)
    repeats &= has_pegs[first] & has_pegs[second] | (kinds[first] == ItemKind.MENTION)
    repetitions = np.bincount(styles[first[repeats]], minlength=len(items))[styles]
    must_be_a_list = not extract and not (kinds[codes] == ItemKind.MOVE).any()
    is_in_a_strategy = transcript.flags_of(Sign.STRATEGY in item.signs for item in items)
    # One repetition shows a list. A pair needs one more, and a strategy's two more.
    is_doubtful = (kinds == ItemKind.PAIR) & (not must_be_a_list)
    is_repeated = repetitions > is_doubtful + 2 * is_in_a_strategy
    kinds[(kinds == ItemKind.MENTION) & ~has_pegs] = ItemKind.PAIR
    kinds[is_repeated] = ItemKind.MOVE
    if must_be_a_list and not is_repeated.any() and len(codes):
        # The caller says that the text is an answer, so its likeliest moves are that answer.
        kinds[(kinds == kinds[codes].min()) & has_pegs] = ItemKind.MOVE
    settled = zip(items, map(ItemKind, kinds.tolist()), strict=True)
    return replace(transcript, items=[item._replace(kind=kind) for item, kind in settled])
