"""Find the last complete move list in a longer reply."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import chain

from hanoi_core.budget import Budget
from hanoi_core.caches import Memo
from hanoi_core.reading.layout import rejoined
from hanoi_core.reading.lines import LineReader, NoMoves, Reading
from hanoi_core.reading.text import line_blocks

Span = tuple[int, int]

_MOST_CANDIDATES = 200
_LINES_TRIED = 50
_ANSWER_TAG = re.compile(r"<(/?)answer>", re.IGNORECASE)
_FENCE = re.compile(r"```(?:[a-zA-Z+-]{0,20}[ \t]{0,9}(?=[\r\n]))?")
_LIST_EVENT = re.compile(
    r"""(?P<named>\bmoves["'*`]{0,3}\s{0,9}[=:]\s{0,9})?\[(?P<flat>[^\[\]#/]{0,99}\])?|\]"""
    r"|(?:#|//)[^\r\n]*",
    re.IGNORECASE,
)
# Other headings only divide one list into stages.
_FRESH_START = re.compile(
    r"\b(?:again|actually|answer|attempt|correct(?:ed|ion)?|instead|revised|solution|try)\b",
    re.IGNORECASE,
)
_LINE = re.compile(r"[^\r\n]+")


def last_move_list(text: str, reader: LineReader) -> Span:
    """Answer tags come first. Within them or without: the last list or fence that holds moves."""
    begin, end = _last_answer(text, reader.budget) or (0, len(text))
    candidates = chain(
        deque(_named_lists(text, begin, end, reader.budget), _MOST_CANDIDATES),
        deque(_fenced(text, begin, end, reader.budget), _MOST_CANDIDATES),
    )
    for span in _innermost_last(sorted(candidates, key=lambda span: span[1])):
        if _has_moves(text[span[0] : span[1]], reader):
            return span
    return (begin, end) if end < len(text) else _last_run(text, reader)


def _innermost_last(spans: list[Span]) -> Iterator[Span]:
    """Latest first; but a named list goes before the fence around it, which may hold code too."""
    while spans:
        outer = spans.pop()
        while spans and spans[-1][0] >= outer[0]:
            yield spans.pop()
        yield outer


def _last_answer(text: str, budget: Budget) -> Span | None:
    opened: int | None = None
    last = None
    for tag in budget.charged(_ANSWER_TAG.finditer(text)):
        if not tag[1]:
            opened = tag.end()
        elif opened is not None:
            last = (opened, tag.start())
            opened = None
    return last


def _fenced(text: str, begin: int, end: int, budget: Budget) -> Iterator[Span]:
    fences = budget.charged(_FENCE.finditer(text, begin, end))
    for opening, closing in zip(fences, fences, strict=False):
        yield opening.end(), closing.start()


def _named_lists(text: str, begin: int, end: int, budget: Budget) -> Iterator[Span]:
    """Each `moves = [...]` whose brackets close."""
    opened = depth = 0
    for event in budget.charged(_LIST_EVENT.finditer(text, begin, end)):
        if event["named"]:
            opened, depth = event.end("named"), 0 if event["flat"] else 1
        elif not depth or event["flat"] or event[0] not in "[]":
            continue
        else:
            depth += 1 if event[0] == "[" else -1
        if not depth:
            yield opened, event.end()


def _has_moves(text: str, reader: LineReader) -> bool:
    """Judged by its start, so that a list with a fault in it is still the one that is graded."""
    lines = next(line_blocks(rejoined(text[:20_000], reader)), [])[:_LINES_TRIED]
    pieces = (piece for line in lines for piece in (line, *re.findall(r"\[[^\[\]]+\]", line)[:1]))
    return "[]" not in text[:200] and any(_holds_moves(reader.read(piece)) for piece in pieces)


def _holds_moves(reading: Reading) -> bool:
    return isinstance(reading, list) and bool(reading)


def _last_run(text: str, reader: LineReader) -> Span:
    """The last lines of moves with no prose among them, with any faulty lines that touch them."""
    last: Span = (0, len(text))
    opened: int | None = None
    faulty_from: int | None = None
    readings = Memo(reader.read, weigh=lambda line, _: 4 * len(line))
    for line in reader.budget.charged(_LINE.finditer(text)):
        reading = readings[line[0]]
        if _holds_moves(reading):
            if opened is None:
                opened = line.start() if faulty_from is None else faulty_from
            last, faulty_from = (opened, line.end()), None
        elif reading is NoMoves.UNREADABLE:
            if opened is not None and line.start() - last[1] <= len("\r\n"):
                last = (opened, line.end())
            elif faulty_from is None:
                faulty_from = line.start()
        else:
            faulty_from = None
            if reading is NoMoves.PROSE or _FRESH_START.search(line[0][:200]):
                opened = None
    return last
