"""Diagrams and the frontier search, against the oracle's depth-first search."""

from collections import Counter
from random import Random

import pytest

from hanoi_core import THOROUGH, Audit, Effort, enumerate_solutions, make_puzzle, solution_lengths
from hanoi_core.budget import Budget
from hanoi_core.enumeration.searched import building, caching
from hanoi_core.enumeration.searched.frontier import search_frontier
from hanoi_jobs.packing import pack_diagram, unpack_diagram
from tests.support import oracle
from tests.support.listings import listed, seeded_case


@pytest.mark.parametrize("seed", range(60))
def test_a_listing_under_any_rule_is_the_oracles(seed):
    fields, expected = seeded_case(seed)
    assert listed(enumerate_solutions(**fields)) == expected


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 6, 7])
def test_lengths_cut_into_many_parts_give_the_same_rows_and_numbers(seed, monkeypatch):
    monkeypatch.setattr(building, "MOST_STEPS_PER_PART", building.STEPS_TO_SET_UP + 4000)
    # Nothing is kept, so each part is also built again when it is read.
    monkeypatch.setattr(caching, "_cache", caching.LRUCache(0))
    fields, expected = seeded_case(seed, solutions=2000)
    enumeration = enumerate_solutions(**fields, effort=THOROUGH)
    assert listed(enumeration) == expected
    rows = [f"{n} {oracle.as_text(moves)}" for n, moves in enumerate(expected, 1)]
    audit = Audit(enumeration, "\n".join(rows[::-7]))
    assert list(audit) == [] and "unchecked_numbers" not in audit.summary
    assert any(part.rest for part in enumeration.family._counter.tally.parts)


def test_a_round_trip_of_one_disk_is_a_cycle_at_the_least_slack_that_allows_it():
    """One move can add much to the distance here, which a search for blockers must allow for."""
    start, goal = oracle.tower(3, 4), oracle.tower(3, 4, 3)
    shortest = oracle.distances_to("cyclic", goal)[start]
    expected = Counter(map(len, oracle.solutions("cyclic", start, goal, shortest + 4)))
    assert solution_lengths(3, variant="cyclic", pegs=4, slack=4) == expected


def test_counts_pass_64_bits_and_a_stored_diagram_is_the_same():
    enumeration = enumerate_solutions(9, variant="linear", pegs=4, slack=8, effort=THOROUGH)
    total, graph = enumeration.total, enumeration.family.graph
    assert total > 1 << 64
    last = next(enumeration.solutions(total - 1))
    steps = [oracle.step_of(move.as_dict()) for move in last.moves]
    positions = oracle.replay("linear", enumeration.puzzle.start, steps)
    assert (positions[-1], len(set(positions))) == (enumeration.puzzle.goal, len(positions))
    assert list(Audit(enumeration, f"{total} {oracle.as_text(steps)}")) == []

    diagram = building.build_part(
        graph, building.ListingPlace(len(steps)), Budget(THOROUGH)
    ).diagram
    stored, index = unpack_diagram(pack_diagram(diagram)), diagram.count // 3
    assert (stored.count, stored.index_of(diagram.moves_at(index))) == (diagram.count, index)


@pytest.mark.parametrize(
    ("variant", "pegs", "disks"),
    [("bicolor", 3, 2), ("classic", 4, 2), ("linear", 4, 2), ("star", 4, 2), ("classic", 7, 1)],
)
def test_the_frontier_search_counts_what_the_oracle_lists(variant, pegs, disks):
    rng = Random(3)
    for _ in range(2):
        start, goal = (oracle.random_position(variant, disks, pegs, rng) for _ in range(2))
        puzzle = make_puzzle(variant=variant, start=start, goal=goal)
        expected = Counter(map(len, oracle.solutions(variant, start, goal)))
        assert search_frontier(puzzle, Budget(THOROUGH)) == expected


def test_what_is_cached_never_changes_what_an_effort_reaches():
    fields = {"variant": "tricolor", "disks": 3, "start": [[2], [1], [3]], "slack": 13}

    def totals():
        return [
            enumerate_solutions(**fields, effort=Effort(steps=4**n)).total for n in range(7, 13)
        ]

    caching._cache.clear()
    cold = totals()
    assert cold[0] is None and cold[-1] and totals() == cold


@pytest.mark.parametrize(
    ("fields", "offset"),
    [
        ({"variant": "bicolor", "disks": 4, "allowed": "A>B,B>C,C>A,C>B"}, 2_511_387),
        ({"pegs": 16, "disks": 5}, 100_000),
    ],
    ids=["dead ends", "many pegs"],
)
def test_a_request_reaches_as_far_as_walking_did_where_diagrams_gain_least(fields, offset):
    assert next(enumerate_solutions(**fields).solutions(offset, 1)).number == offset + 1
