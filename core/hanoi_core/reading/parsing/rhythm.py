"""Cut a very long line into its moves without parsing it, so that they are read as lines are.

Most such lines have a *rhythm*: every move ends at the same count of one delimiter. That is the
third space in `1 A C 2 A B`, and the third comma in `[1,0,2],[2,0,1]`.
"""

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from hanoi_core.reading.names import WrittenMove
from hanoi_core.reading.parsing.lines import LineReader

_SAMPLE_LENGTH = 1500
_MOST_WORDS_BEFORE = 24
_LEAST_MOVES_SAMPLED = 12


class Rhythm(NamedTuple):
    """From the index `begin` on, a move ends at every `period`th delimiter."""

    begin: int
    delimiter: str
    period: int

    def cut(self, text: str) -> list[str]:
        """Return the whole moves at the start of the text, each without its last delimiter."""
        data = np.frombuffer(bytearray(text, "utf-8", "surrogatepass"), np.uint8)
        delimiters = np.flatnonzero(data == ord(self.delimiter))
        data[delimiters[self.period - 1 :: self.period]] = ord("\n")
        return data.tobytes().decode("utf-8", "surrogatepass").split("\n")[:-1]


def find_rhythm(line: str, reader: LineReader) -> Rhythm | None:
    """Return a rhythm by which the line's first moves read just as they do in one piece."""

    def moves_in(text: str) -> list[WrittenMove]:
        return [item.move for items in reader.read_long(text) for item in items if item.move]

    sample = line[:_SAMPLE_LENGTH]
    if len(expected := moves_in(sample)) < _LEAST_MOVES_SAMPLED:
        return None
    for delimiter in ",; ":
        if not (period := round(sample.count(delimiter) / len(expected))):
            continue
        ends = list(accumulate(len(field) + 1 for field in sample.split(delimiter)))
        # A few moves stay with the words that open the line, to show that a list follows them.
        for begin in ends[3 * period :][: _MOST_WORDS_BEFORE + period]:
            rhythm = Rhythm(begin, delimiter, period)
            lines = reader.read(rhythm.cut(sample[begin:]))
            moves = [item.move for each in lines for item in each.items]
            if lines and len(moves) == len(lines):
                moves[:0] = moves_in(sample[:begin])
                if moves == expected[: len(moves)]:
                    return rhythm
    return None
