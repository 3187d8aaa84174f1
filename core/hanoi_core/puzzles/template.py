"""The pattern by which a move is written as text, and read back."""

import re

from hanoi_core.errors import InvalidField
from hanoi_core.puzzles.labels import has_control_character
from hanoi_core.puzzles.position import PegMove
from hanoi_core.puzzles.puzzle import Puzzle

DEFAULT_TEMPLATE = "{disk}{from}{to}"
MAX_TEMPLATE_LENGTH = 200

_FIELD = re.compile(r"\{(disk|from|to|size|color)\}")


class Template:
    """The pattern for one move's text: `{disk}{from}{to}` gives `1AC`.

    Five field names are replaced, and nothing is evaluated.
    """

    def __init__(self, text: str = DEFAULT_TEMPLATE) -> None:
        if not 1 <= len(text) <= MAX_TEMPLATE_LENGTH:
            raise InvalidField("template", f"must have 1 to {MAX_TEMPLATE_LENGTH} characters")
        if has_control_character(text.replace("\t", " ")):
            raise InvalidField("template", "must be one line, with no control character but tab")
        self.text = text
        self.parts: list[str] = _FIELD.split(text)
        """The pattern in pieces: literal text at the even indexes, field names at the odd ones."""

    def fill(self, puzzle: Puzzle, peg_move: PegMove) -> str:
        """Return one move's text, with the puzzle's labels for the pegs."""
        values = {
            "disk": peg_move.disk,
            "from": puzzle.labels[peg_move.source],
            "to": puzzle.labels[peg_move.target],
            "size": puzzle.rules.size(peg_move.disk),
            "color": puzzle.color_name(peg_move.disk) or puzzle.rules.color(peg_move.disk),
        }
        parts = self.parts.copy()
        parts[1::2] = [str(values[name]) for name in parts[1::2]]
        return "".join(parts)
