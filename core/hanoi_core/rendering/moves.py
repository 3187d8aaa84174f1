"""Moves as bytes: each small node of a plan is rendered once, then emitted again and again."""

from collections.abc import Callable, Iterator

from hanoi_core.caches import MIB
from hanoi_core.memory import MEMORY
from hanoi_core.puzzles.position import PegMove
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.rendering.style import BLOCK_BYTES, Style, csv_cell, to_json, widest_peg_moves
from hanoi_core.solvers.plan import Plan

_KEPT_BYTES = 14 * MIB
_ENTRY_BYTES = 300


class MoveRenderer:
    """A writer of one puzzle's moves in one style.

    Threads may share one: at worst, two of them render the same node.
    """

    def __init__(self, puzzle: Puzzle, style: Style) -> None:
        self._line = _line_writer(puzzle, style)
        self._texts: dict[Plan, bytes] = {}
        self._kept_bytes = 0
        self.item_bytes = max(len(self._line(move).encode()) for move in widest_peg_moves(puzzle))
        """The most bytes that one move takes."""
        self.item_moves = 1
        self._header = b""
        if style.format == "csv" and style.header is not False:
            colours = b",size,color" if puzzle.rules.colors > 1 else b""
            color_name = b",color_name" if puzzle.color_names else b""
            self._header = b"disk,from,to" + colours + color_name + b"\n"

    def preamble(self, _total: int) -> bytes:
        """Return the CSV header, if any. The total is taken only to match `SolutionRenderer`."""
        return self._header

    def blocks(self, plan: Plan, offset: int, count: int) -> Iterator[bytes]:
        """Yield the bytes of up to `count` of the plan's moves, from `offset` on.

        A repeated stretch comes as the very same object, which a compressor can exploit.
        """
        most_moves_per_block = BLOCK_BYTES // 2 // self.item_bytes
        for part in plan.cover(offset, count, most_moves_per_block):
            if self._kept_bytes > _KEPT_BYTES:
                self._texts, self._kept_bytes = {}, 0
            yield self._texts.get(part) or self._render(part)

    def _render(self, root: Plan) -> bytes:
        """Return a node's text, and keep it and the texts of all the nodes below it.

        It uses a stack of its own, since a plan may be deeper than Python's recursion allows.
        """
        texts = self._texts
        pending = [root]
        while pending:
            node = pending[-1]
            if node.peg_move:
                text = self._line(node.peg_move).encode()
            elif missing := [part for part in node.parts if part not in texts]:
                pending += dict.fromkeys(missing)
                continue
            else:
                text = b"".join([texts[part] for part in node.parts])
            texts[pending.pop()] = text
            self._kept_bytes += len(text) + _ENTRY_BYTES
        return texts[root]


def _appearance(puzzle: Puzzle, style: Style) -> object:
    """Return all that decides how moves are written, as the key to a cached renderer."""
    style_key = style.format, style.template.text, style.header
    return puzzle.rules.colors, puzzle.disks, puzzle.labels, puzzle.color_names, style_key


@MEMORY.cached(key=_appearance, size=lambda _: _KEPT_BYTES)
def move_renderer(puzzle: Puzzle, style: Style) -> MoveRenderer:
    """Return a renderer that is kept between requests, since pages repeat the same blocks."""
    return MoveRenderer(puzzle, style)


def _line_writer(puzzle: Puzzle, style: Style) -> Callable[[PegMove], str]:
    """Return a function that writes one move in this style, with its line end or comma."""
    if style.format == "text":
        return lambda peg_move: style.template.fill(puzzle, peg_move) + "\n"
    rules, as_cell = puzzle.rules, to_json if style.is_json else csv_cell
    names, color_names = (list(map(as_cell, each)) for each in (puzzle.labels, puzzle.color_names))
    if style.is_json:
        move_format, colour_format = '{"disk":%d,"from":%s,"to":%s', ',"size":%d,"color":%d'
        before_color_name, end = ',"color_name":', "}" + style.ending
    else:
        move_format, colour_format, before_color_name, end = "%d,%s,%s", ",%d,%d", ",", style.ending

    def line(peg_move: PegMove) -> str:
        disk, source, target = peg_move
        text = move_format % (disk, names[source], names[target])
        if rules.colors > 1:
            text += colour_format % (rules.size(disk), rules.color(disk))
        if color_names:
            text += before_color_name + color_names[rules.color(disk) - 1]
        return text + end

    return line
