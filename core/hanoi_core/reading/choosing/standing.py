"""Work out each move's standing: how firmly the answer puts it forward."""

import re
from enum import IntEnum

import numpy as np

from hanoi_core.reading.items import Sign
from hanoi_core.reading.names import PegsByName
from hanoi_core.reading.transcript import Numbers, Transcript

# As in "2 3", or "2² - 1 moves".
_BARE_NUMBERS = re.compile("[^pVFTGU<>]+V?")


class Standing(IntEnum):
    """How firmly a move is put forward, from the firmest down.

    The values are those of `ItemKind.MOVE`, `ItemKind.MENTION` and `ItemKind.PAIR`.
    """

    LISTED = 0
    """The move is written as part of a list of moves."""
    MENTIONED = 1
    """The move stands in a heading or a sentence, and may or may not be made."""
    CHANCE = 2
    """The text is prose that happens to read like a move."""


def standings(transcript: Transcript, pegs: PegsByName, extract: bool) -> Numbers:
    """Return each item's standing, in an array to be indexed with codes.

    It starts from the item's kind. Unknown words do not lower it if moves of its style follow one
    another, since that shows a list.
    """
    items, codes, styles = transcript.items, transcript.moves.codes, transcript.styles
    standing = transcript.column_of(min(item.kind, Standing.CHANCE) for item in items)
    has_pegs = transcript.flags_of(i.move and pegs.keys() >= set(i.move.names) for i in items)
    some_have_pegs = has_pegs.any()
    for code, item in enumerate(items):
        # Among moves between known pegs, other numbers need a word or an arrow of moving.
        if item.move and pegs.keys().isdisjoint(item.move.names):
            is_bare = some_have_pegs and _BARE_NUMBERS.fullmatch(item.sketch)
            if is_bare or Sign.LED_IN in item.signs:
                standing[code] = Standing.CHANCE
    if not any(standing[code] for code, item in enumerate(items) if item.move):
        return standing
    first, second = codes[:-1], codes[1:]
    repeats = (styles[first] == styles[second]) & (first != second)
    repeats &= has_pegs[first] & has_pegs[second] | (standing[first] == Standing.MENTIONED)
    repetitions = np.bincount(styles[first[repeats]], minlength=len(items))[styles]
    has_no_list = not (standing[codes] == Standing.LISTED).any()
    is_in_a_strategy = transcript.flags_of(Sign.STRATEGY in item.signs for item in items)
    # One repetition shows a list. A doubtful item needs one more, and a strategy's two more.
    is_doubtful = (standing == Standing.CHANCE) & (extract or not has_no_list)
    extra_repetitions = np.where(is_doubtful, 1, 0) + np.where(is_in_a_strategy, 2, 0)
    is_repeated = repetitions > extra_repetitions
    standing[(standing == Standing.MENTIONED) & ~has_pegs] = Standing.CHANCE
    standing[is_repeated] = Standing.LISTED
    if has_no_list and not extract and not is_repeated.any() and len(codes):
        # The caller says that the text is an answer, so its likeliest moves are that answer.
        standing[(standing == standing[codes].min()) & has_pegs] = Standing.LISTED
    return standing
