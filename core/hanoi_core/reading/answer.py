"""Read an answer in whatever form it comes."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice

from hanoi_core.budget import Budget
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.template import Template
from hanoi_core.reading import markup
from hanoi_core.reading.choosing.chosen import Answer
from hanoi_core.reading.choosing.selection import Selector
from hanoi_core.reading.numbering import DiskNumbering
from hanoi_core.reading.parsing import endings
from hanoi_core.reading.parsing.dialect import Dialect, dialect_of
from hanoi_core.reading.parsing.json_answer import listed_values, read_values, shown
from hanoi_core.reading.parsing.lines import LineReader
from hanoi_core.reading.parsing.tables import find_table
from hanoi_core.reading.parsing.text_reader import TextReader
from hanoi_core.reading.text import line_blocks, with_wide_characters_escaped
from hanoi_core.reading.transcript import Transcript

GivenMoves = str | Sequence[object] | Mapping[str, object]

_LONGEST_DOCUMENT = 16 << 20
# The frame is the text around a JSON document, such as a title or a code fence.
_FRAME_LENGTH = 2000
_VALUES_SAMPLED = 100
_DOCUMENT_OPENS = re.compile(r"^[ \t]{0,9}(?:(?P<object>\{)|(?:\[\s{0,20}){3})", re.MULTILINE)
_TRAILING_COMMA = re.compile(r",(?=\s{0,99}[\]}])")
_LISTING_HEADER = re.compile(r"\s{0,9}(\d{1,2})\s{0,9}\n\d+[ \t]{0,9}(?=\n)")
_COUNT_LINE = re.compile(r"\s{0,9}(\d{1,9})[ \t]{0,9}(?=\n)")


@dataclass(frozen=True)
class Reading:
    """An answer, with a way to find its lines again."""

    answer: Answer
    is_text: bool
    """Whether the answer was read as lines of text, and not as a list of values."""
    text_of: Callable[[int], str]
    """A function that returns the line of text, or the JSON value, with a number counted from 1."""


@dataclass(frozen=True)
class AnswerReader:
    """A reader of answers to one puzzle, set up by a request's fields."""

    puzzle: Puzzle
    budget: Budget
    template: Template | None = None
    extract: bool = False
    """Whether the text is a reply, in which the answer has to be found among prose."""
    disk_numbers: str = "smallest_1"

    def read(self, moves: GivenMoves) -> Reading:
        """Read the answer in a text or in JSON values. A JSON document is read as values."""
        if not isinstance(moves, str):
            return self._read_values(moves)
        text = with_wide_characters_escaped(moves).removeprefix("\ufeff")
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if "<" in text:
            text = markup.without_thinking(text, self.budget)
        if (document := self._document(text)) is not None:
            return self._read_values(document)
        return self._read_text(_without_counts(text, self.puzzle.disks))

    def _line_reader(self, dialect: Dialect) -> LineReader:
        numbering = DiskNumbering(self.disk_numbers, self.puzzle.disks)
        return LineReader(self.puzzle, dialect, self.template, numbering)

    def _read_values(self, given: object) -> Reading:
        """Read a list that has one move in each value. No guesses are reported for it."""
        values = listed_values(given)
        strings = [value[:400] for value in values[:_VALUES_SAMPLED] if isinstance(value, str)]
        dialect = dialect_of(self.puzzle, "\n".join(strings))
        transcript = read_values(values, self._line_reader(dialect), self.budget)
        selector = Selector(transcript, self.puzzle, self.budget, has_echoes=False)
        answer = replace(selector.answer(extract=False, may_be_cut=False), guesses=())
        return Reading(answer, is_text=False, text_of=lambda number: shown(values[number - 1]))

    def _read_text(self, text: str) -> Reading:
        """Read an answer line by line. With `extract`, only its last `<answer>` is read, if any."""
        may_be_cut = True
        if self.extract:
            if "<" in text and (tagged := markup.last_answer_tags(text, self.budget)):
                text, is_closed = tagged
                may_be_cut = not is_closed
            text = markup.without_latex(text)
        text = markup.with_moves_on_one_line(text, self.budget)
        first_lines = text[:_FRAME_LENGTH].split("\n")
        if '"' in text and (table := find_table(first_lines, self.puzzle.pegs)):
            text = table.with_rows_on_one_line(text)
        selector = Selector(self._transcript(text, may_be_cut), self.puzzle, self.budget)

        def text_of(number: int) -> str:
            return next(islice(chain.from_iterable(line_blocks(text)), number - 1, None), "")

        return Reading(selector.answer(self.extract, may_be_cut), is_text=True, text_of=text_of)

    def _transcript(self, text: str, may_be_cut: bool) -> Transcript:
        """Parse a text into items. If it breaks off inside a move, an elision ends them.

        An unclosed bracket or quote always shows such a break. With `may_be_cut`, so does a last
        line that looks like the start of a move.
        """
        dialect, end = dialect_of(self.puzzle, text), len(text.rstrip())
        whole_end = endings.end_of_whole_moves(text, end)
        reader = TextReader(self._line_reader(dialect), self.budget, self.extract)
        transcript = reader.read(text, whole_end)
        move_count, last_line = len(transcript.moves.codes), reader.last_line
        if whole_end < end:
            return endings.with_elision_at(transcript, move_count, None, last_line)
        if not may_be_cut:
            return transcript
        # A bare number on the last line may be a total, and not the start of another move.
        may_be_a_count = text.endswith("\n") or text.endswith(f"\n{move_count}", 0, end)
        return endings.without_last_piece(transcript, last_line, dialect.names, may_be_a_count)

    def _document(self, text: str) -> object:
        """Return the JSON page, solution or list of positions that the text is, or None.

        It may stand under a title or in a fence, provided that this frame has no moves.
        """
        opening = _DOCUMENT_OPENS.search(text, 0, _FRAME_LENGTH)
        if not opening or len(text) > _LONGEST_DOCUMENT:
            return None
        if opening["object"] and '"items"' not in text and '"moves"' not in text:
            return None
        begin, end = opening.start(), text.rfind("}" if opening["object"] else "]") + 1
        frame = f"{text[:begin]}\n{text[end:]}"
        if len(frame) > _FRAME_LENGTH or len(self._transcript(frame, may_be_cut=False).moves.codes):
            return None
        with suppress(ValueError, RecursionError):
            return json.loads(_TRAILING_COMMA.sub("", text[begin:end]))
        return None


def _without_counts(text: str, disks: int) -> str:
    """Blank the numbers that a listing or a judge's output opens with, which look like moves.

    A listing opens with the number of disks and a count, and a judge's output with the number of
    lines that follow. Line numbers do not change.
    """
    header, count = _LISTING_HEADER.match(text), _COUNT_LINE.match(text)
    if header and int(header[1]) == disks and "\n" in text[header.end() :].rstrip():
        return markup.only_line_ends(header[0]) + text[header.end() :]
    if count and int(count[1]) == text[count.end() :].rstrip().count("\n"):
        return markup.only_line_ends(count[0]) + text[count.end() :]
    return text
