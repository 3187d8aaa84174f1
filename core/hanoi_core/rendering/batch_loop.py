"""The compiled loop that writes a batch of searched solutions."""

import numpy as np
from numpy.typing import NDArray

from hanoi_core.compiling import Bytes, compiled, copy_bytes

SPARE_BYTES = 16
"""So many must follow the texts of the moves, and the last row in `out`."""
_ZERO, _NINE = b"09"


@compiled
def write_rows(
    codes: NDArray[np.uint16],
    length: int,
    skipped: int,
    rows: int,
    move_texts: Bytes,
    move_ends: NDArray[np.int64],
    frame: Bytes,
    number_end: int,
    closing: Bytes,
    out: Bytes,
) -> int:
    """Write rows whose numbers all have as many digits as the first, and return the bytes used.

    `frame` is the first row up to its moves. Move `code`, with a separator of one byte after it,
    is `move_texts[move_ends[code]:move_ends[code + 1]]`.
    """
    moves, read = np.zeros(length, np.uint16), 0
    for _ in range(skipped):
        shared = codes[read]
        for depth in range(shared, length):
            moves[depth] = codes[read + 1 + depth - shared]
        read += 1 + length - shared
    # Each row is a copy of the one before, as far as they share their moves.
    ends = np.full(length + 1, len(frame), np.int64)
    at = previous = 0
    for row in range(rows):
        shared, begin = int(codes[read]), at
        if row:
            at = copy_bytes(out, at, out, previous, previous + ends[shared])
            digit = begin + number_end - 1
            while out[digit] == _NINE:
                out[digit] = _ZERO
                digit -= 1
            out[digit] += 1
        else:
            at = copy_bytes(out, at, frame, 0, len(frame))
        for depth in range(shared if row else 0, length):
            code = codes[np.uint64(read + 1 + depth - shared)] if depth >= shared else moves[depth]
            text, size = move_ends[code], move_ends[code + 1] - move_ends[code]
            if size <= SPARE_BYTES:
                # A copy of a fixed size is one instruction. What it writes too much is overwritten.
                copy_bytes(out, at, move_texts, text, text + SPARE_BYTES)
            else:
                copy_bytes(out, at, move_texts, text, text + size)
            at += size
            ends[np.uint64(depth + 1)] = at - begin
        at -= length > 0
        for byte in closing:
            out[np.uint64(at)], at = byte, at + 1
        read, previous = read + 1 + length - shared, begin
    return at
