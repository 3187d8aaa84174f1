"""An answer given as JSON values."""

import json
from collections.abc import Mapping, Sequence
from itertools import accumulate

from hanoi_core.budget import Budget
from hanoi_core.errors import AmbiguousAnswer, InvalidField
from hanoi_core.puzzle import Move, Puzzle
from hanoi_core.reading.coded import CODE_BYTES, Answer, Coder, Origin
from hanoi_core.reading.notation import Kind, Line, Notation
from hanoi_core.reading.records import from_fields, from_values
from hanoi_core.rendering.style import Template

_BATCH = 1 << 14
_SAMPLE_ITEMS = 100
_LONGEST_SAMPLED = 400
_LONGEST_POSITION = 8000


def read_json(given: object, puzzle: Puzzle, template: Template | None, budget: Budget) -> Answer:
    items, coder = _items(given), Coder(budget)
    strings = [
        item
        for item in items[:_SAMPLE_ITEMS]
        if isinstance(item, str) and len(item) < _LONGEST_SAMPLED
    ]
    notation = Notation(puzzle, template, strings, budget)
    known: dict[object, bytes] = {}

    def code(item: object) -> bytes:
        key = item
        if isinstance(item, list | dict):
            key = tuple(item.items() if isinstance(item, dict) else item)
        try:
            return known[key]
        except TypeError:
            return coder.code(_line(item, notation))
        except KeyError:
            if len(known) > _BATCH:
                known.clear()
            return known.setdefault(key, coder.code(_line(item, notation)))

    def origin_of(index: int) -> Origin:
        ends = accumulate(len(code(item)) // CODE_BYTES for item in items)
        item = next(item for item, end in zip(items, ends, strict=True) if end > index)
        return Origin(None, item if isinstance(item, str) else _shown(item))

    for begin in range(0, len(items), _BATCH):
        coder.add(map(code, items[begin : begin + _BATCH]))
        if coder.hopeless:
            break
    coder.read_lone_positions_as_moves(puzzle)
    return coder.answer(origin_of, prose_around=False)


def _items(given: object) -> Sequence[object]:
    """The moves of a list, a page of moves, a solution, or a page of one solution."""
    if isinstance(given, Mapping):
        given = given.get("items", given.get("moves", [given]))
    if isinstance(given, str) or not isinstance(given, Sequence):
        raise InvalidField("moves", "must be text, a list of moves, or an object with such a list")
    if given and isinstance(first := given[0], Mapping) and isinstance(first.get("moves"), list):
        if len(given) > 1:
            raise AmbiguousAnswer("moves", f"holds {len(given)} solutions; send one at a time")
        return list(first["moves"])
    return given


def _line(item: object, notation: Notation) -> Line:
    if isinstance(item, str):
        return notation.read(item)
    if isinstance(item, Move):
        item = item.as_dict()
    move = None
    if isinstance(item, Mapping):
        move = from_fields(item.items(), notation.reader.names)
    elif isinstance(item, Sequence):
        move = from_values(item, notation.reader.names)
    if move:
        return Line(Kind.MOVES, [move])
    as_text = notation.read(_shown(item)[:_LONGEST_POSITION])
    return as_text if as_text.position else Line(Kind.UNREADABLE)


def _shown(item: object) -> str:
    try:
        return json.dumps(item, ensure_ascii=False, default=str)
    except (ValueError, TypeError, RecursionError):
        return type(item).__name__
