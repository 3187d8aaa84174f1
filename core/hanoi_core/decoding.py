"""Turn a file's bytes into text. Nothing is ever replaced: what does not fit is refused."""

import re
from encodings import normalize_encoding
from encodings.aliases import aliases

import chardet

from hanoi_core.errors import InvalidField, quoted

_GUESS = "cp1252"
_UNICODE = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    *(f"utf-{n}{order}" for n in (16, 32) for order in ("", "-le", "-be")),
)
# Python has other codecs too, such as punycode, which no file is saved in.
_CHARSETS = {*aliases, *aliases.values(), "utf_8_sig", "cp874", "koi8_u"}
_CONTROL_CHARACTER = re.compile("[\x01-\x06\x10-\x19]")
_BINARY_SHOWS_WITHIN = 1024
_LOOKED_AT_IN_ASCII = 200_000
_IF_BINARY = "if it is a workbook or another binary file, save it as CSV or plain text"


class GuessedText(str):
    """The text of a file that was not Unicode and had no charset, read as Windows-1252."""


def decode_text(data: bytes, charset: str | None = None) -> str:
    """Decode a file in its declared charset or, with none, as Unicode or as `GuessedText`.

    Raise `InvalidField` for `charset` if that is unknown, or the file is no such text.
    """
    if charset is None:
        # The rest of an ASCII file can show nothing new, and looking costs a sixth of a verdict.
        looked_at = _LOOKED_AT_IN_ASCII if data.isascii() else len(data)
        found = chardet.detect(data, max_bytes=looked_at, include_encodings=(*_UNICODE, _GUESS))
        encoding = found["encoding"] or "utf-8"
    elif (encoding := normalize_encoding(charset[:40].lower())) not in _CHARSETS:
        raise _unknown(charset)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise _unknown(encoding) from None
    except UnicodeDecodeError as error:
        detail = f"byte {error.start + 1:,} of the file is not {charset or encoding} text"
        raise InvalidField("charset", f"{detail}; send its charset or, {_IF_BINARY}") from None
    if _CONTROL_CHARACTER.search(text, 0, _BINARY_SHOWS_WITHIN):
        raise InvalidField("charset", f"the file is not text; {_IF_BINARY}")
    return GuessedText(text) if charset is None and encoding == "Windows-1252" else text


def _unknown(charset: str) -> InvalidField:
    return InvalidField(
        "charset", f"{quoted(charset)} is not an encoding, such as utf-8 or shift_jis"
    )
