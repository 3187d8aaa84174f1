"""The reader's guesses that matter: those whose other reading would change the verdict.

A *guess* is a choice that the reader was not sure of, such as which of two lists is the answer. Its
*other reading* is the answer as it would be had the choice gone the other way. A guess that matters
is reported as a *doubt*.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from hanoi_core.decoding import GuessedText
from hanoi_core.errors import quoted
from hanoi_core.grading.replay import Game, Referee
from hanoi_core.reading.answer import AnswerReader, GivenMoves, Reading
from hanoi_core.reading.choosing.chosen import Answer, Guess
from hanoi_core.reading.items import Item, ItemKind, Sign
from hanoi_core.reading.names import WrittenMove
from hanoi_core.reading.numbering import DISK_NUMBERS, DiskNumbering
from hanoi_core.reading.text import name_key

MAX_DOUBTS = 20
_MOST_MOVES_REPLAYED = 1 << 21
"""The moves that all other readings may replay together. A guess that is not tried is reported."""
_MOST_READINGS_TRIED = 40
_MOVES_SAMPLED = 1000
_NO_ACCIDENT = 2
"""The fewest legal moves that, where there were fewer, speak for another numbering of the disks."""


@dataclass(frozen=True)
class Doubt:
    """A guess in reading that could change `solved`."""

    line: int
    code: str
    detail: str


def encoding_doubt(line: int) -> Doubt:
    detail = "the file is not Unicode, so it was read as Windows-1252; send its `charset`"
    return Doubt(line, "encoding", detail)


def doubts_about(
    given: GivenMoves, reading: Reading, game: Game, referee: Referee, reader: AnswerReader
) -> tuple[Doubt, ...]:
    """Return at most `MAX_DOUBTS` different doubts about a played answer, in order of line."""
    finder = _DoubtFinder(reading.answer, game, referee, reader)
    found = finder.doubts() if reading.is_text else finder.doubts_about_words()
    if isinstance(given, GuessedText) and (guessed := re.search(r"[^\x00-\x7f]", given)):
        found = chain([encoding_doubt(given.count("\n", 0, guessed.start()) + 1)], found)
    doubts = dict.fromkeys(islice(found, MAX_DOUBTS))
    return tuple(sorted(doubts, key=lambda doubt: doubt.line))


class _Outcome(NamedTuple):
    """What a reading of the answer achieves."""

    solved: bool
    valid_moves: int
    length: int


class _DoubtFinder:
    """A finder of doubts, which plays the other readings of one answer."""

    def __init__(self, answer: Answer, game: Game, referee: Referee, reader: AnswerReader) -> None:
        self._answer, self._game, self._referee, self._reader = answer, game, referee, reader
        self._own_outcome = self._outcome_of(answer, game)
        affordable = 1 + _MOST_MOVES_REPLAYED // (1 + len(answer.codes))
        self._trials_left = min(_MOST_READINGS_TRIED, affordable)

    def doubts(self) -> Iterator[Doubt]:
        answer = self._answer
        yield from self._those_that_matter(answer.guesses)
        yield from self.doubts_about_words()
        stop = answer.unreadable if self._game.is_legal or self._referee.skips else None
        may_be_a_move = stop and (stop.item.kind is ItemKind.BROKEN or Sign.PEG in stop.item.signs)
        if stop and (may_be_a_move or len(answer.codes)):
            detail = "this line cannot be read, and stops the answer; mend it or remove it"
            yield Doubt(stop.line, "unreadable", detail)
        if not self._own_outcome.solved and not self._game.is_legal:
            yield from islice(self._doubts_about_every_move(), 1)

    def doubts_about_words(self) -> Iterator[Doubt]:
        """Yield the doubts about words that have no role, which JSON values can have too."""
        yield from self._those_that_matter(self._guesses_about_moves())
        if self._own_outcome.solved and (word := self._word_that_may_name_a_disk()):
            detail = f"{quoted(word)} was passed over, and may name a disk; give each disk's number"
            yield Doubt(int(self._answer.move_lines[0]), "unknown_words", detail)

    def _word_that_may_name_a_disk(self) -> str | None:
        """Return the first move's loose word in a place where the words vary as disks would.

        There they are no more than the disks, some come again, and they change at most moves.
        """
        items, codes = self._answer.items, self._answer.codes[:_MOVES_SAMPLED]
        rows = (items[code].loose_words for code in codes.tolist())
        for column in zip(*rows, strict=False) if any(item.loose_words for item in items) else ():
            most = min(self._referee.puzzle.disks, len(column) - 1)
            changes = sum(before != after for before, after in pairwise(column))
            if all(column) and 2 <= len(set(column)) <= most and 2 * changes >= len(column) - 1:
                return str(column[0])
        return None

    def _those_that_matter(self, guesses: Iterable[Guess]) -> Iterator[Doubt]:
        mattering = filter(self._matters, guesses)
        return (Doubt(guess.line, guess.code, guess.detail) for guess in mattering)

    def _outcome_of(self, answer: Answer, game: Game) -> _Outcome:
        is_accepted = not answer.unreadable and (game.is_legal or self._referee.skips)
        solved = is_accepted and game.position == self._referee.puzzle.goal
        return _Outcome(solved, len(game.path), len(answer.codes))

    def _replayed_outcome(self, answer: Answer, referee: Referee | None = None) -> _Outcome:
        moves = [item.move for item in answer.items]
        game = (referee or self._referee).play(moves, answer.readable, self._reader.budget)
        return self._outcome_of(answer, game)

    def _matters(self, guess: Guess) -> bool:
        """Return whether a guess should be reported. Playing its other reading uses up a trial."""
        own = self._own_outcome
        if guess.matters_from is not None:
            return not own.solved and own.valid_moves >= guess.matters_from
        if guess.is_remote and (own.solved or not self._trials_left):
            return False
        if not guess.other_reading or not self._trials_left:
            return True
        self._trials_left -= 1
        other = self._replayed_outcome(guess.other_reading())
        if guess.code == "which_moves" and not own.solved and not guess.is_remote:
            # A remark below a broken rule could change only the count of moves that are not tried.
            is_moot = guess.is_a_last_remark and not self._game.is_legal
            return other[:2] != own[:2] if is_moot else other != own
        return other.solved != own.solved

    def _guesses_about_moves(self) -> Iterator[Guess]:
        """Yield guesses about tried moves whose words may take them back or name a disk vaguely."""
        answer, unsure = self._answer, Sign.DISPUTED | Sign.VAGUE_DISK | Sign.REVERSES
        if not any(item.move and item.signs & unsure for item in answer.items):
            return
        for index, item in answer.first_uses:
            line = int(answer.move_lines[index])
            if index >= len(self._game.is_made):
                return
            if Sign.REVERSES in item.signs:
                detail = "this undo or reset was played as a move; write the moves that it means"
                yield Guess(line, "retracted", detail)
            if Sign.DISPUTED in item.signs:
                detail = "this move was graded, though its words may take it back; remove either"
                yield Guess(line, "retracted", detail, partial(_without_moves_like, index, answer))
            if Sign.VAGUE_DISK in item.signs and self._own_outcome.solved:
                detail = "the top disk was moved, whatever the words say; use its number alone"
                if self._referee.puzzle.rules.colors > 1:
                    detail += ", or by a colour that is in `color_names`"
                yield Guess(line, "unknown_words", detail)
                return

    def _doubts_about_every_move(self) -> Iterator[Doubt]:
        """Yield doubts about how all the moves were read. The answer must have an illegal move."""
        answer, codes, index = self._answer, self._answer.codes, int(self._game.is_made.argmin())
        line, item = int(answer.move_lines[index]), answer.items[codes[index]]
        if item.move and item.move.disk is not None and index <= _NO_ACCIDENT:
            for name in self._better_numberings():
                detail = "more moves are legal if disks count another way; send `disk_numbers`="
                yield Doubt(line, "disk_numbers", detail + name)
        for detail, change in _other_parts(item):
            if self._replayed_outcome(self._with_each_move(change)).solved:
                yield Doubt(line, "which_part", detail)
        is_at_the_goal = self._game.position == self._referee.puzzle.goal
        if is_at_the_goal and self._replayed_outcome(replace(answer, codes=codes[index:])).solved:
            detail = "the answer seems to be given again from here, and both were graded; keep one"
            yield Doubt(line, "repeated_moves", detail)
        yield from self._doubts_about_a_name(line)
        is_new = np.diff(answer.codes, prepend=-1) != 0
        # At least a third of the moves repeat the one before, which only equal disks can do.
        if self._reader.puzzle.rules.colors == 1 and 3 * is_new.sum() <= 2 * len(is_new):
            detail = "most moves are written twice in a row, and graded twice; write each once"
            yield Doubt(line, "repeated_moves", detail)

    def _doubts_about_a_name(self, line: int) -> Iterator[Doubt]:
        """Yield a doubt if the answer solves once its one unknown name is its one unnamed peg."""
        puzzle, answer = self._referee.puzzle, self._answer
        used = {name for move in answer.different_moves() for name in move.names}
        known = list(map(name_key, puzzle.labels))
        unknown = used.difference(known)
        if puzzle.labels_given or len(used) != len(known) or len(unknown) != 1:
            return
        labels = tuple(name if name in used else min(unknown) for name in known)
        referee = Referee(replace(puzzle, labels=labels), self._referee.skips)
        if self._replayed_outcome(answer, referee).solved:
            detail = f"it solves if {quoted(min(unknown))} is a peg; send `labels`="
            yield Doubt(line, "unknown_words", detail + ",".join(labels))

    def _better_numberings(self) -> Iterator[str]:
        """Yield each value of `disk_numbers` under which more moves would be legal."""
        given = DiskNumbering(self._reader.disk_numbers, self._reader.puzzle.disks)
        moves_needed = max(_NO_ACCIDENT, self._own_outcome.valid_moves + 1)
        for other in (DiskNumbering(name, given.disks) for name in DISK_NUMBERS):
            renumbered = self._with_each_move(partial(given.reread_as, other))
            if other != given and self._replayed_outcome(renumbered).valid_moves >= moves_needed:
                yield other.name

    def _with_each_move(self, change: Callable[[WrittenMove], WrittenMove]) -> Answer:
        items = [item._replace(move=item.move and change(item.move)) for item in self._answer.items]
        return replace(self._answer, items=items)


def _other_parts(item: Item) -> Iterator[tuple[str, Callable[[WrittenMove], WrittenMove]]]:
    """Yield other roles that a move's parts may have, where no word says which is which.

    Each is a doubt's detail, and a function that rereads a move in that way. The item's sketch has
    a letter for each token: see `reading/parsing/tokens.py`.
    """
    advice = "send a `template` that shows which part is which"
    # The move has no word such as "from" or "to" and no arrow, or its direction was guessed.
    if set("FTG<>").isdisjoint(item.sketch) or Sign.GUESSED_DIRECTION in item.signs:
        guess = "the first peg was taken for the source"
        yield f"{guess}, and the answer solves the other way round; {advice}", _backwards
    # The move has no peg's name and no word such as "disk", so any number could be the disk.
    if set("pD").isdisjoint(item.sketch):
        for place, name in ((1, "second"), (2, "last")):
            guess = "the first number was taken for the disk"
            detail = f"{guess}, and the answer solves if the {name} is; {advice}"
            yield detail, partial(_with_the_disk_at, place)
    if Sign.GUESSED_DISK in item.signs:
        guess = "a number or word was taken for the disk"
        advice = "name no disk, or write 'disk' and its number"
        yield f"{guess}, and the answer solves without it; {advice}", _without_the_disk


def _without_moves_like(index: int, answer: Answer) -> Answer:
    """Return the answer without any move that is written as the one at `index` is."""
    return replace(answer, codes=answer.codes[answer.codes != answer.codes[index]])


def _backwards(move: WrittenMove) -> WrittenMove:
    return move._replace(source=move.target, target=move.source or move.target)


def _without_the_disk(move: WrittenMove) -> WrittenMove:
    return move._replace(disk=None, size=None) if isinstance(move.source, str) else move


def _with_the_disk_at(place: int, move: WrittenMove) -> WrittenMove:
    """Reread a move of three numbers with the one at index `place` as its disk.

    Any other move is returned as it is.
    """
    numbers = list(map(str, move[:3]))
    if not all(map(str.isdecimal, numbers)):
        return move
    disk = int(numbers.pop(place))
    return WrittenMove(disk, numbers[0], numbers[1])
