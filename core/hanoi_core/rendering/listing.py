"""One shape for every list, computed or stored, so that paging and streaming are written once."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from hanoi_core.enumeration.solutions import Enumeration
from hanoi_core.rendering.moves import MoveRenderer, move_renderer
from hanoi_core.rendering.solutions import SolutionRenderer
from hanoi_core.rendering.style import Style
from hanoi_core.solving import MoveList

Blocks = Callable[[int, int], Iterator[bytes]]


@dataclass(frozen=True)
class Listing:
    total: int
    blocks: Blocks
    """The bytes of `count` items from `offset` on, which must all exist."""
    item_bytes: int
    """No item takes more."""
    item_moves: int = 1
    preamble: bytes = b""

    @classmethod
    def of(cls, renderer: MoveRenderer | SolutionRenderer, total: int, blocks: Blocks) -> "Listing":
        return cls(
            total, blocks, renderer.item_bytes, renderer.item_moves, renderer.preamble(total)
        )


def move_listing(moves: MoveList, style: Style) -> Listing:
    renderer = move_renderer(moves.puzzle, style)
    return Listing.of(
        renderer, moves.length, lambda offset, count: renderer.blocks(moves.plan, offset, count)
    )


def solution_listing(enumeration: Enumeration, style: Style) -> Listing:
    renderer = SolutionRenderer(enumeration, style)
    return Listing.of(
        renderer,
        enumeration.total,
        lambda offset, count: renderer.blocks(enumeration.runs(offset, count)),
    )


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
