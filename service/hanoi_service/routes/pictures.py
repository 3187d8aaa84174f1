"""SVG pictures of a position, of a solution, and of the state graph."""

from flask import Response

from hanoi_core import Enumeration, InvalidField, MoveList, Puzzle
from hanoi_core.serving import plan_of_steps, to_digits
from hanoi_jobs.problems import Problem
from hanoi_service.http.context import RequestContext
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.http.responses import whole
from hanoi_service.job_offers import offering_a_job
from hanoi_service.pictures.board import draw_moves, draw_position
from hanoi_service.pictures.graph import draw_graph, has_a_graph
from hanoi_service.routes.moves import solved
from hanoi_service.schemas.moves import Moment, PictureRequest

routes = Routes("pictures", "SVG for an `<img>` in any page. No key is needed.")

SVG = "image/svg+xml"
MAX_DRAWN_DISKS = 100
MAX_ANIMATED_MOVES = 1023
MAX_GRAPH_DISKS = 6


def _picture(path: str) -> Operation[Moment]:
    return Operation(path, PictureRequest, SVG, access="public")


def _drawable(moment: Moment, most_disks: int) -> Puzzle:
    if moment.puzzle.disks > most_disks:
        raise InvalidField("disks", f"must be at most {most_disks} in this picture")
    return moment.puzzle


def _chosen(context: RequestContext, moment: Moment) -> MoveList:
    """The cycle-free solution that `number` names, or else the one that `method` does."""
    if moment.number is None:
        return solved(context, moment.puzzle)
    if not (enumeration := Enumeration.of(moment.puzzle)):
        raise InvalidField("number", "is for puzzles whose solutions /v1/solutions lists")
    if enumeration.is_searched:
        context.queue_for_slow_work()
    offset = max(0, moment.number - 1)
    with offering_a_job("solutions", enumeration, offset=to_digits(offset), limit="1"):
        found = [steps for run in enumeration.runs(offset, 1) for _, steps in run.rows()]
    if not moment.number or not found:
        total = enumeration.family.quick_total
        last = "the number of solutions" if total is None else to_digits(total)
        raise InvalidField("number", f"must be from 1 to {last}")
    return MoveList(moment.puzzle, plan_of_steps(found[0]))


def _svg(context: RequestContext, body: bytes) -> Response:
    response = whole(context, body, f"{SVG}; charset=utf-8")
    response.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
    return response


@routes.add(_picture("/v1/pictures/position.svg"))
def picture_position(context: RequestContext, moment: Moment) -> Response:
    """The start, or the position after `step` moves. Up to 100 disks."""
    puzzle = _drawable(moment, MAX_DRAWN_DISKS)
    position = puzzle.start
    if moment.step or moment.number is not None:
        position = _chosen(context, moment).position(moment.step or 0)
    return _svg(context, draw_position(puzzle, position))


@routes.add(_picture("/v1/pictures/moves.svg"))
def picture_moves(context: RequestContext, moment: Moment) -> Response:
    """A solution that plays by itself, from `step` on. Up to 1,023 moves and 100 disks."""
    puzzle, step = _drawable(moment, MAX_DRAWN_DISKS), moment.step or 0
    moves = _chosen(context, moment)
    position = moves.position(step)
    if moves.length - step > MAX_ANIMATED_MOVES:
        raise Problem(
            "too-large",
            f"at most {MAX_ANIMATED_MOVES:,} moves can be animated; use fewer disks, "
            f"or step={moves.length - MAX_ANIMATED_MOVES} to play the last ones",
        )
    return _svg(context, draw_moves(puzzle, position, list(moves.plan.steps(step, moves.length))))


@routes.add(_picture("/v1/pictures/graph.svg"))
def picture_graph(context: RequestContext, moment: Moment) -> Response:
    """The state graph with a solution drawn on it, and `step` marked. Up to 6 disks."""
    puzzle = _drawable(moment, MAX_GRAPH_DISKS)
    if not has_a_graph(puzzle):
        field = "variant" if puzzle.rules.colors > 1 else "pegs"
        raise InvalidField(field, "the graph is drawn for three pegs and one disk of each size")
    moves = _chosen(context, moment)
    moves.position(moment.step or 0)  # Refuses a step past the end.
    steps = list(moves.plan.steps(0, moves.length))
    return _svg(context, draw_graph(puzzle, steps, moment.step))
