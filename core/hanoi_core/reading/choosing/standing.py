"""How firmly each move of an answer is put forward."""

from enum import IntEnum

import numpy as np

from hanoi_core.reading.items import Sign
from hanoi_core.reading.names import PegsByName
from hanoi_core.reading.transcript import Numbers, Transcript


class Standing(IntEnum):
    """The values are those of `ItemKind.MOVE`, `ItemKind.MENTION` and `ItemKind.PAIR`."""

    LISTED = 0
    MENTIONED = 1
    CHANCE = 2
    """It is prose that happens to read like a move."""


def standings(transcript: Transcript, pegs: PegsByName, extract: bool) -> Numbers:
    """Each item's standing. Unknown words do not lower it if lines of its style repeat."""
    items, codes, styles = transcript.items, transcript.moves.codes, transcript.styles
    standing = transcript.column_of(min(item.kind, Standing.CHANCE) for item in items)
    for code, item in enumerate(items):
        # As in "Result: [3, 2, 1]" where the pegs have letters.
        if item.move and Sign.LED_IN in item.signs and pegs.keys().isdisjoint(item.move.names):
            standing[code] = Standing.CHANCE
    if not any(standing[code] for code, item in enumerate(items) if item.move):
        return standing
    has_pegs = transcript.flags_of(i.move and pegs.keys() >= set(i.move.names) for i in items)
    first, second = codes[:-1], codes[1:]
    repeats = (styles[first] == styles[second]) & (first != second)
    repeats &= has_pegs[first] & has_pegs[second] | (standing[first] == Standing.MENTIONED)
    repetitions = np.bincount(styles[first[repeats]], minlength=len(items))[styles]
    has_no_list = not (standing[codes] == Standing.LISTED).any()
    is_in_a_strategy = transcript.flags_of(Sign.STRATEGY in item.signs for item in items)
    needs_more = (
        (standing == Standing.CHANCE) & (extract or not has_no_list)
    ) + 2 * is_in_a_strategy
    is_repeated = repetitions > needs_more
    standing[(standing == Standing.MENTIONED) & ~has_pegs] = Standing.CHANCE
    standing[is_repeated] = Standing.LISTED
    if has_no_list and not extract and not is_repeated.any() and len(codes):
        # The caller says that the text is an answer, so its likeliest moves are that answer.
        standing[(standing == standing[codes].min()) & has_pegs] = Standing.LISTED
    return standing
