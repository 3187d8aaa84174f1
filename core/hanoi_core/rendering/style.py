"""The formats in which a list can be written, and the templates for one move's text."""

import json
import re
from dataclasses import dataclass

from hanoi_core.errors import InvalidField
from hanoi_core.puzzles.labels import FORMULA_STARTS, fold, has_control_character
from hanoi_core.puzzles.position import PegMove
from hanoi_core.puzzles.puzzle import Puzzle

FORMATS = ("json", "text", "ndjson", "csv")
DEFAULT_TEMPLATE = "{disk}{from}{to}"
MAX_TEMPLATE_LENGTH = 200
BLOCK_BYTES = 1 << 20

_FIELD = re.compile(r"\{(disk|from|to|size|color)\}")
# Some spreadsheets split at semicolons and tabs too.
_CSV_SPECIAL = re.compile('[",;\t\r\n]')

to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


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


@dataclass(frozen=True)
class Style:
    """How a list is written. In `json` each item ends with a comma, to go inside an array."""

    format: str = "text"
    template: Template = Template()  # noqa: RUF009 (never changed)
    header: bool | None = None
    """Whether to write a header. None means yes in CSV, and no in the text format."""

    @property
    def is_json(self) -> bool:
        return self.format in ("json", "ndjson")

    @property
    def ending(self) -> str:
        """The text that follows each item."""
        return "," if self.format == "json" else "\n"


def csv_needs_quotes(text: str) -> bool:
    return bool(_CSV_SPECIAL.search(text))


def csv_cell(text: str) -> str:
    """Return the text as a CSV cell, in quotes if it needs them."""
    return '"' + text.replace('"', '""') + '"' if csv_needs_quotes(text) else text


def csv_text(text: str) -> str:
    """Return any text as a CSV cell, with an apostrophe first if it could run as a formula."""
    return csv_cell("'" + text if fold(text).startswith(FORMULA_STARTS) else text)


def widest_peg_moves(puzzle: Puzzle) -> list[PegMove]:
    """Return a move for each colour, legal or not, whose text is as long as any in that colour."""
    # A quote or a backslash takes one more byte when it is escaped.
    widths = [len(label.encode()) + label.count('"') + label.count("\\") for label in puzzle.labels]
    peg = widths.index(max(widths))
    return [PegMove(max(1, puzzle.disks - n), peg, peg) for n in range(puzzle.rules.colors)]
