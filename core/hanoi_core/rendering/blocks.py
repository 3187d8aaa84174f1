"""Output in blocks of a size that is cheap to write.

A *block* is one `bytes` of a longer output, such as a few thousand lines of moves.
"""

from collections.abc import Iterable, Iterator


def coalesced(blocks: Iterable[bytes], least_bytes: int = 1 << 16) -> Iterator[bytes]:
    """Yield the same bytes with small blocks joined, since each write has a price.

    A block of `least_bytes` or more is passed on as it is, with no copy.
    """
    pending: list[bytes] = []
    pending_bytes = 0
    for block in blocks:
        is_large = len(block) >= least_bytes
        if not is_large:
            pending.append(block)
            pending_bytes += len(block)
        if pending_bytes and (is_large or pending_bytes >= least_bytes):
            yield b"".join(pending)
            pending, pending_bytes = [], 0
        if is_large:
            yield block
    if pending_bytes:
        yield b"".join(pending)
