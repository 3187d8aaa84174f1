"""An answer given as lines of text."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, islice

from hanoi_core.caches import Memo
from hanoi_core.puzzle import Puzzle
from hanoi_core.reading.coded import CODE_BYTES, Answer, Coder, Origin
from hanoi_core.reading.endings import LastLine, end_of_whole_moves, has_open_list
from hanoi_core.reading.notation import Line, Notation
from hanoi_core.reading.text import line_blocks

_LONGEST_SHARED = 200
_MOST_SHARED = 10_000
_LINES_LOOKED_BACK = 20


class TextAnswer:
    """Reads each line in the answer's notation. `may_be_cut` says that nothing follows the text."""

    def __init__(self, text: str, puzzle: Puzzle, notation: Notation, may_be_cut: bool) -> None:
        self._puzzle, self._notation = puzzle, notation
        self._coder = Coder(notation.reader.budget)
        self._unmarked: dict[str, bytes] = {}
        self._ends_in_newline = text.endswith("\n")
        end, has_open_move = end_of_whole_moves(text, notation)
        self._is_open = has_open_move or has_open_list(text)
        self._text, self._last_begins = text, text.rfind("\n", 0, end) + 1
        self._last = text[self._last_begins : end]
        self._may_be_cut = may_be_cut and not has_open_move

    def read(self) -> Answer:
        codes: Memo[str, bytes] = Memo(self._code, weigh=lambda line, code: len(line) + len(code))
        starts, line_numbers = [0], [1]
        for lines in line_blocks(self._text, self._last_begins):
            starts.append(self._coder.add(map(codes.__getitem__, lines)))
            line_numbers.append(line_numbers[-1] + len(lines))
            if self._coder.hopeless:
                break
        else:
            self._coder.add([self._coder.code(self._last_line(starts[-1]))])
        self._coder.read_lone_positions_as_moves(self._puzzle)

        def origin_of(index: int) -> Origin:
            block = bisect_right(starts, index) - 1
            if block == len(starts) - 1:
                return Origin(self._text.count("\n", 0, self._last_begins) + 1, self._last)
            lines = next(islice(line_blocks(self._text, self._last_begins), block, None))
            sizes = (len(codes[line]) // CODE_BYTES for line in lines)
            within = bisect_right(list(accumulate(sizes, initial=starts[block])), index) - 1
            return Origin(line_numbers[block] + within, lines[within])

        answer = self._coder.answer(origin_of, prose_around=True)
        has_list = len(answer.codes) > 0 or not answer.unreadable
        return replace(answer, truncated=answer.truncated or (self._is_open and has_list))

    def _last_line(self, codes_before: int) -> Line:
        number = self._last.strip()
        is_count = number.isdecimal() and (self._ends_in_newline or number == str(codes_before))
        if not self._may_be_cut or is_count or self._last in self._lines_above():
            return self._notation.read(self._last)
        previous = next(
            (line for line in self._lines_above() if self._notation.read(line).moves), None
        )
        return LastLine(self._notation, previous).read(self._last)

    def _lines_above(self) -> Iterator[str]:
        end = self._last_begins - 1
        for _ in range(_LINES_LOOKED_BACK):
            if end > 0:
                begin = self._text.rfind("\n", 0, end) + 1
                yield self._text[begin:end]
                end = begin - 1

    def _code(self, line: str) -> bytes:
        notation = self._notation
        if not notation.reads_by_known_forms or len(line) > _LONGEST_SHARED:
            return self._coder.code(notation.read(line))
        # Numbered lines all differ, but what follows their numbers does not.
        text, marked = notation.reader.tidy(line)
        rest = text[marked:] if marked else ""
        if code := self._unmarked.get(rest):
            return code
        code = self._coder.code(reading := notation.read(line))
        is_worth_keeping = rest and reading.moves and len(self._unmarked) < _MOST_SHARED
        if is_worth_keeping and reading == notation.read(rest):
            self._unmarked[rest] = code
        return code
