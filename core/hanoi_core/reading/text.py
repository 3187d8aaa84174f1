"""From a file's bytes to text, and from text to lines."""

import json
import re
import unicodedata
from collections.abc import Iterator

import chardet

from hanoi_core.errors import TooLarge

_ENCODINGS = (
    "ascii",
    "cp1252",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
_BLOCK = 1 << 16
_LONGEST_WIDE_TEXT = 25_000_000
_MOST_ESCAPED = 500_000
_BEYOND_TWO_BYTES = re.compile("[\U00010000-\U0010ffff]")
_LINE_END = re.compile(r"\r\n?|\n")
# Normalising is quadratic in a run of combining marks, so it is given short runs.
_FOREIGN = re.compile(r".?[^\x00-\x7f]{1,200}")
_ESCAPES = re.compile(r"(?:\\u[0-9a-fA-F]{4})+")
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00\x1a]")
_SPACE = re.compile(r"\s{2,}|[^\S ]")
_PLAINER = str.maketrans(
    {
        **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060"),
        **dict.fromkeys("“”„", '"'),
        **dict.fromkeys("‘’", "'"),
        **dict.fromkeys("–—−‑", "-"),
    }
)


def decode_text(data: bytes) -> str:
    """UTF-8, 16 or 32, with or without a byte-order mark, or Windows-1252."""
    encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    # chardet looks only at the first 200 kB, so what it calls ASCII may go on as UTF-8.
    return data.decode(encoding if encoding and encoding != "ascii" else "utf-8", "replace")


def line_blocks(text: str, stop: int | None = None) -> Iterator[list[str]]:
    """The lines, some thousands at a time, so that a long text is never split all at once."""
    begin, stop = 0, len(text) if stop is None else stop
    while begin < stop:
        found = _LINE_END.search(text, begin + _BLOCK, stop)
        end, following = found.span() if found else (stop, stop)
        block = text[begin:end]
        if "\r" in block:
            block = block.removesuffix("\r").replace("\r\n", "\n").replace("\r", "\n")
        yield block.split("\n")
        begin = following


def narrowed(text: str) -> str:
    """One emoji makes Python keep a text, and each copy, at four bytes a character.

    So in a very long text, such characters become the escapes that `plain` reads.
    """
    if len(text) < _LONGEST_WIDE_TEXT or text.isascii():
        return text
    text = _BEYOND_TWO_BYTES.sub(lambda found: json.dumps(found[0])[1:-1], text, _MOST_ESCAPED)
    if _BEYOND_TWO_BYTES.search(text):
        raise TooLarge(f"so long an answer may hold at most {_MOST_ESCAPED:,} emoji and the like")
    return text


def plain(text: str) -> str:
    """Lower case, single spaces, one Unicode spelling, and no typographer's marks."""
    if "\\u" in text:
        text = _ESCAPES.sub(lambda escapes: str(json.loads(f'"{escapes[0]}"')), text)
    if not text.isascii():
        text = _FOREIGN.sub(_normal, text).translate(_PLAINER)
    if "  " in text or not text.isprintable():
        text = _SPACE.sub(" ", _TERMINAL_CODES.sub("", text))
    return text.lower()


def name_key(name: str) -> str:
    """A peg's name as the reader compares it."""
    return plain(name).strip()


def _normal(run: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", run[0]).casefold())
