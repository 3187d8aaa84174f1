"""SVG pictures of a position, of a solution, and of the state graph."""

from flask import Response

from hanoi_contract.problems import Problem
from hanoi_contract.schemas.moves import Moment, PositionRequest
from hanoi_core import InvalidField, Puzzle
from hanoi_service.http.context import RequestContext
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.http.responses import whole_response
from hanoi_service.pictures.board import draw_moves, draw_position
from hanoi_service.pictures.graph import draw_graph, has_a_graph
from hanoi_service.routes.moves import chosen_solution

routes = Routes("pictures", "SVG for an `<img>` in any page. No key is needed.")

SVG = "image/svg+xml"
MAX_DRAWN_DISKS = 100
MAX_ANIMATED_MOVES = 1023
MAX_GRAPH_DISKS = 6


def _picture_operation(path: str) -> Operation[Moment]:
    return Operation(path, PositionRequest, SVG, audience="public")


def _drawable_puzzle(moment: Moment, most_disks: int) -> Puzzle:
    """Return the moment's puzzle. Refuse one with more than `most_disks`."""
    if moment.puzzle.disks > most_disks:
        raise InvalidField("disks", f"must be at most {most_disks} in this picture")
    return moment.puzzle


def _svg_response(context: RequestContext, body: bytes) -> Response:
    response = whole_response(context, body, f"{SVG}; charset=utf-8")
    response.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
    return response


@routes.add(_picture_operation("/v1/pictures/position.svg"))
def picture_position(context: RequestContext, moment: Moment) -> Response:
    """The start, or the position after `step` moves. Up to 100 disks."""
    puzzle = _drawable_puzzle(moment, MAX_DRAWN_DISKS)
    position = puzzle.start
    if moment.step or moment.number is not None or moment.moves is not None:
        position = chosen_solution(context, moment).position(moment.step or 0)
    return _svg_response(context, draw_position(puzzle, position))


@routes.add(_picture_operation("/v1/pictures/moves.svg"))
def picture_moves(context: RequestContext, moment: Moment) -> Response:
    """A solution that plays by itself, from `step` on. Up to 1,023 moves and 100 disks."""
    puzzle, step = _drawable_puzzle(moment, MAX_DRAWN_DISKS), moment.step or 0
    moves = chosen_solution(context, moment)
    position = moves.position(step)
    if moves.length - step > MAX_ANIMATED_MOVES:
        raise Problem(
            "too-large",
            f"at most {MAX_ANIMATED_MOVES:,} moves can be animated; use fewer disks, "
            f"or step={moves.length - MAX_ANIMATED_MOVES} to play the last ones",
        )
    peg_moves = list(moves.plan.peg_moves(step, moves.length))
    return _svg_response(context, draw_moves(puzzle, position, peg_moves))


@routes.add(_picture_operation("/v1/pictures/graph.svg"))
def picture_graph(context: RequestContext, moment: Moment) -> Response:
    """The state graph with a solution drawn on it, and `step` marked. Up to 6 disks."""
    puzzle = _drawable_puzzle(moment, MAX_GRAPH_DISKS)
    if not has_a_graph(puzzle):
        field = "variant" if puzzle.rules.colors > 1 else "pegs"
        raise InvalidField(field, "the graph is drawn for three pegs and one disk of each size")
    moves = chosen_solution(context, moment)
    moves.position(moment.step or 0)  # Refuses a step past the end.
    peg_moves = list(moves.plan.peg_moves(0, moves.length))
    return _svg_response(context, draw_graph(puzzle, peg_moves, moment.step))
