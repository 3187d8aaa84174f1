"""Positions by distance, held to the oracle's breadth-first search and to published values."""

from collections import Counter
from fractions import Fraction
from itertools import islice
from random import Random

import pytest

from hanoi_core import THOROUGH, Effort, NeedsSearch, TooLarge, distance, distances, make_puzzle
from tests.support import oracle

REFERENCE = oracle.REFERENCE["positions_by_distance"]
_rng = Random(22)
PUZZLES = [
    *((rule, 5, 3) for rule in oracle.three_peg_rules()),
    *((rule, 4, 3) for rule in oracle.three_peg_rules(colors=2)),
    *((oracle.random_rule(pegs, _rng), 3, pegs) for pegs in (4, 4, 5, 7)),
    *((variant, 5, 4) for variant in ("classic", "cyclic", "linear", "star")),
    *(("classic", disks, pegs) for disks in (0, 1, 2) for pegs in (3, 16)),
    ("tricolor", 6, 3),
    ("classic", 7, 4),
]


def check_against_brute_force(rule, goal):
    to_goal = oracle.distances_to(rule, goal)
    counted = distances(make_puzzle(**oracle.fields(rule, len(goal)), start=goal, goal=goal))
    assert dict(enumerate(counted.counts())) == Counter(to_goal.values())
    assert counted.farthest == to_goal[counted.example] == max(to_goal.values())
    assert counted.positions == len(to_goal)
    assert counted.mean == Fraction(sum(to_goal.values()), len(to_goal))


@pytest.mark.parametrize(("rule", "disks", "pegs"), PUZZLES, ids=oracle.case_name)
def test_any_rule_and_goal_matches_brute_force(rule, disks, pegs):
    check_against_brute_force(rule, oracle.random_position(rule, disks, pegs, Random(disks)))


def test_the_recursion_matches_brute_force_for_every_goal():
    for goal in oracle.all_positions("classic", 5):
        check_against_brute_force("classic", goal)


@pytest.mark.parametrize("case", REFERENCE["whole"])
def test_the_reference_counts(case):
    puzzle = make_puzzle(case["disks"], variant=case["variant"], pegs=case["pegs"])
    assert list(distances(puzzle).counts()) == case["counts"]


@pytest.mark.parametrize("case", REFERENCE["four_pegs"][:2], ids=["10", "13"])
def test_korfs_figures_for_four_pegs(case):
    """`make bench` checks those for 15 disks."""
    counts = list(distances(make_puzzle(case["disks"], pegs=4), THOROUGH).counts())
    found = {"farthest": len(counts) - 1, "at_farthest": counts[-1], "widest": max(counts)}
    assert found | {"disks": case["disks"]} == case


def test_twenty_disks_follow_the_known_formula():
    """From a tower, 2^k positions lie d moves away, where d has k ones in binary."""
    counted = distances(make_puzzle(20))
    assert list(counted.counts()) == [2 ** moves.bit_count() for moves in range(2**20)]
    assert counted.mean == Fraction(2, 3) * (2**20 - 1)
    goal = oracle.random_position("classic", 20, 3, Random(1))
    scattered = distances(make_puzzle(20, goal=goal))
    assert scattered.positions == 3**20
    assert distance(make_puzzle(start=scattered.example, goal=goal)) == scattered.farthest


def test_a_path_of_more_distances_than_a_block_holds():
    counted = distances(make_puzzle(13, variant="linear"), THOROUGH)
    assert (counted.farthest, counted.mean) == (3**13 - 1, Fraction(3**13 - 1, 2))
    assert set(islice(counted.counts(), 2**20 - 5, None)) == {1}


def test_a_search_reports_its_positions_and_can_be_stopped():
    def stop_half_way(reached):
        if 2 * reached > 4**12:
            raise InterruptedError(reached)

    with pytest.raises(InterruptedError) as stopped:
        distances(make_puzzle(12, pegs=4), Effort(THOROUGH.states, stop_half_way))
    assert stopped.value.args[0] < 0.75 * 4**12


@pytest.mark.parametrize(
    ("fields", "refusal", "words"),
    [
        ({"disks": 21}, TooLarge, "at most 20 disks"),
        ({"disks": 16, "pegs": 4}, TooLarge, "at most 15 disks .* 1,073,741,824 positions"),
        ({"disks": 1000, "variant": "cyclic"}, TooLarge, "at most 18 disks"),
        ({"disks": 11, "pegs": 4}, NeedsSearch, "4,194,304 positions"),
    ],
)
def test_what_is_past_a_limit_is_refused_with_it(fields, refusal, words):
    with pytest.raises(refusal, match=words):
        distances(make_puzzle(**fields))
