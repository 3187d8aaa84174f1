import json
from itertools import permutations
from random import Random

import numpy as np
import pytest

from hanoi_core import THOROUGH, Effort, make_puzzle, solve, verify
from hanoi_core.grading import cycles
from tests.support import oracle
from tests.support.printed_answers import shortest


@pytest.mark.parametrize(
    ("variant", "move", "code"),
    [
        ("classic", "2A", "unreadable"),
        ("classic", "2AX", "unknown_peg"),
        ("classic", "Move disk 2 from A to Nowhere", "unknown_peg"),
        ("classic", "4AC", "unknown_disk"),
        ("classic", "0AC", "unknown_disk"),
        ("classic", "2AA", "same_peg"),
        ("classic", "C->A", "empty_peg"),
        ("classic", "3AC", "not_on_top"),
        ("classic", "2AB", "larger_on_smaller"),
        ("cyclic", "2AC", "forbidden_direction"),
        ("linear", "2AC", "forbidden_direction"),
        ("star", "2AC", "forbidden_direction"),
    ],
)
def test_each_error_is_reported_at_its_move_and_line(variant, move, code):
    verdict = verify(make_puzzle(3, variant=variant), f"Title\n1AB\n\n{move}\n1BC")
    assert (verdict.error.code, verdict.error.move, verdict.error.line) == (code, 2, 4)
    assert (verdict.legal, verdict.solved, verdict.valid_moves) == (False, False, 1)
    assert verdict.position == ((3, 2), (1,), ())


@pytest.mark.parametrize("answer", ["", " \n\t\n", [], "[]", b""])
def test_an_empty_answer_solves_only_a_solved_puzzle(answer):
    verdict = verify(make_puzzle(3), answer)
    assert (verdict.legal, verdict.solved, verdict.optimal) == (True, False, False)
    assert verify(make_puzzle(0), answer).optimal


def test_a_move_after_the_goal_spoils_the_answer():
    assert not verify(make_puzzle(1), "1AC 1AB").solved


@pytest.mark.parametrize("disks", [18, 20])
def test_an_error_deep_in_a_long_answer_has_its_line(disks):
    """The longer one is replayed by the compiled loop."""
    puzzle = make_puzzle(disks)
    lines = [f"{move.disk}{move.source}{move.target}" for move in solve(puzzle).moves()]
    lines[200_000] = "18AB"
    verdict = verify(puzzle, "\r\n".join(lines))
    assert (verdict.error.move, verdict.error.line) == (200_001, 200_001)
    assert verdict.position == solve(puzzle).position(200_000)


def random_walk(variant, start, goal, rng):
    to_goal, moves, position = oracle.distances_from, [], start
    for _ in range(rng.randrange(25)):
        options = list(oracle.neighbours(variant, position))
        if rng.random() < 0.85:
            options = [min(options, key=lambda option: to_goal(variant, option[1])[goal])]
        move, position = rng.choice(options)
        moves.append(move)
        if position == goal:
            break
    return moves


@pytest.mark.parametrize(
    ("variant", "disks", "pegs"),
    [
        ("classic", 4, 3),
        ("cyclic", 3, 3),
        ("linear", 3, 3),
        ("bicolor", 4, 3),
        ("tricolor", 3, 3),
        ("classic", 4, 4),
        ("cyclic", 3, 4),
        ("star", 3, 4),
        (oracle.three_peg_rules()[5], 3, 3),
        (oracle.three_peg_rules(colors=2)[5], 4, 3),
    ],
    ids=oracle.case_name,
)
def test_verdicts_on_random_walks_match_brute_force(variant, disks, pegs):
    rng = Random(disks)
    for _ in range(150):
        start, goal = (oracle.random_position(variant, disks, pegs, rng) for _ in range(2))
        moves = random_walk(variant, start, goal, rng)
        positions = oracle.replay(variant, start, moves)
        left = [oracle.distances_from(variant, position)[goal] for position in positions]
        puzzle = make_puzzle(**oracle.fields(variant, pegs), start=start, goal=goal)
        verdict = verify(puzzle, [["ABCD"[peg] for peg in move[1:]] for move in moves])
        detours = [move for move, far in enumerate(left) if move + far > left[0]]
        assert verdict.first_detour == min(detours, default=None)
        assert verdict.cycle_free == (len(set(positions)) == len(positions))
        assert (verdict.solved, verdict.optimal) == (not left[-1], not left[-1] and not detours)
        assert (verdict.shortest, verdict.remaining) == (left[0], left[-1])
        assert verdict.position == positions[-1]


@pytest.mark.parametrize("colors", [1, 2, 3])
def test_the_fast_replay_and_the_rules_agree_with_brute_force_on_any_move(colors):
    rng, pegs = Random(colors), 3 if colors > 1 else 4
    for _ in range(40):
        rule = oracle.random_rule(pegs, rng, colors)
        start = oracle.random_position(rule, 6, pegs, rng)
        puzzle = make_puzzle(**oracle.fields(rule, pegs), start=start)
        legal = {move[1:]: there for move, there in oracle.neighbours(rule, start)}
        for direction in permutations(range(pegs), 2):
            verdict = verify(puzzle, [["ABCD"[peg] for peg in direction]], effort=Effort(0))
            assert verdict.position == legal.get(direction, start)
            assert verdict.legal == (direction in legal)
            assert (verdict.error and verdict.error.code) == puzzle.rules.fault(start, *direction)


def test_equal_fingerprints_alone_are_no_cycle(monkeypatch):
    monkeypatch.setattr(cycles, "_hash", lambda disks, *_: np.zeros(len(disks), np.uint64))
    longest = list(solve(make_puzzle(2, method="longest")).moves())
    assert verify(make_puzzle(2), longest).cycle_free


def test_a_cycle_at_the_end_of_a_long_path_is_found():
    longest = list(solve(make_puzzle(9, method="longest")).moves())
    assert verify(make_puzzle(9), longest).cycle_free
    assert not verify(make_puzzle(9), [*longest, "1CB"]).cycle_free


def test_what_needs_too_long_a_search_is_named_unknown():
    puzzle = make_puzzle(16, pegs=4)
    quick, thorough = verify(puzzle, "1AB 1BC"), verify(puzzle, "1AB 1BC", effort=THOROUGH)
    assert (quick.shortest, quick.unknown) == (161, ("remaining", "hint", "first_detour"))
    assert (thorough.remaining, thorough.first_detour, thorough.unknown) == (160, 2, ())
    whole = verify(make_puzzle(30, pegs=5), list(solve(make_puzzle(30, pegs=5)).moves()))
    assert (whole.optimal, whole.optimality, whole.unknown) == (True, "conjectured", ())


@pytest.mark.parametrize(
    ("moves", "score"), [("", 0), ("1AB", 0), ("1AC 2AB 3AC", 2 / 7), (json.dumps(shortest(3)), 1)]
)
def test_the_score_is_the_share_of_the_distance_covered(moves, score):
    assert verify(make_puzzle(3), moves).score == score
