"""Searched solutions as bytes. `enumeration/searched/batch.py` defines the batches."""

from collections.abc import Iterator
from itertools import accumulate, product

import numpy as np

from hanoi_core.enumeration.searched.batch import SolutionBatch
from hanoi_core.enumeration.searched.graph import pack_move
from hanoi_core.figures import to_digits
from hanoi_core.puzzles.position import PegMove
from hanoi_core.rendering.batch_loop import SPARE_BYTES, write_rows
from hanoi_core.rendering.solution_style import SolutionStyle
from hanoi_core.rendering.style import BLOCK_BYTES


class BatchRenderer:
    """A writer of one enumeration's batches. Threads may share one."""

    def __init__(self, style: SolutionStyle) -> None:
        self._style = style
        disks = style.puzzle.disks
        # Every possible move is rendered now, and found later by its packed code.
        texts = [b""] * pack_move(disks + 1, 0, 0)
        for disk, direction in product(range(1, disks + 1), style.puzzle.rules.allowed):
            texts[pack_move(disk, *direction)] = (
                style.move(PegMove(disk, *direction)) + style.separator
            )
        self._move_texts = np.frombuffer(b"".join(texts) + bytes(SPARE_BYTES), np.uint8)
        self._move_ends = np.fromiter(accumulate(map(len, texts), initial=0), np.int64)
        self._closing = np.frombuffer(style.closing, np.uint8)

    def blocks(self, batch: SolutionBatch) -> Iterator[bytes]:
        """Yield the batch's rows in blocks. A block also ends where the numbers gain a digit."""
        style = self._style
        while batch.size:
            number = to_digits(batch.first_index + 1).encode()
            row_bytes = style.row_bytes(batch.length, len(number))
            rows_with_as_many_digits = 10 ** len(number) - batch.first_index - 1
            rows = min(batch.size, rows_with_as_many_digits, max(1, BLOCK_BYTES // row_bytes))
            row_start = np.frombuffer(style.opening + number + style.middle(batch.length), np.uint8)
            out = np.empty(rows * row_bytes + SPARE_BYTES, np.uint8)
            number_end = len(style.opening) + len(number)
            used = write_rows(
                batch.codes,
                batch.length,
                batch.skipped,
                rows,
                self._move_texts,
                self._move_ends,
                row_start,
                number_end,
                self._closing,
                out,
            )
            yield out[:used].tobytes()
            batch = batch.cut(rows, batch.size)
