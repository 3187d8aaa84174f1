"""Both families, on seeded puzzles, against the oracle's depth-first search."""

from collections import Counter
from random import Random

import pytest

from hanoi_core import (
    Audit,
    Effort,
    NeedsSearch,
    count_solutions,
    enumerate_solutions,
    solution_lengths,
    verify,
)
from hanoi_core.enumeration.counted import numbering, runs
from hanoi_core.rendering.pageable import pageable_solutions
from hanoi_core.rendering.style import Style
from tests.support import oracle

_rng = Random(11)
SEARCHED = [
    ("bicolor", 2, 3, 20),
    ("bicolor", 4, 3, 4),
    ("tricolor", 3, 3, 4),
    ("classic", 2, 4, 5),
    ("classic", 3, 5, 2),
    ("classic", 1, 16, 2),
    ("cyclic", 3, 4, 9),
    ("star", 3, 4, 7),
    *((oracle.random_rule(3, _rng, colors=2), 4, 3, 7) for _ in range(3)),
    *((oracle.random_rule(4, _rng), 3, 4, 4) for _ in range(3)),
]


def seeded_puzzles(rule, disks, pegs, count):
    rng = Random(disks)
    ends = [
        [oracle.random_position(rule, disks, pegs, rng) for _ in range(2)] for _ in range(count)
    ]
    for start, goal in [*ends, [ends[0][0]] * 2]:
        yield start, goal, {**oracle.fields(rule, pegs), "start": start, "goal": goal}


def listed(enumeration, *window):
    return [
        (row.number, tuple(oracle.step_of(move.as_dict()) for move in row.moves))
        for row in enumeration.solutions(*window)
    ]


def check_filters_and_windows(fields, whole, rng):
    """`whole` is the numbered solutions of `fields`."""
    lengths = [len(moves) for _, moves in whole]
    assert solution_lengths(**fields) == Counter(lengths)
    low, high = sorted(rng.choices(lengths, k=2))
    for bounds in (
        {},
        {"min_length": low, "max_length": high},
        {"slack": 0},
        {"min_length": high},
    ):
        least = bounds.get("min_length", 0)
        most = min(lengths) if "slack" in bounds else bounds.get("max_length", max(lengths))
        matches = [row for row in whole if least <= len(row[1]) <= most]
        enumeration = enumerate_solutions(**fields | bounds)
        assert enumeration.total == count_solutions(**fields | bounds).count == len(matches)
        text = "".join(
            f"{number} {oracle.as_text(moves)}".strip() + "\n" for number, moves in matches
        )
        assert (
            b"".join(pageable_solutions(enumeration, Style()).blocks(0, len(whole))).decode()
            == text
        )
        for offset in (rng.randrange(len(matches) + 1) for _ in range(4)):
            assert listed(enumeration, offset, 5) == matches[offset : offset + 5]
        assert {row.number for row in enumeration.sample(3, seed="s")} <= dict(matches).keys()


@pytest.fixture(params=[runs.MOST_IN_A_TABLE, 3], ids=["tables", "small tables"])
def table_size(request, monkeypatch):
    """With small tables, three disks take the ways that otherwise only more disks do."""
    for module in (runs, numbering):
        monkeypatch.setattr(module, "MOST_IN_A_TABLE", request.param)


@pytest.mark.usefixtures("table_size")
@pytest.mark.parametrize("rule", oracle.three_peg_rules(), ids=oracle.case_name)
def test_a_counted_listing_is_the_set_of_simple_paths(rule):
    rng, disks = Random(1), 4 if len(rule.allowed) < 5 else 3
    for start, goal, fields in seeded_puzzles(rule, disks, 3, 4):
        enumeration = enumerate_solutions(**fields)
        whole = listed(enumeration)
        assert [number for number, _ in whole] == list(range(1, len(whole) + 1))
        assert sorted(moves for _, moves in whole) == sorted(oracle.solutions(rule, start, goal))
        for number, moves in rng.sample(whole, min(10, len(whole))):
            assert verify(enumeration.puzzle, oracle.as_text(moves)).number == number
        check_filters_and_windows(fields, whole, rng)


def test_the_order_does_not_depend_on_the_size_of_tables(monkeypatch):
    puzzles = [fields for _, _, fields in seeded_puzzles("classic", 3, 3, 6)]
    usual = [listed(enumerate_solutions(**fields)) for fields in puzzles]
    monkeypatch.setattr(runs, "MOST_IN_A_TABLE", 1)
    assert [listed(enumerate_solutions(**fields)) for fields in puzzles] == usual


