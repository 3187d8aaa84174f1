"""Output in blocks of a size that is cheap to write."""

from collections.abc import Iterable, Iterator


def coalesced(blocks: Iterable[bytes], least: int = 1 << 16) -> Iterator[bytes]:
    """The same bytes with small blocks joined, since each write has a price. Large ones pass."""
    small: list[bytes] = []
    size = 0
    for block in blocks:
        large = len(block) >= least
        if not large:
            small.append(block)
            size += len(block)
        if size and (large or size >= least):
            yield b"".join(small)
            small, size = [], 0
        if large:
            yield block
    if size:
        yield b"".join(small)
