"""Moves written in a caller's own template."""

import re
from functools import lru_cache
from itertools import product

from hanoi_core.errors import InvalidField, quoted
from hanoi_core.position import Step
from hanoi_core.puzzle import Puzzle
from hanoi_core.puzzle_fields import make_puzzle
from hanoi_core.reading.names import WrittenMove, alternatives
from hanoi_core.reading.text import name_key, plain
from hanoi_core.rendering.style import Template

_EDGES = " ,;."
# Enough disks to show every way in which three digits can run into a neighbour.
_TRIED_DISKS = 130


class Templated:
    """The form that a caller's template gives."""

    def __init__(self, template: Template, puzzle: Puzzle, names: frozenset[str]) -> None:
        _check_readable(template.text, puzzle.variant.name, puzzle.disks, puzzle.labels)
        self._colors = puzzle.rules.colors
        known = alternatives(names)
        self._patterns = [
            _pattern(template.parts, name) for name in (known, rf"{known}|[^\W_]{{1,32}}?")
        ]
        self.words = re.findall(r"[^\s\d.,:;()\[\]]{2,}", plain(" ".join(template.parts[::2])))
        """A line that holds one of these was meant as a move."""

    def read(self, text: str, at: int) -> tuple[WrittenMove, int] | None:
        known, unknown = self._patterns
        match = known.match(text, at)
        if not match:
            match = unknown.match(text, at)
            if not match or not (self.words or len(match["from"] + match["to"]) <= 3):
                return None
        return WrittenMove(self._disk(match.groupdict()), match["from"], match["to"]), match.end()

    def _disk(self, fields: dict[str, str]) -> int | None:
        if "disk" in fields:
            return int(fields["disk"])
        if "size" in fields and ("color" in fields or self._colors == 1):
            return (int(fields["size"]) - 1) * self._colors + int(fields.get("color", 1))
        return None


def _pattern(parts: list[str], name: str) -> re.Pattern[str]:
    """White space is free, except where it alone keeps two fields apart."""
    literals, fields = [plain(part) for part in parts[::2]], parts[1::2]
    literals[0], literals[-1] = literals[0].lstrip(_EDGES), literals[-1].rstrip(_EDGES)
    pattern = ""
    for index, literal in enumerate(literals):
        marks = re.findall(r"\w+|\S", literal)
        if marks:
            pattern += " ?" * (index > 0) + " ?".join(map(re.escape, marks))
            pattern += " ?" * (index < len(fields))
        elif literal:
            pattern += " "
        if index < len(fields):
            field = fields[index]
            if field in fields[:index]:
                pattern += f"(?P={field})"
            else:
                pattern += f"(?P<{field}>{name if field in ('from', 'to') else _DIGITS[field]})"
    return re.compile(pattern + r"(?!(?<=\w)\w)")


_DIGITS = {"disk": r"\d{1,9}?", "size": r"\d{1,9}?", "color": r"\d"}


@lru_cache(64)
def _check_readable(text: str, variant: str, disks: int, labels: tuple[str, ...]) -> None:
    template = Template(text)
    fields = set(template.parts[1::2])
    if not {"from", "to"} <= fields:
        raise InvalidField("template", "needs {from} and {to} to be read")
    puzzle = make_puzzle(disks, variant=variant, labels=labels)
    tried = range(1, min(disks, _TRIED_DISKS) + 1) if fields - {"from", "to"} else (1,)
    meanings: dict[str, tuple[int, ...]] = {}
    for disk, source, target in product(tried, range(len(labels)), range(len(labels))):
        written = name_key(template.fill(puzzle, Step(disk, source, target)))
        meaning = (disk if "disk" in fields else 0, source, target)
        if meanings.setdefault(written, meaning) != meaning:
            raise InvalidField(
                "template",
                f"splits in more than one way with these labels, as {quoted(written)} shows; "
                "put something between its fields",
            )
