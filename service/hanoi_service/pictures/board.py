"""Pegs and disks, still or moving."""

from collections.abc import Sequence
from itertools import cycle
from xml.etree.ElementTree import Element

from hanoi_core import Position, Puzzle
from hanoi_core.serving import PegMove, after
from hanoi_service.pictures.svg import (
    DARK,
    INK,
    add,
    add_label,
    label_width,
    picture,
    to_bytes,
    with_noun,
)

Point = tuple[float, float]

_DISK_HEIGHT = 20
_NARROWEST = 40
_MARGIN = 12
_LABEL_ROOM = 38
_REST_MOVES = 2
# From Okabe and Ito's palette for colour-blind readers. Colours differ in pattern as well.
_LOOKS = (
    ("#56b4e9", None),
    ("#f0b73f", "M-1 1l2-2M0 8l8-8M7 9l2-2"),
    ("#e3a3c7", "M2 2h.1M6 6h.1"),
)


class _Board:
    def __init__(self, puzzle: Puzzle, title: str, headroom: int) -> None:
        self._rules = puzzle.rules
        sizes = max(1, puzzle.disks // puzzle.rules.colors)
        self._growth = min(24.0, 200 / sizes)
        widest_disk = _NARROWEST + self._growth * (sizes - 1)
        self._pitch = max(130, widest_disk + 2 * _MARGIN, label_width(puzzle.labels) + _MARGIN)
        pole = (puzzle.disks + 1) * _DISK_HEIGHT
        self._floor = _MARGIN + headroom + pole
        width = self._pitch * puzzle.pegs + 2 * _MARGIN
        self.root = picture(width, self._floor + _LABEL_ROOM, title)
        self._add_patterns()
        stand = {"rx": 3, "fill": INK}
        add(
            self.root,
            "rect",
            x=_MARGIN,
            y=self._floor,
            width=width - 2 * _MARGIN,
            height=6,
            **stand,
        )
        for peg, label in enumerate(puzzle.labels):
            x = self.point(peg, 0)[0]
            add(self.root, "rect", x=x - 3, y=self._floor - pole, width=6, height=pole + 4, **stand)
            add_label(self.root, label, x, self._floor + 23)

    def _add_patterns(self) -> None:
        for color, (fill, strokes) in zip(range(1, self._rules.colors + 1), cycle(_LOOKS)):
            tile = {"width": 8, "height": 8}
            pattern = add(
                self.root, "pattern", id=f"c{color}", patternUnits="userSpaceOnUse", **tile
            )
            add(pattern, "rect", fill=fill, **tile)
            if strokes:
                style = {"stroke_width": color - 0.8, "stroke_linecap": "round"}
                add(pattern, "path", d=strokes, stroke=DARK, opacity=0.6, **style)

    def point(self, peg: int, height: int) -> Point:
        return _MARGIN + self._pitch * (peg + 0.5), self._floor - _DISK_HEIGHT * (height + 0.5)

    def add_disks(self, position: Position) -> dict[int, Element]:
        return {
            disk: self._add_disk(disk, self.point(peg, height))
            for peg, stack in enumerate(position)
            for height, disk in enumerate(stack)
        }

    def _add_disk(self, disk: int, centre: Point) -> Element:
        width = _NARROWEST + self._growth * (self._rules.size(disk) - 1)
        color = self._rules.color(disk)
        group = add(self.root, "g", id=f"disk-{disk}", transform=f"translate({_pair(centre)})")
        shape = {"x": -width / 2, "y": -9.5, "width": width, "height": 19, "rx": 9}
        add(group, "rect", **shape, fill=f"url(#c{color})", stroke=DARK)
        add(
            group,
            "rect",
            x=-11,
            y=-7,
            width=22,
            height=14,
            rx=7,
            fill=_LOOKS[(color - 1) % len(_LOOKS)][0],
        )
        add(group, "text", str(disk), y=4.5, font_size=13, font_weight=600, fill=DARK)
        return group


def _pair(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


def _described(puzzle: Puzzle, position: Position) -> str:
    stacks = (" ".join(map(str, stack)) or "empty" for stack in position)
    return "; ".join(map("{}: {}".format, puzzle.labels, stacks))


def draw_position(puzzle: Puzzle, position: Position) -> bytes:
    board = _Board(puzzle, f"Tower of Hanoi. {_described(puzzle, position)}", 0)
    board.add_disks(position)
    return to_bytes(board.root)


def draw_moves(puzzle: Puzzle, position: Position, peg_moves: Sequence[PegMove]) -> bytes:
    """It loops, with a rest at each end. SMIL, because scripts do not run in an `<img>`."""
    moves = with_noun(len(peg_moves), "move")
    title = f"Tower of Hanoi, solved in {moves} from {_described(puzzle, position)}"
    board = _Board(puzzle, title, 2 * _DISK_HEIGHT)
    groups = board.add_disks(position)
    frames: dict[int, list[tuple[float, Point]]] = {}
    above = puzzle.disks + 2
    for time, peg_move in enumerate(peg_moves, _REST_MOVES):
        way = (
            (0.0, board.point(peg_move.source, len(position[peg_move.source]) - 1)),
            (0.25, board.point(peg_move.source, above)),
            (0.65, board.point(peg_move.target, above)),
            (0.9, board.point(peg_move.target, len(position[peg_move.target]))),
        )
        frames.setdefault(peg_move.disk, []).extend((time + share, point) for share, point in way)
        position = after(position, peg_move)
    length = len(peg_moves) + 2 * _REST_MOVES
    seconds = length * max(0.3, min(0.8, 30 / length))
    for disk, moving in frames.items():
        loop = [(0.0, moving[0][1]), *moving, (length, moving[-1][1])]
        add(
            groups[disk],
            "animateTransform",
            attributeName="transform",
            type="translate",
            dur=f"{seconds:.1f}s",
            repeatCount="indefinite",
            keyTimes=";".join(f"{time / length:.6f}" for time, _ in loop),
            values=";".join(_pair(point) for _, point in loop),
        )
    return to_bytes(board.root)
