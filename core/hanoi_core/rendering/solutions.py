"""Solutions of either family as bytes."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from hanoi_core.enumeration.counted.runs import SolutionRun
from hanoi_core.enumeration.family import Rows
from hanoi_core.enumeration.searched.batch import SolutionBatch
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.puzzles.template import Template
from hanoi_core.rendering.runs import RunRenderer
from hanoi_core.rendering.solution_style import SolutionStyle
from hanoi_core.rendering.style import Style

if TYPE_CHECKING:
    from hanoi_core.rendering.batches import BatchRenderer


class SolutionRenderer:
    """A writer of one puzzle's solutions in one style.

    Rows are sized for solutions of `moves` moves whose numbers have `digits` digits.
    """

    def __init__(self, puzzle: Puzzle, style: Style, moves: int, digits: int) -> None:
        self._appearance = puzzle, style.format, style.template.text
        self.style = SolutionStyle(puzzle, style)
        self.item_moves = max(1, moves)
        self.item_bytes = self.style.row_bytes(self.item_moves, digits)

    def preamble(self, total: int | None) -> bytes:
        return self.style.preamble(total)

    def blocks(self, groups: Iterable[Rows]) -> Iterator[bytes]:
        """Yield the bytes of the groups' solutions, by the renderer for each group's family."""
        for rows in groups:
            if isinstance(rows, SolutionRun):
                yield from self._run_renderer.blocks(rows)
            else:
                assert isinstance(rows, SolutionBatch)
                yield from _batch_renderer(*self._appearance).blocks(rows)

    @cached_property
    def _run_renderer(self) -> RunRenderer:
        return RunRenderer(self.style, self.item_bytes)


@lru_cache(8)
def _batch_renderer(puzzle: Puzzle, form: str, template: str) -> "BatchRenderer":
    """Return a renderer that is kept between requests, since it renders every move beforehand."""
    from hanoi_core.rendering.batches import BatchRenderer

    return BatchRenderer(SolutionStyle(puzzle, Style(form, Template(template))))
