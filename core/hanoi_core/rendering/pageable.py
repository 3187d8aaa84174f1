"""One shape for every list, computed or stored, so that paging and streaming are written once."""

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
    """None if it is not known. Then `measure` is set."""
    blocks: Blocks
    """The bytes of up to `count` items from `offset` on."""
    item_bytes: int
    """What an item takes at the most; for searched solutions, usually at the most."""
    item_moves: int = 1
    preamble: bytes = b""
    measure: Callable[[int, int | None], Extent] | None = None

    @classmethod
    def of(
        cls, renderer: MoveRenderer | SolutionRenderer, total: int, blocks: Blocks
    ) -> "Pageable":
        return cls(
            total, blocks, renderer.item_bytes, renderer.item_moves, renderer.preamble(total)
        )

    def extent(self, offset: int, limit: int | None) -> Extent:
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
    """`moves` spares the search that finding the usual length would take."""
    family = enumeration.family
    usual = family.usual_moves if moves is None else moves
    return SolutionRenderer(enumeration.puzzle, style, usual, family.usual_digits)


def pageable_solutions(enumeration: Enumeration, style: Style) -> Pageable:
    renderer, family = solution_renderer(enumeration, style), enumeration.family
    total = family.extent(0, None).size if renderer.style.prints_total else family.quick_total
    return Pageable(
        total,
        lambda offset, count: renderer.blocks(family.window(offset, count)),
        renderer.item_bytes,
        renderer.item_moves,
        renderer.preamble(total),
        family.extent,
    )
