"""Read an answer in whatever form it comes."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice

from hanoi_core.budget import Budget
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.reading import markup
from hanoi_core.reading.choosing.chosen import Answer
from hanoi_core.reading.choosing.selection import Selector
from hanoi_core.reading.names import usual_names
from hanoi_core.reading.numbering import DiskNumbering
from hanoi_core.reading.own_row import own_row
from hanoi_core.reading.parsing.dialect import Dialect, dialect_of
from hanoi_core.reading.parsing.endings import (
    end_of_whole_moves,
    end_of_words,
    with_elision_at,
    without_last_piece,
)
from hanoi_core.reading.parsing.json_answer import listed_values, read_values, shown
from hanoi_core.reading.parsing.lines import LineReader
from hanoi_core.reading.parsing.text_reader import TextReader
from hanoi_core.reading.text import decode_text, line_blocks, narrowed
from hanoi_core.reading.transcript import Transcript
from hanoi_core.rendering.style import Template

GivenMoves = str | bytes | Sequence[object] | Mapping[str, object]

_LONGEST_DOCUMENT = 16 << 20
_FRAME_LENGTH = 2000
_VALUES_SAMPLED = 100
_DOCUMENT_OPENS = re.compile(r"^[ \t]{0,9}(?:(?P<object>\{)|(?:\[\s{0,20}){3})", re.MULTILINE)
_TRAILING_COMMA = re.compile(r",(?=\s{0,99}[\]}])")
_LISTING_HEADER = re.compile(r"\s{0,9}(\d{1,2})\s{0,9}\n\d+[ \t]{0,9}(?=\n)")
_COUNT_LINE = re.compile(r"\s{0,9}(\d{1,9})[ \t]{0,9}(?=\n)")


@dataclass(frozen=True)
class Reading:
    """An answer, and how to find its lines again."""

    answer: Answer
    is_text: bool
    text_of: Callable[[int], str]
    """A line of text or a JSON value, counted from 1."""


@dataclass(frozen=True)
class AnswerReader:
    """Reads answers to one puzzle, in the way that a request's fields ask for."""

    puzzle: Puzzle
    budget: Budget
    template: Template | None = None
    extract: bool = False
    disk_numbers: str = "smallest_1"

    def read(self, moves: GivenMoves) -> Reading:
        if isinstance(moves, bytes):
            moves = decode_text(moves)
        if not isinstance(moves, str):
            return self._read_values(moves)
        text = narrowed(moves).removeprefix("\ufeff")
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if "<" in text:
            text = markup.without_thinking(text, self.budget)
        if (document := self._document(text)) is not None:
            return self._read_values(document)
        text = _without_counts(text, self.puzzle.disks)
        if row := own_row(text, self.puzzle, self.template):
            return self._read_values(row)
        return self._read_text(text)

    def _line_reader(self, dialect: Dialect) -> LineReader:
        numbering = DiskNumbering(self.disk_numbers, self.puzzle.disks)
        return LineReader(self.puzzle, dialect, self.template, numbering)

    def _read_values(self, given: object) -> Reading:
        values = listed_values(given)
        strings = [value[:400] for value in values[:_VALUES_SAMPLED] if isinstance(value, str)]
        dialect = (
            dialect_of(self.puzzle, "\n".join(strings))
            if strings
            else Dialect(usual_names(self.puzzle))
        )
        transcript = read_values(values, self._line_reader(dialect), self.budget)
        selector = Selector(transcript, self.puzzle, self.budget, has_echoes=False)
        answer = replace(selector.answer(extract=False, may_be_cut=False), guesses=())
        return Reading(answer, False, lambda number: shown(values[number - 1]))

    def _read_text(self, text: str) -> Reading:
        may_be_cut = True
        if self.extract:
            if "<" in text and (tagged := markup.last_answer_tags(text, self.budget)):
                text, may_be_cut = tagged[0], not tagged[1]
            text = markup.without_latex(text)
        text = markup.with_moves_on_one_line(text, self.budget)
        selector = Selector(self._transcript(text, may_be_cut), self.puzzle, self.budget)

        def text_of(number: int) -> str:
            return next(islice(chain.from_iterable(line_blocks(text)), number - 1, None), "")

        return Reading(selector.answer(self.extract, may_be_cut), True, text_of)

    def _transcript(self, text: str, may_be_cut: bool) -> Transcript:
        dialect, end = dialect_of(self.puzzle, text), end_of_words(text)
        whole_end = end_of_whole_moves(text, end)
        reader = TextReader(self._line_reader(dialect), self.budget, self.extract)
        transcript = reader.read(text, whole_end)
        moves, others = len(transcript.moves.codes), len(transcript.others.codes)
        if whole_end < end:
            return with_elision_at(transcript, moves, others, reader.last_line)
        if not may_be_cut:
            return transcript
        may_be_a_count = text.endswith("\n") or text.endswith(f"\n{moves}", 0, end)
        return without_last_piece(transcript, reader.last_line, dialect.names, may_be_a_count)

    def _document(self, text: str) -> object:
        """A saved page, solution or list of positions, perhaps under a title or in a fence."""
        opening = _DOCUMENT_OPENS.search(text, 0, _FRAME_LENGTH)
        if not opening or len(text) > _LONGEST_DOCUMENT:
            return None
        if opening["object"] and '"items"' not in text and '"moves"' not in text:
            return None
        begin, end = opening.start(), text.rfind("}" if opening["object"] else "]") + 1
        frame = f"{text[:begin]}\n{text[end:]}"
        if len(frame) > _FRAME_LENGTH or len(self._transcript(frame, False).moves.codes):
            return None
        with suppress(ValueError, RecursionError):
            return json.loads(_TRAILING_COMMA.sub("", text[begin:end]))
        return None


def _without_counts(text: str, disks: int) -> str:
    """Without the numbers that a listing or a judge's output opens with, which look like moves."""
    header, count = _LISTING_HEADER.match(text), _COUNT_LINE.match(text)
    if header and int(header[1]) == disks and "\n" in text[header.end() :].rstrip():
        return markup.only_line_ends(header[0]) + text[header.end() :]
    if count and int(count[1]) == text[count.end() :].rstrip().count("\n"):
        return markup.only_line_ends(count[0]) + text[count.end() :]
    return text
