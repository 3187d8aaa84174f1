"""Say where an answer goes wrong, and what would help."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from hanoi_core.errors import InvalidField, quoted
from hanoi_core.grading.replay import Game, Referee
from hanoi_core.limits import MAX_VIOLATIONS
from hanoi_core.reading.answer import AnswerReader, GivenMoves, Reading
from hanoi_core.reading.items import Item, ItemKind, Sign

_LONGEST_TRIED_AGAIN = 1 << 20


@dataclass(frozen=True)
class Mistake:
    """A move of an answer that is illegal, or that cannot be read."""

    move: int
    line: int | None
    code: str
    detail: str


def refused_moves(reading: Reading, game: Game, referee: Referee) -> tuple[Mistake, ...]:
    """Return a mistake for each move that was tried and not made, up to `MAX_VIOLATIONS`."""
    if game.is_legal:
        return ()
    answer, position, made, mistakes = reading.answer, game.path.start, 0, []
    refused_indexes = np.flatnonzero(~game.is_made[: len(game.path) + MAX_VIOLATIONS])[
        :MAX_VIOLATIONS
    ]
    for refused_before, index in enumerate(refused_indexes.tolist()):
        # The path holds only the moves that were made.
        made_before = index - refused_before
        position = game.path.advance(position, made, made_before)
        made = made_before
        move = answer.items[answer.codes[index]].move
        assert move
        line = int(answer.move_lines[index]) if reading.is_text else None
        mistakes.append(Mistake(index + 1, line, *referee.fault(position, move)))
    return tuple(mistakes)


def unreadable_line(reading: Reading, reader: AnswerReader, given: GivenMoves) -> Mistake | None:
    """Return the mistake of the first line that could not be read, or None if all could."""
    if not (place := reading.answer.unreadable):
        return None
    shown = quoted(reading.text_of(place.line)[:999].strip())
    detail = f"cannot read {shown} as moves; {_advice(reading, reader, given, place.item)}"
    return Mistake(
        place.moves_before + 1, place.line if reading.is_text else None, "unreadable", detail
    )


def _advice(reading: Reading, reader: AnswerReader, given: GivenMoves, item: Item) -> str:
    """Return advice on an unreadable item. A field is advised only if a trial shows it helps."""
    if reading.is_text and len(given) < _LONGEST_TRIED_AGAIN:
        for advice, other in _other_readers(reader):
            with suppress(InvalidField):
                answer = other.read(given).answer
                if len(answer.codes) and not answer.unreadable:
                    return advice
    if item.kind is ItemKind.UNREAD:
        return "too much of the text is not moves, so send the list alone"
    if Sign.REVERSES in item.signs:
        return "an undo or a reset is not played, so write the moves that it stands for"
    if Sign.DISPUTED in item.signs:
        return "its words say that the move is not made, so remove them or the line"
    if reader.template:
        return "write each move as the `template` does, and remove what is no move"
    first, *_, last = reader.puzzle.labels
    examples = f"'1 {first} {last}' or '{first} -> {last}'"
    return f"write each move as in {examples}, and remove what is no move"


def _other_readers(reader: AnswerReader) -> Iterator[tuple[str, AnswerReader]]:
    """Yield the advice to change one field, each with the reader that has it changed."""
    if not reader.extract:
        yield "`extract` finds the list in a longer reply", replace(reader, extract=True)
    if reader.template:
        yield "it can be read without the `template`", replace(reader, template=None)
    if reader.puzzle.labels_given:
        unlabelled = replace(reader.puzzle, labels_given=False)
        yield "it can be read without the `labels`", replace(reader, puzzle=unlabelled)