@pytest.mark.parametrize("rule", [*oracle.three_peg_rules()[::4], "classic"], ids=oracle.case_name)
@pytest.mark.parametrize("disks", [6, 8])
def test_rows_of_a_large_counted_puzzle_are_cycle_free_and_give_their_number_back(rule, disks):
    for start, goal, fields in seeded_puzzles(rule, disks, 3, 2):
        whole = enumerate_solutions(**fields)
        narrowed = [enumerate_solutions(**fields, slack=40)] if disks == 6 else []
        for row in (row for each in (whole, *narrowed) for row in each.sample(2, seed="s")):
            positions = oracle.replay(rule, start, (oracle.step_of(m.as_dict()) for m in row.moves))
            assert (positions[-1], len(set(positions))) == (goal, len(positions))
            assert verify(whole.puzzle, row.moves).number == row.number


def test_a_count_above_twelve_disks_is_exact_where_it_is_short():
    assert count_solutions(64, variant="cyclic").count == 1
    assert count_solutions(64, allowed="A>B,A>C,B>C,C>A").count is None


@pytest.mark.parametrize(("rule", "disks", "pegs", "slack"), SEARCHED, ids=oracle.case_name)
def test_a_searched_listing_is_the_oracles_in_its_order(rule, disks, pegs, slack):
    rng = Random(2)
    for start, goal, fields in seeded_puzzles(rule, disks, pegs, 3):
        longest = oracle.distances_to(rule, goal)[start] + slack
        whole = list(enumerate(oracle.solutions(rule, start, goal, longest), 1))
        assert listed(enumerate_solutions(**fields, slack=slack)) == whole
        check_filters_and_windows({**fields, "max_length": longest}, whole, rng)


def test_all_shortest_solutions_are_paged_without_those_before():
    enumeration = enumerate_solutions(
        10, pegs=4, start=[[10, 1], [9, 5], [8, 7, 2], [6, 4, 3]], target="B", slack=0
    )
    many = enumerate_solutions(5, pegs=16, slack=0)
    assert many.total == 14 * 13 * 12 * 11
    for each in (enumeration, many):
        first, last = (listed(each, offset, 1)[0] for offset in (0, each.total - 1))
        assert (first[0], last[0], len(first[1])) == (1, each.total, len(last[1]))
        assert oracle.replay("classic", each.puzzle.start, last[1])[-1] == each.puzzle.goal


def test_what_passes_the_effort_is_refused_and_a_greater_effort_does_it():
    fields = {"variant": "bicolor", "disks": 4, "max_length": 22}
    short = enumerate_solutions(**fields, effort=Effort(steps=400_000))
    assert short.total is None
    assert listed(short, 10, 3) == listed(enumerate_solutions(**fields), 10, 3)
    for attempt in (lambda: listed(short, 800_000, 1), lambda: short.sample(seed="s")):
        with pytest.raises(NeedsSearch):
            attempt()
    with pytest.raises(NeedsSearch, match="2,985,984 positions"):
        listed(enumerate_solutions(12, variant="bicolor"), 0, 1)


@pytest.mark.parametrize(
    "fields",
    [
        {"variant": "bicolor", "disks": 2},
        {"variant": "tricolor", "disks": 3, "slack": 4},
        {"pegs": 4, "disks": 3, "min_length": 6, "max_length": 7},
        {"start": [[3], [2], [1]], "goal": [[3, 1], [], [2]]},
        {"disks": 4, "allowed": "A>B,A>C,B>C,C>A"},
    ],
    ids=str,
)
def test_any_listing_audits_as_complete_until_a_row_is_spoiled(fields):
    enumeration = enumerate_solutions(**fields)
    rows = b"".join(pageable_solutions(enumeration, Style()).blocks(0, 10**6)).decode().splitlines()
    audit = Audit(enumeration, "\n".join(reversed(rows)))
    counts = dict.fromkeys(("rows", "valid", "distinct"), len(rows))
    assert (list(audit), audit.summary) == ([], {**counts, "complete": True})
    rows[2] = rows[1]
    rows[4] = rows[4].rsplit(" ", 1)[0]
    rows[6] = "9" + rows[6]
    rows[8] = rows[8].replace(" ", " 2BB ", 1)
    audit = Audit(enumeration, "\n".join(rows))
    found = [(finding.row, finding.code) for finding in audit]
    assert found == [(3, "repeated"), (5, "unfinished"), (7, "misnumbered"), (9, "illegal")]
    assert audit.summary["complete"] is False
