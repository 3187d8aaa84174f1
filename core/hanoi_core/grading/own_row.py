"""Recognise a row of our own listing, whose number could otherwise pass for a move."""

import re

from hanoi_core.enumeration.solutions import Enumeration
from hanoi_core.errors import HanoiError
from hanoi_core.figures import from_digits
from hanoi_core.puzzles.puzzle import Move, Puzzle
from hanoi_core.puzzles.template import Template
from hanoi_core.rendering.pageable import pageable_solutions
from hanoi_core.rendering.style import Style

_NUMBERED_LINE = r"(([1-9][0-9]{0,7199})([ ,])[^\r\n]++)\s{0,9}"


def own_row(text: str, puzzle: Puzzle, template: Template | None) -> tuple[Move, ...] | None:
    """Return the moves if the text is exactly a numbered row of `/v1/solutions`, or else None.

    The listing's header may stand above it. Rows of a searched enumeration are not recognised.
    """
    header = rf"{puzzle.disks}\s{{1,9}}\d++\s{{1,9}}"
    line = re.fullmatch(rf"[\s\ufeff]{{0,9}}(?:{header})?{_NUMBERED_LINE}", text)
    enumeration = Enumeration.of(puzzle) if line else None
    if not line or not enumeration or enumeration.is_searched:
        return None
    offset = from_digits(line[2]) - 1
    style = Style("csv" if line[3] == "," else "text", template or Template())
    try:
        printed = b"".join(pageable_solutions(enumeration, style).blocks(offset, 1)).decode()
    except HanoiError:
        return None
    return next(enumeration.solutions(offset)).moves if printed.strip() == line[1].strip() else None
