"""Split a plain line into tokens, and make its sketch: a string with one letter for each token.

A token is a word, a number, a peg's name, an arrow or a punctuation mark.
`Move disk 1 from Peg A to Peg C.` has the sketch `VDnFPpTPp.`; `words.py` lists the letters. An
index into a sketch is also an index into its tokens.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import filterfalse

from hanoi_core.reading.names import alternatives
from hanoi_core.reading.parsing import words
from hanoi_core.reading.parsing.words import LETTERS, ORDINAL_ENDING, PEG_WORDS, SIZE_OF

Tokens = Sequence[str]

_LATIN = "a-z\u00df-\u024f\u1e00-\u1eff"
# Chinese and Japanese have no spaces, so each character of an unknown word is a token.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_OTHER_LETTERS = "\u0370-\u1dff\u1f00-\u1fff\uac00-\ud7af"
_WORD = f"[{_LATIN}]+(?:'t)?|[{_OTHER_LETTERS}]+|[{_UNSPACED}]"
_WORD_ENDS = f"(?![{_LATIN}{_OTHER_LETTERS}])"
_UNSPACED_WORDS = alternatives([word for word in LETTERS if re.match(f"[{_UNSPACED}]", word)])
_DISK = words.DISK_WORDS.replace(" ", "|")
_RIGHT_ARROW = r"[-=~]{0,40}>{1,3}|[→⇒➔➜➡⟶↦]"
_LEFT_ARROW = r"<{1,2}[-=~]{1,40}|[←⇐⟵]"
_DOTS = r"\.{3,9}|\. \. \.|⋮|" + words.ET_CETERA
_NEGATIVE_CELL = r"(?:(?<=[,\[(])|(?<=, ))-\d+"
_MARK = r"~~|//|/\*|\+=|[\[\](){},;.:=|│/#^+?!、。-]"
# The decimal of a spreadsheet's `1.0`, the colon of `1:AC`, and the ending of `1st disk`.
_UNSEEN = rf"(?<=\d)(?:\.0\b(?!\.)|:(?=[^\W\d])|(?:{ORDINAL_ENDING})(?= (?:{_DISK})\b))"
_LETTER_AFTER_A_DISK = rf"(?<=\d)(?!{ORDINAL_ENDING}|ms)[a-z](?=[a-z]\b)"
# Arithmetic is one unknown word: the left side of `8 - 1 = 7`, or `2^3 - 1`.
_TERM = r" ?[({]?\w{1,9}[)}]?"
_SUM = rf"\d{{1,9}}(?:(?: ?[-+*/×^]{_TERM}){{1,9}}(?= ?= ?\d)| ?\^{_TERM}(?: ?- ?1\b)?)"
_D_AND_NUMBER = re.compile(r"\bd(?=\d)")
# A group for each letter that a token has by its form alone.
_FORMS = re.compile(rf"(-?\d{{1,9}})|({_DOTS})|({_LEFT_ARROW})|({_RIGHT_ARROW})|(\w+n't)")


class Tokenizer:
    """A splitter of lines into tokens, for one set of names for the pegs.

    A peg's name is one token, whatever it holds. `disk1`, `pegA` and `AC` are two each.
    """

    def __init__(self, names: frozenset[str], color_names: frozenset[str] = frozenset()) -> None:
        pegs, colors = (set(filterfalse(str.isdecimal, each)) for each in (names, color_names))
        self._letters = LETTERS | dict.fromkeys(colors, "C") | dict.fromkeys(pegs, "p")
        self._sizes_that_are_pegs = pegs & SIZE_OF.keys()
        self._a_is_a_peg, self._d_is_a_peg = "a" in names, "d" in names
        self._letters["a"] = LETTERS["a"]
        name = alternatives(pegs)
        whole_name = rf"(?:{name})(?:(?<![{_LATIN}{_OTHER_LETTERS}])|{_WORD_ENDS})"
        # At each place in a line, the first piece that matches makes the token.
        pieces = (
            _DOTS,
            r"e\.g\b",
            _SUM,
            f"(?:{alternatives(colors - pegs)}){_WORD_ENDS}",
            whole_name + r"(?!(?<=\d)\d)",
            # The first name of "AC", but not the D of the Spanish "de" where D and E are pegs.
            rf"(?!de (?:la )?(?:{whole_name}|torre))(?:{name})(?={whole_name})",
            # The "peg" of "pegA".
            rf"(?:{'|'.join(PEG_WORDS.split())})(?={whole_name})",
            _LETTER_AFTER_A_DISK,
            _UNSPACED_WORDS,
            _WORD,
            r"\d+",
            _NEGATIVE_CELL,
            _LEFT_ARROW,
            _RIGHT_ARROW,
            _MARK,
        )
        self._pattern = re.compile(f" |{_UNSEEN}|({'|'.join(pieces)})")

    def tokens(self, text: str) -> list[str]:
        """Return the tokens of plain text, without quotes, emphasis and meaningless marks."""
        if self._d_is_a_peg and "d" in text:
            text = _D_AND_NUMBER.sub("disk", text)
        return list(filter(None, self._pattern.findall(text)))

    def sketch(self, tokens: Tokens) -> str:
        """Return the sketch of the tokens, with one letter for each."""
        sketch = "".join([self._letters.get(token) or _letter_of(token) for token in tokens])
        if sizes := self._sizes_that_are_pegs:  # As in "the middle disk to the middle peg".
            sketch = re.sub("p(?=D)", lambda p: "Z" if tokens[p.start()] in sizes else "p", sketch)
        return _in_context(sketch, self._a_is_a_peg)


tokenizer = lru_cache(64)(Tokenizer)


def _letter_of(token: str) -> str:
    """Return the letter of a token that is no known word, mark or name."""
    form = _FORMS.fullmatch(token)
    return "nE<>N"[form.lastindex - 1] if form and form.lastindex else "w"


# These match sketches. In turn they find the second "a" of "de A a C", the "a" of "a small disk",
# the "on" of "put disk 1 on C", the "tower" of "move the tower from A", and a size with no disk.
_A_MEANS_TO = re.compile(r"(F[wfP]{0,3}[pan])a(?![T>])")
_A_IS_AN_ARTICLE = re.compile(r"a(?=[ZMC]|D(?![n=:])|[wZ]{1,2}[DP])(?<![FP>]a)")
_ON_MEANS_TO = re.compile(r"(V[fwDZCnpFP]{0,6})o")
_WHOLE_TOWER = re.compile(r"(?<=[fwVZD])(?<![FT]f)P(?=F|fn)")
_SIZE_OF_NO_DISK = re.compile(r"Z(?![ZC-]{0,2}(?:D|f?[FT]))")
_KEY_WITH_NO_VALUE = re.compile(r"K(?!f?[:=]?[nC]|f?[:=]w)")


def _in_context(sketch: str, a_is_a_peg: bool) -> str:
    """Settle the words that have several meanings, such as the two of `de A a C`."""
    if "a" in sketch:
        sketch = _A_IS_AN_ARTICLE.sub("f", _A_MEANS_TO.sub(r"\1T", sketch))
        sketch = sketch.replace("a", "p" if a_is_a_peg else "f")
    if "o" in sketch:
        sketch = _ON_MEANS_TO.sub(r"\1T", sketch).replace("o", "f")
    if "K" in sketch:
        sketch = _KEY_WITH_NO_VALUE.sub("w", sketch)
    if "P" in sketch:
        sketch = _WHOLE_TOWER.sub("M", sketch)
    return _SIZE_OF_NO_DISK.sub("f", sketch) if "Z" in sketch else sketch
