"""The compiled loop that writes a batch of searched solutions."""

import numpy as np
from numpy.typing import NDArray

from hanoi_core.compiling import Bytes, compiled, copy_bytes

SPARE_BYTES = 16
"""The padding needed after the moves' texts and after the last row in `out`, for short copies."""
_ZERO, _NINE = b"09"


@compiled
def write_rows(
    codes: NDArray[np.uint16],
    length: int,
    skipped: int,
    rows: int,
    move_texts: Bytes,
    move_ends: NDArray[np.int64],
    row_start: Bytes,
    number_end: int,
    closing: Bytes,
    out: Bytes,
) -> int:
    """Write `rows` solutions of a batch into `out`, and return the number of bytes used.

    `codes`, `length` and `skipped` are the `SolutionBatch`'s. `row_start` is the first row up to
    its moves, and the row's number ends at `number_end` in it. Every row's number must have as many
    digits as the first. Move `code`, with a separator of one byte after it, is
    `move_texts[move_ends[code]:move_ends[code + 1]]`.
    """
    # Decode the skipped solutions, since the first row takes its shared moves from them.
    moves, read = np.zeros(length, np.uint16), 0
    for _ in range(skipped):
        shared = codes[read]
        for depth in range(shared, length):
            moves[depth] = codes[read + 1 + depth - shared]
        read += 1 + length - shared
    # Each row is a copy of the one before, as far as they share their moves. `prefix_sizes[n]` is
    # how many bytes the latest row has before its move n.
    prefix_sizes = np.full(length + 1, len(row_start), np.int64)
    at = previous_begin = 0
    for row in range(rows):
        shared, begin = int(codes[read]), at
        if row:
            at = copy_bytes(out, at, out, previous_begin, previous_begin + prefix_sizes[shared])
            # Add 1 to the copied number, digit by digit.
            digit = begin + number_end - 1
            while out[digit] == _NINE:
                out[digit] = _ZERO
                digit -= 1
            out[digit] += 1
        else:
            at = copy_bytes(out, at, row_start, 0, len(row_start))
        for depth in range(shared if row else 0, length):
            code = codes[np.uint64(read + 1 + depth - shared)] if depth >= shared else moves[depth]
            text_begin, size = move_ends[code], move_ends[code + 1] - move_ends[code]
            # A copy of a fixed size is one instruction. What it writes too much is overwritten. A
            # long text gets it too, since the compiler merges an if and an else into one slow call.
            copy_bytes(out, at, move_texts, text_begin, text_begin + SPARE_BYTES)
            if size > SPARE_BYTES:
                copy_bytes(out, at, move_texts, text_begin, text_begin + size)
            at += size
            prefix_sizes[np.uint64(depth + 1)] = at - begin
        # Take back the separator after the last move, if there is a move.
        at -= length > 0
        for byte in closing:
            out[np.uint64(at)], at = byte, at + 1
        read, previous_begin = read + 1 + length - shared, begin
    return at
