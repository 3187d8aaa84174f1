"""Values as compact JSON in UTF-8."""

import msgspec

from hanoi_core.serving import to_json


def json_bytes(value: object) -> bytes:
    """Encode a value as JSON by the fastest means that can take it."""
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        # What a caller sent may hold half a surrogate pair.
        return exact_json_bytes(value)


def exact_json_bytes(value: object) -> bytes:
    """Encode any value as JSON, more slowly than `json_bytes`.

    These bytes must never change, since job ids are hashed from them.
    """
    return to_json(value).encode(errors="backslashreplace")
