"""Read moves given as named or ordered values: objects, lists and table rows."""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from hanoi_core.reading.names import WrittenMove, known_name
from hanoi_core.reading.text import name_key

_LONGEST_VALUE = 200
_WHOLE = re.compile(r"(-?\d{1,9})(?:[.,]0+)?")
_NOT_A_LETTER = re.compile(r"[^a-z]")
_ROLES = {
    spelling: role
    for role, spellings in {
        "disk": ("disk", "disc", "ring", "diskid", "disknumber", "diskno"),
        "from": ("from", "source", "src", "frompeg", "sourcepeg", "fromrod", "start", "origin"),
        "to": ("to", "target", "dst", "dest", "destination", "topeg", "targetpeg", "torod", "end"),
        "moves": ("moves", "move"),
        "number": ("number", "step", "stepno", "moveid", "moveno", "movenumber"),
        "state": ("state", "position", "pegs", "stateafter", "board"),
    }.items()
    for spelling in spellings
}


def column_role(key: object) -> str | None:
    """Return the role of a key or column name, such as `from` for `Source peg`, or None."""
    return _ROLES.get(_NOT_A_LETTER.sub("", str(key)[:_LONGEST_VALUE].lower()))


def from_fields(
    fields: Iterable[tuple[object, object]], names: frozenset[str]
) -> WrittenMove | None:
    """Return the move in (key, value) pairs, or None. It needs a target, and a source or a disk."""
    values: Mapping[str | None, object] = {column_role(key): value for key, value in fields}
    if values.get("from") is None:
        disk, target = _WHOLE.fullmatch(_text(values.get("disk"))), _name(values.get("to"), names)
        return WrittenMove(int(disk[1]), None, target) if disk and target else None
    return from_values((values.get("disk"), values.get("from"), values.get("to")), names)


def from_values(values: Sequence[object], names: frozenset[str]) -> WrittenMove | None:
    """Return the move in `[disk, from, to]` or `[from, to]`, or None if the values are not one."""
    if len(values) not in (2, 3):
        return None
    source, target = (_name(value, names) for value in values[-2:])
    if not source or not target:
        return None
    if len(values) == 2 or values[0] in (None, ""):
        return WrittenMove(None, source, target)
    disk = _WHOLE.fullmatch(_text(values[0]))
    return WrittenMove(int(disk[1]), source, target) if disk else None


def _name(value: object, names: frozenset[str]) -> str:
    """Return the name key of the peg that a value names: `1` for 1.0, and `a` for "Peg A"."""
    name = _text(value)
    whole = None if name in names else _WHOLE.fullmatch(name)
    return whole[1] if whole else known_name(name, names)


def _text(value: object) -> str:
    """Return a string's name key or a number's digits. Other values and huge numbers give ""."""
    if isinstance(value, str):
        return name_key(value[:_LONGEST_VALUE])
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return ""
    return str(value) if -1e9 < float(Decimal(value)) < 1e9 else ""
