"""An answer given as lines of text."""

from bisect import bisect_right
from itertools import accumulate, islice

from hanoi_core.caches import Memo
from hanoi_core.reading.coded import CODE_BYTES, Answer, Coder, Place
from hanoi_core.reading.layout import Table, notice_counting, rejoined
from hanoi_core.reading.lines import LineReader
from hanoi_core.reading.text import line_blocks

_LONGEST_SHARED = 200
_MOST_SHARED = 10_000


class TextAnswer:
    def __init__(self, text: str, disks: int, reader: LineReader, coder: Coder) -> None:
        self._text = rejoined(text, reader)
        self._reader = reader
        self._coder = coder
        opening = next(line_blocks(self._text), [])
        self._table = Table.find(opening)
        self._above_table = set(opening[: opening.index(self._table.header)] if self._table else ())
        if not self._table:
            notice_counting(opening, disks, reader)
        self._unmarked: dict[str, bytes] = {}

    def read(self, first_line: int) -> Answer:
        codes: Memo[str, bytes] = Memo(self._code, weigh=lambda line, code: len(line) + len(code))
        starts = [0]
        for lines in line_blocks(self._text):
            starts.append(self._coder.add(map(codes.__getitem__, lines)))
            if self._coder.hopeless:
                break

        def at(place: int) -> Place:
            block = bisect_right(starts, place) - 1
            blocks = line_blocks(self._text)
            number = first_line + sum(map(len, islice(blocks, block)))
            lines = next(blocks)
            sizes = (len(codes[line]) // CODE_BYTES for line in lines)
            within = bisect_right(list(accumulate(sizes, initial=starts[block])), place) - 1
            return number + within, lines[within]

        return self._coder.answer(at, prose_around=True)

    def _code(self, line: str) -> bytes:
        if self._table and line not in self._above_table:
            return self._coder.code(self._table.read(line, self._reader))
        # Numbered lines all differ, but what follows their numbers does not.
        text, marked = self._reader.tidy(line) if len(line) <= _LONGEST_SHARED else ("", 0)
        rest = text[marked:] if marked else ""
        if code := self._unmarked.get(rest):
            return code
        reading = self._reader.read(line)
        code = self._coder.code(reading)
        worth_keeping = rest and isinstance(reading, list) and len(self._unmarked) < _MOST_SHARED
        if worth_keeping and reading == self._reader.read(rest):
            self._unmarked[rest] = code
        return code
