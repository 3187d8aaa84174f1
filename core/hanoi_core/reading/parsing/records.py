"""Read moves given as named or ordered values: objects, lists and table rows."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache

from hanoi_core.reading.items import Item, ItemKind, Sign
from hanoi_core.reading.names import WrittenMove, known_name
from hanoi_core.reading.numbering import DiskNumbering
from hanoi_core.reading.parsing import words
from hanoi_core.reading.parsing.descriptions import Describer
from hanoi_core.reading.text import name_key

Cells = list[tuple[str | None, str]]
"""The role and text of each of a record's values."""

_LONGEST_VALUE = 200
_WHOLE = re.compile(r"(-?\d{1,9})(?:[.,]0+)?")
_NOT_A_LETTER = re.compile(r"[^a-z]")
_ROLES = {name: role for role, names in words.COLUMN_NAMES.items() for name in names.split()}
# A name such as `rod_start` or `source_peg_id`: what it is about, its own word, and any endings.
_COLUMN_NAME = re.compile(
    f"(?:(?P<peg>{words.PEG_WORDS})|(?P<disk>{words.COLUMN_NAMES['disk']}))?(?P<word>[a-z]+?)"
    f"(?:{words.PEG_WORDS}|{words.COLUMN_NAME_ENDINGS})*".replace(" ", "|")
)


def column_role(key: object) -> str | None:
    """Return the role of a key or column name, such as `from` for `Source peg`, or None."""
    return _role_of(str(key)[:_LONGEST_VALUE])


@lru_cache(1024)
def _role_of(name: str) -> str | None:
    letters = _NOT_A_LETTER.sub("", name.lower())
    if letters in _ROLES or not (parts := _COLUMN_NAME.fullmatch(letters)):
        return _ROLES.get(letters)
    if parts["disk"] and parts["word"] in words.COLUMN_NAME_ENDINGS.split():
        return "disk"
    role = _ROLES.get(parts["word"])
    # `tower_size` and `peg_color` say nothing of the disk that moves, and `move_index` is no move.
    describes_the_disk = role in ("size", "color") and not parts["peg"]
    is_a_counter = role == "number" and not (parts["peg"] or parts["disk"])
    is_plain = role in ("disk", "from", "to", "note")
    return role if is_plain or describes_the_disk or is_a_counter else None


def _reversal_in(cells: Cells) -> Sign:
    is_said = any(text in words.REVERSALS for role, text in cells if role not in ("from", "to"))
    return Sign.REVERSES if is_said else Sign.NONE


class RecordReader:
    """A reader of one answer's records."""

    def __init__(
        self, names: frozenset[str], numbering: DiskNumbering, describer: Describer
    ) -> None:
        self._names, self._numbering, self._describer = names, numbering, describer

    def from_fields(self, fields: Iterable[tuple[object, object]], model: Item) -> Item | None:
        """Return `model` with the move in (key, value) pairs, a broken move, or None for no move.

        A move needs a target, and a source or a disk. A row such as `begin,NA,NA` holds none.
        """
        values = dict(cells := self._by_role(fields))
        disk, source, target = (values.get(role, "") for role in ("disk", "from", "to"))
        signs = _reversal_in(cells)
        if "to" in values and not (source or target or signs):
            return None
        if target and "?" not in (source, target) and (not disk or _WHOLE.fullmatch(disk)):
            source, target = known_name(source, self._names), known_name(target, self._names)
            move = WrittenMove(int(disk) if disk else None, source or None, target)
            item = self._described(model._replace(move=self._numbering.own_move(move)), cells)
            if source or (item.move and item.move.disk is not None):
                return item
        return model._replace(kind=ItemKind.BROKEN, signs=signs)

    def from_values(self, values: Sequence[object], model: Item) -> Item | None:
        """Return `model` with the move in `[disk, from, to]` or `[from, to]`, or a broken move."""
        is_whole = len(values) in (2, 3) and all(map(self._text, values[-2:]))
        fields = zip(("to", "from", "disk"), values[::-1], strict=False) if is_whole else ()
        return self.from_fields(fields, model)

    def beside_a_cell(
        self, items: Sequence[Item], fields: Iterable[tuple[object, object]]
    ) -> list[Item]:
        """Return the items of a row's one cell of moves, with what its other cells say of them."""
        cells = self._by_role(fields)
        if not items and (signs := _reversal_in(cells)):
            return [Item(ItemKind.BROKEN, signs=signs)]
        is_one_move = len(items) == 1 and items[0].move
        return [self._described(items[0], cells)] if is_one_move else list(items)

    def _by_role(self, fields: Iterable[tuple[object, object]]) -> Cells:
        return [(column_role(key), self._text(value)) for key, value in fields]

    def _described(self, item: Item, cells: Cells) -> Item:
        return self._describer.described(
            item._replace(signs=item.signs | _reversal_in(cells)),
            stated=[(role, text) for role, text in cells if role in ("size", "color")],
            loose=[*item.loose_words, *(text for role, text in cells if role is None)],
        )

    def _text(self, value: object) -> str:
        """Return a value as a name key: `1` for 1.0, "" for a missing one, "?" for a list."""
        if isinstance(value, str):
            text = name_key(value[:_LONGEST_VALUE])
        elif isinstance(value, int | float | Decimal) and not isinstance(value, bool):
            text = "?" if abs(float(Decimal(value))) >= 1e9 else str(value)
        else:
            return "" if value is None else "?"
        if text in self._names:
            return text
        whole = _WHOLE.fullmatch(text)
        return whole[1] if whole else "" if text in words.MISSING else text
