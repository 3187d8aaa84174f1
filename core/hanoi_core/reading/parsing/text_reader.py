"""Go once through a text. A line that comes again is not parsed again."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from hanoi_core.budget import Budget
from hanoi_core.reading.items import Item, ItemKind, Line
from hanoi_core.reading.parsing.lines import LONGEST_LINE, LineReader
from hanoi_core.reading.parsing.tables import Table
from hanoi_core.reading.text import line_blocks
from hanoi_core.reading.transcript import END_OF_LINE, Recorder, Transcript, renumbered

_LINES_LOOKED_AHEAD = 40
_LINES_PROBED = 2
_MOST_LINES_KEPT = 100_000
_MOST_TABLES = 50
_MOST_PIECES_OF_PROSE = 8
_END_OF_A_LONG_LINE = 1 << 17
# No disk has five digits, and an answer with fewer lines is quick to read anyway.
_AROUND_A_LARGE_NUMBER = re.compile(r"(\D{0,12})(\d{5,9})(\D.*)")


class TextReader:
    """Reads one text. `extract` says that its answer may come after any amount of prose."""

    def __init__(self, reader: LineReader, budget: Budget, extract: bool) -> None:
        self._reader, self._extract = reader, extract
        self._recorder = Recorder(budget)
        self._packed: dict[str, bytes] = {}
        self._numbered: dict[tuple[str, ...], tuple[bytes, bool]] = {}
        """By the text around a large number: the packed line, and whether that is its number."""
        self._table: Table | None = None
        self._tables = 0

    @property
    def last_line(self) -> int:
        return self._recorder.next_line - 1

    def read(self, text: str, end: int) -> Transcript:
        recorder = self._recorder
        for block, following in pairwise(chain(line_blocks(text, end), [[]])):
            if not recorder.is_swamped or (self._extract and self._is_near_moves(block, following)):
                self._add(block, following[:_LINES_LOOKED_AHEAD])
                continue
            recorder.add([recorder.packed(Line([Item(ItemKind.UNREAD)]))])
            recorder.next_line += len(block) - 1
            if not self._extract:
                break
        return recorder.transcript()

    def _is_near_moves(self, block: Sequence[str], following: Sequence[str]) -> bool:
        """Whether the block is the last, or has moves at one of its ends."""
        probed = [line[:80] for line in (*block[:_LINES_PROBED], *following[:_LINES_PROBED])]
        lines = [[i.kind for i in line.items] for line in self._reader.read(probed, self._table)]
        listed = sum(2 * kinds.count(ItemKind.MOVE) > len(kinds) for kinds in lines)
        return not following or listed >= _LINES_PROBED

    def _add(self, lines: list[str], following: list[str]) -> None:
        if len(self._packed) > _MOST_LINES_KEPT:
            self._packed.clear()
        new = list(self._unknown_among(lines))
        table = Table.find(new, self._reader.puzzle.pegs) if self._tables < _MOST_TABLES else None
        if table and table != self._table:
            header = lines.index(table.header)
            self._add(lines[:header], [])
            self._table, self._tables = table, self._tables + 1
            self._packed, self._numbered = {}, {}
            self._parse([table.header], [])
            self._add(lines[header:], following)
            return
        short = [line for line in new if len(line) <= LONGEST_LINE]
        if short:
            self._parse(short, [line for line in following if len(line) <= LONGEST_LINE])
        if len(short) == len(new):
            self._recorder.add(map(self._packed.__getitem__, lines))
            return
        for line in lines:
            if len(line) <= LONGEST_LINE:
                self._recorder.add([self._packed[line]])
                continue
            for items in self._pieces(line):
                self._recorder.add([self._recorder.packed(Line(items)).removesuffix(END_OF_LINE)])
            self._recorder.add([END_OF_LINE])

    def _unknown_among(self, lines: list[str]) -> Iterator[str]:
        """The lines that need parsing. One that only has a new number is packed on the way."""
        for line in dict.fromkeys(lines):
            if line in self._packed:
                continue
            found = _AROUND_A_LARGE_NUMBER.fullmatch(line) if self._numbered else None
            if found and (known := self._numbered.get(found.group(1, 3))):
                packed, is_its_number = known
                self._packed[line] = renumbered(packed, int(found[2])) if is_its_number else packed
            else:
                yield line

    def _parse(self, lines: list[str], following: list[str]) -> None:
        """The lines that follow help to learn a shape that first occurs at a block's end."""
        if len(self._numbered) > _MOST_LINES_KEPT:
            self._numbered.clear()
        read = self._reader.read(lines + following, self._table)
        for text, line in zip(lines, read, strict=False):
            self._packed[text] = packed = self._recorder.packed(line)
            found = _AROUND_A_LARGE_NUMBER.fullmatch(text)
            if found and _has_one_move_without(int(found[2]), line):
                self._numbered[found.group(1, 3)] = packed, int(found[2]) == line.number

    def _pieces(self, line: str) -> Iterator[Sequence[Item]]:
        """After much that is not moves, only the line's end is read, and that only in a reply."""
        pieces_of_prose = 0
        for items in self._reader.read_long(line):
            yield items
            listed = sum(item.kind is ItemKind.MOVE for item in items)
            pieces_of_prose += 4 * listed <= len(items)
            if pieces_of_prose > _MOST_PIECES_OF_PROSE and len(line) > 2 * _END_OF_A_LONG_LINE:
                yield [Item(ItemKind.UNREAD)]
                if self._extract:
                    yield from self._reader.read_long(line[-_END_OF_A_LONG_LINE:])
                return


def _has_one_move_without(number: int, line: Line) -> bool:
    """Whether the line would have the same items with any other large number."""
    moves = [item.move for item in line.items if item.move]
    is_used = any(number in stack for item in line.items for stack in item.stacks)
    return len(moves) == 1 and not is_used and not any(map(_is_large, moves[0]))


def _is_large(part: str | int | None) -> bool:
    return bool(re.search(r"\d{4}", str(part)))
