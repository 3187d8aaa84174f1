"""Where the reader guesses it says so, and its advice works."""

import pytest

from hanoi_core import make_puzzle, verify
from tests.support.printed_answers import printed, shortest

MOVES = shortest(3)
SEVEN = printed("Move disk {d} from {a} to {b}", "ABC", MOVES).split("\n")
PUZZLE = make_puzzle(3)


def lines(*parts):
    return "\n".join(line for part in parts for line in ([part] if isinstance(part, str) else part))


@pytest.mark.parametrize(
    "reply",
    [
        lines(SEVEN[:4], "", "Do the same again:", SEVEN[4:]),
        lines(SEVEN[:3], "That is correct. My answer continues:", SEVEN[3:]),
        lines(SEVEN[:3], "", "### Step 2: Move disk 3 from A to C", SEVEN[3], "", SEVEN[4:]),
        lines(SEVEN[:3], "", "Only now can we move disk 3 from A to C.", "", SEVEN[4:]),
        lines(SEVEN[:3], "", "Disk 3 is free, so it goes from A to C.", "", SEVEN[4:]),
        lines("1. Move 2 disks from A to B", "2. Move disk 3 from A to C", "", "In full:", SEVEN),
        lines(SEVEN, "", "For example, the first of these is:", SEVEN[0]),
        lines(SEVEN[1:4], "", "Wait, that is wrong. From the start:", SEVEN),
        "First A->C, A->B, C->B. Then A->C. Last, B->A, B->C, A->C.",
        printed("Move disk {d} from {a} to {b}\n({a} -> {b})", "ABC", MOVES),
        printed("Disk {d} is on top now.\n{a} -> {b}", "ABC", MOVES),
        printed("{a} -> {b}  # the best there is", "ABC", MOVES),
        lines("$ python hanoi.py 3", SEVEN),
        lines(SEVEN[:3], printed("{d} {a} {b}", "ABC", MOVES[3:])),
    ],
)
def test_a_plain_reply_is_read_with_no_doubt(reply):
    verdict = verify(PUZZLE, reply, extract=True)
    assert (verdict.optimal, verdict.length, verdict.doubts) == (True, 7, ())


def test_a_format_that_changes_late_loses_no_moves():
    moves = shortest(9)
    first = printed("Move disk {d} from {a} to {b}", "ABC", moves[:300])
    rest = printed("piece {d} hops {a} ~> {b}", "ABC", moves[300:])
    for extract in (False, True):
        assert verify(make_puzzle(9), lines(first, rest), extract=extract).optimal


@pytest.mark.parametrize("form", ["{n}: {a} -> {b}", "Step {n}. Move disk {d} from {a} to {b}"])
def test_numbered_lines_of_a_long_answer_keep_their_places(form):
    moves = shortest(15)
    assert verify(make_puzzle(15), printed(form, "ABC", moves)).optimal
    moves[30_000] = moves[29_999]
    error = verify(make_puzzle(15), printed(form, "ABC", moves)).error
    assert error.move == error.line and error.move in (30_001, 30_002)


def test_a_disk_named_by_its_size_is_checked():
    sizes = {1: "smallest", 2: "middle", 3: "largest"}
    named = [(sizes[disk], source, target) for disk, source, target in MOVES]
    assert verify(PUZZLE, printed("Move the {d} disk from {a} to {b}", "ABC", named)).optimal
    always = verify(PUZZLE, printed("Move the largest disk from {a} to {b}", "ABC", MOVES))
    assert (always.solved, always.error.code) == (False, "not_on_top")


@pytest.mark.parametrize(
    ("reply", "line", "code"),
    [
        (lines(SEVEN, "", "Or perhaps:", SEVEN[:2]), 10, "which_moves"),
        (lines(SEVEN, "", "Oops, that is wrong."), 7, "retracted"),
        (lines("Do not do this:", SEVEN), 8, "retracted"),
        (lines(SEVEN[:6], "", "At last the little one joins them, from A."), 8, "line_left_out"),
        (printed("Move the purple disk from {a} to {b}", "ABC", MOVES), 1, "unknown_words"),
        (printed("{b} {a}", "ABC", MOVES), 1, "which_part"),
        (printed("{d}{a}{b}\n{d}{a}{b}", "ABC", MOVES), 2, "repeated_moves"),
        (lines(SEVEN[:2], "Move disk 1 from C", SEVEN[3:]), 3, "unreadable"),
    ],
)
def test_a_guess_that_could_change_the_verdict_is_a_doubt(reply, line, code):
    doubts = verify(PUZZLE, reply, extract=True).doubts
    assert (line, code) in [(doubt.line, doubt.code) for doubt in doubts]


def test_moves_that_are_said_not_to_be_made_do_not_solve_in_silence():
    reply = printed("Do not move disk {d} from {a} to {b}", "ABC", MOVES)
    for extract in (False, True):
        assert not verify(PUZZLE, reply, extract=extract).solved


def test_json_values_leave_no_doubt():
    backwards = [[4 - disk, "ABC"[source], "ABC"[target]] for disk, source, target in MOVES]
    verdict = verify(PUZZLE, backwards)
    assert (verdict.solved, verdict.doubts) == (False, ())


@pytest.mark.parametrize(
    ("name", "written"),
    [("smallest_0", (0, 1, 2)), ("largest_1", (3, 2, 1)), ("largest_0", (2, 1, 0))],
)
def test_another_numbering_is_doubted_and_its_advice_works(name, written):
    moves = [(written[disk - 1], source, target) for disk, source, target in MOVES]
    answer = printed("Move disk {d} from {a} to {b}", "ABC", moves)
    (doubt,) = verify(PUZZLE, answer).doubts
    assert doubt.code == "disk_numbers" and doubt.detail.endswith(f"`disk_numbers`={name}")
    followed = verify(PUZZLE, answer, disk_numbers=name)
    assert (followed.optimal, followed.doubts) == (True, ())


def test_a_field_is_advised_only_if_it_helps():
    with_prose = lines(SEVEN[:3], "Now for the hard part.", SEVEN[3:])
    assert "`extract`" in verify(PUZZLE, with_prose).error.detail
    assert verify(PUZZLE, with_prose, extract=True).optimal

    plain = lines(SEVEN)
    assert "without the `template`" in verify(PUZZLE, plain, template="{from}={to}").error.detail
    assert verify(PUZZLE, plain).optimal

    for hopeless in ("I give up.", lines(SEVEN[:2], "Move disk 1 from C", SEVEN[3:])):
        assert "`" not in verify(PUZZLE, hopeless).error.detail


def test_a_text_that_is_not_read_whole_says_so():
    reply = lines(SEVEN, ["```"] * 700_000, "That is all.")
    assert "not_read" in [doubt.code for doubt in verify(PUZZLE, reply, extract=True).doubts]
