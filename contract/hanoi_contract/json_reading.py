"""Parse JSON within limits, which are checked before it can take much memory."""

import json
import re
import sys
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from hanoi_contract.input_limits import InputLimits
from hanoi_contract.problems import Problem

_MOST_BYTES_ONCE_PARSED = 780_000_000
_MOST_KEYS_COUNTED = 8
_KEY = re.compile(r'(?<=[{,\s])"\w{1,20}" ?:')
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},:'))
_DEPTH_CHANGE = np.zeros(256, np.int8)
_DEPTH_CHANGE[list(b"[{")], _DEPTH_CHANGE[list(b"]}")] = 1, -1


def parse_json(text: str, limits: InputLimits) -> Any:
    """Parse JSON, and raise a `Problem` if it is malformed or over a limit."""
    check_structure(text, limits)
    try:
        return json.loads(text, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Problem("unreadable-body", f"malformed JSON: {error.msg} ({where})") from None
    except RecursionError:
        raise _too_deep(limits) from None
    except ValueError:  # Python's own limit on digits, which `app.py` sets from the same limit.
        detail = f"a number in the JSON has more than {limits.max_digits:,} digits"
        raise Problem("too-large", detail) from None


def check_structure(text: str, limits: InputLimits, check_depth: bool = True) -> None:
    """Raise `too-large` if the JSON has too many values, is too deep or needs too much memory.

    The text is not parsed, and need not be valid. It is cut down to its *marks*: the brackets,
    commas and colons outside strings. The marks of `{"a": [1, "x,y"]}` are `{:[,]}`.
    """
    brackets = text.count("[") + text.count("{")
    if brackets <= limits.max_json_depth and len(text) <= limits.max_json_values:
        return  # The text is too small to break any limit.
    # With escaped backslashes and quotes gone, each quote that is left opens or closes a string.
    data = text.encode("latin-1", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(data.translate(None, _NOT_STRUCTURE), np.uint8)
    quotes = marks == ord('"')
    strings = int(np.count_nonzero(quotes)) // 2
    # A mark is inside a string if an odd number of quotes come before it.
    marks = marks[~(np.logical_xor.accumulate(quotes) | quotes)]
    # A value has at most three marks, which bounds the work on a text that has too many.
    depth_changes = _DEPTH_CHANGE[marks[: 3 * limits.max_json_values]]
    # Every value but the first follows a comma or an opening bracket.
    values = np.count_nonzero(marks == ord(",")) + np.count_nonzero(depth_changes > 0)
    if values > limits.max_json_values:
        raise Problem(
            "too-large",
            f"the JSON has more than {limits.max_json_values:,} values; "
            "send long answers as text, or split the batch",
        )
    if _bytes_once_parsed(text, marks, int(values), strings) > _MOST_BYTES_ONCE_PARSED:
        raise Problem(
            "too-large",
            "the JSON would take too much memory to read; send long answers as text, "
            "or split the batch",
        )
    if check_depth and depth_changes.cumsum(dtype=np.int32).max(initial=0) > limits.max_json_depth:
        raise _too_deep(limits)


def _bytes_once_parsed(text: str, marks: NDArray[np.uint8], values: int, strings: int) -> int:
    """Estimate the memory that the text and its parsed value take, from Python's object sizes."""
    objects, lists, keys = (int(np.count_nonzero(marks == ord(mark))) for mark in "{[:")
    # A key that recurs is held once, so the uses of the first few keys are not charged for.
    early_keys = list(dict.fromkeys(_KEY.findall(text, 0, 4000)))[:_MOST_KEYS_COUNTED]
    other_keys = max(0, keys - sum(map(text.count, early_keys)))
    string_values = max(0, strings - keys)
    numbers = max(0, values - objects - lists - string_values)
    containers = 184 * objects + 88 * lists + 8 * values + 170 * other_keys
    return 2 * sys.getsizeof(text) + containers + 64 * string_values + 32 * numbers


def _too_deep(limits: InputLimits) -> Problem:
    return Problem("too-large", f"the JSON is nested more than {limits.max_json_depth} deep")


def _refuse_constant(name: str) -> NoReturn:
    raise Problem("unreadable-body", f"malformed JSON: {name} is not a JSON value")
