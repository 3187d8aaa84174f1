"""Turn lines of text into items: by their own shapes, by a template, or as a table's rows."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.template import DEFAULT_TEMPLATE, Template
from hanoi_core.reading.items import Item, ItemKind, Line, Sign
from hanoi_core.reading.numbering import DiskNumbering
from hanoi_core.reading.parsing.cutting import CutLine, Cutter
from hanoi_core.reading.parsing.descriptions import Describer
from hanoi_core.reading.parsing.dialect import Dialect
from hanoi_core.reading.parsing.marks import FENCE, Marked, MarkReader
from hanoi_core.reading.parsing.phrase_reader import PhraseReader
from hanoi_core.reading.parsing.prose import whole_line_items, with_line_context
from hanoi_core.reading.parsing.records import RecordReader, column_role
from hanoi_core.reading.parsing.tables import Table
from hanoi_core.reading.parsing.templated import Templated
from hanoi_core.reading.parsing.words import MISSING
from hanoi_core.reading.text import name_key

LONGEST_LINE = 1 << 13
"""The longest line that is read whole. A longer one is read in pieces of about this length."""

_PLACE_TO_CUT = re.compile(r"[ ,;\]。]")
_MOST_KEPT = 20_000


class LineReader:
    """A reader of the lines of one answer, which remembers the shapes that it has seen."""

    def __init__(
        self, puzzle: Puzzle, dialect: Dialect, template: Template | None, numbering: DiskNumbering
    ) -> None:
        self.puzzle, self.names, self._dialect = puzzle, dialect.names, dialect
        is_custom = template and template.text != DEFAULT_TEMPLATE
        self._template = Templated(template, puzzle, self.names) if template and is_custom else None
        self._marks = MarkReader(self.names, self._template)
        self._cutter = Cutter(puzzle, dialect, numbering)
        describer = Describer(puzzle)
        self._phrases = PhraseReader(puzzle, self.names, numbering, describer)
        self.records = RecordReader(self.names, numbering, describer)
        self._known: dict[Marked, Line] = {}

    def read(self, lines: Sequence[str], table: Table | None = None) -> list[Line]:
        """Return a `Line` for each line. `table` is the one whose header stands above them.

        Lines that are read in one call are compared, which is how their shapes are learned.
        """
        if len(self._known) > _MOST_KEPT:
            self._known.clear()
        rows = [self._row(line, table) if table else self._record(line) for line in lines]
        marked = [self._marks.read(line) for line, row in zip(lines, rows, strict=True) if not row]
        # Numbered lines all differ, but what follows their numbers does not.
        new = [line for line in dict(marked) if line not in self._known]
        self._known.update(zip(new, self._read_marked(new), strict=True))
        others = (
            Line(self._known[line].items, self._known[line].number if number is None else number)
            for line, number in marked
        )
        return [row or next(others) for row in rows]

    def read_long(self, line: str) -> Iterator[Sequence[Item]]:
        """Yield the items of each piece of a long line.

        A piece's last move may be incomplete, so it is read with the next piece.
        """
        begin, carried = 0, ""
        while begin < len(line):
            place = _PLACE_TO_CUT.search(line, begin + LONGEST_LINE, begin + 2 * LONGEST_LINE)
            end = place.end() if place else begin + LONGEST_LINE
            raw = line[begin:end]
            piece = self._marks.plain(raw) if begin else self._marks.read(raw)[0].text + " "
            text, carried, begin = carried + piece, "", end
            if self._template:
                parts = list(self._template.split(text))
                if end < len(line):
                    carried, parts[-1] = str(parts[-1])[-LONGEST_LINE:], ""
                yield self._templated_items(self._template, parts, mark="")
                continue
            cut = self._cutter.cut(text, is_whole_line=False)
            if end < len(line):
                cut, carried = cut.without_last_move()
            self._phrases.learn([cut])
            yield self._phrases.read(cut, mark="").items

    def _read_marked(self, lines: Sequence[Marked]) -> Iterator[Line]:
        """Yield a `Line` for each marked line, by the template if any, or else by shapes."""
        template = self._template
        uncut = [whole_line_items(text, self._dialect) for _, text in lines]
        cuts = [
            self._cutter.cut(text) if items is None else CutLine(before=items)
            for (_, text), items in zip(lines, uncut, strict=True)
        ]
        if not template:
            self._phrases.learn(cuts)
        for (mark, text), cut, items in zip(lines, cuts, uncut, strict=True):
            if template and items is None and (cut.phrases or template.opens(text)):
                line = Line(self._templated_items(template, template.split(text), mark))
            else:
                line = self._phrases.read(cut, mark)
            if mark == FENCE:
                line = Line([Item(ItemKind.FENCE), *line.items])
            elif mark and not mark.startswith("-") and not text:
                line = Line([Item(ItemKind.HEADING), *line.items])  # As in "Step 3:".
            yield line

    def _templated_items(
        self, template: Templated, parts: Iterable[str | dict[str, str]], mark: str
    ) -> list[Item]:
        """Return the items for the parts that `Templated.split` made of a line.

        A move that the template does not match cannot be read, however plain it is.
        """
        items: list[Item] = []
        for part in parts:
            if not isinstance(part, str):
                model = Item(ItemKind.MOVE, sketch="npp", opening=mark)
                items += filter(None, [self.records.from_fields(part.items(), model)])
            elif part.strip(" ,;."):
                self._phrases.learn([cut := self._cutter.cut(part)])
                has_its_words = any(word in part for word in template.words)
                for item in self._phrases.read(cut, mark).items:
                    is_prose = item.kind is ItemKind.PROSE and Sign.STRATEGY not in item.signs
                    broken = item._replace(kind=ItemKind.BROKEN, move=None)
                    items.append(broken if item.move or (is_prose and has_its_words) else item)
                if any(item.kind in (ItemKind.COMMENT, ItemKind.REMARK) for item in cut.after):
                    break
        return with_line_context(items, is_heading=mark.startswith("#"))

    def _record(self, line: str) -> Line | None:
        """Return the line's move if it is a flat JSON object, or else None.

        It is parsed as JSON, and not by its sketch, so that a key is never taken for a peg.
        """
        if not line.startswith('{"') or "[" in line or self._template:
            return None
        with suppress(ValueError, RecursionError):
            fields, model = json.loads(line).items(), Item(ItemKind.MOVE, "{FpTp}", opening=" ")
            item = self.records.from_fields(fields, model)
            if not item or item.move or item.signs:
                return Line([item] if item else [])
        return None

    def _row(self, line: str, table: Table) -> Line | None:
        """Return the moves and position in a row of the table, or None if the line is no row."""
        if line == table.header:
            return Line([Item(ItemKind.COMMENT)])
        fields = table.fields_of(line)
        cells = {column_role(name): cell for name, cell in fields}
        if (items := self._moves_in(fields, cells)) is None:
            return None
        if any(stacks := table.position_in(line)):
            items.append(self._cutter.position_item(stacks))
        elif state := cells.get("state"):
            stated = self._cutter.cut(self._marks.plain(state)).before
            items += (item for item in stated if item.kind is ItemKind.POSITION)
        number = cells.get("number", "")
        return Line(items, int(number) if number.isdecimal() and len(number) < 10 else None)

    def _moves_in(
        self, fields: list[tuple[str, str]], cells: dict[str | None, str]
    ) -> list[Item] | None:
        """Return the items for a row, or None if it is no row of moves. `cells` are by role."""
        model = Item(ItemKind.MOVE, sketch="npp", opening="|")
        if "to" in cells:
            item = self.records.from_fields(fields, model)
            pegs = {name_key(cells.get("from", "")), name_key(cells["to"])}
            if not item:
                return []
            has_names = item.move and "".join(item.move.names).isalnum()
            return [item] if item.signs or has_names or pegs & self.names else None
        if "moves" not in cells or (cells["moves"].isdecimal() and not self._dialect.joins_digits):
            return None
        text = cells["moves"].removeprefix("'")
        (cell,) = self.read(["" if name_key(text) in MISSING else text])
        if [item.kind for item in cell.items] == [ItemKind.PROSE]:
            return [Item(ItemKind.BROKEN)]
        return self.records.beside_a_cell(cell.items, fields)
