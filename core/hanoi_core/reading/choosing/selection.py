"""Select an answer from a transcript, and note what was guessed on the way."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

import numpy as np

from hanoi_core.budget import Budget
from hanoi_core.puzzles.position import Position
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.reading.choosing.chosen import Answer, Guess
from hanoi_core.reading.choosing.draft import Draft
from hanoi_core.reading.choosing.echoes import without_echoes
from hanoi_core.reading.choosing.listed import with_settled_kinds
from hanoi_core.reading.choosing.runs import ItemPlace, Run, RunFinder
from hanoi_core.reading.choosing.stages import ChosenRuns, Role, choose_stages
from hanoi_core.reading.choosing.stated import stated_positions, with_positions_as_moves
from hanoi_core.reading.items import ItemKind, Sign
from hanoi_core.reading.names import PegsByName, peg_orders
from hanoi_core.reading.transcript import NO_NUMBER, Column, Transcript

_MOVES_SAMPLED = 1 << 16
_MOST_MOVES_PUT_BACK = 8
_MOST_GUESSES = 100
_MOST_RUNS_CHOSEN_AGAIN = 2000
_LEFT_OUT = "this was not graded; if it belongs to the answer, write it like the other moves"


class Selector:
    """A selector of the answer's moves from a transcript, which is a text already parsed to items.

    If `has_echoes`, a move that is said twice in a row in two styles is first made one. An answer
    that only states positions is turned into the moves between them.
    """

    def __init__(
        self, transcript: Transcript, puzzle: Puzzle, budget: Budget, has_echoes: bool = True
    ) -> None:
        self._puzzle, self._budget = puzzle, budget
        if has_echoes:
            transcript = without_echoes(transcript, puzzle.rules.colors)
        self._transcript = transcript
        self._pegs = _commonest_naming(transcript, puzzle)
        """The peg that each name means, for trying out where a list of moves belongs."""
        self._stated = list(stated_positions(transcript, puzzle, budget))
        if self._stated and not self._has_moves():
            self._transcript = with_positions_as_moves(transcript, self._stated, puzzle, budget)
            # The positions are now the moves, which bear the likeliest names and need no check.
            self._stated = []
            self._pegs = peg_orders(puzzle)[0]

    def _has_moves(self) -> bool:
        """Return whether the text has moves, other than prose that reads like one by chance."""
        items = with_settled_kinds(self._transcript, self._pegs, extract=True).items
        return any(item.move and item.kind is not ItemKind.PAIR for item in items)

    def answer(self, extract: bool, may_be_cut: bool) -> Answer:
        """Return the answer, with the guesses that were made in choosing it.

        `extract` says that the text is a reply with prose around its answer; if that finds no
        stage, it is read again without. `may_be_cut` says that the text may have been cut short.
        """
        transcript = with_settled_kinds(self._transcript, self._pegs, extract)
        finder = RunFinder(transcript, extract)
        runs, rest = finder.find(self._budget), finder.coming
        # What follows the last move becomes an empty run if it shows a break or a fault.
        is_cut_off = runs and rest.elision and Sign.CUT_OFF in rest.elision.item.signs
        if extract and rest.is_unclosed and may_be_cut and Sign.NAMES_THE_LIST in rest.lead:
            runs.append(replace(rest, is_bracketed=True))
        elif is_cut_off or (not extract and (rest.fault or rest.elision or rest.is_unclosed)):
            runs.append(rest)

        def chosen(imposed: dict[int, Role]) -> ChosenRuns:
            draft = Draft(transcript, self._puzzle, self._pegs, self._budget, len(runs))
            return choose_stages(runs, draft, extract, imposed)

        def with_role(index: int, role: Role) -> Answer:
            return self._joined(chosen({index: role}))

        choice = chosen(imposed={})
        if not choice.stages:
            return self.answer(False, may_be_cut) if extract else self._answer_without_a_list()
        answer = self._joined(choice)
        guesses = [
            *self._guesses_about_runs(choice, runs, with_role),
            *self._guesses_about_order(choice, answer),
            *self._guesses_about_words(choice, rest, answer),
            *self._guesses_about_moves_left_out(choice, answer),
        ]
        is_in_open_code = extract and may_be_cut and finder.is_in_a_fence and not rest.follows_words
        is_cut = is_in_open_code and choice.stages[-1] is runs[-1]
        return replace(answer, guesses=guesses, truncated=answer.truncated or is_cut)

    def _answer_without_a_list(self) -> Answer:
        """Return an answer of no moves, in which the line likeliest to be one is unreadable."""
        items, moves = self._transcript.items, self._transcript.moves
        nothing = Answer(items, moves.codes[:0], moves.lines[:0])
        words = self._transcript.others_of(ItemKind.PROSE, ItemKind.COMMENT)
        for code, line, _ in chain(moves.rows(), words.rows()):
            if items[code].kind is not ItemKind.COMMENT or Sign.PEG in items[code].signs:
                unreadable = ItemPlace(0, line, items[code])
                return replace(nothing, unreadable=unreadable, spans=((line, line),))
        return nothing

    def _joined(self, choice: ChosenRuns) -> Answer:
        """Join the chosen stages into one answer, as far as the first elision."""
        moves = self._transcript.moves
        parts: list[Column] = []
        spans: list[tuple[int, int]] = []
        stated: list[tuple[int, Position]] = []
        unreadable, count, truncated = None, 0, choice.has_gap
        for run in choice.stages:
            part = moves.only(slice(run.begin, run.end_of_listed_moves))
            lines = part.lines[[0, -1]].tolist() if len(part.codes) else []
            is_after_the_break = run.fault and run.elision and run.elision.line < run.fault.line
            if run.fault and not unreadable and not is_after_the_break:
                before = min(max(0, run.fault.moves_before - run.begin), len(part.codes))
                unreadable = run.fault._replace(moves_before=count + before)
                lines.append(run.fault.line)
            # A stage that no words set apart shares the span of the stage before.
            if lines and spans and (not run.follows_words or min(lines) == spans[-1][1]):
                lines.extend(spans.pop())
            spans += [(min(lines), max(lines))] if lines else []
            stated += ((count + moved, position) for moved, position in self._stated_in(run))
            parts.append(part)
            count += len(part.codes)
            truncated = choice.has_gap or run.is_unclosed or bool(run.elision)
            if run.elision:
                break
        whole = Column.joined(parts or [moves.only(slice(0))])
        items = self._transcript.items
        return Answer(items, whole.codes, whole.lines, unreadable, truncated, stated, tuple(spans))

    def _stated_in(self, run: Run) -> Iterator[tuple[int, Position]]:
        """Yield each position stated in the run, after the count of its moves up to there."""
        first, last = (
            bisect_right(self._stated, moves, key=lambda stated: stated.moves_before)
            for moves in (run.begin, run.end_of_listed_moves)
        )
        for line, moves_before, position in self._stated[first:last]:
            if run.next_words_line is None or line <= run.next_words_line:
                yield moves_before - run.begin, position

    def _guesses_about_runs(
        self, choice: ChosenRuns, runs: Sequence[Run], with_role: Callable[[int, Role], Answer]
    ) -> Iterator[Guess]:
        """Yield a guess for each run whose role was not sure, the latest first.

        `with_role` chooses again with one run's role imposed. That goes through all the runs, so
        only the first few guesses may get an other reading.
        """
        lines = self._transcript.moves.lines
        last_list = max((n for n, run in enumerate(runs) if len(run) > 1), default=len(runs))
        latest_first = islice(reversed(choice.guesses.items()), _MOST_GUESSES)
        for tried, (index, (role, other)) in enumerate(latest_first):
            assert other
            line = int(lines[min(runs[index].begin, len(lines) - 1)])
            detail = (
                f"this was taken for {role.value}, and may be {other.value}; "
                "put the answer alone between <answer> tags, with `extract`"
            )
            can_be_tried = (tried + 1) * len(runs) <= _MOST_RUNS_CHOSEN_AGAIN
            other_reading = partial(with_role, index, other) if can_be_tried else None
            is_a_remark = len(runs[index]) == 1 and index > last_list
            yield Guess(line, "which_moves", detail, other_reading, is_a_last_remark=is_a_remark)

    def _guesses_about_order(self, choice: ChosenRuns, answer: Answer) -> Iterator[Guess]:
        """Yield a guess if the moves of a single list are numbered out of their order."""
        run = choice.stages[0]
        numbers = self._transcript.moves.counts[run.begin : run.end]
        if len(numbers) != len(answer.codes) or not len(numbers) or numbers.min() == NO_NUMBER:
            return
        falls = np.flatnonzero(np.diff(numbers) < 0) + 1
        # A list may count from 1 again, but then a number comes twice.
        if len(falls) and (numbers[falls].max() > 1 or len(np.unique(numbers)) == len(numbers)):
            in_order = replace(answer, codes=answer.codes[np.argsort(numbers, kind="stable")])
            detail = "the moves were played as they stand, but their numbers fall here; sort them"
            yield Guess(int(answer.move_lines[falls[0]]), "which_moves", detail, lambda: in_order)

    def _guesses_about_moves_left_out(self, choice: ChosenRuns, answer: Answer) -> Iterator[Guess]:
        """Yield guesses that put back moves which were set aside, and might be meant after all.

        A few near the answer's start are put back one at a time, and then two whole stretches.
        """
        moves = self._transcript.moves
        if len(answer.codes) == len(moves.codes) or answer.truncated or answer.unreadable:
            return
        is_graded = np.zeros(len(moves.codes), np.bool_)
        for run in choice.stages:
            is_graded[run.begin : run.end] = True

        def also_with(begin: int, end: int) -> Answer:
            is_wanted = is_graded.copy()
            is_wanted[begin:end] = True
            return replace(answer, codes=moves.codes[is_wanted])

        left_out = np.flatnonzero(~is_graded)
        first, last = choice.stages[0].begin, choice.stages[-1].end
        nearest = left_out[max(0, np.searchsorted(left_out, first) - 2) :][:_MOST_MOVES_PUT_BACK]
        spans = [(index, index + 1) for index in nearest.tolist()]
        spans += [(int(left_out[0]), last), (int(nearest[-1]), len(moves.codes))]
        for begin, end in spans:
            line, other = int(moves.lines[begin]), partial(also_with, begin, end)
            yield Guess(line, "line_left_out", _LEFT_OUT, other, is_remote=True)

    def _guesses_about_words(
        self, choice: ChosenRuns, rest: Run, answer: Answer
    ) -> Iterator[Guess]:
        """Yield guesses about words that may be a move, were not read, or take the answer back.

        `rest` is what follows the last run.
        """
        for run in choice.misfits[:1]:
            before = int(np.searchsorted(answer.move_lines, run.suspect_line or 0))
            yield Guess(run.suspect_line or 0, "line_left_out", _LEFT_OUT, matters_from=before)
        if rest.suspect_line and not answer.truncated:
            before = len(answer.codes)
            yield Guess(rest.suspect_line, "line_left_out", _LEFT_OUT, matters_from=before)
        for _, line, _ in self._transcript.others_of(ItemKind.UNREAD).only(slice(1)).rows():
            detail = "so much is not moves that a part was not read; send the list alone"
            yield Guess(line, "not_read", detail)
        is_disowned = choice.stages[0].is_disowned and choice.stages[0].begin == 0
        if (is_disowned or Sign.RETRACTS in rest.lead) and answer.spans:
            detail = "the words around this list may take it back; remove them, or the list"
            nothing = replace(answer, codes=answer.codes[:0], unreadable=None)
            yield Guess(answer.spans[-1][1], "retracted", detail, lambda: nothing)


def _commonest_naming(transcript: Transcript, puzzle: Puzzle) -> PegsByName:
    """Return the order (see `names.py`) that covers the most uses of pegs' names in the moves."""
    orders = peg_orders(puzzle)
    if puzzle.labels_given:
        return orders[0]
    uses = Counter[str]()
    counts = np.bincount(transcript.moves.codes[:_MOVES_SAMPLED]).tolist()
    for item, count in zip(transcript.items, counts, strict=False):
        for name in item.move.names if item.move else ():
            uses[name] += count * (1 if item.kind is ItemKind.PAIR else 3)
    return max(orders, key=lambda order: sum(uses[name] for name in uses.keys() & order.keys()))
