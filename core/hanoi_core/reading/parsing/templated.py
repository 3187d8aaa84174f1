"""Read moves that are written in a caller's own template, such as `{disk}: {from} to {to}`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from hanoi_core.errors import InvalidField, quoted
from hanoi_core.puzzles.position import PegMove
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.template import Template
from hanoi_core.reading.names import alternatives
from hanoi_core.reading.text import name_key, plain

_EDGES = " ,;."
_NUMBER = r"\d{1,9}?"
# Enough disks to show every way in which three digits can run into a neighbour.
_TRIED_DISKS = 130


class Templated:
    """A matcher for a caller's template. An unreadable template raises `InvalidField`."""

    def __init__(self, template: Template, puzzle: Puzzle, names: frozenset[str]) -> None:
        _check_readable(template.text, puzzle)
        self.text = template.text
        self._opens_with_a_field = not template.parts[0].strip("[(#")
        self.words = re.findall(r"[^\s\d.,:;()\[\]]{2,}", plain(" ".join(template.parts[::2])))
        """The template's own words. A line that holds one of them was meant as a move."""
        known = alternatives(names)
        unknown = r"[^\W_]{1,32}?" if self.words else r"[^\W_]{1,2}?"
        color = alternatives(list(map(name_key, puzzle.color_names))) + r"|\d"
        fields = ({"from": peg, "to": peg, "color": color} for peg in (known, f"{known}|{unknown}"))
        self._patterns = [_pattern(template.parts, names) for names in fields]

    def split(self, text: str) -> Iterator[str | dict[str, str]]:
        """Yield each move's fields, with the plain text before each and after the last."""
        (known, unknown), at = self._patterns, 0
        while found := unknown.search(text, at):
            # A list mark may pass for an unknown peg, as the 1 of "1 A C" does for "{from} {to}".
            if (better := known.search(text, found.start())) and better.start() < found.end():
                found = better
            yield text[at : found.start()]
            yield found.groupdict()
            at = found.end()
        yield text[at:]

    def opens(self, text: str) -> bool:
        """Return whether the text begins with a move."""
        before, *rest = self.split(text)
        return bool(rest) and not before

    def claims_list_mark(self, text: str) -> bool:
        """Return whether what looks like a list mark, such as `1.`, is the start of a move."""
        return self._opens_with_a_field and self.opens(text)


def _pattern(parts: list[str], names: dict[str, str]) -> re.Pattern[str]:
    """Compile a pattern for a template's parts. A field is a number, unless `names` has a pattern.

    White space is free, except where it alone keeps two fields apart.
    """
    literals, fields = [plain(part) for part in parts[::2]], parts[1::2]
    literals[0], literals[-1] = literals[0].lstrip(_EDGES), literals[-1].rstrip(_EDGES)
    pattern = ""
    for index, literal in enumerate(literals):
        marks = re.findall(r"\w+|\S", literal)
        if marks:
            space_before = " ?" if index > 0 else ""
            space_after = " ?" if index < len(fields) else ""
            pattern += space_before + " ?".join(map(re.escape, marks)) + space_after
        elif literal:
            pattern += " "
        if index < len(fields):
            field = fields[index]
            first_use = f"(?P<{field}>{names.get(field, _NUMBER)})"
            pattern += f"(?P={field})" if field in fields[:index] else first_use
    return re.compile(rf"(?!(?<=[a-z\d])[a-z\d]){pattern}(?!(?<=\w)\w)")


@lru_cache(64)
def _check_readable(text: str, puzzle: Puzzle) -> None:
    """Raise `InvalidField` if the template lacks a needed field, or writes two moves alike."""
    template = Template(text)
    fields = set(template.parts[1::2])
    if "to" not in fields or fields.isdisjoint({"from", "disk"}):
        raise InvalidField("template", "needs {to}, and {from} or {disk}, to be read")
    tried = range(1, min(puzzle.disks, _TRIED_DISKS) + 1) if fields - {"from", "to"} else (1,)
    meanings: dict[str, tuple[int, ...]] = {}
    for disk, source, target in product(tried, range(puzzle.pegs), range(puzzle.pegs)):
        written = name_key(template.fill(puzzle, PegMove(disk, source, target)))
        meaning = (disk if "disk" in fields else 0, source if "from" in fields else 0, target)
        if meanings.setdefault(written, meaning) != meaning:
            detail = f"splits in more than one way with these labels, as {quoted(written)} shows"
            raise InvalidField("template", f"{detail}; put something between its fields")
