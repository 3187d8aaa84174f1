"""An answer given as JSON values."""

import json
from collections.abc import Mapping, Sequence
from itertools import accumulate

from hanoi_core.errors import AmbiguousAnswer, InvalidField
from hanoi_core.puzzle import Move
from hanoi_core.reading.coded import CODE_BYTES, Answer, Coder, Place
from hanoi_core.reading.lines import LineReader, NoMoves, Reading
from hanoi_core.reading.records import from_fields, from_values

_BATCH = 1 << 14


def read_json(given: object, reader: LineReader, coder: Coder) -> Answer:
    items = _items(given)
    known: dict[object, bytes] = {}

    def code(item: object) -> bytes:
        key = item
        if isinstance(item, list | dict):
            key = tuple(item.items() if isinstance(item, dict) else item)
        try:
            return known[key]
        except TypeError:
            return coder.code(_reading(item, reader))
        except KeyError:
            if len(known) > _BATCH:
                known.clear()
            return known.setdefault(key, coder.code(_reading(item, reader)))

    def at(place: int) -> Place:
        ends = accumulate(len(code(item)) // CODE_BYTES for item in items)
        item = next(item for item, end in zip(items, ends, strict=True) if end > place)
        return None, item if isinstance(item, str) else _shown(item)

    for begin in range(0, len(items), _BATCH):
        coder.add(map(code, items[begin : begin + _BATCH]))
        if coder.hopeless:
            break
    return coder.answer(at, prose_around=False)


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


def _reading(item: object, reader: LineReader) -> Reading:
    if isinstance(item, str):
        return reader.read(item)
    if isinstance(item, Move):
        item = item.as_dict()
    said = None
    if isinstance(item, Mapping):
        said = from_fields(item.items(), reader.names)
    elif isinstance(item, Sequence):
        said = from_values(item, reader.names)
    return [said] if said else NoMoves.UNREADABLE


def _shown(item: object) -> str:
    try:
        return json.dumps(item, ensure_ascii=False, default=str)
    except (ValueError, TypeError, RecursionError):
        return type(item).__name__
