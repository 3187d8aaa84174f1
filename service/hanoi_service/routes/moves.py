"""A puzzle's moves, positions and hints, and random puzzles."""

from flask import Response

from hanoi_core import MoveList, Puzzle, hint, solve
from hanoi_core.serving import VARIANTS, is_slow_to_draw, pageable_moves
from hanoi_jobs.schemas.request_schema import JsonObject, NoFields
from hanoi_service.http.context import RequestContext
from hanoi_service.http.lists import list_response
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.job_offers import offering_a_job
from hanoi_service.schemas.drawing import PuzzlesQuery, PuzzlesRequest, PuzzlesSchema, drawn
from hanoi_service.schemas.moves import (
    HintSchema,
    Moment,
    MovePageSchema,
    MovesQuery,
    MovesRequest,
    PositionAnswerSchema,
    PositionRequest,
    PuzzleRequest,
    about_hint,
    about_moves,
)
from hanoi_service.schemas.rules import VariantsSchema, about_variant, echo_of

routes = Routes("moves", "Solve a puzzle, or help someone who is playing it.")


def solved(context: RequestContext, puzzle: Puzzle) -> MoveList:
    context.queue_if_slow(puzzle)
    with offering_a_job("moves", puzzle):
        return solve(puzzle)


@routes.add(Operation("/v1/variants", NoFields, VariantsSchema))
def list_variants(_context: RequestContext, _query: None) -> JsonObject:
    """Each variant's rules, methods and limits."""
    return {"items": list(map(about_variant, VARIANTS.values()))}


@routes.add(
    Operation(
        "/v1/moves",
        MovesRequest,
        MovePageSchema,
        streams=True,
        example={"disks": 64, "offset": "9223372036854775807", "limit": 3},
    ),
    also_post=True,
)
def list_moves(context: RequestContext, query: MovesQuery) -> Response:
    """The moves that solve a puzzle.

    Any window is computed directly, without the moves before it.
    """
    moves = solved(context, query.puzzle)
    items = pageable_moves(moves, query.paging.style)
    return list_response(context, query.paging, items, MovePageSchema, lambda: about_moves(moves))


@routes.add(
    Operation(
        "/v1/position", PositionRequest, PositionAnswerSchema, example={"disks": 3, "step": 4}
    ),
    also_post=True,
)
def get_position(context: RequestContext, moment: Moment) -> JsonObject:
    """The position after some of the solution's moves."""
    moves, step = solved(context, moment.puzzle), moment.step or 0
    return {
        "position": moves.position(step),
        "step": step,
        "total": moves.length,
        "puzzle": echo_of(moves.puzzle),
    }


@routes.add(
    Operation("/v1/hint", PuzzleRequest, HintSchema, example={"start": [[3, 2], [1], []]}),
    also_post=True,
)
def get_hint(context: RequestContext, puzzle: Puzzle) -> JsonObject:
    """The best next move from `start`, and the position and distance after each legal move."""
    context.queue_if_slow(puzzle)
    with offering_a_job("moves", puzzle):
        return about_hint(puzzle, hint(puzzle))


@routes.add(
    Operation(
        "/v1/puzzles",
        PuzzlesRequest,
        PuzzlesSchema,
        example={"disks": 5, "min_distance": 10, "max_distance": 20, "count": 3, "solution": True},
    ),
    also_post=True,
)
def draw_puzzles(context: RequestContext, query: PuzzlesQuery) -> JsonObject:
    """Different random starts, with their exact distances."""
    if query.solution or is_slow_to_draw(query.puzzle, query.count):
        context.queue_for_slow_work()
    return drawn(query)
