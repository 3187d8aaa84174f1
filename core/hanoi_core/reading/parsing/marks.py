"""Take off what stands around a line's words: bullets, numbers, emphasis and fences.

A list mark is the bullet or number that opens a line, such as `-`, `3.` or `Step 3:`.
"""

import re
from typing import NamedTuple

from hanoi_core.reading.parsing.templated import Templated
from hanoi_core.reading.parsing.words import MOVE_WORD, SIDE, STEP_WORD
from hanoi_core.reading.text import plain

FENCE = "```"
_LIST_MARK = re.compile(
    rf""" \ ?(?P<heading>\#{{2,6}}\ ?)?
        (?:[-+*•◦▪·>](?:\ |(?![->\d]))\ ?)*                     # bullets
        (?:(?:
          (?: (?:{STEP_WORD})\ ?\#?(?=\d)                       # Step 3
            | {MOVE_WORD}\ ?\#?(?=\d+\ ?[:.)])                  # Move 3:
            | \#(?=\d+:?\ )                                     # #3
            | \(?(?=\d+(?:\.\d+)*[.)])                          # 3. or (3)
          )
          (?:\d+\.(?=\d+\W))*                                   # the 1. of 1.3
          (?P<number>\d{{1,9}})(?!\d|\.0[,;\ ]|-\d+\ ?:)\ ?[:.)-]?\ ?
        ){{1,2}})?
    """,
    re.VERBOSE,
)
_WITHOUT_NUMBERS = str.maketrans("", "", "0123456789# ")


class Marked(NamedTuple):
    """A plain line, split into its list mark and the rest."""

    mark: str
    """The mark without its digits. It starts with `#` for a heading."""
    text: str


class MarkReader:
    """A remover of marks from lines. It keeps those that the pegs' names or the template use."""

    def __init__(self, names: frozenset[str], template: Templated | None) -> None:
        self._template = template
        meant = " ".join(names) + (template.text if template else "")
        self._emphasis = [mark for mark in ("**", "`") if mark[0] not in meant]
        self._has_plain_sides = not SIDE.search(meant)
        self._has_quotes_in_names = '"' in "".join(names)

    def plain(self, text: str) -> str:
        """Return the text as plain text (see `text.py`), without Markdown's emphasis."""
        for mark in self._emphasis:
            text = text.replace(mark, "")
        if "\\n" in text and not self._template:
            text = text.replace("\\n", " ; ")
        if self._has_quotes_in_names and "\\" not in text:
            text = text.replace('""', '"')  # CSV doubles them.
        return SIDE.sub(r"\1", plain(text)) if self._has_plain_sides else plain(text)

    def read(self, line: str) -> tuple[Marked, int | None]:
        """Split a line into its mark and text, and return them with the mark's number, if any.

        `3. A to C` has the mark `.`, the text `a to c` and the number 3. A fence has the mark
        `FENCE`. A line that is all bold or ends in a colon counts as a heading.
        """
        stripped = line.strip()
        if stripped.startswith((FENCE, "~~~")) and stripped.count("`") < 2 * len(FENCE):
            return Marked(FENCE, self.plain(stripped.lstrip("`~").partition(" ")[2])), None
        text = self.plain(stripped).strip()
        found = _LIST_MARK.match(text)
        assert found
        is_only_a_number = found["number"] and found.end() == len(text) and text[0] in "(0123456789"
        if is_only_a_number or (self._template and self._template.claims_list_mark(text)):
            return Marked("", text), None
        is_bold = stripped.startswith("**") and stripped.find("**", 2) == len(stripped) - 2
        is_heading = bool(found["heading"]) or text.endswith(":") or is_bold
        mark = ("#" if is_heading else "") + found[0].translate(_WITHOUT_NUMBERS)
        return Marked(mark, text[found.end() :]), int(found["number"]) if found["number"] else None
