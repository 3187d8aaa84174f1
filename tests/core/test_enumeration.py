from collections import Counter
from random import Random

import pytest

from hanoi_core import count_solutions, enumerate_solutions, solution_lengths, verify
from hanoi_core.figures import from_digits, to_digits
from hanoi_core.rendering.pageable import pageable_solutions
from hanoi_core.rendering.style import Style
from tests.support import oracle


def text(solution):
    return " ".join(f"{move.disk}{move.source}{move.target}" for move in solution.moves)


@pytest.mark.parametrize("disks", range(4))
def test_number_inverts_the_whole_listing(disks):
    enumeration = enumerate_solutions(disks)
    numbers = [verify(enumeration.puzzle, row.moves).number for row in enumeration.solutions()]
    assert numbers == list(range(1, enumeration.total + 1))


@pytest.mark.parametrize("disks", range(4, 9))
def test_number_inverts_seeded_rows_which_are_cycle_free(disks):
    enumeration = enumerate_solutions(disks, source="C", target="A")
    for row in enumeration.sample(6, seed="rows"):
        moves = [(m.disk, "ABC".index(m.source), "ABC".index(m.target)) for m in row.moves]
        positions = oracle.replay("classic", oracle.tower(disks, peg=2), moves)
        assert positions[-1] == oracle.tower(disks)
        assert len(set(positions)) == len(positions)
        assert verify(enumeration.puzzle, text(row)).number == row.number


def test_lengths_are_those_of_the_simple_paths():
    assert solution_lengths(3) == Counter(len(path.split()) for path in oracle.simple_paths(3))
    assert sum(solution_lengths(7).values()) == count_solutions(7).count


@pytest.mark.parametrize("bounds", [(0, 6), (7, 7), (9, 12), (20, 99), (27, 30)])
def test_a_filter_lists_what_a_scan_would(bounds):
    low, high = bounds
    scanned = [row for row in enumerate_solutions(3).solutions() if low <= len(row.moves) <= high]
    filtered = enumerate_solutions(3, min_length=low, max_length=high)
    assert (filtered.total, list(filtered.solutions())) == (len(scanned), scanned)
    for offset in range(0, len(scanned), 7):
        assert list(filtered.solutions(offset, 2)) == scanned[offset : offset + 2]


@pytest.mark.parametrize(
    ("disks", "low", "high"), [(4, 0, 20), (4, 79, 80), (5, 0, 34), (5, 241, 999), (6, 0, 65)]
)
def test_a_filter_jumps_to_the_rows_that_it_walks_to(disks, low, high):
    filtered = enumerate_solutions(disks, min_length=low, max_length=high)
    walked = list(filtered.solutions())
    assert len({row.number for row in walked}) == filtered.total
    assert all(low <= len(row.moves) <= high for row in walked)
    for offset in Random(1).sample(range(len(walked)), 20):
        row = walked[offset]
        assert list(filtered.solutions(offset, 3)) == walked[offset : offset + 3]
        assert next(enumerate_solutions(disks).solutions(row.number - 1)) == row


@pytest.mark.parametrize(
    ("fields", "offset", "count"),
    [
        ({"disks": 4}, 8000, 4000),
        ({"disks": 4, "min_length": 30, "max_length": 31}, 100, 4000),
        ({"disks": 10}, 10**7000 - 2, 3),
    ],
    ids=["borders", "filtered", "7000 digits"],
)
def test_rendered_rows_are_the_rows(fields, offset, count):
    enumeration = enumerate_solutions(**fields)
    rendered = b"".join(pageable_solutions(enumeration, Style()).blocks(offset, count))
    rows = enumeration.solutions(offset, count)
    assert rendered.decode() == "".join(f"{to_digits(row.number)} {text(row)}\n" for row in rows)


def test_the_estimate_above_twelve_disks_matches_the_exact_count():
    twelve, thirteen = count_solutions(12).count, count_solutions(13)
    exact = twelve**2 + twelve**3
    assert 10 ** (thirteen.digits - 1) <= exact < 10**thirteen.digits
    leading = exact // 10 ** (thirteen.digits - 8) / 10**7
    assert thirteen.approx == f"{leading:.3f}e{thirteen.digits - 1}"


def test_digits_convert_past_the_interpreter_limit():
    assert to_digits(10**7000) == "1" + "0" * 7000
    assert from_digits("9" * 7000) == 10**7000 - 1
