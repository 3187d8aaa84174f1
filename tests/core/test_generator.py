from random import Random

import pytest

from hanoi_core import NoSuchPuzzle, distance, make_puzzle, random_starts
from tests.support import oracle


@pytest.mark.parametrize(
    ("variant", "disks", "pegs"),
    [
        ("classic", 4, 3),
        ("cyclic", 4, 3),
        ("linear", 3, 3),
        ("bicolor", 4, 3),
        ("tricolor", 3, 3),
        ("classic", 4, 4),
    ],
)
def test_every_distance_that_exists_is_met_and_the_next_is_refused(variant, disks, pegs):
    rng, positions = Random(3), oracle.all_positions(variant, disks, pegs)
    for goal in rng.sample(positions, 8):
        puzzle = make_puzzle(variant=variant, goal=goal)
        to_goal = {start: oracle.distances_from(variant, start)[goal] for start in positions}
        farthest = max(to_goal.values())
        for wanted in range(farthest + 1):
            drawn = random_starts(puzzle, 2, distance=wanted, seed="s")
            assert [(to_goal[start], far) for start, far in drawn] == [(wanted, wanted)] * 2
        with pytest.raises(NoSuchPuzzle, match=f"no position exists.* is {farthest} "):
            random_starts(puzzle, distance=farthest + 1, seed="s")
        assert all(to_goal[start] == far > 0 for start, far in random_starts(puzzle, 9, seed="s"))


@pytest.mark.parametrize(
    ("fields", "wanted", "different"),
    [
        ({"disks": 5}, 23, 14),
        ({"disks": 64}, 10**19, 20),
        ({"disks": 64}, 1000, 18),
        ({"disks": 40, "variant": "cyclic"}, 10**12, 3),
        ({"disks": 30, "variant": "tricolor"}, 5000, 18),
        ({"disks": 40, "pegs": 4}, 30, 20),
    ],
)
def test_positions_at_a_distance_are_varied_and_follow_the_seed(fields, wanted, different):
    puzzle = make_puzzle(**fields)
    drawn = random_starts(puzzle, 20, distance=wanted, seed="a")
    assert {distance(make_puzzle(**fields, start=start)) for start, _ in drawn} == {wanted}
    assert len(set(drawn)) >= different
    assert drawn == random_starts(puzzle, 20, distance=wanted, seed="a")
    assert drawn != random_starts(puzzle, 20, distance=wanted, seed="b")


@pytest.mark.parametrize("fields", [{"disks": 20, "variant": "bicolor"}, {"disks": 12, "pegs": 4}])
def test_where_it_cannot_know_it_says_only_that_it_found_none(fields):
    with pytest.raises(NoSuchPuzzle, match="found no position"):
        random_starts(make_puzzle(**fields), distance=10**6, seed="s")
