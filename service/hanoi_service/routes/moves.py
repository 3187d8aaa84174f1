"""A puzzle's moves, positions, hints and distances, and random puzzles."""

from flask import Response

from hanoi_contract.schemas.distances import DistancePageSchema, distance_list
from hanoi_contract.schemas.drawing import (
    PuzzlesQuery,
    PuzzlesRequest,
    PuzzlesSchema,
    draw_puzzles_answer,
)
from hanoi_contract.schemas.moves import (
    HintSchema,
    Moment,
    MovePageSchema,
    MovesRequest,
    PositionAnswerSchema,
    PositionRequest,
    PuzzleListQuery,
    PuzzleRequest,
    about_hint,
    about_moves,
)
from hanoi_contract.schemas.request_schema import JsonObject, NoFields
from hanoi_contract.schemas.rules import VariantsSchema, about_variant, echo_of
from hanoi_core import Enumeration, InvalidField, MoveList, Puzzle, distances, hint, solve
from hanoi_core.serving import (
    VARIANTS,
    costs,
    given_moves,
    numbered_solution,
    pageable_moves,
    to_digits,
)
from hanoi_service.http.context import RequestContext
from hanoi_service.http.lists import list_response
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.routes.job_offers import offering_a_job

routes = Routes("moves", "Solve a puzzle, or help someone who is playing it.")


_QUICKLY_READ_CHARACTERS = 2000


def solve_or_offer_a_job(context: RequestContext, puzzle: Puzzle, then: str = "") -> MoveList:
    """Return the puzzle's moves, queueing first if that is slow. Raise `needs-job` if too hard."""
    context.queue_if_slow(puzzle)
    with offering_a_job("moves", puzzle, then):
        return solve(puzzle)


def chosen_solution(context: RequestContext, moment: Moment) -> MoveList:
    """Return the given `moves`, or else the solution that `number` or `method` chooses."""
    if moment.moves is not None or moment.number is not None:
        context.leave_the_loop()
    if moment.moves is not None:
        if len(moment.moves) > _QUICKLY_READ_CHARACTERS:
            context.queue_for_slow_work()
        return given_moves(moment.puzzle, moment.moves)
    if moment.number is None:
        then = "ask again with its result, read with format=text, as `moves`"
        return solve_or_offer_a_job(context, moment.puzzle, then)
    if not (enumeration := Enumeration.of(moment.puzzle)):
        raise InvalidField("number", "is for puzzles whose solutions /v1/solutions lists")
    if costs.is_slow_to_enumerate(enumeration):
        context.queue_for_slow_work()
    offset, then = (
        to_digits(moment.number - 1),
        "ask again with its row's `moves` in place of `number`",
    )
    with offering_a_job("solutions", enumeration, then, offset=offset, limit="1"):
        return numbered_solution(enumeration, moment.number)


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
        may_be_brief=True,
        example={"disks": 64, "offset": "9223372036854775807", "limit": 3},
    ),
    also_post=True,
)
def list_moves(context: RequestContext, query: PuzzleListQuery) -> Response:
    """The moves that solve a puzzle.

    Any window is computed directly, without the moves before it.
    """
    moves = solve_or_offer_a_job(context, query.puzzle)
    items = pageable_moves(moves, query.paging.style)
    return list_response(context, query.paging, items, MovePageSchema, lambda: about_moves(moves))


@routes.add(
    Operation(
        "/v1/position",
        PositionRequest,
        PositionAnswerSchema,
        may_be_brief=True,
        example={"disks": 3, "step": 4},
    ),
    also_post=True,
)
def get_position(context: RequestContext, moment: Moment) -> JsonObject:
    """The position after some of a solution's moves."""
    moves, step = chosen_solution(context, moment), moment.step or 0
    return {
        "position": moves.position(step),
        "step": step,
        "total": moves.length,
        "puzzle": echo_of(moves.puzzle),
    }


@routes.add(
    Operation(
        "/v1/hint",
        PuzzleRequest,
        HintSchema,
        may_be_brief=True,
        example={"start": [[3, 2], [1], []]},
    ),
    also_post=True,
)
def get_hint(context: RequestContext, puzzle: Puzzle) -> JsonObject:
    """The best next move from `start`, and the position and distance after each legal move."""
    context.queue_if_slow(puzzle)
    then = "read its result: the first item is the best move, and the total is the distance"
    with offering_a_job("moves", puzzle, then):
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
    if query.solution or costs.is_slow_to_draw(query.puzzle, query.count):
        context.queue_for_slow_work()
    return draw_puzzles_answer(query)


@routes.add(
    Operation(
        "/v1/distances", MovesRequest, DistancePageSchema, streams=True, example={"disks": 3}
    ),
    also_post=True,
)
def list_distances(context: RequestContext, query: PuzzleListQuery) -> Response:
    """How many positions lie at each distance from the goal.

    Up to 20 disks on the classic three pegs. Other puzzles take a search of every position: up to
    2^20 of them here, and 2^30 as a job.
    """
    context.queue_for_slow_work()
    with offering_a_job("distances", query.puzzle):
        items, about = distance_list(query.puzzle, distances(query.puzzle), query.paging.style)
    return list_response(context, query.paging, items, DistancePageSchema, lambda: about)
