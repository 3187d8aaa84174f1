"""Counting in bands, against the oracle's depth-first search and the answers of release 1.1.0."""

from collections import Counter

import pytest

from hanoi_core import THOROUGH, Audit, enumerate_solutions, solution_lengths
from hanoi_core.enumeration.searched import band, caching
from tests.support import eager_bands, oracle
from tests.support.listings import listed, seeded_case

ONE_WAY_ROUND = {"variant": "bicolor", "disks": 4, "allowed": "A>B,B>C,C>A"}


@pytest.fixture
def use_bands(monkeypatch):
    def use(steps_per_search):
        monkeypatch.setattr(caching, "_cache", caching.LRUCache(1 << 26, lambda _: 1))
        for setting in eager_bands.settings(steps_per_search):
            monkeypatch.setattr(*setting)

    return use


@pytest.mark.parametrize("steps_per_search", [4000, 10**9], ids=["stopped often", "never stopped"])
@pytest.mark.parametrize("seed", range(24))
def test_bands_give_the_oracles_counts_rows_and_numbers(seed, steps_per_search, use_bands):
    use_bands(steps_per_search)
    fields, expected = seeded_case(seed, solutions=1000)
    enumeration = enumerate_solutions(**fields, effort=THOROUGH)
    assert listed(enumeration) == expected
    assert enumeration.family.counts_by_length() == Counter(map(len, expected))
    rows = [f"{n} {oracle.as_text(moves)}" for n, moves in enumerate(expected, 1)]
    audit = Audit(enumeration, "\n".join(rows[::-7]))
    assert list(audit) == [] and "unchecked_numbers" not in audit.summary
    last_part = enumeration.family._counter.tally.parts[-1]
    assert last_part.is_from_band == (last_part.place.length > len(expected[0]))


@pytest.mark.parametrize("gap", [1, 2, 5])
@pytest.mark.parametrize("seed", range(8))
def test_the_gap_between_lookups_changes_no_count(seed, gap, use_bands, monkeypatch):
    use_bands(10**9)
    monkeypatch.setattr(band, "_lookup_gap", lambda _: gap)
    fields, expected = seeded_case(seed, solutions=1000)
    assert solution_lengths(**fields, effort=THOROUGH) == Counter(map(len, expected))


def test_diagrams_take_over_again_once_solutions_are_many(use_bands, monkeypatch):
    fields = {"disks": 6, "variant": "bicolor", "slack": 12, "effort": THOROUGH}
    use_bands(10**9)
    monkeypatch.setattr(band, "_MOST_STEPS_PER_SOLUTION", 4)
    monkeypatch.setattr(band, "_LEAST_STEPS_PER_SOLUTION", 1)
    enumeration = enumerate_solutions(**fields)
    assert sum(enumeration.family.counts_by_length().values()) == 540_753_030
    from_band = [part.is_from_band for part in enumeration.family._counter.tally.parts]
    assert any(from_band) and not from_band[-1]


def test_solutions_that_grow_fast_stay_with_diagrams():
    # Bands give the same counts, but need more steps than a request has.
    assert solution_lengths(3, pegs=16, slack=3) == {5: 182, 6: 16_744, 7: 994_644, 8: 48_954_962}


def test_a_request_counts_as_far_as_release_1_1_0_did():
    assert sum(solution_lengths(**ONE_WAY_ROUND, max_length=77).values()) == 505_275


def test_a_listing_with_no_bound_has_its_total_where_release_1_1_0_gave_one():
    ends = {"start": [[], [2], [3, 1]], "goal": [[], [3, 2], [1]]}
    enumeration = enumerate_solutions(variant="tricolor", allowed="A>C,B>A,C>A,C>B", **ends)
    assert enumeration.total == 43_947


@pytest.mark.parametrize(
    ("fields", "offset", "ending"),
    [
        (ONE_WAY_ROUND, 645_518, "2BC 2CA 4BC 2AB 2BC 1AB 1BC 3AB 1CA 1AB"),
        (
            {
                "variant": "tricolor",
                "allowed": "A>B,B>A,B>C,C>A",
                "start": [[4, 1], [2], [6, 5, 3]],
                "goal": [[4, 3, 1], [], [6, 5, 2]],
            },
            4_951_562,
            "2BC 1BC 3BC 5AB 3CA 1CA 2CA 5BC 2AB 2BC",
        ),
        (
            {
                "allowed": "A>B,A>C,A>D,A>E,A>F,B>A,C>A,D>A,E>A,F>A",
                "start": [[2], [3, 1], [], [], [], []],
                "goal": [[3], [], [], [], [2], [1]],
            },
            3_870_911,
            "1CA 1AD 2FA 2AE 3BA 2EA 1DA 1AF 2AE",
        ),
    ],
    ids=["dead ends", "near ends", "many pegs"],
)
def test_a_request_lists_as_far_as_release_1_1_0_did(fields, offset, ending):
    (row,) = enumerate_solutions(**fields).solutions(offset, 1)
    assert row.number == offset + 1
    assert " ".join(f"{move.disk}{move.source}{move.target}" for move in row.moves).endswith(ending)
