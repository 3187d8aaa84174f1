"""The library takes the API's fields in every form that the API does."""

import numpy as np
import pytest

from hanoi_core import (
    InvalidField,
    count_solutions,
    enumerate_solutions,
    make_puzzle,
    random_puzzles,
    solve,
    verify,
)


@pytest.mark.parametrize(
    ("spelled", "plain"),
    [
        (
            {"start": "3,2/1/", "goal": "[[],[3,2,1],[]]"},
            {"start": [[3, 2], [1], []], "target": "B"},
        ),
        ({"disks": "3", "labels": "L,C,R"}, {"disks": 3, "labels": ["L", "C", "R"]}),
        (
            {"disks": 3.0, "labels": [1, 2, 3], "target": 2},
            {"disks": 3, "labels": ["1", "2", "3"], "target": "2"},
        ),
        ({"disks": np.int64(2), "pegs": " 4"}, {"disks": 2, "pegs": 4}),
        (
            {"disks": 2, "allowed": '[["A","B"],["B","C"],["C","A"]]'},
            {"disks": 2, "allowed": "A>B,B>C,C>A"},
        ),
    ],
    ids=str,
)
def test_a_puzzle_is_the_same_in_either_form(spelled, plain):
    assert make_puzzle(**spelled) == make_puzzle(**plain)
    assert count_solutions(**spelled, slack="1") == count_solutions(**plain, slack=1)


def test_seeds_windows_distances_and_flags_are_too():
    puzzle, rows = make_puzzle(5), enumerate_solutions(3)
    assert random_puzzles(puzzle, "3", distance="7", solution="false", seed=1) == random_puzzles(
        puzzle, 3, distance=7, seed="1"
    )
    assert rows.sample("2", seed=1) == rows.sample(2, seed="1")
    assert [row.number for row in rows.solutions("10", "2")] == [11, 12]
    assert [move.disk for move in solve(puzzle).moves("15", "1")] == [5]
    assert solve(puzzle).position("31") == puzzle.goal
    assert verify(puzzle, "1AC", trace="false", on_illegal="Skip").trace is None


@pytest.mark.parametrize(
    "field", ["disks", "pegs", "variant", "labels", "allowed", "source", "start", "goal", "slack"]
)
@pytest.mark.parametrize("wrong", [{"a": 1}, 2.5, True, [[[]]], object()])
def test_a_value_of_no_form_is_refused_by_its_fields_name(field, wrong):
    with pytest.raises(InvalidField) as refusal:
        enumerate_solutions(**{"disks": 2} | {field: wrong})
    assert refusal.value.field == field
