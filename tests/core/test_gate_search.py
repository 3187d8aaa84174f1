"""The gate search against breadth-first search, with few small disks so that all of it is used."""

from random import Random

import numpy as np
import pytest

from hanoi_core import THOROUGH, TooLarge, distance, hint, make_puzzle, solve
from hanoi_core.budget import Budget
from hanoi_core.puzzles.position import with_smallest_disks
from hanoi_core.solvers.choice import solver_for
from hanoi_core.solvers.gates import search
from hanoi_core.solvers.gates.path import GatePath
from hanoi_core.solvers.gates.solver import GateSolver
from hanoi_core.solvers.gates.tables import gates_of
from hanoi_core.solvers.search.breadth_first import path_from_both_ends
from hanoi_core.solvers.search.state_space import StateSpace
from tests.support import oracle


def by_gates(start, goal, small_disks):
    """The length, once the moves have been replayed."""
    rules = make_puzzle(start=start, goal=goal).rules
    path = GatePath(rules, start, goal, small_disks, Budget(THOROUGH))
    steps = list(path.peg_moves())
    assert len(steps) == path.length
    assert oracle.replay("classic", start, steps)[-1] == goal
    return path.length


def starts_for(goal, small_disks, rng):
    """Towers; one large move from the goal; the largest disk in place; and anywhere."""
    disks, pegs = sum(map(len, goal)), len(goal)

    def scattered(position, count):
        return with_smallest_disks(position, oracle.random_position("classic", count, pegs, rng))

    yield from (oracle.tower(disks, pegs, peg) for peg in range(pegs))
    large = tuple(tuple(disk for disk in stack if disk > small_disks) for stack in goal)
    for _, moved in oracle.neighbours("classic", large):
        small = oracle.random_position("classic", small_disks, pegs, rng)
        yield tuple(lower + upper for lower, upper in zip(moved, small, strict=True))
    yield from (scattered(goal, disks - 1) for _ in range(15))
    yield from (scattered(goal, disks) for _ in range(100))


@pytest.mark.parametrize(("pegs", "disks"), [(4, 7), (5, 6)])
@pytest.mark.parametrize("small_disks", [1, 2, 3, 4])
def test_seeded_pairs_are_as_far_as_by_breadth_first_search(pegs, disks, small_disks):
    goals = [oracle.random_position("classic", disks, pegs, Random(seed)) for seed in (1, 2)]
    rng, compared = Random(small_disks), 0
    for goal in (oracle.tower(disks, pegs, 1), *goals):
        puzzle, to_goal = make_puzzle(goal=goal), oracle.distances_to("classic", goal)
        for start in starts_for(goal, small_disks, rng):
            if puzzle.starting_at(start).unsettled > small_disks:
                assert by_gates(start, goal, small_disks) == to_goal[start], (start, goal)
                compared += 1
    assert compared > 300


@pytest.mark.parametrize(("pegs", "disks"), [(4, 11), (5, 9), (5, 11)])
def test_the_solver_and_its_hints_agree_with_the_search_from_both_ends(pegs, disks):
    rng = Random(pegs)
    for _ in range(2):
        start, goal = (oracle.random_position("classic", disks, pegs, rng) for _ in range(2))
        puzzle = make_puzzle(start=start, goal=goal)
        space, advice = StateSpace(puzzle.rules, disks), hint(puzzle)
        for position, claimed in [
            (start, advice.distance),
            *((option.position, option.distance) for option in advice.options),
        ]:
            ends = space.pack(position), space.pack(goal)
            assert claimed == len(path_from_both_ends(space, *ends, Budget(THOROUGH)))


def test_a_move_that_settles_the_largest_disks_is_priced():
    small = list(range(10, 0, -1))
    puzzle = make_puzzle(start=[[11], small, [], []], goal=[[], small, [], [11]])
    assert isinstance(solver_for(puzzle), GateSolver)
    distances = {(o.move.disk, o.move.target): o.distance for o in hint(puzzle).options}
    assert distances == {(11, "C"): 1, (11, "D"): 0, (1, "A"): 2, (1, "C"): 2, (1, "D"): 2}


@pytest.mark.parametrize(("disks", "length"), list(enumerate([49, 65, 81, 97, 113, 129, 161], 10)))
def test_towers_on_four_pegs_take_frame_stewarts_moves(disks, length):
    """The lengths are OEIS A007664."""
    assert by_gates(oracle.tower(disks, 4), oracle.tower(disks, 4, 3), 7) == length


@pytest.mark.parametrize(
    "case", oracle.REFERENCE["large_searches"]["random"][::2], ids=["16", "13"]
)
def test_reference_pairs(case):
    puzzle = make_puzzle(start=case["start"], goal=case["goal"])
    steps = [oracle.step_of(move.as_dict()) for move in solve(puzzle, THOROUGH).moves()]
    assert len(steps) == case["length"]
    assert oracle.replay("classic", puzzle.start, steps)[-1] == puzzle.goal


@pytest.mark.parametrize("pegs", [4, 5])
def test_the_tables_mean_what_the_proof_takes_them_to(pegs):
    rules = make_puzzle(3, pegs=pegs).rules
    gates, space = gates_of(rules, 3, Budget(THOROUGH)), StateSpace(rules, 3)
    positions = list(map(space.unpack, gates.state.tolist()))
    true = np.array([[oracle.distances_to("classic", a)[b] for b in positions] for a in positions])
    for gate, pair in enumerate(gates.pair):
        assert (gates.distances_from(gate) == true[gate]).all()
        handicaps = (true - true[gate])[:, gates.pair != pair].max(axis=1, initial=0)
        assert (gates.handicap[gates.row[gate]][gates.as_first[pair]] == handicaps).all()


def test_a_search_that_outgrows_its_memory_is_refused(monkeypatch):
    monkeypatch.setattr(search, "_MOST_ENTRIES", 1000)
    with pytest.raises(TooLarge, match="2 GB"):
        distance(make_puzzle(start=[list(range(14, 1, -1)), [1], [], []]))
