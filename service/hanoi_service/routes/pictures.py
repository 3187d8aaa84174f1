"""SVG pictures of a position, of a solution, and of the state graph."""

from functools import partial

from flask import Response

from hanoi_core import Enumeration, InvalidField, MoveList, Puzzle
from hanoi_core.enumeration.order import rows, unpack_step
from hanoi_core.figures import to_digits
from hanoi_core.plan import Plan
from hanoi_jobs.fields import Fields, puzzle_of
from hanoi_jobs.problems import Problem
from hanoi_service.http.call import Call
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.http.responses import whole
from hanoi_service.pictures.board import draw_moves, draw_position
from hanoi_service.pictures.graph import draw_graph
from hanoi_service.routes.moves import solved
from hanoi_service.schemas.requests import PictureRequest

routes = Routes("pictures", "SVG for an `<img>` in any page. No key is needed.")

SVG = "image/svg+xml"
MAX_DRAWN_DISKS = 100
MAX_ANIMATED_MOVES = 1023
MAX_GRAPH_DISKS = 6

_picture = partial(Operation, schema=PictureRequest, answer=SVG, access="public")


def _drawable(fields: Fields, most_disks: int) -> Puzzle:
    if (puzzle := puzzle_of(fields)).disks > most_disks:
        raise InvalidField("disks", f"must be at most {most_disks} in this picture")
    return puzzle


def _chosen(call: Call, fields: Fields, puzzle: Puzzle) -> MoveList:
    """The cycle-free solution that `number` names, or else the one that `method` does."""
    if "number" not in fields:
        return solved(call, fields)
    if not (enumeration := Enumeration.of(puzzle)):
        raise InvalidField("number", "is for up to 10 classic disks on 3 pegs, tower to tower")
    if not 1 <= fields["number"] <= enumeration.total:
        raise InvalidField("number", f"must be from 1 to {to_digits(enumeration.total)}")
    _, codes = next(rows(enumeration.runs(fields["number"] - 1, 1)))
    return MoveList(puzzle, Plan(Plan((), unpack_step(code)) for code in codes))


def _svg(call: Call, body: bytes) -> Response:
    response = whole(call, body, f"{SVG}; charset=utf-8")
    response.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
    return response


@routes.add(_picture("/v1/pictures/position.svg"))
def picture_position(call: Call, fields: Fields) -> Response:
    """The start, or the position after `step` moves. Up to 100 disks."""
    puzzle = _drawable(fields, MAX_DRAWN_DISKS)
    position = puzzle.start
    if fields.get("step") or "number" in fields:
        position = _chosen(call, fields, puzzle).position(fields.get("step", 0))
    return _svg(call, draw_position(puzzle, position))


@routes.add(_picture("/v1/pictures/moves.svg"))
def picture_moves(call: Call, fields: Fields) -> Response:
    """A solution that plays by itself, from `step` on. Up to 1,023 moves and 100 disks."""
    puzzle, step = _drawable(fields, MAX_DRAWN_DISKS), fields.get("step", 0)
    moves = _chosen(call, fields, puzzle)
    position = moves.position(step)
    if moves.length - step > MAX_ANIMATED_MOVES:
        raise Problem(
            "too-large",
            f"at most {MAX_ANIMATED_MOVES:,} moves can be animated; use fewer disks, "
            f"or step={moves.length - MAX_ANIMATED_MOVES} to play the last ones",
        )
    return _svg(call, draw_moves(puzzle, position, list(moves.plan.steps(step, moves.length))))


@routes.add(_picture("/v1/pictures/graph.svg"))
def picture_graph(call: Call, fields: Fields) -> Response:
    """The state graph with a solution drawn on it, and `step` marked. Up to 6 disks."""
    puzzle = _drawable(fields, MAX_GRAPH_DISKS)
    if puzzle.pegs > 3 or puzzle.variant.colors > 1:
        field = "pegs" if puzzle.pegs > 3 else "variant"
        raise InvalidField(field, "the graph is drawn for three pegs and one disk of each size")
    moves = _chosen(call, fields, puzzle)
    moves.position(fields.get("step", 0))  # Refuses a step past the end.
    steps = list(moves.plan.steps(0, moves.length))
    return _svg(call, draw_graph(puzzle, steps, fields.get("step")))
