"""Values as compact JSON in UTF-8."""

import orjson

from hanoi_core.serving import to_json


def json_bytes(value: object) -> bytes:
    """Encode a value as JSON by the fastest means that can take it."""
    try:
        return orjson.dumps(value)
    except TypeError:
        # What a caller sent may hold a huge integer, or half a surrogate pair.
        return exact_json_bytes(value)


def exact_json_bytes(value: object) -> bytes:
    """Encode any value as JSON, more slowly than `json_bytes`.

    These bytes must never change, since job ids are hashed from them.
    """
    return to_json(value).encode(errors="backslashreplace")
