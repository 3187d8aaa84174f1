"""Every way of writing the same seven moves gets the same verdict."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hanoi_core import AmbiguousAnswer, HanoiError, InvalidField, make_puzzle, solve, verify

SEVEN = [(1, 0, 2), (2, 0, 1), (1, 2, 1), (3, 0, 2), (1, 1, 0), (2, 1, 2), (1, 0, 2)]
TAMIL = "வட்டு {disk}ஐ \t  ({from}  —> {to}) அச்சிற்கு நகர்த்துக."


def written(form, labels="ABC", between="\n"):
    return between.join(
        form.format(d=disk, a=labels[a], b=labels[b], n=place)
        for place, (disk, a, b) in enumerate(SEVEN, 1)
    )


def graded(moves, labels=None, **options):
    return verify(make_puzzle(3, labels=labels and list(labels)), moves, **options)


def assert_clean(verdict):
    assert (verdict.error, verdict.length, verdict.optimal) == (None, 7, True)


SENTENCE = "Move disk {d} from Peg {a} to Peg {b}."
FORMS = [
    "{d}:{a}{b}",
    "{d}{a}{b}",
    "{a}{b}",
    "{a}->{b}",
    "{a} → {b}",
    "{a} --> {b}",
    "{a}-{b}",
    "{a} to {b}",
    "Disk {d}: {a} -> {b}",
    "disk {d} ({a} => {b})",
    "move disk from {a} to {b}",
    "Move the top disk from rod {a} onto rod {b}",
    SENTENCE,
    "Move disk{d} from Peg{a} to Peg{b}",
    "Move disk #{d} from peg #{a} (source) to peg #{b} (target)",
    "Move disk **{d}** from `{a}` to `{b}`",
    "[{d}, {a}, {b}]",
    "({a}, {b})",
    "['{a}', '{b}']",
    '{{"disk": {d}, "from": "{a}", "to": "{b}"}}',
    "{{'to': '{b}', 'from': '{a}'}}",
]
LINE_FORMS = [
    "{a} {b}",
    "{d} {a} {b}",
    "{d},{a},{b}",
    "{d};{a};{b}",
    "{d}\t{a}\t{b}",
    '"{d}","{a}","{b}"',
    "{n} {d} {a} {b}",
    "{n},{a},{b}",
    "{n}: {a} -> {b}",
    "{n}: " + SENTENCE,
    "| {d} | {a} | {b} |",
    "[{d}, {a}, {b}],  # move disk 9 from X to Y",
    "{a} -> {b}  // step {n}",
    "Move disk {d} from peg {a} to peg {b}: [[3, 2], [], [1]]",
]


@pytest.mark.parametrize("labels", ["ABC", "123", "012", "அஆஇ", ["Left", "Mid dle", "R.2"]])
@pytest.mark.parametrize("form", FORMS + LINE_FORMS)
def test_a_move_a_line(form, labels):
    assert_clean(graded(written(form, labels), labels))


@pytest.mark.parametrize("between", [", ", "; ", " ", ", then "])
@pytest.mark.parametrize("labels", ["ABC", "123"])
@pytest.mark.parametrize("form", FORMS)
def test_many_moves_a_line(form, labels, between):
    assert_clean(graded(written(form, labels, between), labels))


@pytest.mark.parametrize(
    "mark",
    [
        "{n}. ",
        "{n}) ",
        "({n}) ",
        "- ",
        "* ",
        "• ",
        "Step {n}: ",
        "**Step {n}:** ",
        "Move {n}: ",
        "#{n} ",
        "  ",
    ],
)
@pytest.mark.parametrize("form", ["{d}{a}{b}", "{a} {b}", "{a}->{b}", SENTENCE])
@pytest.mark.parametrize("labels", ["ABC", "123"])
def test_list_marks_are_not_moves(mark, form, labels):
    assert_clean(graded(written(mark + form, labels), labels))


@pytest.mark.parametrize(
    "dress",
    [
        str.upper,
        str.lower,
        lambda text: text.replace("\n", "\r\n") + "\r\n",
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n\n").replace(" ", "\u00a0"),
        lambda text: "\ufeff" + text,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
        lambda text: ("Lösung\n" + text).encode(),
        lambda text: f"```text\n{text}\n```",
        lambda text: f"<answer>\n{text}\n</answer>",
        lambda text: f"Tower of Hanoi: 3 disks from A to C\n=====\n2026-12-25\n\n{text}",
        lambda text: f"Move 3 disks from A to C:\n{text}\nTotal: 7 moves\nDone!",
        lambda text: text.replace("\n", "\n## Next\nThen the rest:\n", 1),
        lambda text: "Solution: " + text,
        lambda text: f"\x1b[1;32m{text}\x1b[0m\x00",
    ],
)
@pytest.mark.parametrize("form", ["{d}{a}{b}", "{d},{a},{b}", SENTENCE])
def test_a_file_as_people_save_it_reads_like_a_clean_one(form, dress):
    assert replace(graded(dress(written(form))), lines=((1, 7),)) == graded(written(form))
    assert_clean(graded(written(form)))


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " | "])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("disk,from,to", "{d},{a},{b}"),
        ("To,From,Disk", "{b},{a},{d}.0"),
        ("step,source,destination,note", "{n},{a},{b},fine"),
        ("step,move", "{n},{d}{a}{b}"),
    ],
)
def test_a_table_is_read_by_its_header(header, row, delimiter):
    table = f"My answer,,\n{header}\n---,---\n{written(row, '123')}\n,,\n"
    assert_clean(graded(table.replace(",", delimiter), "123"))


JSON_ANSWERS = [
    [list(move) for move in SEVEN],
    [[a, b] for _, a, b in SEVEN],
    [[str(d), "ABC"[a], "ABC"[b]] for d, a, b in SEVEN],
    [{"disk": d, "from": "ABC"[a], "to": "abc"[b]} for d, a, b in SEVEN],
    [{"from": a + 1, "to": b + 1} for _, a, b in SEVEN],
    written("{d}{a}{b}").split(),
    {"moves": [list(move) for move in SEVEN]},
]


@pytest.mark.parametrize("answer", JSON_ANSWERS)
def test_json_reads_the_same_as_values_and_as_text(answer):
    pretty = json.dumps(answer, indent=2)
    pasted = f"My answer\n```json\n// seven moves\n{pretty[:-2]},{pretty[-2:]}\n```"
    for given_as in (answer, json.dumps(answer), pretty, pasted):
        assert_clean(graded(given_as))


@pytest.mark.parametrize("labels", ["012", "123"])
@pytest.mark.parametrize("form", [form for form in FORMS + LINE_FORMS if "{d}" in form])
def test_a_two_digit_disk_is_not_taken_for_two_numbered_pegs(form, labels):
    puzzle = make_puzzle(labels=list(labels), start=[[12], [*range(11, 0, -1)], []])
    line = form.replace("{n} ", "").format(d=12, a=labels[0], b=labels[2], n="Step 1")
    assert verify(puzzle, line).position[2] == (12,)
    assert verify(puzzle, f"12, {labels[0]}, 7").error.code == "unknown_peg"


def test_a_line_of_any_length_is_read_whole():
    puzzle = make_puzzle(13)
    moves = solve(puzzle).moves()
    line = "  ".join(f"Move disk {m.disk} from  {m.source} to {m.target}" for m in moves)
    assert verify(puzzle, line).optimal


@pytest.mark.parametrize(
    "line",
    [
        "Move disk 1 from C",
        "Move disk 1 to",
        "Move disk 1 from C to B is incorrect; adjust it.",
        "C ->",
        "1C",
        "2XY",
        "[1, C",
        "[1, C, B, A, 4]",
        '{"disk": 1, "from": "C"}',
    ],
)
@pytest.mark.parametrize("place", [0, 2, 7])
def test_a_line_that_looks_like_a_move_is_never_skipped(line, place):
    lines = written(SENTENCE).split("\n")
    lines.insert(place, line)
    error = graded("A title\n\n" + "\n".join(lines) + "\nThat is all").error
    assert (error.code, error.move, error.line) == ("unreadable", place + 1, place + 3)


def test_prose_among_the_moves_or_in_their_place_is_unreadable():
    assert graded("1AC\nand so forth\n2AB").error.line == 2
    assert graded("\nI cannot solve this.").error.line == 2
    assert graded([[1, "A", "C"], None]).error.move == 2


@pytest.mark.parametrize("labels", ["012", "123", "LCR", ("left", "middle", "right")])
def test_labels_are_inferred_only_when_none_are_given(labels):
    answer = written("{a} -> {b}", labels)
    assert graded(answer).read_as == tuple(labels)
    assert_clean(graded(answer))
    assert graded(answer, "ABC").error.code == "unknown_peg"


def test_an_answer_with_two_readings_is_refused():
    with pytest.raises(AmbiguousAnswer, match="labels"):
        graded("1 -> 2")
    for labels in (["\u200b", "B", "C"], ["a-b", "a–b", "C"]):
        with pytest.raises(AmbiguousAnswer, match="told apart"):
            graded("B C", labels)
    with pytest.raises(AmbiguousAnswer, match="more than one way"):
        verify(make_puzzle(3, labels=[str(peg) for peg in range(1, 13)]), "112")


@pytest.mark.parametrize(
    "template", [TAMIL, "{to} {from}", "[{disk},{from},{to}],", "{size}. {to}<={from}/{color}"]
)
def test_a_template_reads_what_it_writes(template):
    form = template.format(disk="{d}", size="{d}", color=1, to="{b}", **{"from": "{a}"})
    assert_clean(graded("Title\n" + written(form, "அஆஇ"), "அஆஇ", template=template))
    assert_clean(graded(written(" ".join(form.split()), "அஆஇ", " "), "அஆஇ", template=template))


@pytest.mark.parametrize(
    ("template", "labels"), [("{size} to {to}", "ABC"), ("{from}{to}", ["A", "AA", "B"])]
)
def test_a_template_that_cannot_be_read_is_refused(template, labels):
    with pytest.raises(InvalidField, match="template"):
        graded("", labels, template=template)


LIST = written("[{d}, {a}, {b}]", "012", ", ")


@pytest.mark.parametrize(
    "reply",
    [
        f"Try moves = [[1, 0, 1]]. No, rather:\n\nmoves = [{LIST}]\nThat is all.",
        f"<answer>[[1, 0, 1]]</answer> Sorry. <answer>{LIST}</answer> moves = [[1, 0, 1]]",
        f"```python\ndef f(n): ...\nmoves = [  # all ] of them\n{LIST},\n]\nprint(moves)\n```",
        f"```\n{LIST}\n```\nIt ends at\n```\n[[], [], [3, 2, 1]]\n```",
        f"moves = [{LIST}]\nin the form moves = [[disk id, from peg, to peg], ...]",
        f"Move n-1 disks aside first.\nHere it is.\n{written('{n}. ' + SENTENCE, '012')}\nEasy.",
        f"First try:\n0 1\nNo, again:\n{LIST}".replace("[3,", "\nThen the rest:\n[3,"),
        f'So: {{"moves": [{LIST}]}} it is.',
    ],
)
def test_extract_takes_the_last_list(reply):
    assert_clean(graded(reply, "012", extract=True))


def test_an_extracted_fault_is_reported_at_its_line_in_the_reply():
    error = graded("Well.\n\n```\n1AC\n2A\n```", extract=True).error
    assert (error.code, error.move, error.line) == ("unreadable", 2, 5)


WORDS = [*"ABC0123[](){},;:|#\"'\n\r\t -→", "move", "disk", "from", "to", "->", "moves=", "```"]


@given(
    st.text() | st.binary() | st.lists(st.sampled_from(WORDS), max_size=40).map("".join),
    st.booleans(),
)
def test_any_text_gets_a_consistent_verdict_or_a_refusal(text, extract):
    try:
        verdict = graded(text, extract=extract)
    except HanoiError as refusal:
        assert isinstance(refusal, InvalidField)
    else:
        assert verdict.valid_moves <= verdict.length
        assert verdict.legal or verdict.error.move == verdict.valid_moves + 1
        assert verdict.remaining >= 7 - verdict.valid_moves


@given(
    st.lists(st.tuples(st.integers(1, 3), st.integers(0, 2), st.integers(0, 2)), max_size=9),
    st.sampled_from(FORMS),
)
def test_any_moves_get_the_same_verdict_as_text_and_as_json(moves, form):
    named = [[disk if "{d}" in form else None, "ABC"[a], "ABC"[b]] for disk, a, b in moves]
    text = "\n".join(form.format(d=disk, a=a, b=b) for disk, a, b in named)
    expected, verdict = graded(named, "ABC").as_dict(), graded(text, "ABC").as_dict()
    if expected["error"]:
        expected["error"]["line"] = expected["error"]["move"]
    assert verdict | {"lines": None, "doubts": []} == expected
