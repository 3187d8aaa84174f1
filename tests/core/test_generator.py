from collections import Counter
from random import Random

import pytest

from hanoi_core import (
    InvalidField,
    NoSuchPuzzle,
    TooLarge,
    distance,
    make_puzzle,
    random_puzzles,
    random_starts,
    solve,
)
from hanoi_core.solvers.starts import uniform
from tests.support import oracle

ONE_WAY_SHORT = oracle.Rule(frozenset({(0, 1), (1, 0), (1, 2), (2, 0), (2, 1)}))


def check_every_distance(rule, puzzle):
    to_goal = oracle.distances_to(rule, puzzle.goal)
    farthest = max(to_goal.values())
    for wanted in range(farthest + 1):
        existing = {(start, far) for start, far in to_goal.items() if far == wanted}
        drawn = random_starts(puzzle, len(existing) + 1, distance=wanted, seed="s")
        assert set(drawn[:-1]) == set(drawn) == existing
    with pytest.raises(NoSuchPuzzle, match=f"no position exists.* is {farthest} "):
        random_starts(puzzle, distance=farthest + 1, seed="s")


@pytest.mark.parametrize(
    ("rule", "disks", "pegs"),
    [
        *((rule, 4, 3) for rule in oracle.three_peg_rules()),
        ("classic", 0, 3),
        ("bicolor", 4, 3),
        ("tricolor", 3, 3),
        (oracle.three_peg_rules(colors=2)[2], 4, 3),
        ("classic", 4, 4),
        ("cyclic", 3, 4),
        ("star", 0, 5),
    ],
    ids=oracle.case_name,
)
def test_all_starts_at_each_distance_are_drawn_and_the_next_distance_is_refused(rule, disks, pegs):
    rng = Random(3)
    for goal in (None, *(oracle.random_position(rule, disks, pegs, rng) for _ in range(2))):
        puzzle = make_puzzle(disks, **oracle.fields(rule, pegs), goal=goal)
        check_every_distance(rule, puzzle)
        to_goal = oracle.distances_to(rule, puzzle.goal)
        for bounds in (
            {},
            {"min_distance": 3},
            {"max_distance": 4},
            {"min_distance": 0, "max_distance": 9},
        ):
            low, high = bounds.get("min_distance", min(1, disks)), bounds.get("max_distance", 999)
            if existing := {(start, far) for start, far in to_goal.items() if low <= far <= high}:
                assert set(random_starts(puzzle, len(to_goal), **bounds, seed="s")) == existing


@pytest.mark.parametrize("rule", oracle.three_peg_rules(), ids=oracle.case_name)
def test_the_farthest_start_is_known_even_where_it_is_no_tower(rule):
    rng = Random(1)
    for goal in (oracle.tower(7), *(oracle.random_position(rule, 7, 3, rng) for _ in range(2))):
        farthest = max(oracle.distances_to(rule, goal).values())
        with pytest.raises(NoSuchPuzzle, match=f" is {farthest} "):
            random_starts(make_puzzle(**oracle.fields(rule), goal=goal), distance=10**6, seed="s")


@pytest.mark.parametrize("most_undecided", [10_000, 4], ids=["counted", "with rejection"])
@pytest.mark.parametrize("rule", ["classic", ONE_WAY_SHORT], ids=oracle.case_name)
def test_the_first_start_is_uniform_over_seeds(monkeypatch, rule, most_undecided):
    monkeypatch.setattr(uniform, "_MOST_UNDECIDED", most_undecided)
    puzzle = make_puzzle(**oracle.fields(rule), goal=[[3], [4, 1], [2]])
    existing = [s for s, far in oracle.distances_to(rule, puzzle.goal).items() if 5 <= far <= 12]
    draws = 30 * len(existing)
    counts = Counter(
        random_starts(puzzle, min_distance=5, max_distance=12, seed=str(seed))[0][0]
        for seed in range(draws)
    )
    assert set(counts) == set(existing)
    chi_squared, freedom = sum((n - 30) ** 2 / 30 for n in counts.values()), len(existing) - 1
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5


@pytest.mark.parametrize(
    ("fields", "wanted"),
    [
        ({"disks": 15}, 32767),
        ({"disks": 64}, 10**19),
        ({"disks": 64}, 1000),
        ({"disks": 64, "variant": "cyclic"}, 10**26),
        ({"disks": 90, **oracle.fields(ONE_WAY_SHORT)}, 10**33),
        ({"disks": 15, "variant": "tricolor"}, 150),
        ({"disks": 40, "variant": "bicolor"}, 5),
        ({"disks": 40, "pegs": 4}, 30),
        ({"disks": 40, "pegs": 4, "variant": "cyclic"}, 300),
    ],
    ids=str,
)
def test_starts_of_a_large_puzzle_differ_and_follow_the_seed(fields, wanted):
    puzzle = make_puzzle(**fields)
    drawn = random_starts(puzzle, 12, distance=wanted, seed="a")
    assert {distance(make_puzzle(**fields, start=start)) for start, _ in drawn} == {wanted}
    assert len(set(drawn)) == 12
    assert drawn == random_starts(puzzle, 12, distance=wanted, seed="a")
    assert drawn != random_starts(puzzle, 12, distance=wanted, seed="b")


def test_a_start_may_move_a_disk_that_is_too_large_for_a_table():
    goal = ((20,), tuple(range(19, 0, -1)), (), ())
    drawn = random_puzzles(make_puzzle(goal=goal), 5, distance=1, solution=True, seed="s")
    assert {each.start for each in drawn} == {
        there for _, there in oracle.neighbours("classic", goal)
    }


@pytest.mark.parametrize(
    ("rule", "disks", "pegs", "bounds"),
    [
        ("linear", 30, 3, {"min_distance": 50, "max_distance": 90}),
        ("tricolor", 6, 3, {}),
        ("bicolor", 14, 3, {"min_distance": 20, "max_distance": 200}),
        ("star", 5, 5, {"distance": 9}),
        ("classic", 11, 4, {"distance": 65}),
        ("classic", 20, 4, {"distance": 250}),
    ],
)
def test_a_solution_leads_from_its_start_to_the_goal(rule, disks, pegs, bounds):
    puzzle = make_puzzle(disks, **oracle.fields(rule, pegs))
    drawn = random_puzzles(puzzle, 3, **bounds, solution=True, seed="s")
    assert len({each.start for each in drawn}) == 3
    for each in drawn:
        steps = [oracle.step_of(move.as_dict()) for move in each.moves]
        assert (len(steps), oracle.replay(rule, each.start, steps)[-1]) == (
            each.distance,
            puzzle.goal,
        )
        if pegs != 4:
            assert each.moves == tuple(solve(puzzle.starting_at(each.start)).moves())


@pytest.mark.parametrize("fields", [{"disks": 20, "variant": "bicolor"}, {"disks": 12, "pegs": 4}])
def test_where_it_cannot_know_it_says_only_that_it_found_none(fields):
    with pytest.raises(NoSuchPuzzle, match="found no position"):
        random_starts(make_puzzle(**fields), distance=10**6, seed="s")


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"distance": 3, "max_distance": 4}, InvalidField, "either"),
        ({"min_distance": 5, "max_distance": 4}, InvalidField, "exceed"),
        ({"max_distance": -1}, InvalidField, "0 or more"),
        ({"solution": True}, TooLarge, "100,000 moves"),
    ],
)
def test_a_draw_that_cannot_be_made_says_why(options, error, words):
    with pytest.raises(error, match=words):
        random_puzzles(make_puzzle(64), **options, seed="s")
