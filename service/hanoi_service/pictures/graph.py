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
    picture,
    to_bytes,
    with_noun,
)

_WIDTH, _HEIGHT = 640, 590
_CORNERS = (40 + 540j, 320 + 55j, 600 + 540j)
_LABEL_GAP = 12
_PATH = "#e0620d"


def has_a_graph(puzzle: Puzzle) -> bool:
    """Whether its positions fit the triangle."""
    return puzzle.pegs == len(_CORNERS) and puzzle.rules.colors == 1


def _point(position: Position) -> complex:
    """The largest disk picks a third of the triangle, the next a third of that, and so on.

    Each third is mirrored, so that the corners that touch are one move apart.
    """
    corners = list(_CORNERS)
    for peg in reversed(pegs_of(position)):
        corners = [
            corners[peg] if other == peg else (corners[peg] + corners[3 - peg - other]) / 2
            for other in range(3)
        ]
    return sum(corners) / 3


def _pair(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def draw_graph(puzzle: Puzzle, peg_moves: Sequence[PegMove], marked: int | None) -> bytes:
    """The path starts at a circle and ends at a square. A ring marks move `marked`."""
    positions_of = f"{with_noun(3**puzzle.disks, 'position')} of {with_noun(puzzle.disks, 'disk')}"
    title = f"The {positions_of}, with {with_noun(len(peg_moves), 'move')} drawn"
    label_room = label_width(puzzle.labels)
    label_spread = max(_WIDTH / 2 - _CORNERS[0].real, (label_room + _LABEL_GAP) / 2)
    overhang = max(0, label_spread + label_room / 2 - _WIDTH / 2)
    root = picture(_WIDTH + 2 * overhang, _HEIGHT, title, left=-overhang)
    positions = (from_pegs(pegs, 3) for pegs in product(range(3), repeat=puzzle.disks))
    points = {position: _point(position) for position in positions}
    edges = {
        tuple(sorted((here, after(here, peg_move))))
        for here in points
        for peg_move in puzzle.rules.legal_steps(here)
    }
    unit = min(3.0, 0.5 + 12 / 2**puzzle.disks)
    lines = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
    grid = "".join(f"M{_pair(points[a])}L{_pair(points[b])}" for a, b in sorted(edges))
    add(root, "path", id="moves", d=grid, stroke=INK, stroke_width=unit * 0.6, **lines)
    dots = "".join(f"M{_pair(point)}h0" for point in points.values())
    add(root, "path", id="positions", d=dots, stroke=INK, stroke_width=unit * 3, **lines)

    path = [points[position] for position in accumulate(peg_moves, after, initial=puzzle.start)]
    drawn = " ".join(map(_pair, path))
    add(root, "polyline", id="path", points=drawn, stroke=_PATH, stroke_width=unit * 3.2, **lines)
    size, first, last = 4 + unit * 2.5, path[0], path[-1]
    add(root, "circle", cx=first.real, cy=first.imag, r=size, fill=_PATH)
    square = {"x": last.real - size, "y": last.imag - size, "width": 2 * size, "height": 2 * size}
    add(root, "rect", **square, fill=_PATH)
    if marked is not None:
        ring = {"cx": path[marked].real, "cy": path[marked].imag, "r": size + 5}
        add(root, "circle", **ring, id="step", fill="none", stroke="#1f7fd1", stroke_width=4)
    for peg, label in enumerate(puzzle.labels):
        x = _WIDTH / 2 + (peg - 1) * label_spread
        add_label(root, label, x, _CORNERS[peg].imag + (-30 if peg == 1 else 30))
    return to_bytes(root)
