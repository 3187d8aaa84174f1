"""Read an answer in whatever form it comes."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from hanoi_core.budget import Budget
from hanoi_core.puzzle import Puzzle
from hanoi_core.reading.coded import Answer
from hanoi_core.reading.endings import end_of_words
from hanoi_core.reading.extraction import extracted
from hanoi_core.reading.json_answer import read_json
from hanoi_core.reading.lines import LineReader, NoMoves
from hanoi_core.reading.markup import (
    last_answer_tags,
    only_line_ends,
    without_latex,
    without_thinking,
)
from hanoi_core.reading.notation import Notation
from hanoi_core.reading.own_row import own_row
from hanoi_core.reading.positions import position_finder
from hanoi_core.reading.tables import rejoined
from hanoi_core.reading.text import decode_text, narrowed
from hanoi_core.reading.text_answer import TextAnswer
from hanoi_core.rendering.style import Template

GivenMoves = str | bytes | Sequence[object] | Mapping[str, object]

_LONGEST_DOCUMENT = 16 << 20
_FRAME_LENGTH = 2000
_SAMPLE_LENGTH = 30_000
_SAMPLE_LINES = 250
_DOCUMENT_OPENS = re.compile(r"^[ \t]{0,9}(?:(?P<object>\{)|(?:\[\s{0,20}){3})", re.MULTILINE)
_TRAILING_COMMA = re.compile(r",(?=\s{0,99}[\]}])")
_LISTING_HEADER = re.compile(r"\s{0,9}(\d{1,2})\s{0,9}\n\d+[ \t]{0,9}(?=\n)")
_COUNT_LINE = re.compile(r"\s{0,9}(\d{1,9})[ \t]{0,9}(?=\n)")


def read_answer(
    puzzle: Puzzle, moves: GivenMoves, template: Template | None, extract: bool, budget: Budget
) -> Answer:
    if isinstance(moves, bytes):
        moves = decode_text(moves)
    if not isinstance(moves, str):
        return read_json(moves, puzzle, template, budget)
    text = narrowed(moves).removeprefix("\ufeff")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "<" in text:
        text = without_thinking(text, budget)
    reader = LineReader(puzzle, template, budget)
    if (document := _document(text, reader)) is not None:
        return read_json(document, puzzle, template, budget)
    if row := own_row(text := _without_counts(text, puzzle.disks), puzzle, template):
        return read_json(row, puzzle, template, budget)
    text = position_finder(puzzle).on_one_line(text, text[:_SAMPLE_LENGTH])
    if extract:
        return _read_reply(puzzle, text, template, reader)
    return _read_list(puzzle, rejoined(text, reader), template, budget, may_be_cut=True)


def _read_list(
    puzzle: Puzzle, text: str, template: Template | None, budget: Budget, may_be_cut: bool
) -> Answer:
    opening = text.lstrip("\n")[:_SAMPLE_LENGTH].split("\n")
    is_whole = len(text) <= _SAMPLE_LENGTH
    sample = (opening if is_whole else opening[:-1] or opening)[:_SAMPLE_LINES]
    answer = TextAnswer(text, puzzle, Notation(puzzle, template, sample, budget), may_be_cut).read()
    ends = (0, len(answer.codes) - 1) if len(answer.codes) else ()
    origins = [*map(answer.locate, ends), *([answer.unreadable[1]] if answer.unreadable else [])]
    numbers = [origin.line for origin in origins if origin.line]
    return replace(answer, lines=((min(numbers), max(numbers)),) if numbers else ())


def _read_reply(
    puzzle: Puzzle, reply: str, template: Template | None, reader: LineReader
) -> Answer:
    budget = reader.budget
    reply, is_closed = (last_answer_tags(reply, budget) if "<" in reply else None) or (reply, False)
    reply = rejoined(without_latex(reply), reader)
    # The answer may be anywhere, but mostly comes last.
    sample = reply[-_SAMPLE_LENGTH:].split("\n")[-_SAMPLE_LINES:]
    if len(sample) <= reply.count("\n"):
        sample = reply[:_SAMPLE_LENGTH].lstrip("\n").split("\n")[:-1][:_SAMPLE_LINES] + sample[1:]
    notation = Notation(puzzle, template, sample, budget, in_prose=True)
    found = extracted(reply, notation, may_be_cut=not is_closed)
    if not found:
        return _read_list(puzzle, reply, template, budget, may_be_cut=not is_closed)
    text, lines_after = (
        found.text,
        reply.count("\n", 0, end_of_words(reply)) + 1 - found.spans[-1][1],
    )
    is_open_fence = not is_closed and reply.count("```") % 2 == 1 and lines_after <= 1
    answer = _read_list(
        puzzle, text, template, budget, may_be_cut=not is_closed and not lines_after
    )
    first, last = answer.lines[0] if answer.lines else (1, 0)
    spans = ((max(begin, first), min(end, last)) for begin, end in found.spans)
    return replace(
        answer,
        truncated=answer.truncated or found.has_gap or is_open_fence,
        lines=tuple((begin, end) for begin, end in spans if begin <= end),
    )


def _without_counts(text: str, disks: int) -> str:
    """Without the numbers that a listing or a judge's output opens with, which look like moves."""
    header, count = _LISTING_HEADER.match(text), _COUNT_LINE.match(text)
    if header and int(header[1]) == disks and "\n" in text[header.end() :].rstrip():
        return only_line_ends(header[0]) + text[header.end() :]
    if count and int(count[1]) == text[count.end() :].rstrip().count("\n"):
        return only_line_ends(count[0]) + text[count.end() :]
    return text


def _document(text: str, reader: LineReader) -> object:
    """A saved page, solution or list of positions, perhaps under a title or in a fence."""
    opening = _DOCUMENT_OPENS.search(text, 0, _FRAME_LENGTH)
    if not opening or len(text) > _LONGEST_DOCUMENT:
        return None
    if opening["object"] and '"items"' not in text and '"moves"' not in text:
        return None
    begin, end = opening.start(), text.rfind("}" if opening["object"] else "]") + 1
    frame = f"{text[:begin]}\n{text[end:]}"
    if len(frame) > _FRAME_LENGTH or any(
        reader.read(line) not in ([], NoMoves.PROSE) for line in frame.splitlines()
    ):
        return None
    with suppress(ValueError, RecursionError):
        return json.loads(_TRAILING_COMMA.sub("", text[begin:end]))
    return None
