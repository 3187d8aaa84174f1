"""Which part of a longer reply is graded, with `extract`."""

import json

import pytest

from hanoi_core import make_puzzle, verify
from tests.support.printed_answers import printed, shortest

SEVEN = printed("Move disk {d} from {a} to {b}", "ABC", shortest(3)).split("\n")
LIST = json.dumps(shortest(3))


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (f"I think {LIST} does it, in 7 moves.", {"optimal": True, "lines": [[1, 1]]}),
        (
            "The moves are A->C, A->B, C->B, A->C, B->A, B->C and A->C, which solves it.",
            {"optimal": True},
        ),
        (
            "$$\\boxed{A \\to C, A \\to B, C \\to B, A \\to C, B \\to A, B \\to C, A \\to C}$$",
            {"optimal": True},
        ),
        (f"\\[\n\\left{LIST[:-1]}\\right]\n\\]", {"optimal": True}),
        (
            "\n".join(
                [*SEVEN[:3], "The big one is free.", SEVEN[3], "", "And the rest.", *SEVEN[4:]]
            ),
            {"optimal": True, "lines": [[1, 3], [5, 5], [8, 10]]},
        ),
        (
            f"Stage 1: {json.dumps(shortest(3)[:4])}\nStage 2: {json.dumps(shortest(3)[4:])}",
            {"optimal": True},
        ),
        ("\n".join([*SEVEN, "", "To recap:", SEVEN[0], SEVEN[3]]), {"optimal": True, "length": 7}),
        (
            "\n".join([*SEVEN, "", "So the moves are", *SEVEN]),
            {"optimal": True, "lines": [[10, 16]]},
        ),
        (
            "\n".join([*SEVEN, "", "Wait, that is wrong. My answer:", *SEVEN[1:]]),
            {"valid_moves": 0, "length": 6},
        ),
        (
            f"moves = {LIST}\nOr again: moves = [[1, 0, 2], [2, 0,",
            {"valid_moves": 1, "truncated": True},
        ),
        (
            f"moves = {LIST}\nFinal answer: moves = [[1,",
            {"valid_moves": 0, "truncated": True, "error": None},
        ),
        (
            "moves = [[1, 0, 2], [2, 0, 1], ..., [1, 0, 2]]",
            {"length": 2, "truncated": True, "error": None},
        ),
        (
            "\n".join([*SEVEN[:2], "... (3 more moves)", *SEVEN[5:]]),
            {"length": 2, "truncated": True, "error": None},
        ),
        (
            "\n".join([*SEVEN[:2], "Move disk 1 from C", *SEVEN[3:]]),
            {"valid_moves": 2, "legal": False},
        ),
        (f"<think>\n{LIST}\n</think>\n[[1, 0, 1]]", {"length": 1, "lines": [[4, 4]]}),
        (f"{LIST}\n</think>\nI give up.", {"length": 0, "solved": False}),
        (f"{LIST}\n<answer>It cannot be done</answer>", {"length": 0, "legal": False}),
        (
            "Aquí está:\n\n"
            + printed("Lleva el disco {d} de {a} a {b}", "ABC", shortest(3))
            + "\n\nListo.",
            {"optimal": True},
        ),
    ],
)
def test_a_reply_is_graded_on_its_answer(reply, expected):
    verdict = verify(make_puzzle(3), reply, extract=True).as_dict()
    assert {name: verdict[name] for name in expected} == expected
