"""From a file's bytes to text, and from text to lines."""

import codecs
import json
import re
import unicodedata
from collections.abc import Iterator

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BLOCK = 1 << 18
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
    """UTF-8, 16 or 32, with or without a byte-order mark; failing those, Windows-1252."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    sample = data[:2000]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) * 10 > len(sample):
        return data.decode("utf-16-le" if odd > even else "utf-16-be", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    return data.decode("cp1252", "replace")


def line_blocks(text: str) -> Iterator[list[str]]:
    """The lines, some thousands at a time, so that a long text is never split all at once."""
    begin = 0
    while begin < len(text):
        found = _LINE_END.search(text, begin + _BLOCK)
        end, following = found.span() if found else (len(text), len(text))
        block = text[begin:end]
        if "\r" in block:
            block = block.removesuffix("\r").replace("\r\n", "\n").replace("\r", "\n")
        yield block.split("\n")
        begin = following


def count_line_ends(text: str, end: int) -> int:
    return text.count("\n", 0, end) + text.count("\r", 0, end) - text.count("\r\n", 0, end)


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
