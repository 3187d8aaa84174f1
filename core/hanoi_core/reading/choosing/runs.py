"""Group an answer's moves into runs: stretches with no prose in them.

In a reply, three moves, a line "Now the largest disk:" and four more moves make two runs. A run
also ends at the brackets of a list, and may end at an empty line or where numbering restarts. A
move that is only mentioned (see `listed.py`) is a run of its own.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from hanoi_core.budget import Budget
from hanoi_core.reading.items import Item, ItemKind, Sign
from hanoi_core.reading.transcript import Column, Numbers, Transcript

_NEVER_DIVIDING = {ItemKind.REMARK, ItemKind.POSITION, ItemKind.STACK}
_LONGEST_WARNING = 6
_DEEPEST_LIST = 8


class ItemPlace(NamedTuple):
    """An item that is not taken as a move, and where it stands."""

    moves_before: int
    line: int
    item: Item


@dataclass
class Run:
    """The moves of a transcript from `begin` up to `end`."""

    begin: int = 0
    end: int = 0
    is_listed: bool = True
    """Whether its moves are listed. If not, it is one move that is mentioned."""
    lead: Sign = Sign.NONE
    """The signs of the words between the run before and this one."""
    follows_words: bool = False
    """Whether any words stand between the run before and this one."""
    last_words: Item | None = None
    """The line of prose that stands right above it."""
    suspect_line: int | None = None
    """A line among those words that may be meant as a move."""
    fault: ItemPlace | None = None
    """Its first line that cannot be read."""
    elision: ItemPlace | None = None
    """Its first mark for moves that are left out."""
    is_bracketed: bool = False
    """Whether it starts inside a square bracket."""
    is_unclosed: bool = False
    """Whether that bracket is never closed."""
    next_words_line: int | None = None
    """The line of whatever ends it. A position stated after that line is not about this run."""

    @property
    def is_disowned(self) -> bool:
        """Whether a short heading such as "Do not do this:" stands right above it."""
        words = self.last_words
        if words is None or words.kind is not ItemKind.HEADING:
            return False
        return len(words.sketch) <= _LONGEST_WARNING and Sign.DISPUTED in words.signs

    @property
    def end_of_listed_moves(self) -> int:
        """The index after its last move before any elision. What follows one is not graded."""
        if self.elision is None:
            return self.end
        return min(self.end, max(self.begin, self.elision.moves_before))

    def __len__(self) -> int:
        return self.end - self.begin


class RunFinder:
    """A finder of the runs in one transcript.

    With `extract`, words between moves only end a run. Without it, prose between moves is also a
    fault: a line that cannot be read.
    """

    def __init__(self, transcript: Transcript, extract: bool) -> None:
        self._transcript, self._extract = transcript, extract
        self.runs: list[Run] = []
        self.coming = Run()
        """The next run, which gathers what is seen before it. In the end it follows all runs."""
        self._current: Run | None = None
        self._open_brackets = 0
        self.is_in_a_fence = False
        self._prose: ItemPlace | None = None
        self._last_line, self._last_move = 0, Item(ItemKind.MOVE)

    def find(self, budget: Budget) -> list[Run]:
        """Return the runs in order, and leave what follows the last in `coming`. Call it once."""
        items, moves = self._transcript.items, self._transcript.moves
        others = self._dividing_items()
        places = (ItemPlace(before, line, items[code]) for code, line, before in others.rows())
        groups = groupby(budget.charged(places), key=lambda place: place.moves_before)
        group = next(groups, None)
        breaks = self._breaks_in_the_list()
        # Between two edges there are only moves, so each such stretch is added at once.
        edges = np.unique(np.concatenate([[0, len(moves.codes)], others.counts, breaks])).tolist()
        is_a_break = set(breaks.tolist())
        for begin, end in budget.charged(pairwise([*edges, len(moves.codes)])):
            following = items[moves.codes[begin]] if begin < end else None
            if group and group[0] == begin:
                for place in group[1]:
                    self._add_other(place, following)
                group = next(groups, None)
            if following:
                self._add_moves(begin, end, following, begin in is_a_break)
        return self.runs

    def _dividing_items(self) -> Column:
        """Return the items that may end or spoil a run, without decoration.

        Decoration is lines that open alike and stand beside many of the moves, and divides nothing.
        """
        transcript = self._transcript
        others = transcript.others_of(*set(ItemKind) - _NEVER_DIVIDING)
        move_count, uses = len(transcript.moves.codes), Counter[object]()
        if not len(others.codes):
            return others
        keys = [_decoration_key(item) for item in transcript.items]
        for key, count in zip(keys, np.bincount(others.codes).tolist(), strict=False):
            uses[key] += count
        least = max(4, move_count * 2 / 3) if self._extract else max(2, move_count / 3)
        is_kept = transcript.flags_of(key is None or uses[key] < least for key in keys)
        return others.only(is_kept[others.codes])

    def _breaks_in_the_list(self) -> Numbers:
        """Return the indexes of the moves that may start a run though no words come before them.

        These are the moves that are not listed, and their successors. With `extract`, so are those
        that restart the numbering, or follow an empty line where such lines are not the rule.
        """
        codes, lines, numbers = self._transcript.moves
        kinds = (item.kind for item in self._transcript.items)
        is_listed = self._transcript.flags_of(kind is ItemKind.MOVE for kind in kinds)[codes]
        is_break = ~(is_listed[1:] & is_listed[:-1])
        if self._extract:
            is_break |= (numbers[1:] == 1) & (numbers[:-1] > 0)
            follows_a_gap = (np.diff(lines) > 1) & ~self._transcript.has_lines_after(*ItemKind)
            if 2 * np.count_nonzero(follows_a_gap) < len(codes):
                is_break |= follows_a_gap
        return np.flatnonzero(is_break).astype(np.int32) + 1

    def _add_moves(self, begin: int, end: int, first: Item, follows_a_break: bool) -> None:
        """Add the moves from `begin` up to `end` to the current run, or start a run with them.

        `first` is the first of them. If it is not listed, it may become prose or a broken move.
        """
        line = int(self._transcript.moves.lines[begin])
        is_listed, is_heading = first.kind is ItemKind.MOVE, first.opening.startswith("#")
        if first.kind is ItemKind.PAIR or not (is_listed or is_heading or self._extract):
            is_prose = first.kind is ItemKind.PAIR or Sign.STRATEGY in first.signs
            kind = ItemKind.PROSE if is_prose else ItemKind.BROKEN
            self._add_other(ItemPlace(begin, line, first._replace(kind=kind)), following=None)
            self._end_run(line)
            return
        if follows_a_break and not (is_listed and self._open_brackets):
            self._end_run(line=None)
        if self._prose and not self._extract and (self.runs or self.coming.fault):
            self._note_fault(self._prose)
        self._prose = None
        if self._current is None:
            self._current, self.coming = self.coming, Run(end, end)
            self._current.begin, self._current.is_listed = begin, is_listed
            self._current.is_bracketed = self._current.is_unclosed = self._open_brackets > 0
            self.runs.append(self._current)
        self._current.end = end
        self._last_line = int(self._transcript.moves.lines[end - 1])
        self._last_move = self._transcript.items[self._transcript.moves.codes[end - 1]]

    def _add_other(self, place: ItemPlace, following: Item | None) -> None:
        """Take note of an item that is no move. `following` is the next move, if there is one."""
        item, line = place.item, place.line
        if item.kind is ItemKind.OPENS:
            self._open_brackets += 1
            if self._open_brackets == 1:
                self._end_run(line)
            elif self._open_brackets > _DEEPEST_LIST and not self._extract:
                self._note_fault(place)
            self.coming.is_unclosed = True
        elif item.kind is ItemKind.CLOSES:
            self._open_brackets = max(0, self._open_brackets - 1)
            if not self._open_brackets:
                self.coming.is_unclosed = False
                for run in self.runs[-1:]:
                    run.is_unclosed = False
                self._end_run(line + 1)
        elif item.kind is ItemKind.ELISION:
            if following and not self.runs:
                return  # Dots above the first move, as a log has them, hide no moves.
            is_apart = self._current is None and (self.coming.follows_words or self._open_brackets)
            run = self.coming if is_apart or not self.runs else self.runs[-1]
            run.elision = run.elision or place
        elif self._is_a_fault(place, following):
            self._note_fault(place)
            self._last_line = line
        else:
            self._add_words(place)

    def _is_a_fault(self, place: ItemPlace, following: Item | None) -> bool:
        """Return whether the item is a line of a list that cannot be read.

        In a reply, a line that is no move spoils a list only if it is written as part of it.
        """
        item = place.item
        word = item.opening.partition(" ")[2]
        neighbours = [self._last_move] if self._current is not None else []
        neighbours += [following] if following else []
        opens_alike = any(item.opening == move.opening for move in neighbours)
        is_spoiled = item.kind is ItemKind.PROSE and opens_alike and item.signs == Sign.PEG and word
        if item.kind is not ItemKind.BROKEN and not is_spoiled:
            return item.kind is ItemKind.UNREAD and not self._extract
        if not self._extract or (self._open_brackets and self._current is not None):
            return True
        moves = self._transcript.moves
        touches = (self._current is not None and place.line <= self._last_line + 1) or (
            following is not None and moves.lines[place.moves_before] <= place.line + 1
        )
        return bool(touches and item.kind is ItemKind.BROKEN and (opens_alike or not word))

    def _note_fault(self, place: ItemPlace) -> None:
        """Record a fault in the current run, or else the coming one, unless it has one already."""
        run = self._current if self._current is not None else self.coming
        run.fault = run.fault or place

    def _add_words(self, place: ItemPlace) -> None:
        """End the current run at these words, and note what they say about the coming one.

        A comment in code, and a heading inside a list's brackets, are ignored.
        """
        item, coming = place.item, self.coming
        is_code = self._open_brackets or (self.is_in_a_fence and Sign.RETRACTS not in item.signs)
        is_a_subtitle = item.kind is ItemKind.HEADING and self._open_brackets
        if is_a_subtitle or (item.kind is ItemKind.COMMENT and is_code):
            return
        self._end_run(place.line)
        self.is_in_a_fence ^= item.kind is ItemKind.FENCE
        self._open_brackets, coming.is_unclosed = 0, False
        # Signs add up, except that only the words right before a list can name it.
        coming.lead = (coming.lead & ~Sign.NAMES_THE_LIST) | item.signs
        coming.follows_words = True
        if item.kind is not ItemKind.FENCE:
            coming.last_words = item
        if self._extract:
            coming.fault = coming.elision = None
        if item.kind is ItemKind.BROKEN or item.signs & (Sign.PEG | Sign.STRATEGY) == Sign.PEG:
            coming.suspect_line = place.line
        if item.kind is ItemKind.PROSE:
            self._prose = self._prose or place

    def _end_run(self, line: int | None) -> None:
        """End the current run. `line` is where whatever ends it stands, if that is known."""
        if self.runs and self.runs[-1].next_words_line is None:
            self.runs[-1].next_words_line = line
        self._current = None


def _decoration_key(item: Item) -> object:
    """Return a key that lines which open alike share, or None if the item cannot be decoration."""
    is_plain_words = item.kind in (ItemKind.PROSE, ItemKind.HEADING) and not item.signs & ~Sign.PEG
    return (item.opening, item.sketch[:1]) if is_plain_words else None
