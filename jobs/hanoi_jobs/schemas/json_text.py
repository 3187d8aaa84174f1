"""Parse JSON within limits, which are checked before it can take much memory."""

import json
from typing import Any, NoReturn

import numpy as np

from hanoi_jobs.problems import Problem
from hanoi_jobs.settings import Settings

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
    if check_depth and changes.cumsum(dtype=np.int32).max(initial=0) > settings.max_json_depth:
        raise _too_deep(settings)


def _too_deep(settings: Settings) -> Problem:
    return Problem("too-large", f"the JSON is nested more than {settings.max_json_depth} deep")


def _refuse_constant(name: str) -> NoReturn:
    raise Problem("unreadable-body", f"malformed JSON: {name} is not a JSON value")
