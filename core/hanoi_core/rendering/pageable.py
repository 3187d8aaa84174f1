"""One interface to every list, computed or stored, so paging and streaming are written once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from hanoi_core.enumeration.family import Extent
from hanoi_core.enumeration.solutions import Enumeration
from hanoi_core.rendering.moves import MoveRenderer, move_renderer
from hanoi_core.rendering.solutions import SolutionRenderer
from hanoi_core.rendering.style import Style
from hanoi_core.solving.move_list import MoveList

Blocks = Callable[[int, int], Iterator[bytes]]


@dataclass(frozen=True)
class Pageable:
    """A list of which any window can be had as bytes."""

    total: int | None
    """The number of items; None if it is not known, and then `measure` must be set."""
    blocks: Blocks
    """A function of `offset` and `count` that yields the bytes of up to that many items."""
    item_bytes: int
    """The most bytes that an item takes. An unusually long searched solution may take more."""
    item_moves: int = 1
    """The moves to allow for one item, when a page is sized."""
    preamble: bytes = b""
    measure: Callable[[int, int | None], Extent] | None = None
    """A function that does the work of `extent` when `total` is None."""

    @classmethod
    def of(
        cls, renderer: MoveRenderer | SolutionRenderer, total: int, blocks: Blocks
    ) -> "Pageable":
        """Return a list of known length, with the renderer's item sizes and preamble."""
        return cls(
            total, blocks, renderer.item_bytes, renderer.item_moves, renderer.preamble(total)
        )

    def extent(self, offset: int, limit: int | None) -> Extent:
        """Return how many items a window holds, and whether more may follow it."""
        if self.total is not None:
            return Extent.within(self.total, offset, limit)
        assert self.measure
        return self.measure(offset, limit)


def pageable_moves(moves: MoveList, style: Style) -> Pageable:
    renderer = move_renderer(moves.puzzle, style)
    return Pageable.of(
        renderer, moves.length, lambda offset, count: renderer.blocks(moves.plan, offset, count)
    )


def solution_renderer(
    enumeration: Enumeration, style: Style, moves: int | None = None
) -> SolutionRenderer:
    """Return a renderer for the enumeration's solutions, sized for their usual length.

    If that length is known, pass it as `moves`: finding it may take a search.
    """
    family = enumeration.family
    usual = family.usual_moves if moves is None else moves
    return SolutionRenderer(enumeration.puzzle, style, usual, family.usual_digits)


def pageable_solutions(enumeration: Enumeration, style: Style) -> Pageable:
    """Return the enumeration as a list. Its total may be unknown, unless the style prints it."""
    renderer, family = solution_renderer(enumeration, style), enumeration.family
    total = family.extent(0, None).size if renderer.style.prints_total else family.quick_total
    return Pageable(
        total=total,
        blocks=lambda offset, count: renderer.blocks(family.window(offset, count)),
        item_bytes=renderer.item_bytes,
        item_moves=renderer.item_moves,
        preamble=renderer.preamble(total),
        measure=family.extent,
    )
