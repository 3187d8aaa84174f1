"""What stands around a line's words: bullets, numbers, emphasis and fences."""

import re
from typing import NamedTuple

from hanoi_core.reading.parsing.templated import Templated
from hanoi_core.reading.text import plain

FENCE = "```"
_LIST_MARK = re.compile(
    r""" \ ?(?P<heading>\#{2,6}\ ?)?
        (?:[-+*•◦▪·>](?:\ |(?![->\d]))\ ?)*                     # bullets
        (?:(?:
          (?: (?:step|no\.)\ ?\#?(?=\d)                         # Step 3
            | move\ ?\#?(?=\d+\ ?[:.)])                         # Move 3:
            | \#(?=\d+:?\ )                                     # #3
            | \(?(?=\d+(?:\.\d+)*[.)])                          # 3. or (3)
          )
          (?:\d+\.(?=\d+\W))*                                   # the 1. of 1.3
          (?P<number>\d{1,9})(?!\d|\.0[,;\ ]|-\d+\ ?:)\ ?[:.)-]?\ ?
        ){1,2})?
    """,
    re.VERBOSE,
)
_WITHOUT_NUMBERS = str.maketrans("", "", "0123456789# ")


class Marked(NamedTuple):
    """A plain line, apart from its list mark."""

    mark: str
    """The mark without its digits. It starts with `#` for a heading."""
    text: str


class MarkReader:
    """Takes marks off lines, except those that the pegs' names or the template use."""

    def __init__(self, names: frozenset[str], template: Templated | None) -> None:
        self._template = template
        meant = "".join(names) + (template.text if template else "")
        self._emphasis = [mark for mark in ("**", "`") if mark[0] not in meant]
        self._has_quotes_in_names = '"' in "".join(names)

    def plain(self, text: str) -> str:
        for mark in self._emphasis:
            text = text.replace(mark, "")
        if "\\n" in text and not self._template:
            text = text.replace("\\n", " ; ")
        if self._has_quotes_in_names and "\\" not in text:
            text = text.replace('""', '"')  # CSV doubles them.
        return plain(text)

    def read(self, line: str) -> tuple[Marked, int | None]:
        """The line, and the number in its mark."""
        stripped = line.strip()
        if stripped.startswith((FENCE, "~~~")) and stripped.count("`") < 2 * len(FENCE):
            return Marked(FENCE, self.plain(stripped.lstrip("`~").partition(" ")[2])), None
        text = self.plain(stripped).strip()
        found = _LIST_MARK.match(text)
        assert found
        is_only_a_number = found["number"] and found.end() == len(text) and text[0] not in "sm#"
        if is_only_a_number or (self._template and self._template.takes_the_number_of(text)):
            return Marked("", text), None
        is_bold = stripped.startswith("**") and stripped.find("**", 2) == len(stripped) - 2
        is_heading = bool(found["heading"]) or text.endswith(":") or is_bold
        mark = "#" * is_heading + found[0].translate(_WITHOUT_NUMBERS)
        return Marked(mark, text[found.end() :]), int(found["number"]) if found["number"] else None
