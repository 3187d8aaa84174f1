"""Turn the phrases of a line (see `phrases.py`) into items, by their shapes (see `shapes.py`)."""

from collections import defaultdict
from collections.abc import Iterable

from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.reading.items import Item, ItemKind, Line, Sign
from hanoi_core.reading.numbering import DiskNumbering
from hanoi_core.reading.parsing.cutting import CutLine
from hanoi_core.reading.parsing.descriptions import Describer, end_of_description
from hanoi_core.reading.parsing.phrases import Phrase
from hanoi_core.reading.parsing.prose import item_without_move, signs_in, with_line_context
from hanoi_core.reading.parsing.shapes import Shape, shape_of
from hanoi_core.reading.parsing.tokens import Tokens
from hanoi_core.reading.parsing.words import IT

_MOST_ROWS_COMPARED = 300
_MOST_KEPT = 20_000


class PhraseReader:
    """A reader that learns each shape from the first phrases with it, and then reuses it."""

    def __init__(
        self, puzzle: Puzzle, names: frozenset[str], numbering: DiskNumbering, describer: Describer
    ) -> None:
        self._describer = describer
        self._puzzle, self._names, self._numbering = puzzle, names, numbering
        self._shapes: dict[str, Shape | None] = {}

    def learn(self, lines: Iterable[CutLine]) -> None:
        """Work out a shape for each sketch among the lines' phrases that has none yet.

        Earlier shapes may be forgotten here, to bound memory.
        """
        if len(self._shapes) > _MOST_KEPT:
            self._shapes.clear()
        rows: dict[str, list[Tokens]] = defaultdict(list)
        for line in lines:
            for phrase in line.phrases:
                is_new = phrase.sketch not in self._shapes
                if is_new and len(rows[phrase.sketch]) < _MOST_ROWS_COMPARED:
                    rows[phrase.sketch].append(line.tokens_of(phrase))
        for sketch, alike in rows.items():
            self._shapes[sketch] = shape_of(sketch, alike, self._names, self._puzzle.disks)

    def read(self, line: CutLine, mark: str) -> Line:
        """Return the items of a line whose list mark is `mark`.

        The line must be among those last given to `learn`.
        """
        items, numbers = [], []
        for phrase in line.phrases:
            tokens = line.tokens_of(phrase)
            item, number = self._read_phrase(phrase, tokens, mark)
            items.append(self._with_disk_for_it(item, line, phrase) if IT in tokens else item)
            numbers += [number] if item.move else []
        if numbers:
            self._describe_moves(items, line)
        items = with_line_context([*items, *line.after], is_heading=mark.startswith("#"))
        return Line([*line.before, *items], numbers[0] if len(numbers) == 1 else None)

    def _describe_moves(self, items: list[Item], line: CutLine) -> None:
        """Give each move what is said of its disk. With neither disk nor source, it is broken."""
        moves, begin = [n for n, item in enumerate(items) if item.move], 0
        for n in moves:
            item, indexes = items[n], line.phrases[n].indexes
            first, last = max(0, indexes[0] - begin), indexes[-1] + 1 - begin
            end = None if n == moves[-1] else end_of_description(line.sketch, begin + last)
            sketch, tokens = line.sketch[begin:end], line.tokens[begin:end]
            assert item.move
            if item.move.disk is None or not set("KCw").isdisjoint(sketch):
                item = self._describer.in_its_line(item, sketch, tokens, first, last)
            if item.move and item.move.disk is None and item.move.source is None:
                item = Item(ItemKind.BROKEN, item.sketch, item.opening)
            items[n], begin = item, begin + len(sketch)

    def _read_phrase(self, phrase: Phrase, tokens: Tokens, mark: str) -> tuple[Item, int | None]:
        """Return the phrase's item, and the number that the phrase gives its move, if any."""
        opening = f"{mark} {tokens[0] if phrase.sketch[0] in 'wVDS' else ''}"
        if not (shape := self._shapes[phrase.sketch]):
            return item_without_move(phrase, tokens, opening, self._names), None
        number = None if shape.counter is None else int(tokens[shape.counter])
        move, signs = self._numbering.own_move(shape.move(phrase.sketch, tokens)), shape.signs
        if shape.kind is not ItemKind.MOVE:
            signs |= signs_in(phrase.sketch, tokens, self._names)
        item = Item(shape.kind, phrase.sketch, opening, signs, move)
        if move.disk is None:
            item = self._describer.with_disk_in_words(item, tokens)
        return item, number

    def _with_disk_for_it(self, item: Item, line: CutLine, phrase: Phrase) -> Item:
        """Give a move that says "it" the disk that the phrase before names, as a guess.

        An example is "Disk 3 is free, so it goes from A to C". Any other item is returned as it is.
        """
        index = line.phrases.index(phrase)
        earlier = line.phrases[index - 1]
        if not index or not item.move or item.move.disk or earlier.sketch.count("Dn") != 1:
            return item
        disk = self._numbering.own(int(line.tokens_of(earlier)[earlier.sketch.index("Dn") + 1]))
        move = item.move._replace(disk=disk)
        return item._replace(move=move, signs=item.signs | Sign.GUESSED_DISK)
