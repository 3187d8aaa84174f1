"""The formats in which a list can be written."""

import json
import re
from dataclasses import dataclass

from hanoi_core.puzzles.labels import FORMULA_STARTS, fold
from hanoi_core.puzzles.position import PegMove
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.template import Template

FORMATS = ("json", "text", "ndjson", "csv")
BLOCK_BYTES = 1 << 20

# Some spreadsheets split at semicolons and tabs too.
_CSV_SPECIAL = re.compile('[",;\t\r\n]')

to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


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
