"""Parse JSON within limits, which are checked before it can take much memory."""

import json
import re
import sys
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from hanoi_jobs.problems import Problem
from hanoi_jobs.settings import Settings

_MOST_BYTES = 780_000_000
_MOST_KEYS_COUNTED = 8
_KEY = re.compile(r'(?<=[{,\s])"\w{1,20}" ?:')
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},:'))
_DEPTH_CHANGE = np.zeros(256, np.int8)
_DEPTH_CHANGE[list(b"[{")], _DEPTH_CHANGE[list(b"]}")] = 1, -1


def parse_json(text: str, settings: Settings) -> Any:
    check_structure(text, settings)
    try:
        return json.loads(text, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Problem("unreadable-body", f"malformed JSON: {error.msg} ({where})") from None
    except RecursionError:
        raise _too_deep(settings) from None
    except ValueError:
        detail = f"a number in the JSON has more than {settings.max_digits:,} digits"
        raise Problem("too-large", detail) from None


def check_structure(text: str, settings: Settings, check_depth: bool = True) -> None:
    brackets = text.count("[") + text.count("{")
    if brackets <= settings.max_json_depth and len(text) <= settings.max_json_values:
        return
    data = text.encode("latin-1", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(data.translate(None, _NOT_STRUCTURE), np.uint8)
    quotes = marks == ord('"')
    strings = int(np.count_nonzero(quotes)) // 2
    marks = marks[~(np.logical_xor.accumulate(quotes) | quotes)]
    changes = _DEPTH_CHANGE[marks[: 3 * settings.max_json_values]]
    # Every value but the first follows a comma or an opening bracket.
    values = np.count_nonzero(marks == ord(",")) + np.count_nonzero(changes > 0)
    if values > settings.max_json_values:
        raise Problem(
            "too-large",
            f"the JSON has more than {settings.max_json_values:,} values; "
            "send long answers as text, or split the batch",
        )
    if _bytes_once_parsed(text, marks, int(values), strings) > _MOST_BYTES:
        raise Problem(
            "too-large",
            "the JSON would take too much memory to read; send long answers as text, "
            "or split the batch",
        )
    if check_depth and changes.cumsum(dtype=np.int32).max(initial=0) > settings.max_json_depth:
        raise _too_deep(settings)


def _bytes_once_parsed(text: str, marks: NDArray[np.uint8], values: int, strings: int) -> int:
    """An estimate, with the text itself, from the sizes of Python's objects."""
    objects, lists, keys = (int(np.count_nonzero(marks == ord(mark))) for mark in "{[:")
    # A key that recurs is held once.
    early_keys = list(dict.fromkeys(_KEY.findall(text, 0, 4000)))[:_MOST_KEYS_COUNTED]
    other_keys = max(0, keys - sum(map(text.count, early_keys)))
    string_values = max(0, strings - keys)
    numbers = max(0, values - objects - lists - string_values)
    containers = 184 * objects + 88 * lists + 8 * values + 170 * other_keys
    return 2 * sys.getsizeof(text) + containers + 64 * string_values + 32 * numbers


def _too_deep(settings: Settings) -> Problem:
    return Problem("too-large", f"the JSON is nested more than {settings.max_json_depth} deep")


def _refuse_constant(name: str) -> NoReturn:
    raise Problem("unreadable-body", f"malformed JSON: {name} is not a JSON value")
