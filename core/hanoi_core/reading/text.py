"""Split text into lines, and make text plain.

Plain text is what `plain` returns, and what the parser works on: `Move  “A”` becomes `move "a"`.
"""

import json
import re
import unicodedata
from collections.abc import Iterator

from hanoi_core.errors import TooLarge

_BLOCK = 1 << 16
_LONGEST_WIDE_TEXT = 25_000_000
_MOST_ESCAPED = 500_000
_BEYOND_TWO_BYTES = re.compile("[\U00010000-\U0010ffff]")
_LINE_END = re.compile(r"\r\n?|\n")
# Normalising is quadratic in a run of combining marks, so it is given short runs.
_NON_ASCII_RUN = re.compile(r".?[^\x00-\x7f]{1,200}")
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


def line_blocks(text: str, stop: int | None = None) -> Iterator[list[str]]:
    """Yield the lines of `text[:stop]` in lists, so that a long text is never split all at once."""
    begin, stop = 0, len(text) if stop is None else stop
    while begin < stop:
        found = _LINE_END.search(text, begin + _BLOCK, stop)
        end, following = found.span() if found else (stop, stop)
        block = text[begin:end]
        if "\r" in block:
            block = block.removesuffix("\r").replace("\r\n", "\n").replace("\r", "\n")
        yield block.split("\n")
        begin = following


def with_wide_characters_escaped(text: str) -> str:
    """Return a very long text with each character beyond U+FFFF written as JSON escapes.

    This saves memory: one emoji makes Python keep a text, and each copy of it, at four bytes a
    character. `plain` turns the escapes back, a line at a time. A shorter text is returned as it
    is. Raise `TooLarge` if there are too many characters to escape.
    """
    if len(text) < _LONGEST_WIDE_TEXT or text.isascii():
        return text
    text = _BEYOND_TWO_BYTES.sub(lambda found: json.dumps(found[0])[1:-1], text, _MOST_ESCAPED)
    if _BEYOND_TWO_BYTES.search(text):
        raise TooLarge(f"so long an answer may hold at most {_MOST_ESCAPED:,} emoji and the like")
    return text


def plain(text: str) -> str:
    """Return the text in lower case and one Unicode spelling, with single spaces.

    Typographers' quotes and dashes become ASCII, JSON's Unicode escapes are decoded, and invisible
    marks and terminal colour codes are dropped.
    """
    if "\\u" in text:
        text = _ESCAPES.sub(lambda escapes: str(json.loads(f'"{escapes[0]}"')), text)
    if not text.isascii():
        text = _NON_ASCII_RUN.sub(_normalised, text).translate(_PLAINER)
    if "  " in text or not text.isprintable():
        text = _SPACE.sub(" ", _TERMINAL_CODES.sub("", text))
    return text.lower()


def name_key(name: str) -> str:
    """Return a peg's name in the form that the reader compares: plain, and stripped."""
    return plain(name).strip()


def _normalised(run: re.Match[str]) -> str:
    """Return the matched text case-folded and in NFKC, which folding alone may undo."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", run[0]).casefold())
