"""API keys, and the names of the callers that hold them."""

import hashlib
import re
from dataclasses import dataclass

ANYONE = "anyone"
"""The one caller of a service that has no keys."""

_KEY = r"[!-~]{1,256}"
# No colon, since a name is a part of the store's own keys.
_ENTRY = re.compile(rf"(?:([\w.-]{{1,64}})[ \t]+)?({_KEY})", re.ASCII)


@dataclass(frozen=True)
class ApiKey:
    """A key's digest, and the name under which its jobs are stored."""

    caller: str
    digest: str


def key_digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def parse_api_keys(entries: tuple[str, ...]) -> tuple[ApiKey, ...]:
    """Parse entries of the form `NAME KEY` or `KEY`. A bare key is named by its digest."""
    matches = list(filter(None, map(_ENTRY.fullmatch, entries)))
    if not entries or len(matches) < len(entries):
        raise ValueError(
            "must list `NAME KEY` or `KEY` entries, with commas between them; a name has 1 to 64 "
            "letters, digits or ._- and a key has 1 to 256 ASCII characters and no space"
        )
    keys = dict.fromkeys(
        ApiKey(match[1] or key_digest(match[2])[:32], key_digest(match[2])) for match in matches
    )
    if len({key.digest for key in keys}) < len(keys):
        raise ValueError("must not give one key to two callers")
    return tuple(keys)


def parse_single_key(text: str) -> str:
    if not re.fullmatch(_KEY, text):
        raise ValueError("must be one key of 1 to 256 ASCII characters, with no space")
    return text
