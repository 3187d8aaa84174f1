"""The forms in which a field may be given, which are the same for the API and for the library.

Most fields have two: a value as JSON has it, such as [[3,2],[1],[]], and a string as in a query,
such as 3,2/1/. Each function here takes either, and raises `InvalidField` for anything else.
"""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import chain
from numbers import Integral
from typing import Any, TypeGuard

from hanoi_core import limits
from hanoi_core.errors import InvalidField, quoted
from hanoi_core.figures import from_digits

GivenWhole = int | str
GivenName = str | int
GivenLabels = str | Sequence[GivenName]
GivenDirections = str | Sequence[Sequence[GivenName]]
GivenPosition = str | Sequence[Sequence[int]]

_WHOLE = re.compile(r"\+?([0-9]+)(?:\.0*)?")
_PLAIN_STACKS = re.compile(r"(?:[0-9]{0,4}[,/])*[0-9]{0,4}")
_POSITION_CHARACTERS = 12 * limits.MAX_DISKS


def as_whole(field: str, value: Any) -> int:
    """Return a whole number from 0 up, from a number or from digits."""
    if type(value) is not int:
        if isinstance(value, str) and (digits := _WHOLE.fullmatch(value.strip())):
            value = from_digits(digits[1])
        elif _is_integral(value):
            value = int(value)
    if type(value) is not int or value < 0:
        raise InvalidField(field, f"must be a whole number, 0 or more, not {describe_value(value)}")
    return value


def as_whole_or_none(field: str, value: Any) -> int | None:
    return None if value is None else as_whole(field, value)


def as_flag(field: str, value: Any) -> bool:
    if isinstance(value, bool):
        return value
    word = value.strip().lower() if isinstance(value, str) else ""
    if word not in ("true", "false", "1", "0"):
        raise InvalidField(field, f"must be true or false, not {describe_value(value)}")
    return word in ("true", "1")


def as_name(field: str, value: Any) -> str:
    """Return text for which a number will do too, as in `source=1` or `seed=42`."""
    if isinstance(name := _digits_if_whole(value), str):
        return name
    raise InvalidField(field, f"must be a string, not {describe_value(value)}")


def as_labels(field: str, value: Any, most_characters: int = limits.MAX_LABEL_LENGTH) -> list[str]:
    """Return names, from a list or from text with commas between them."""
    if isinstance(value, str):
        value = value.split(",", limits.MAX_PEGS)
    if not _is_list(value) or len(value) > limits.MAX_PEGS:
        detail = f"must list at most {limits.MAX_PEGS} names, such as L,C,R"
        raise InvalidField(field, detail)
    labels = list(map(_digits_if_whole, value))
    for label in labels:
        if not isinstance(label, str) or len(label) > most_characters:
            detail = f"each must be 1 to {most_characters} characters, not {describe_value(label)}"
            raise InvalidField(field, detail)
    return labels


def as_directions(field: str, value: Any) -> str | list[list[str]]:
    """Return pairs of labels, or else text such as `A>B,B>C`, which takes the labels to read."""
    if isinstance(value, str):
        if len(value) > limits.MAX_DIRECTIONS_LENGTH:
            raise InvalidField(
                field, f"must have at most {limits.MAX_DIRECTIONS_LENGTH:,} characters"
            )
        try:
            value = json.loads(value)
        except (ValueError, RecursionError):
            return str(value)
    if not _is_list(value) or not all(map(_is_list, value)):
        raise InvalidField(field, 'must list moves, as [["A","B"],["B","C"]] or A>B,B>C')
    if len(value) > limits.MAX_DIRECTIONS:
        raise InvalidField(field, f"may have at most {limits.MAX_DIRECTIONS:,} pairs")
    pairs = [list(map(_digits_if_whole, pair[:3])) for pair in value]
    if not all(list(map(type, pair)) == [str, str] for pair in pairs):
        raise InvalidField(field, 'each move must be a pair of labels, such as ["A","B"]')
    return pairs


def as_stacks(field: str, value: Any) -> Sequence[Sequence[int]]:
    """Return a position as each peg's disks. Whether it is legal is not checked."""
    if isinstance(value, str) and len(value) <= _POSITION_CHARACTERS:
        value = _parse_stacks(value)
    if not _is_list(value) or not all(map(_is_list, value)):
        detail = "must list each peg's disks, bottom first, as [[3,2],[1],[]] or 3,2/1/"
        raise InvalidField(field, detail)
    if len(value) > limits.MAX_PEGS or sum(map(len, value)) > limits.MAX_DISKS:
        detail = f"may have at most {limits.MAX_PEGS} pegs and {limits.MAX_DISKS} disks"
        raise InvalidField(field, detail)
    disks = list(chain(*value))
    # The usual case, plain numbers in range, needs no conversion disk by disk.
    if set(map(type, disks)) == {int} and 0 < min(disks) <= max(disks) <= limits.MAX_DISKS:
        return value
    return [[_as_disk(field, disk, peg) for disk in stack] for peg, stack in enumerate(value, 1)]


def describe_value(value: Any, quote: bool = True) -> str:
    """Return a value as an error message shows it. A list or an object is only named as one."""
    if isinstance(value, list | Mapping):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    text = value if isinstance(value, str) else json.dumps(value, default=repr)
    return quoted(text) if quote else text


def _is_list(value: Any) -> TypeGuard[Sequence[Any]]:
    return type(value) is list or (isinstance(value, Sequence) and not isinstance(value, str))


def _is_integral(value: Any) -> bool:
    if isinstance(value, float):
        return value.is_integer()
    return isinstance(value, Integral) and not isinstance(value, bool)


def _digits_if_whole(value: Any) -> Any:
    """Return a whole number as its digits, unless it is huge, and any other value as it is."""
    is_number = not isinstance(value, str) and _is_integral(value)
    return str(int(value)) if is_number and int(value).bit_length() < 600 else value


def _parse_stacks(text: str) -> object:
    """Parse `3,2/1/` or `[[3,2],[1],[]]`, without checking the disks. Bad JSON gives None."""
    if _PLAIN_STACKS.fullmatch(text):
        return [list(map(int, filter(None, stack.split(",")))) for stack in text.split("/")]
    if not text.lstrip().startswith("["):
        return [stack.replace(",", " ").split() for stack in text.split("/")]
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _as_disk(field: str, disk: Any, peg: int) -> int:
    """Return a disk's number from a number or from digits. `peg` is only for the message."""
    digits = _digits_if_whole(disk)
    if not isinstance(digits, str) or not re.fullmatch(r"-?[0-9]{1,9}", digits):
        raise InvalidField(
            field, f"{describe_value(disk)} on peg number {peg} is not a disk's number"
        )
    return int(digits)
