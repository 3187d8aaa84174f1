"""A plain line as words, numbers and marks."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hanoi_core.reading.names import PEG_WORD, alternatives

MOST_TOKENS = 80

_LATIN = "a-z\u00df-\u024f"
# Chinese and Japanese have no spaces, so each of their characters is a token.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_OTHER_LETTER = "[\u0370-\u1fff\uac00-\ud7af]"
_WORD = f"[{_LATIN}]+|[{_UNSPACED}]|{_OTHER_LETTER}+"
_CLAUSE = re.compile(r"[^,;.，；。、]+")
_ARROW = r"<?[-=~]*>+|<+[-=~]+"


class Tokenizer:
    """A peg's name is one token, whatever it holds. `disk1`, `pegA` and `AC` are two."""

    def __init__(self, names: frozenset[str]) -> None:
        several = [name for name in names if not re.fullmatch(rf"{_WORD}|\d+", name)]
        letters = alternatives({name for name in names if len(name) == 1 and name.isalpha()})
        edge = f"(?![{_LATIN}]|{_OTHER_LETTER})"
        before_a_name = f"(?=(?:{letters}){edge})"
        pieces = (
            f"(?:{alternatives(several)}){edge}",
            PEG_WORD + before_a_name,
            f"(?:{letters}){before_a_name}",
            _WORD,
            r"\d+",
            _ARROW,
            r"\S",
        )
        self._pattern = re.compile("|".join(pieces))

    def __call__(self, text: str) -> list[str]:
        return [token.strip() for token in self._pattern.findall(text[: 8 * MOST_TOKENS])]


tokenizer = lru_cache(64)(Tokenizer)


def clauses(line: str) -> Iterator[str]:
    """A line's parts between commas, semicolons and full stops."""
    return filter(str.strip, (found[0] for found in _CLAUSE.finditer(line)))


def is_word(token: str) -> bool:
    return token[0].isalpha()
