"""Diagrams and the frontier search, against the oracle's depth-first search."""

from collections import Counter
from random import Random

import pytest

from hanoi_core import THOROUGH, Audit, Effort, enumerate_solutions, make_puzzle, solution_lengths
from hanoi_core.budget import Budget
from hanoi_core.enumeration.searched import counter, reader
from hanoi_core.enumeration.searched.frontier import search_frontier
from hanoi_core.memory import MEMORY
from hanoi_jobs.packing import pack_diagram, unpack_diagram
from tests.support import oracle
from tests.support.listings import listed, seeded_case


@pytest.mark.parametrize("seed", range(60))
def test_a_listing_under_any_rule_is_the_oracles(seed):
    fields, expected = seeded_case(seed)
    assert listed(enumerate_solutions(**fields)) == expected


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 6, 7])
def test_passes_cut_into_many_parts_give_the_same_rows_and_numbers(seed, monkeypatch):
    monkeypatch.setattr(counter, "MOST_STEPS_PER_PART", 4000)
    # Every diagram is then read by excerpts, of a few rows each.
    for name, value in (("_MOST_BYTES_HELD", 1500), ("_ROWS_PER_BATCH", 5)):
        monkeypatch.setattr(reader, name, value)
    fields, expected = seeded_case(seed, solutions=2000)
    enumeration = enumerate_solutions(**fields, effort=THOROUGH)
    assert enumeration.total == len(expected)
    MEMORY.clear_cache()
    assert listed(enumeration) == expected
    rows = [f"{n} {oracle.as_text(moves)}" for n, moves in enumerate(expected, 1)]
    audit = Audit(enumeration, "\n".join(rows[::-7]))
    assert list(audit) == [] and "unchecked_numbers" not in audit.summary
    assert len(enumeration.family._counter.tally.passes[-1]) > 1


def test_a_round_trip_of_one_disk_is_a_cycle_at_the_least_slack_that_allows_it():
    """One move can add much to the distance here, which a search for blockers must allow for."""
    start, goal = oracle.tower(3, 4), oracle.tower(3, 4, 3)
    shortest = oracle.distances_to("cyclic", goal)[start]
    expected = Counter(map(len, oracle.solutions("cyclic", start, goal, shortest + 4)))
    assert solution_lengths(3, variant="cyclic", pegs=4, slack=4) == expected


def test_counts_pass_64_bits_and_a_stored_diagram_is_the_same():
    enumeration = enumerate_solutions(9, variant="linear", pegs=4, slack=8, effort=THOROUGH)
    total = enumeration.total
    assert total > 1 << 64
    last = next(enumeration.solutions(total - 1))
    steps = [oracle.step_of(move.as_dict()) for move in last.moves]
    positions = oracle.replay("linear", enumeration.puzzle.start, steps)
    assert (positions[-1], len(set(positions))) == (enumeration.puzzle.goal, len(positions))
    assert list(Audit(enumeration, f"{total} {oracle.as_text(steps)}")) == []

    made = enumeration.family._counter
    diagram = made.found_by(made.tally.pieces[-1].part.search)[1]
    counts = unpack_diagram(pack_diagram(diagram)).counts_by_length(Budget(THOROUGH))
    # A reader counts one length by itself, with other limbs.
    assert counts == {length: reader.Reader(diagram, length).count for length in counts}
    assert sum(counts.values()) == total


@pytest.mark.parametrize("seed", range(12))
def test_an_excerpt_holds_just_its_window(seed):
    fields, expected = seeded_case(seed)
    made, rng = enumerate_solutions(**fields).family._counter, Random(seed)
    assert made.reaches(len(expected) - 1)
    for piece in made.tally.pieces:
        whole = made.reader_of(piece)
        for _ in range(5):
            begin, end = sorted(rng.sample(range(whole.count + 1), 2))
            excerpt = reader.Reader(whole.excerpt(begin, end), piece.length)
            rows = [tuple(moves) for _, moves in excerpt.batch(0, 10**6, 0).rows()]
            assert rows == expected[piece.first_index :][begin:end]


@pytest.mark.parametrize(
    ("fields", "total"),
    [
        ({"pegs": 16, "disks": 3, "slack": 3}, 49_966_532),
        ({"variant": "bicolor", "disks": 4, "allowed": "A>B,B>C,C>A", "max_length": 77}, 505_275),
        (
            {
                "variant": "tricolor",
                "allowed": "A>C,B>A,C>A,C>B",
                "start": [[], [2], [3, 1]],
                "goal": [[], [3, 2], [1]],
            },
            43_947,
        ),
    ],
    ids=["many pegs", "dead ends", "no bound"],
)
def test_a_request_has_the_total_that_walking_gave_where_diagrams_gain_least(fields, total):
    assert enumerate_solutions(**fields).total == total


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

    MEMORY.clear_cache()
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
