"""Read an answer given as JSON values. Each value counts as one line."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from hanoi_core.budget import Budget
from hanoi_core.errors import AmbiguousAnswer, InvalidField
from hanoi_core.puzzles.puzzle import Move
from hanoi_core.reading.items import Item, ItemKind, Line
from hanoi_core.reading.parsing.lines import LONGEST_LINE, LineReader
from hanoi_core.reading.transcript import Recorder, Transcript

_BATCH = 1 << 14


def listed_values(given: object) -> Sequence[object]:
    """Return the moves of a list, a page of moves, a solution, or a page of one solution."""
    if isinstance(given, Mapping):
        given = given.get("items", given.get("moves", [given]))
    if isinstance(given, str) or not isinstance(given, Sequence):
        raise InvalidField("moves", "must be text, a list of moves, or an object with such a list")
    if given and isinstance(first := given[0], Mapping) and isinstance(first.get("moves"), list):
        if len(given) > 1:
            raise AmbiguousAnswer("moves", f"holds {len(given)} solutions; send one at a time")
        return list(first["moves"])
    return given


def read_values(values: Sequence[object], reader: LineReader, budget: Budget) -> Transcript:
    """Return the transcript of the values. Reading stops once too many of them are not moves."""
    recorder, known = Recorder(budget), dict[object, bytes]()

    def packed(value: object) -> bytes:
        # True equals 1 as a key, but it is no disk and no peg. So a key says if it holds a bool.
        key = value
        if isinstance(value, list | tuple):
            key = (*value, bool in map(type, value))
        elif isinstance(value, dict):
            key = (*value.items(), bool in map(type, value.values()))
        try:
            return known[key]
        except TypeError:  # A nested value cannot be a key, so it is read each time.
            return recorder.packed(_line(value, reader))
        except KeyError:
            return known.setdefault(key, recorder.packed(_line(value, reader)))

    for begin in range(0, len(values), _BATCH):
        batch = values[begin : begin + _BATCH]
        if len(known) > _BATCH:
            known.clear()
        # Strings are read together, so that they show their shape.
        short = dict.fromkeys(v for v in batch if type(v) is str and len(v) <= LONGEST_LINE)
        strings = [string for string in short if string not in known]
        for string, line in zip(strings, reader.read(strings), strict=True):
            known[string] = recorder.packed(_strict(line.items))
        recorder.add(map(packed, batch))
        if recorder.is_swamped:
            break
    return recorder.transcript()


def _strict(items: Iterable[Item]) -> Line:
    """Return a line of the items. Among values, prose is a broken move, and a mention is a move."""
    broken = (i._replace(kind=ItemKind.BROKEN) if i.kind is ItemKind.PROSE else i for i in items)
    return Line([item._replace(kind=ItemKind.MOVE) if item.move else item for item in broken])


def _line(value: object, reader: LineReader) -> Line:
    """Return the items of one value. One that is no text, move or position is a broken move."""
    if isinstance(value, str):
        return _strict(chain.from_iterable(reader.read_long(value)))
    if isinstance(value, Move):
        value = value.as_dict()
    item: Item | None = Item(ItemKind.BROKEN)
    if isinstance(value, Mapping):
        item = reader.records.from_fields(value.items(), Item(ItemKind.MOVE))
    elif isinstance(value, Sequence):
        item = reader.records.from_values(value, Item(ItemKind.MOVE))
    if not item or item.move or item.signs:
        return Line([item] if item else [])
    (as_text,) = reader.read([shown(value)[:LONGEST_LINE]])
    is_position = [item.kind for item in as_text.items] == [ItemKind.POSITION]
    return as_text if is_position else Line([Item(ItemKind.BROKEN)])


def shown(value: object) -> str:
    """Return a value as text: a string as it is, others as JSON, or else its type's name."""
    if isinstance(value, str):
        return value
    try:
        return json.dumps(value, ensure_ascii=False, default=str)
    except (ValueError, TypeError, RecursionError):
        return type(value).__name__
