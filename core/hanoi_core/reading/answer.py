"""Read an answer in whatever form it comes."""

import json
import re
from collections.abc import Callable, Mapping, Sequence

from hanoi_core.puzzle import Puzzle
from hanoi_core.reading.coded import Answer, Coder
from hanoi_core.reading.extraction import last_move_list
from hanoi_core.reading.json_answer import read_json
from hanoi_core.reading.lines import LineReader
from hanoi_core.reading.own_row import own_row
from hanoi_core.reading.text import count_line_ends, decode_text
from hanoi_core.reading.text_answer import TextAnswer
from hanoi_core.rendering.style import Template

GivenMoves = str | bytes | Sequence[object] | Mapping[str, object]

_LONGEST_DOCUMENT = 16 << 20
_DOCUMENT = re.compile(r'\s*\{(?=.*"(?:items|moves)")', re.DOTALL)
_LISTING_HEADER = re.compile(r"\s{0,9}(\d{1,2})\s{0,9}[\r\n]\d+[ \t]{0,9}(?=[\r\n])")


def read_answer(
    puzzle: Puzzle,
    moves: GivenMoves,
    template: Template | None,
    extract: bool,
    tick: Callable[[], None],
) -> Answer:
    """`tick` is called every few thousand moves, and may raise to stop the work."""
    reader, coder = LineReader(puzzle, template), Coder(tick)
    if isinstance(moves, bytes):
        moves = decode_text(moves)
    if not isinstance(moves, str):
        return read_json(moves, reader, coder)
    text, first_line = moves.removeprefix("\ufeff"), 1
    if extract:
        begin, end = last_move_list(text, reader)
        text, first_line = text[begin:end], 1 + count_line_ends(text, begin)
    if (document := _document(text)) is not None:
        return read_json(document, reader, coder)
    if (header := _LISTING_HEADER.match(text)) and int(header[1]) == puzzle.disks:
        text, first_line = text[header.end() :], first_line + count_line_ends(text, header.end())
    if row := own_row(text, puzzle, template):
        return read_json(row, reader, coder)
    return TextAnswer(text, puzzle.disks, reader, coder).read(first_line)


def _document(text: str) -> Mapping[str, object] | None:
    """A saved page or solution."""
    if len(text) > _LONGEST_DOCUMENT or not _DOCUMENT.match(text):
        return None
    try:
        document: dict[str, object] = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return document
