"""The state graph of three pegs, which is a Sierpinski triangle, with a path on it."""

from collections.abc import Sequence
from itertools import accumulate, product

from hanoi_core import Position, Puzzle
from hanoi_core.serving import PegMove, after, from_pegs, pegs_of
from hanoi_service.pictures.svg import (
    INK,
    add,
    add_label,
    label_width,
    new_picture,
    to_bytes,
    with_noun,
)

_WIDTH, _HEIGHT = 640, 590
# A point is the complex number x + yj. Each corner is the position with all disks on one peg.
_CORNERS = (40 + 540j, 320 + 55j, 600 + 540j)
_LABEL_GAP = 12
_PATH_COLOR = "#e0620d"


def has_a_graph(puzzle: Puzzle) -> bool:
    """Return whether the puzzle's positions fit the triangle: three pegs and one colour."""
    return puzzle.pegs == len(_CORNERS) and puzzle.rules.colors == 1


def _point(position: Position) -> complex:
    """Return the point in the triangle at which a position is drawn.

    The largest disk picks a third of the triangle, the next a third of that, and so on. Each third
    is mirrored, so that the corners that touch are one move apart.
    """
    corners = list(_CORNERS)
    for peg in reversed(pegs_of(position)):
        # The pegs are 0, 1 and 2, so `3 - peg - other` is the remaining one.
        corners = [
            corners[peg] if other == peg else (corners[peg] + corners[3 - peg - other]) / 2
            for other in range(3)
        ]
    return sum(corners) / 3


def _coordinates(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def draw_graph(puzzle: Puzzle, peg_moves: Sequence[PegMove], marked_step: int | None) -> bytes:
    """Return an SVG of all positions and legal moves, with the path of `peg_moves` on it.

    The path starts at a circle and ends at a square. A ring marks the position after `marked_step`
    moves, unless that is None. The puzzle must pass `has_a_graph`.
    """
    positions_of = f"{with_noun(3**puzzle.disks, 'position')} of {with_noun(puzzle.disks, 'disk')}"
    title = f"The {positions_of}, with {with_noun(len(peg_moves), 'move')} drawn"
    # Wide labels move apart so as not to touch, and the picture widens by what then overhangs.
    widest_label = label_width(puzzle.labels)
    label_spread = max(_WIDTH / 2 - _CORNERS[0].real, (widest_label + _LABEL_GAP) / 2)
    overhang = max(0, label_spread + widest_label / 2 - _WIDTH / 2)
    root = new_picture(_WIDTH + 2 * overhang, _HEIGHT, title, left=-overhang)
    positions = (from_pegs(pegs, 3) for pegs in product(range(3), repeat=puzzle.disks))
    points = {position: _point(position) for position in positions}
    edges = {
        tuple(sorted((here, after(here, peg_move))))
        for here in points
        for peg_move in puzzle.rules.legal_steps(here)
    }
    line_width = min(3.0, 0.5 + 12 / 2**puzzle.disks)
    line_style = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
    grid = "".join(
        f"M{_coordinates(points[a])}L{_coordinates(points[b])}" for a, b in sorted(edges)
    )
    add(root, "path", id="moves", d=grid, stroke=INK, stroke_width=line_width * 0.6, **line_style)
    dots = "".join(f"M{_coordinates(point)}h0" for point in points.values())
    add(root, "path", id="positions", d=dots, stroke=INK, stroke_width=line_width * 3, **line_style)

    path = [points[position] for position in accumulate(peg_moves, after, initial=puzzle.start)]
    path_points = " ".join(map(_coordinates, path))
    add(
        root,
        "polyline",
        id="path",
        points=path_points,
        stroke=_PATH_COLOR,
        stroke_width=line_width * 3.2,
        **line_style,
    )
    marker_radius, first, last = 4 + line_width * 2.5, path[0], path[-1]
    add(root, "circle", cx=first.real, cy=first.imag, r=marker_radius, fill=_PATH_COLOR)
    square = {
        "x": last.real - marker_radius,
        "y": last.imag - marker_radius,
        "width": 2 * marker_radius,
        "height": 2 * marker_radius,
    }
    add(root, "rect", **square, fill=_PATH_COLOR)
    if marked_step is not None:
        ring = {"cx": path[marked_step].real, "cy": path[marked_step].imag, "r": marker_radius + 5}
        add(root, "circle", **ring, id="step", fill="none", stroke="#1f7fd1", stroke_width=4)
    for peg, label in enumerate(puzzle.labels):
        x = _WIDTH / 2 + (peg - 1) * label_spread
        add_label(root, label, x, _CORNERS[peg].imag + (-30 if peg == 1 else 30))
    return to_bytes(root)
