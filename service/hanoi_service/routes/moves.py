"""A puzzle's moves, positions and hints, and random puzzles."""

import secrets
from typing import Any

from flask import Response

from hanoi_core import QUICK, MoveList, hint, random_starts, solve
from hanoi_core.figures import to_digits
from hanoi_core.rendering.listing import move_listing
from hanoi_core.solvers.more_pegs import most_searched_disks
from hanoi_core.variants import MIN_PEGS, VARIANTS, Variant
from hanoi_jobs.fields import Fields, puzzle_of
from hanoi_service.answers import about_moves, offering_a_job
from hanoi_service.http.call import Call
from hanoi_service.http.lists import list_response
from hanoi_service.http.operations import Operation, Routes
from hanoi_service.schemas import requests
from hanoi_service.schemas.requests import style_of

routes = Routes("moves", "Solve a puzzle, or help someone who is playing it.")

_QUICK_DISKS_DRAWN = 30


def solved(call: Call, fields: Fields) -> MoveList:
    puzzle = puzzle_of(fields)
    call.take_turn_for(puzzle)
    with offering_a_job(puzzle):
        return solve(puzzle)


def seed_of(fields: Fields) -> str:
    return str(fields["seed"]) if "seed" in fields else secrets.token_hex(6)


@routes.add(Operation("/v1/variants", answer="Variants"))
def list_variants(_call: Call, _fields: Fields) -> dict[str, Any]:
    """Each variant's rules, methods and limits."""
    return {"items": list(map(_about, VARIANTS.values()))}


def _about(variant: Variant) -> dict[str, Any]:
    three = {str(MIN_PEGS): variant.max_disks}
    more = range(MIN_PEGS + 1, variant.max_pegs + 1)
    return {
        "name": variant.name,
        "rules": variant.rules,
        "methods": list(variant.methods),
        "colors": variant.colors,
        "limits": {
            "max_disks": variant.max_disks,
            "disks_multiple_of": variant.colors,
            "min_pegs": MIN_PEGS,
            "max_pegs": variant.max_pegs,
            "max_hint_disks": three | {str(p): most_searched_disks(p, QUICK.states) for p in more},
            "max_job_disks": three | {str(pegs): most_searched_disks(pegs) for pegs in more},
        },
    }


@routes.add(
    Operation(
        "/v1/moves",
        requests.MovesRequest,
        "MovePage",
        streams=True,
        example={"disks": 64, "offset": "9223372036854775807", "limit": 3},
    ),
    also_post=True,
)
def list_moves(call: Call, fields: Fields) -> Response:
    """The moves that solve a puzzle.

    Any window is computed directly, without the moves before it.
    """
    style, moves = style_of(fields), solved(call, fields)
    return list_response(
        call, fields, style, move_listing(moves, style), lambda: about_moves(moves)
    )


@routes.add(
    Operation(
        "/v1/position", requests.PositionRequest, "PositionAnswer", example={"disks": 3, "step": 4}
    ),
    also_post=True,
)
def get_position(call: Call, fields: Fields) -> dict[str, Any]:
    """The position after some of the solution's moves."""
    moves, step = solved(call, fields), fields.get("step", 0)
    return {
        "position": moves.position(step),
        "step": to_digits(step),
        "total": to_digits(moves.length),
        "puzzle": moves.puzzle.as_dict(),
    }


@routes.add(
    Operation("/v1/hint", requests.PuzzleRequest, "Hint", example={"start": [[3, 2], [1], []]}),
    also_post=True,
)
def get_hint(call: Call, fields: Fields) -> dict[str, Any]:
    """The best next move from `start`, and the distance after each legal move."""
    puzzle = puzzle_of(fields)
    call.take_turn_for(puzzle)
    with offering_a_job(puzzle):
        advice = hint(puzzle)
    return {
        "distance": to_digits(advice.distance),
        "move": advice.move and advice.move.as_dict(),
        "options": [
            {"move": option.move.as_dict(), "distance": to_digits(option.distance)}
            for option in advice.options
        ],
        "optimality": advice.optimality,
        "puzzle": puzzle.as_dict(),
    }


@routes.add(Operation("/v1/puzzles", requests.PuzzlesRequest, "Puzzles"))
def draw_puzzles(call: Call, fields: Fields) -> dict[str, Any]:
    """Random starts with their exact distances."""
    puzzle, count, seed = puzzle_of(fields), fields.get("count", 1), seed_of(fields)
    if (
        puzzle.pegs > MIN_PEGS
        or puzzle.variant.colors > 1
        or count * puzzle.disks > _QUICK_DISKS_DRAWN
    ):
        call.take_turn()
    drawn = random_starts(puzzle, count, distance=fields.get("distance"), seed=seed)
    board = {"variant", "disks", "pegs", "labels", "goal"}
    return {
        "items": [
            {"start": start, "goal": puzzle.goal, "distance": to_digits(distance)}
            for start, distance in drawn
        ],
        "seed": seed,
        "puzzle": {name: value for name, value in puzzle.as_dict().items() if name in board},
    }
