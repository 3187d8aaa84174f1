"""What an answer says beside its moves is checked, known to be harmless, or doubted."""

import io
import zipfile

import pytest

from hanoi_core import InvalidField, make_puzzle, verify
from hanoi_core.grading.verdict import _score
from hanoi_core.serving import column_role
from tests.support.printed_answers import shortest

MOVES = [(disk, "ABC"[source], "ABC"[target]) for disk, source, target in shortest(3)]
SOLUTION = "A->B\nA->C\nB->C"


def doubts(answer, disks=2, **options):
    verdict = verify(make_puzzle(disks), answer, **options)
    return [(doubt.line, doubt.code) for doubt in verdict.doubts]


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("", "{word}: {a} -> {b}"),
        ("", "{a} -> {b} ({word})"),
        ("", "Hop {word} from {a} to {b}"),
        ("piece,from,to\n", "{word},{a},{b}"),
    ],
)
def test_words_that_vary_as_disks_do_are_doubted_and_others_are_not(header, form):
    def answer(word_of):
        rows = (form.format(word=word_of(n, d), a=a, b=b) for n, (d, a, b) in enumerate(MOVES))
        return header + "\n".join(rows)

    named = answer(lambda _, disk: ["huey", "dewey", "louie"][disk - 1])
    assert doubts(named, 3) == [(1 + bool(header), "unknown_words")]
    assert doubts(answer(lambda *_: "robot"), 3) == []
    assert doubts(answer(lambda n, _: "early" if n < 4 else "late"), 3) == []
    assert doubts(answer(lambda n, _: "z" * (n + 2)), 3) == []


@pytest.mark.parametrize(
    ("rows", "doubt"),
    [
        ("1,move,A,C\n2,undo,C,A\n3,move,A,B\n4,move,A,C\n5,move,B,C", (3, "retracted")),
        ("1,move,A,B\n2,Reset,,\n3,move,A,C\n4,move,B,C", (3, "unreadable")),
        ("2,move,A,C\n1,move,A,B\n3,move,B,C", (3, "which_moves")),
        ("1,move,A,B\n3,move,A,C\n2,move,B,C", (4, "which_moves")),
    ],
)
def test_an_undo_a_reset_and_rows_out_of_order_are_doubted_at_their_line(rows, doubt):
    assert doubts("step,action,from,to\n" + rows) == [doubt]


def test_a_quote_that_is_left_open_hides_no_row():
    table = 'from,to,note\nA,B,"paused\nA,C,\nB,C,5"'
    assert verify(make_puzzle(2), table).valid_moves == 3


def test_a_remark_below_a_broken_list_raises_no_doubt():
    reply = (
        "1. A -> B\n2. C -> A\n3. B -> C\n\nThe trick is to move disk 1 from A to C at some point."
    )
    assert doubts(reply, extract=True) == []


def test_the_advice_on_a_misspelled_peg_works():
    answer = "sorce to helper\nsorce to destination\nhelper to destination".replace("\n", "\nfrom ")
    (doubt,) = verify(make_puzzle(2), "from " + answer).doubts
    assert verify(make_puzzle(2, labels=doubt.detail.rpartition("=")[2]), "from " + answer).optimal


@pytest.mark.parametrize(
    ("disks", "answer", "score"),
    [
        (2, SOLUTION, 1),
        (2, SOLUTION + "\nA->B", 2 / 3),
        (1, "A->C\nA->B", 0),
        (0, "A->B", 0),
        (0, "", 1),
    ],
)
def test_only_a_solved_answer_scores_1(disks, answer, score):
    assert verify(make_puzzle(disks), answer).score == score


def test_one_move_short_of_a_huge_distance_does_not_round_to_1():
    assert _score(2**64, 1, solved=False) < 1


def test_a_guessed_encoding_is_doubted_until_it_is_declared():
    file = (SOLUTION + "\n" * 300_000 + "Jörg").encode("cp1252")
    assert doubts(file) == [(300_003, "encoding")]
    assert doubts(file, charset="Windows-1252") == doubts(file.decode("cp1252").encode()) == []


def workbook():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", SOLUTION)
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "charset", "said"),
    [
        (workbook(), None, "save it as CSV"),
        (workbook(), "latin-1", "save it as CSV"),
        ("Jörg".encode("cp1252"), "utf-8", "byte 2 of the file is not utf-8"),
        ("高橋、".encode("shift_jis"), None, "send its charset"),
        (b"A->C", "punycode", "is not an encoding"),
        (b"A->C", "base64", "is not an encoding"),
    ],
)
def test_bytes_that_do_not_fit_are_refused(file, charset, said):
    with pytest.raises(InvalidField, match=f"^charset: .*{said}"):
        verify(make_puzzle(1), file, charset=charset)


@pytest.mark.parametrize("extract", [False, True])
@pytest.mark.parametrize(
    "frame",
    ["2 3\n{}", "{}\n... done", "{}\n2² - 1 moves", "{}\n(2 * 2) - 1 = 3", "Rods (A, B, C)\n{}"],
)
def test_a_line_with_no_sign_of_moving_is_no_move_and_no_gap(frame, extract):
    verdict = verify(make_puzzle(2), frame.format(SOLUTION), extract=extract)
    assert (verdict.optimal, verdict.truncated, verdict.doubts) == (True, False, ())


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("rod_start", "from"),
        ("Source peg id", "from"),
        ("toPeg", "to"),
        ("disk_id", "disk"),
        ("Disk number", "disk"),
        ("disk_size", "size"),
        ("color_name", "color"),
        ("step_no", "number"),
        ("tower_size", None),
        ("peg_color", None),
        ("peg_number", None),
        ("move_index", None),
        ("disk_position", None),
    ],
)
def test_the_role_of_a_columns_name(name, role):
    assert column_role(name) == role


def test_the_size_of_the_tower_is_not_that_of_a_disk():
    assert verify(make_puzzle(2), "tower_size,from,to\n2,A,B\n2,A,C\n2,B,C").optimal
