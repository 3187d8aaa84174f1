"""Play that goes on after a refused move, held to the independent replay."""

from itertools import permutations
from random import Random

import pytest

from hanoi_core import InvalidField, make_puzzle, verify
from tests.support import oracle
from tests.support.printed_answers import printed, shortest

RULES = [("classic", 4, 3), ("cyclic", 3, 3), ("bicolor", 4, 3), ("star", 3, 4)]
NAMES = "ABCD"


def test_a_game_with_one_refused_attempt_is_solved_in_seven():
    tried = ["1AC", "2AC", "2AB", "1CB", "3AC", "1BA", "2BC", "1AC"]
    verdict = verify(make_puzzle(3), tried, on_illegal="skip")
    assert (verdict.solved, verdict.legal, verdict.optimal) == (True, False, False)
    assert (verdict.valid_moves, verdict.length, verdict.violation_count) == (7, 8, 1)
    assert verdict.violations == (verdict.error,)
    assert (verdict.error.move, verdict.error.code) == (2, "larger_on_smaller")
    stopped = verify(make_puzzle(3), tried)
    assert (stopped.solved, stopped.valid_moves, stopped.violations) == (False, 1, ())


@pytest.mark.parametrize(("variant", "disks", "pegs"), RULES)
@pytest.mark.parametrize("form", ["{a} -> {b}", "Move disk {d} from {a} to {b}", "disk {d} to {b}"])
def test_skips_violations_and_traces_match_the_replay(variant, disks, pegs, form):
    rng = Random(disks * pegs)
    for _ in range(25):
        start, goal = (oracle.random_position(variant, disks, pegs, rng) for _ in range(2))
        position, tried, refused, after_each = start, [], [], []
        for number in range(1, rng.randint(5, 30)):
            legal = dict(oracle.neighbours(variant, position))
            move = rng.choice(list(legal))
            if rng.random() < 0.3:
                source, target = rng.choice(
                    [p for p in permutations(range(pegs), 2) if position[p[0]]]
                )
                disk = rng.choice(position[source]) if "{d}" in form else position[source][-1]
                move = disk, source, target
            tried.append(move)
            refused += [] if move in legal else [number]
            position = legal.get(move, position)
            after_each.append(position)
        puzzle = make_puzzle(**oracle.fields(variant, pegs), start=start, goal=goal)
        verdict = verify(puzzle, printed(form, NAMES, tried), on_illegal="skip", trace=True)
        assert [(each.move, each.line) for each in verdict.violations] == [(n, n) for n in refused]
        assert (verdict.position, verdict.solved) == (position, position == goal)
        assert (verdict.legal, verdict.valid_moves) == (not refused, len(tried) - len(refused))
        distances = oracle.distances_to(variant, goal)
        assert [(each.move, each.position, each.distance) for each in verdict.trace] == [
            (number, there, distances[there]) for number, there in enumerate(after_each, 1)
        ]


@pytest.mark.parametrize("tries", [1500, 600_000])
def test_all_violations_are_counted_and_a_thousand_listed(tries):
    """The longer one is replayed by the compiled loop."""
    verdict = verify(make_puzzle(1), "1BC\n" * tries + "1AC", on_illegal="skip")
    assert (verdict.solved, verdict.violation_count, len(verdict.violations)) == (True, tries, 1000)


def test_text_that_cannot_be_read_still_stops_play():
    verdict = verify(make_puzzle(1), "1BC\n1A\n1AC", on_illegal="skip")
    assert (verdict.solved, verdict.valid_moves, verdict.error.code) == (False, 0, "empty_peg")
    assert [(doubt.line, doubt.code) for doubt in verdict.doubts] == [(2, "unreadable")]


def test_a_trace_has_a_limit_and_ends_at_a_move_that_stops_play():
    assert len(verify(make_puzzle(1), "1AB 1BA " * 5000, trace=True).trace) == 10_000
    with pytest.raises(InvalidField, match=r"up to 10,000 moves, and the answer tries 10,001"):
        verify(make_puzzle(1), "1AB 1BA " * 5000 + "1AC", trace=True)
    stopped = verify(make_puzzle(2), "1AB 2AB 1BC", trace=True).trace
    assert [(each.move, each.distance) for each in stopped] == [(1, 2), (2, 2)]
    assert "trace" not in verify(make_puzzle(2), "1AB").as_dict()


@pytest.mark.parametrize(
    ("form", "template"), [("Move disk {d} to {b}", None), ("{d}@{b}", "{disk}@{to}")]
)
def test_a_move_may_name_only_its_disk_and_target(form, template):
    assert verify(make_puzzle(4), printed(form, "ABC", shortest(4)), template=template).optimal
    covered = verify(make_puzzle(4), printed(form, "ABC", [(2, 0, 1)]), template=template)
    assert covered.error.code == "not_on_top"


def test_a_planners_places_are_pegs_or_disks():
    moves, lines = shortest(4), []
    for (disk, source, target), position in zip(
        moves, oracle.replay("classic", oracle.tower(4), moves), strict=False
    ):
        under = (position[source][-2:-1], source), (position[target][-1:], target)
        places = [f"d{below[0]}" if below else f"peg{peg + 1}" for below, peg in under]
        lines.append(f"(move d{disk} {places[0]} {places[1]})")
    assert verify(make_puzzle(4), "\n".join(lines)).optimal
    wrong = verify(make_puzzle(4, labels=["1", "2", "3"]), "(move d1 d3 peg2)").error
    assert (wrong.code, wrong.detail) == ("not_on_top", "disk 1 does not lie on disk 3")


@pytest.mark.parametrize("field", ["on_illegal", "disk_numbers"])
def test_an_unknown_choice_is_refused(field):
    with pytest.raises(InvalidField, match=field):
        verify(make_puzzle(1), "", **{field: "other"})


def as_object(move):
    return dict(zip(("disk", "from", "to"), move, strict=True))


@pytest.mark.parametrize("form", [list, tuple, as_object])
def test_true_is_not_read_as_the_disk_1_of_an_earlier_move(form):
    moves = [[1, "A", "C"], [1, "C", "A"], [True, "A", "C"]]
    error = verify(make_puzzle(1), list(map(form, moves))).error
    assert (error.move, error.code) == (3, "unreadable")


def test_a_word_at_the_end_of_a_line_does_not_hide_the_disk_at_its_start():
    assert verify(make_puzzle(2), "2 A C step").error.code == "not_on_top"
