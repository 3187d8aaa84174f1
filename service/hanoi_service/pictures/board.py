"""Pictures of pegs and disks, still or moving."""

from collections.abc import Sequence
from functools import reduce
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
    new_picture,
    to_bytes,
    with_noun,
)

Point = tuple[float, float]

_DISK_HEIGHT = 20
_NARROWEST_DISK = 40
_MARGIN = 12
_LABEL_STRIP_HEIGHT = 38
# An animation rests at each end for as long as this many moves take.
_REST_MOVES = 2
# Each colour of disk has a fill, from Okabe and Ito's palette for colour-blind readers, and the
# SVG path of a pattern to draw over it, so that colours differ in pattern as well.
_LOOKS = (
    ("#f0e442", None),
    ("#56b4e9", "M-1 1l2-2M0 8l8-8M7 9l2-2"),
    ("#e3a3c7", "M2 2h.1M6 6h.1"),
)


class _Board:
    """A picture of a base with labelled pegs, with `headroom` above them for a lifted disk."""

    def __init__(self, puzzle: Puzzle, title: str, headroom: int) -> None:
        self._rules = puzzle.rules
        size_count = max(1, puzzle.disks // puzzle.rules.colors)
        self._width_per_size = min(24.0, 200 / size_count)
        widest_disk = _NARROWEST_DISK + self._width_per_size * (size_count - 1)
        self._peg_spacing = max(
            130, widest_disk + 2 * _MARGIN, label_width(puzzle.labels) + _MARGIN
        )
        peg_height = (puzzle.disks + 1) * _DISK_HEIGHT
        self._floor = _MARGIN + headroom + peg_height
        width = self._peg_spacing * puzzle.pegs + 2 * _MARGIN
        self.root = new_picture(width, self._floor + _LABEL_STRIP_HEIGHT, title)
        self._add_patterns()
        stand_style = {"rx": 3, "fill": INK}
        add(
            self.root,
            "rect",
            x=_MARGIN,
            y=self._floor,
            width=width - 2 * _MARGIN,
            height=6,
            **stand_style,
        )
        for peg, label in enumerate(puzzle.labels):
            x = self.point(peg, 0)[0]
            add(
                self.root,
                "rect",
                x=x - 3,
                y=self._floor - peg_height,
                width=6,
                height=peg_height + 4,
                **stand_style,
            )
            add_label(self.root, label, x, self._floor + 23)

    def _add_patterns(self) -> None:
        """Define the fill of each colour of disk, under the ids `c1`, `c2` and so on."""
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
        """Return the centre of a disk that lies on `peg` with `height` disks under it."""
        return _MARGIN + self._peg_spacing * (peg + 0.5), self._floor - _DISK_HEIGHT * (
            height + 0.5
        )

    def add_disks(self, position: Position) -> dict[int, Element]:
        """Draw the disks of a position, and return each disk's element by its number."""
        return {
            disk: self._add_disk(disk, self.point(peg, height))
            for peg, stack in enumerate(position)
            for height, disk in enumerate(stack)
        }

    def _add_disk(self, disk: int, centre: Point) -> Element:
        width = _NARROWEST_DISK + self._width_per_size * (self._rules.size(disk) - 1)
        color = self._rules.color(disk)
        group = add(
            self.root, "g", id=f"disk-{disk}", transform=f"translate({_coordinates(centre)})"
        )
        outline = {"x": -width / 2, "y": -9.5, "width": width, "height": 19, "rx": 9}
        add(group, "rect", **outline, fill=f"url(#c{color})", stroke=DARK)
        # A plain patch keeps the pattern from running through the disk's number.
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


def _coordinates(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


def _position_in_words(puzzle: Puzzle, position: Position) -> str:
    """Return a position for a picture's title, such as `A: 3 2; B: 1; C: empty`."""
    stacks = (" ".join(map(str, stack)) or "empty" for stack in position)
    return "; ".join(map("{}: {}".format, puzzle.labels, stacks))


def draw_position(puzzle: Puzzle, position: Position) -> bytes:
    board = _Board(puzzle, f"Tower of Hanoi. {_position_in_words(puzzle, position)}", headroom=0)
    board.add_disks(position)
    return to_bytes(board.root)


def draw_moves(puzzle: Puzzle, position: Position, peg_moves: Sequence[PegMove]) -> bytes:
    """Return an SVG that plays the moves from `position` in a loop, with a rest at each end.

    It is animated with SMIL, because scripts do not run in an `<img>`.
    """
    moves = with_noun(len(peg_moves), "move")
    outcome = "solved in" if reduce(after, peg_moves, position) == puzzle.goal else "playing"
    title = f"Tower of Hanoi, {outcome} {moves} from {_position_in_words(puzzle, position)}"
    board = _Board(puzzle, title, headroom=2 * _DISK_HEIGHT)
    disk_elements = board.add_disks(position)
    keyframes: dict[int, list[tuple[float, Point]]] = {}
    lifted_height = puzzle.disks + 2
    for time, peg_move in enumerate(peg_moves, _REST_MOVES):
        # Time is counted in moves. Within its move, a disk rises, crosses, drops and rests.
        waypoints = (
            (0.0, board.point(peg_move.source, len(position[peg_move.source]) - 1)),
            (0.25, board.point(peg_move.source, lifted_height)),
            (0.65, board.point(peg_move.target, lifted_height)),
            (0.9, board.point(peg_move.target, len(position[peg_move.target]))),
        )
        keyframes.setdefault(peg_move.disk, []).extend(
            (time + fraction, point) for fraction, point in waypoints
        )
        position = after(position, peg_move)
    loop_moves = len(peg_moves) + 2 * _REST_MOVES
    seconds = loop_moves * max(0.3, min(0.8, 30 / loop_moves))
    for disk, disk_keyframes in keyframes.items():
        # SMIL needs keyframes at both ends of the loop.
        loop = [(0.0, disk_keyframes[0][1]), *disk_keyframes, (loop_moves, disk_keyframes[-1][1])]
        add(
            disk_elements[disk],
            "animateTransform",
            attributeName="transform",
            type="translate",
            dur=f"{seconds:.1f}s",
            repeatCount="indefinite",
            keyTimes=";".join(f"{time / loop_moves:.6f}" for time, _ in loop),
            values=";".join(_coordinates(point) for _, point in loop),
        )
    return to_bytes(board.root)
