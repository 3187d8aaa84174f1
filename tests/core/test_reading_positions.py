"""Answers that state positions, beside their moves or in place of them."""

import json

import pytest

from hanoi_core import make_puzzle, verify
from tests.support import oracle
from tests.support.printed_answers import printed, shortest

STATES = oracle.replay("classic", oracle.tower(3), shortest(3))


def drawn(position):
    rows = (
        "".join(str(stack[height] if height < len(stack) else "|").center(5) for stack in position)
        for height in (2, 1, 0)
    )
    return "\n" + "\n".join(rows) + "\n  A    B    C"


def with_states(state):
    return printed("{a}->{b}", "ABC", shortest(3), lambda n: state(STATES[n]))


@pytest.mark.parametrize(
    "answer",
    [
        with_states(drawn),
        with_states(lambda position: "".join(f"\n{list(stack)}" for stack in position) + "\n###"),
        with_states(lambda p: " State: " + " | ".join(" ".join(map(str, s)) for s in p)),
        "\n".join(str(list(stack)) for position in STATES for stack in position),
        json.dumps(STATES),
        STATES,
        printed("De {a} hacia {b}.", "ABC", shortest(3)).replace("\n", " "),
        printed("{a} {b}", ("Source", "Auxiliary", "Destination"), shortest(3)),
    ],
)
def test_drawings_positions_and_runs_on_one_line_are_read(answer):
    verdict = verify(make_puzzle(3), answer)
    assert (verdict.optimal, verdict.truncated, verdict.first_wrong_position) == (True, False, None)


@pytest.mark.parametrize(
    "text",
    [
        "1AB\n[[2],[1],[]]\n2AC\n[[2],[1],[]]\n1BC",
        "1AB  A: 2 | B: 1 | C:\n2AC  A: | B: 2 1 | C:\n1BC",
        "1AB\nC=[] B=[1] A=[2]\n2AC\nC=[1] B=[2] A=[]\n1BC",
        "from,to,A,B,C\nA,B,2,1,\nA,C,,2,1\nB,C,,,2 1",
        "| move | state |\n|---|---|\n| A->B | [2] [1] [] |\n"
        "| A->C | [] [] [2,1] |\n| B->C | [] [] [2,1] |",
    ],
)
def test_a_wrong_stated_position_is_named_but_is_no_error(text):
    verdict = verify(make_puzzle(2), text)
    assert (verdict.optimal, verdict.first_wrong_position) == (True, 2)


def test_positions_that_are_not_a_move_apart_are_unreadable():
    error = verify(make_puzzle(2), "[2,1] [] []\n[2] [1] []\n[] [] [2,1]").error
    assert (error.code, error.move, error.line) == ("unreadable", 2, 3)


def test_positions_past_the_limit_are_not_passed_as_right(monkeypatch):
    answer = "A->B [2] [1] []\nA->C [] [1] [2]\nB->C [1] [] [2]"
    assert verify(make_puzzle(2), answer).first_wrong_position == 3
    monkeypatch.setattr("hanoi_core.reading.transcript.MAX_DIFFERENT_POSITIONS", 2)
    verdict = verify(make_puzzle(2), answer)
    assert (verdict.first_wrong_position, verdict.unknown) == (None, ("first_wrong_position",))
