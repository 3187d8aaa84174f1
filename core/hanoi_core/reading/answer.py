"""Read an answer in whatever form it comes."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from hanoi_core.budget import Budget
from hanoi_core.puzzle import Puzzle
from hanoi_core.reading.coded import Answer, Coder
from hanoi_core.reading.extraction import last_move_list
from hanoi_core.reading.json_answer import read_json
from hanoi_core.reading.lines import LineReader, NoMoves
from hanoi_core.reading.own_row import own_row
from hanoi_core.reading.text import count_line_ends, decode_text
from hanoi_core.reading.text_answer import TextAnswer
from hanoi_core.rendering.style import Template

GivenMoves = str | bytes | Sequence[object] | Mapping[str, object]

_LONGEST_DOCUMENT = 16 << 20
_FRAME_LENGTH = 2000
_OBJECT_OPENS = re.compile(r"^[ \t]{0,9}\{", re.MULTILINE)
_TRAILING_COMMA = re.compile(r",(?=\s{0,99}[\]}])")
_LISTING_HEADER = re.compile(r"\s{0,9}(\d{1,2})\s{0,9}[\r\n]\d+[ \t]{0,9}(?=[\r\n])")


def read_answer(
    puzzle: Puzzle,
    moves: GivenMoves,
    template: Template | None,
    extract: bool,
    budget: Budget,
) -> Answer:
    reader, coder = LineReader(puzzle, template, budget), Coder(budget)
    if isinstance(moves, bytes):
        moves = decode_text(moves)
    if not isinstance(moves, str):
        return read_json(moves, reader, coder)
    text, first_line = moves.removeprefix("\ufeff"), 1
    if extract:
        begin, end = last_move_list(text, reader)
        text, first_line = text[begin:end], 1 + count_line_ends(text, begin)
    if (document := _document(text, reader)) is not None:
        return read_json(document, reader, coder)
    if (header := _LISTING_HEADER.match(text)) and int(header[1]) == puzzle.disks:
        text, first_line = text[header.end() :], first_line + count_line_ends(text, header.end())
    if row := own_row(text, puzzle, template):
        return read_json(row, reader, coder)
    return TextAnswer(text, puzzle.disks, reader, coder).read(first_line)


def _document(text: str, reader: LineReader) -> object:
    """A saved page or solution, perhaps under a title or in a fence; otherwise None."""
    opening = _OBJECT_OPENS.search(text, 0, _FRAME_LENGTH)
    if not opening or len(text) > _LONGEST_DOCUMENT or not ('"items"' in text or '"moves"' in text):
        return None
    begin, end = opening.start(), text.rfind("}") + 1
    frame = f"{text[:begin]}\n{text[end:]}"
    if len(frame) > _FRAME_LENGTH or any(
        reader.read(line) not in ([], NoMoves.PROSE) for line in frame.splitlines()
    ):
        return None
    with suppress(ValueError, RecursionError):
        return json.loads(_TRAILING_COMMA.sub("", text[begin:end]))
    return None
