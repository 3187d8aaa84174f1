"""Every solver, on every kind of rule that it claims, against the oracle's breadth-first search."""

from itertools import product
from random import Random

import pytest

from hanoi_core import THOROUGH, make_puzzle
from hanoi_core.budget import Budget
from hanoi_core.puzzles.position import PegMove
from hanoi_core.solvers.choice import SOLVERS
from hanoi_core.solvers.gates.solver import GateSolver
from hanoi_core.solvers.last_resort import LastResortSolver
from hanoi_core.solvers.search.breadth_first import path_from_both_ends
from hanoi_core.solvers.search.state_space import StateSpace
from tests.support import oracle

_rng = Random(10)
ALL_PAIRS = [
    *product(oracle.three_peg_rules(), [0, 1, 2, 3], [3]),
    *product(oracle.three_peg_rules(colors=2), [2], [3]),
    ("classic", 4, 3),
    ("bicolor", 4, 3),
    ("tricolor", 3, 3),
    ("classic", 3, 4),
    ("classic", 2, 5),
    *product(["cyclic", "linear", "star"], [2], [4]),
]
SEEDED_PAIRS = [
    *product(oracle.three_peg_rules(), [6], [3]),
    *product(oracle.three_peg_rules(colors=2), [6], [3]),
    *product(oracle.three_peg_rules(colors=3), [3], [3]),
    *((rule, 6, 3) for rule in _rng.sample(oracle.three_peg_rules(colors=3), 4)),
    *((oracle.random_rule(4, _rng), 5, 4) for _ in range(12)),
    *((oracle.random_rule(5, _rng), 4, 5) for _ in range(12)),
    *product(["classic", "cyclic", "linear", "star"], [6], [4]),
    *product(["classic", "cyclic", "linear", "star"], [2], [16]),
    ("classic", 5, 5),
    ("bicolor", 8, 3),
    ("tricolor", 6, 3),
]


# The last resort claims everything and is slow, so it has a few cases of its own.
FAST_SOLVERS = [solver for solver in SOLVERS if not isinstance(solver, LastResortSolver)]


def check_solvers(rule, puzzle, candidates=FAST_SOLVERS):
    """Returns the solvers that claimed the puzzle."""
    to_goal, budget = oracle.distances_to(rule, puzzle.goal), Budget(THOROUGH)
    shortest = to_goal[puzzle.start]
    options = {
        PegMove(*move): to_goal[there] for move, there in oracle.neighbours(rule, puzzle.start)
    }
    solvers = [solver for solver in candidates if solver.handles(puzzle)]
    for solver in solvers:
        plan = solver.plan(puzzle, budget)
        assert plan.length == solver.distance(puzzle, budget) == shortest, (solver, puzzle)
        assert oracle.replay(rule, puzzle.start, plan.peg_moves(0, shortest))[-1] == puzzle.goal
        priced = solver.distances_after(puzzle, list(options), shortest, budget)
        assert priced == list(options.values()), (solver, puzzle)
    assert list(puzzle.rules.legal_steps(puzzle.start)) == list(options)
    return solvers


def test_there_are_eighteen_rules_on_three_pegs():
    assert len(oracle.three_peg_rules()) == 18


@pytest.mark.parametrize(("rule", "disks", "pegs"), ALL_PAIRS, ids=oracle.case_name)
def test_all_pairs_of_a_small_size(rule, disks, pegs):
    positions = oracle.all_positions(rule, disks, pegs)
    for goal in positions:
        puzzle = make_puzzle(**oracle.fields(rule, pegs), goal=goal)
        for start in positions:
            assert check_solvers(rule, puzzle.starting_at(start))


@pytest.mark.parametrize(("rule", "disks", "pegs"), SEEDED_PAIRS, ids=oracle.case_name)
def test_seeded_pairs_also_from_both_ends(rule, disks, pegs):
    rng = Random(disks)
    for goal in (oracle.tower(disks, pegs, 1), oracle.random_position(rule, disks, pegs, rng)):
        puzzle = make_puzzle(**oracle.fields(rule, pegs), goal=goal)
        space = StateSpace(puzzle.rules, disks)
        starts = [oracle.random_position(rule, disks, pegs, rng) for _ in range(6)]
        for start in {oracle.tower(disks, pegs), *starts} - {goal}:
            assert check_solvers(rule, puzzle.starting_at(start))
            path = path_from_both_ends(space, space.pack(start), space.pack(goal), Budget(THOROUGH))
            assert len(path) == oracle.distances_to(rule, goal)[start]
            assert oracle.replay(rule, start, path)[-1] == goal


@pytest.mark.parametrize(
    ("rule", "disks", "pegs"), [("cyclic", 3, 3), ("bicolor", 4, 3), ("star", 3, 4)]
)
def test_the_last_resort_on_seeded_pairs(rule, disks, pegs):
    rng = Random(disks)
    for _ in range(10):
        start, goal = (oracle.random_position(rule, disks, pegs, rng) for _ in range(2))
        puzzle = make_puzzle(**oracle.fields(rule, pegs), start=start, goal=goal)
        assert check_solvers(rule, puzzle, [LastResortSolver()])


def test_no_solver_is_left_out_of_these_cases():
    claimed = set()
    for rule, disks, pegs in SEEDED_PAIRS:
        puzzle = make_puzzle(disks, **oracle.fields(rule, pegs))
        claimed.update(solver for solver in SOLVERS if solver.handles(puzzle))
    # Its puzzles are too large for the oracle. test_gate_search.py makes it take small ones.
    assert [type(solver) for solver in set(SOLVERS) - claimed] == [GateSolver]


@pytest.mark.parametrize("rule", ["cyclic", "linear"])
def test_the_search_counts_past_255_moves(rule):
    puzzle = make_puzzle(7, variant=rule)
    assert oracle.distances_to(rule, puzzle.goal)[puzzle.start] > 1000
    assert len(check_solvers(rule, puzzle)) == 2
