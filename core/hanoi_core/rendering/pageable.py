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
class Pageable:
    """A list of which any window can be had as bytes."""

    total: int
    blocks: Blocks
    """The bytes of `count` items from `offset` on, which must all exist."""
    item_bytes: int
    """No item takes more."""
    item_moves: int = 1
    """No item holds more."""
    preamble: bytes = b""

    @classmethod
    def of(
        cls, renderer: MoveRenderer | SolutionRenderer, total: int, blocks: Blocks
    ) -> "Pageable":
        return cls(
            total, blocks, renderer.item_bytes, renderer.item_moves, renderer.preamble(total)
        )


def pageable_moves(moves: MoveList, style: Style) -> Pageable:
    renderer = move_renderer(moves.puzzle, style)
    return Pageable.of(
        renderer, moves.length, lambda offset, count: renderer.blocks(moves.plan, offset, count)
    )


def pageable_solutions(enumeration: Enumeration, style: Style) -> Pageable:
    renderer = SolutionRenderer(enumeration, style)
    return Pageable.of(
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
