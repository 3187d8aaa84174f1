"""Read a whole text in one pass. A line that comes again is not parsed again.

Each different line is kept in packed form, which `transcript.py` defines.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from hanoi_core.budget import Budget
from hanoi_core.reading.items import Item, ItemKind, Line
from hanoi_core.reading.parsing.lines import LONGEST_LINE, LineReader
from hanoi_core.reading.parsing.records import column_role
from hanoi_core.reading.parsing.rhythm import find_rhythm
from hanoi_core.reading.parsing.tables import Table, find_table
from hanoi_core.reading.text import line_blocks, name_key
from hanoi_core.reading.transcript import END_OF_LINE, Recorder, Transcript, renumbered

_LINES_LOOKED_AHEAD = 40
_LINES_PROBED = 2
_MOST_LINES_KEPT = 100_000
_MOST_TABLES = 50
_MOST_PIECES_OF_PROSE = 8
_UNREAD = Line([Item(ItemKind.UNREAD)])
_END_OF_A_LONG_LINE = 1 << 17
_SHORTEST_STRETCH, _LONGEST_STRETCH = 1 << 10, 1 << 16
# No disk has five digits, and an answer with fewer lines is quick to read anyway.
_AROUND_A_LARGE_NUMBER = re.compile(r"(\D{0,12})(\d{5,9})(\D.*)")


class TextReader:
    """A reader of one text. `extract` says that its answer may come after any amount of prose."""

    def __init__(self, reader: LineReader, budget: Budget, extract: bool) -> None:
        self._reader, self._extract = reader, extract
        self._recorder = Recorder(budget)
        self._packed: dict[str, bytes] = {}
        self._numbered: dict[tuple[str, ...], tuple[bytes, bool]] = {}
        """Packed lines, keyed by the text around their large number, as in `12345. A to C`.

        Each comes with whether that number is the move's. This spares parsing every line of a
        long numbered list.
        """
        self._table: Table | None = None
        self._table_count = 0

    @property
    def last_line(self) -> int:
        """The number of the last line that has been recorded."""
        return self._recorder.next_line - 1

    def read(self, text: str, end: int) -> Transcript:
        """Return the transcript of `text[:end]`. Call it only once.

        When too much is not moves, an `UNREAD` item stands for the rest. With `extract`, it stands
        only for each block of lines that is not near moves.
        """
        recorder = self._recorder
        for block, following in pairwise(chain(line_blocks(text, end), [[]])):
            if not recorder.is_swamped or (self._extract and self._is_near_moves(block, following)):
                self._add(block, following[:_LINES_LOOKED_AHEAD])
                continue
            recorder.add([recorder.packed(_UNREAD)])
            recorder.next_line += len(block) - 1
            if not self._extract:
                break
        return recorder.transcript()

    def _is_near_moves(self, block: Sequence[str], following: Sequence[str]) -> bool:
        """Return whether the block is the last, or it or the next block opens with moves."""
        probed = [line[:80] for line in (*block[:_LINES_PROBED], *following[:_LINES_PROBED])]
        lines = [[i.kind for i in line.items] for line in self._reader.read(probed, self._table)]
        listed = sum(2 * kinds.count(ItemKind.MOVE) > len(kinds) for kinds in lines)
        return not following or listed >= _LINES_PROBED

    def _add(self, lines: list[str], following: list[str]) -> None:
        """Record the lines, parsing those that are new. `following` are the next few lines."""
        self._forget_if_too_many()
        new = list(self._unknown_among(lines))
        table = find_table(new, self._reader.puzzle.pegs, self._is_a_move_of_the_table)
        if table and table != self._table and self._table_count < _MOST_TABLES:
            # Under a new header, the same line may mean something else, so forget what is known.
            header_index = lines.index(table.header)
            self._add(lines[:header_index], following=[])
            self._table, self._table_count = table, self._table_count + 1
            self._packed, self._numbered = {}, {}
            self._parse([table.header], following=[])
            self._add(lines[header_index:], following)
            return
        short = [line for line in new if len(line) <= LONGEST_LINE]
        if short:
            self._parse(short, [line for line in following if len(line) <= LONGEST_LINE])
        if len(short) == len(new):
            self._recorder.add(map(self._packed.__getitem__, lines))
            return
        packed = {line: self._packed.get(line, b"") for line in lines}  # A long line may clear it.
        for line in lines:
            if len(line) <= LONGEST_LINE:
                self._recorder.add([packed[line]])
                continue
            self._add_in_pieces(line[self._add_by_rhythm(line) :])
            self._recorder.add([END_OF_LINE])

    def _is_a_move_of_the_table(self, line: str) -> bool:
        """Return whether the line is a row such as `move,A,B`, which could pass for a header."""
        fields = self._table.fields_of(line) if self._table else ()
        targets = (name_key(cell) for key, cell in fields if column_role(key) == "to")
        return not self._reader.names.isdisjoint(targets)

    def _add_by_rhythm(self, line: str) -> int:
        """Record a long line as far as it has a rhythm (see `rhythm.py`), and return how far."""
        if not (rhythm := find_rhythm(line, self._reader)):
            return 0
        self._add_in_pieces(line[: rhythm.begin])
        begin, length = rhythm.begin, _LONGEST_STRETCH
        # The last moves are left, since they may have a bracket or a break to show.
        end = len(line) - _SHORTEST_STRETCH
        while length >= _SHORTEST_STRETCH:
            if not (moves := rhythm.cut(line[begin : min(end, begin + length)])):
                break
            self._forget_if_too_many()
            different = list(dict.fromkeys(moves))
            self._parse(list(self._unknown_among(different)), following=[])
            if all(self._recorder.is_one_move(self._packed[move]) for move in different):
                packed = b"".join(map(self._packed.__getitem__, moves))
                self._recorder.add([packed.replace(END_OF_LINE, b"")])
                begin += len(" ".join(moves)) + 1
            else:
                length //= 4
        return begin

    def _add_in_pieces(self, text: str) -> None:
        """Record a part of a long line. After much prose, skip all but the end of a reply."""
        recorder, most = self._recorder, self._recorder.other_lines + _MOST_PIECES_OF_PROSE
        for items in self._reader.read_long(text):
            recorder.add([recorder.packed(Line(items)).removesuffix(END_OF_LINE)])
            if recorder.other_lines > most and len(text) > _END_OF_A_LONG_LINE:
                recorder.add([recorder.packed(_UNREAD).removesuffix(END_OF_LINE)])
                self._add_in_pieces(text[-_END_OF_A_LONG_LINE:] if self._extract else "")
                return

    def _forget_if_too_many(self) -> None:
        for kept in (self._packed, self._numbered):
            if len(kept) > _MOST_LINES_KEPT:
                kept.clear()

    def _unknown_among(self, lines: list[str]) -> Iterator[str]:
        """Yield the lines that need parsing. One with only a new number is packed on the way."""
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
        """Parse the lines, and keep each in `_packed`.

        The lines that follow help to learn a shape that first occurs at a block's end.
        """
        read = self._reader.read(lines + following, self._table)
        for text, line in zip(lines, read, strict=False):
            self._packed[text] = packed = self._recorder.packed(line)
            found = _AROUND_A_LARGE_NUMBER.fullmatch(text)
            if found and _is_same_with_any_number(int(found[2]), line):
                self._numbered[found.group(1, 3)] = packed, int(found[2]) == line.number


def _is_same_with_any_number(number: int, line: Line) -> bool:
    """Return whether the line has one move, and the same items with any other large number."""
    moves = [item.move for item in line.items if item.move]
    is_used = any(number in stack for item in line.items for stack in item.stacks)
    return len(moves) == 1 and not is_used and not re.search(r"\d{4}", str(moves[0]))
