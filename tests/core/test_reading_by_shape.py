"""Answers as programs and models write them, against the verdict of the plain list."""

import json
from pathlib import Path
from random import Random

import pytest

from hanoi_core import AmbiguousAnswer, make_puzzle, solve, verify
from tests.support import oracle

CASES = list(map(json.loads, Path(__file__).with_name("misread.jsonl").read_text().splitlines()))
JUDGED = ("legal", "solved", "optimal", "length", "valid_moves", "position", "truncated")

# Each is the words before the disk, the source and the target, and after them.
LANGUAGES = [
    ("Shift plate", "off", "and over to", ""),
    ("Mueve el disco", "de", "a", ""),
    ("Déplacer le disque", "de la tour", "vers la tour", "!"),
    ("Bewege Scheibe", "von Stab", "nach Stab", ""),
    ("Переложить диск", "со стержня", "на стержень", ""),
    ("将第", "个盘子从", "移动到", ""),
    ("円盤", "を", "から", "へ移動"),
    ("வட்டு", "ஐ", "இலிருந்து", "க்கு நகர்த்து"),
    ("Μετακίνησε δίσκο", "από", "προς", ""),
    ("", ":", "==>>", ";"),
    ("<", "|", "~>", "|"),
]
NAMES = [
    "ABC",
    "abc",
    "XYZ",
    "LMR",
    ("left", "mid", "right"),
    ("source", "auxiliary", "destination"),
]
COUNTERS = ["", "{n}. ", "[{n}] ", "Step {n}: ", "No.{n} - "]
ABOVE = [
    "",
    "{total}",
    "Tower of Hanoi",
    "Enter the number of disks: {disks}",
    "$ ./hanoi {disks}",
    "hanoi({disks}, 'A', 'C', 'B')",
    "Ходы:",
]
BELOW = ["", "{total}", "Total moves: {total}", "Done!", "完成"]
POSITIONS = [
    lambda names, position: "",
    lambda names, position: "\n" + json.dumps(position),
    lambda names, position: "   " + " ".join(map(str, map(list, position))),
    lambda names, position: (
        "\n" + " ".join(f"{n}={list(s)}" for n, s in zip(names, position, strict=True))
    ),
    lambda names, position: "".join(
        f"\n{n}: {' '.join(map(str, s))}" for n, s in zip(names, position, strict=True)
    ),
]


def shortest(disks):
    return [oracle.step_of(move.as_dict()) for move in solve(make_puzzle(disks)).moves()]


def spoiled(moves, rng):
    moves, at = list(moves), rng.randrange(1, len(moves))
    disk, source, target = moves[at]
    moves[at : at + 1] = rng.choice(
        [[], [moves[at]] * 2, [(disk, target, source)], [(disk % 3 + 1, source, target)]]
    )
    return moves


def random_format(rng):
    verb, before_source, before_target, ending = rng.choice(LANGUAGES)
    gap = "" if before_target in ("移动到", "から") else rng.choice([" ", "  ", "\t"])
    peg = rng.choice(["{}", "{}", "'{}'", "<{}>"] if verb != "<" and verb else ["{}"])
    parts = verb, "{d}", before_source, peg.format("{a}"), before_target, peg.format("{b}"), ending
    return rng.choice(COUNTERS) + gap.join(parts).strip()


def printed(form, names, moves, after_each=lambda _: ""):
    lines = (
        form.format(n=n, d=d, a=names[a], b=names[b]) + after_each(n)
        for n, (d, a, b) in enumerate(moves, 1)
    )
    return "\n".join(lines)


def judged(verdict):
    return {name: getattr(verdict, name) for name in JUDGED} | {
        "error": verdict.error and verdict.error.code
    }


def plainly(disks, moves):
    return judged(verify(make_puzzle(disks, labels=list("012")), [list(move) for move in moves]))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_each_kind_that_was_misread(case):
    fields = dict(case["request"])
    moves, extract = fields.pop("moves"), fields.pop("extract", False)
    verdict = verify(make_puzzle(**fields), moves, extract=extract).as_dict()
    assert {name: verdict[name] for name in case["expect"]} == case["expect"]


@pytest.mark.parametrize("seed", range(8))
def test_a_list_in_any_format_and_dress_gets_the_plain_verdict_or_a_refusal(seed):
    rng, refused = Random(seed), 0
    for _ in range(60):
        disks, names, form = rng.randint(2, 5), rng.choice([*NAMES, "123"]), random_format(rng)
        moves = right = shortest(disks)
        if disks > 2 and rng.random() < 0.5:
            moves = spoiled(right, rng)
        positions, state = (
            oracle.replay("classic", oracle.tower(disks), right),
            rng.choice(POSITIONS[: 3 if names == "123" else None]),
        )
        body = printed(
            form,
            names,
            moves,
            lambda n, all_=positions, s=state, ns=names: s(ns, all_[min(n, len(all_) - 1)]),
        )
        frame = (rng.choice(each).format(total=len(moves), disks=disks) for each in (ABOVE, BELOW))
        text = f"{next(frame)}\n{body}\n{next(frame)}\n"
        labels = list(names) if rng.random() < 0.3 or names == "123" else None
        try:
            verdict = verify(make_puzzle(disks, labels=labels), text)
        except AmbiguousAnswer:
            assert names == "123", text
            refused += 1
            continue
        assert judged(verdict) == plainly(disks, moves), text
        assert moves is not right or verdict.first_wrong_position is None, text
    assert refused < 6


CUT_FORMS = [
    ("moves = [", "[{d}, {a}, {b}]", ", ", "]", "012"),
    ("[\n", "  [{d},{a},{b}]", ",\n", "\n]", "123"),
    ("[", '{{"disk": {d}, "from": "{a}", "to": "{b}"}}', ", ", "]", "ABC"),
    ("[", '"{d}{a}{b}"', ", ", "]", "ABC"),
    ("", "{n}. Move disk {d} from Peg {a} to Peg {b}", "\n", "", "123"),
    ("", "Move disk {d} from {a} to {b}", "\n", "", ("left", "middle", "right")),
    ("", "{a} -> {b}", ", ", "", "ABC"),
    ("", "{d}{a}{b}", " ", "", "ABC"),
    ("", "{d},{a},{b}", "\n", "", "012"),
    ("disk,from,to\n", "{d},{a},{b}", "\n", "", "012"),
    ("", "Mueve el disco {d} de {a} hacia {b}", "\n", "", "ABC"),
]


@pytest.mark.parametrize("extract", [False, True])
@pytest.mark.parametrize(("opening", "form", "between", "closing", "names"), CUT_FORMS)
def test_a_right_list_cut_at_any_character_gives_its_whole_moves(
    opening, form, between, closing, names, extract
):
    moves = [
        form.format(n=n, d=d, a=names[a], b=names[b]) for n, (d, a, b) in enumerate(shortest(3), 1)
    ]
    text = opening + between.join(moves) + closing
    ends = [len(opening + between.join(moves[:count])) for count in range(1, 8)]
    for cut in range(ends[0], len(text) + 1):
        given, whole = text[:cut], sum(end <= cut for end in ends)
        verdict = verify(make_puzzle(3, labels=list(names)), given, extract=extract)
        assert (verdict.error, verdict.length, verdict.valid_moves) == (None, whole, whole), given
        piece = given[ends[whole - 1] :].strip(", \n]")
        is_open_list = bool(closing) and cut < len(text)
        may_be_a_count = piece == str(whole)
        assert may_be_a_count or verdict.truncated == (bool(piece) or is_open_list), given


SEVEN = printed("Move disk {d} from {a} to {b}", "ABC", shortest(3)).split("\n")
LIST = json.dumps(shortest(3))


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (f"I think {LIST} does it, in 7 moves.", {"optimal": True, "lines": [[1, 1]]}),
        (
            "The moves are A->C, A->B, C->B, A->C, B->A, B->C and A->C, which solves it.",
            {"optimal": True},
        ),
        (
            "$$\\boxed{A \\to C, A \\to B, C \\to B, A \\to C, B \\to A, B \\to C, A \\to C}$$",
            {"optimal": True},
        ),
        (f"\\[\n\\left{LIST[:-1]}\\right]\n\\]", {"optimal": True}),
        (
            "\n".join(
                [*SEVEN[:3], "The big one is free.", SEVEN[3], "", "And the rest.", *SEVEN[4:]]
            ),
            {"optimal": True, "lines": [[1, 3], [5, 5], [8, 10]]},
        ),
        (
            f"Stage 1: {json.dumps(shortest(3)[:4])}\nStage 2: {json.dumps(shortest(3)[4:])}",
            {"optimal": True},
        ),
        ("\n".join([*SEVEN, "", "To recap:", SEVEN[0], SEVEN[3]]), {"optimal": True, "length": 7}),
        (
            "\n".join([*SEVEN, "", "So the moves are", *SEVEN]),
            {"optimal": True, "lines": [[10, 16]]},
        ),
        (
            "\n".join([*SEVEN, "", "Wait, that is wrong. My answer:", *SEVEN[1:]]),
            {"valid_moves": 0, "length": 6},
        ),
        (
            f"moves = {LIST}\nOr again: moves = [[1, 0, 2], [2, 0,",
            {"valid_moves": 1, "truncated": True},
        ),
        (
            f"moves = {LIST}\nFinal answer: moves = [[1,",
            {"valid_moves": 0, "truncated": True, "error": None},
        ),
        (
            "moves = [[1, 0, 2], [2, 0, 1], ..., [1, 0, 2]]",
            {"length": 2, "truncated": True, "error": None},
        ),
        (
            "\n".join([*SEVEN[:2], "... (3 more moves)", *SEVEN[5:]]),
            {"length": 2, "truncated": True, "error": None},
        ),
        (
            "\n".join([*SEVEN[:2], "Move disk 1 from C", *SEVEN[3:]]),
            {"valid_moves": 2, "legal": False},
        ),
        (f"<think>\n{LIST}\n</think>\n[[1, 0, 1]]", {"length": 1, "lines": [[4, 4]]}),
        (f"{LIST}\n</think>\nI give up.", {"length": 0, "solved": False}),
        (f"{LIST}\n<answer>It cannot be done</answer>", {"length": 0, "legal": False}),
        (
            "Aquí está:\n\n"
            + printed("Lleva el disco {d} de {a} a {b}", "ABC", shortest(3))
            + "\n\nListo.",
            {"optimal": True},
        ),
    ],
)
def test_a_reply_is_graded_on_its_answer(reply, expected):
    verdict = verify(make_puzzle(3), reply, extract=True).as_dict()
    assert {name: verdict[name] for name in expected} == expected


@pytest.mark.parametrize(
    "form",
    [
        "{b} <- {a}",
        "Put disk {d} to {b} from {a}",
        "{a} {b} {d}",
        "Auf {b} von {a}: Scheibe {d}",
        "move({d}, {a}, {b}).",
        "{a}--{d}-->{b}",
        "#{n} disk{d} peg{a}=>peg{b} ok",
        "Moving disk {d} from {a} to {b}... done",
        "第{n}步:将{d}号盘子从{a}移动到{b}",
    ],
)
def test_known_words_and_arrows_say_which_peg_is_the_source(form):
    assert verify(make_puzzle(4), printed(form, "ABC", shortest(4))).optimal


STATES = oracle.replay("classic", oracle.tower(3), shortest(3))


def drawn(position):
    rows = (
        "".join(str(stack[height] if height < len(stack) else "|").center(5) for stack in position)
        for height in (2, 1, 0)
    )
    return "\n" + "\n".join(rows) + "\n  A    B    C"


def with_states(state):
    return printed("{a}->{b}", "ABC", shortest(3), lambda n: state(STATES[n]))


@pytest.mark.parametrize(
    "answer",
    [
        with_states(drawn),
        with_states(lambda position: "".join(f"\n{list(stack)}" for stack in position) + "\n###"),
        with_states(lambda p: " State: " + " | ".join(" ".join(map(str, s)) for s in p)),
        "\n".join(str(list(stack)) for position in STATES for stack in position),
        json.dumps(STATES),
        STATES,
        printed("De {a} hacia {b}.", "ABC", shortest(3)).replace("\n", " "),
        printed("{a} {b}", ("Source", "Auxiliary", "Destination"), shortest(3)),
    ],
)
def test_drawings_positions_and_runs_on_one_line_are_read(answer):
    verdict = verify(make_puzzle(3), answer)
    assert (verdict.optimal, verdict.truncated, verdict.first_wrong_position) == (True, False, None)


def test_names_of_roles_follow_the_puzzles_ends():
    text = printed("{a} -> {b}", ("src", "aux", "dest"), shortest(3))
    verdict = verify(make_puzzle(3, target="B"), text)
    assert (verdict.optimal, verdict.read_as) == (True, ("src", "dest", "aux"))


@pytest.mark.parametrize("form", ["{a} -> {b}", "Lleva el disco {d} de {a} hacia {b}"])
def test_names_whose_order_is_not_plain_ask_for_labels(form):
    names = ["red", "green", "blue"]
    text = printed(form, names, shortest(3))
    with pytest.raises(AmbiguousAnswer, match="labels"):
        verify(make_puzzle(3), text)
    assert verify(make_puzzle(3, labels=names), text).optimal
    assert verify(make_puzzle(3, labels=list("ABC")), text).error.code == "unknown_peg"


def test_a_spoiled_line_of_an_unforeseen_shape_is_not_dropped():
    text = printed("Lleva el disco {d} de {a} hacia {b}", "ABC", shortest(3))
    error = verify(make_puzzle(3), text + "\nLleva el disco de C hacia A\nFin").error
    assert (error.code, error.line) == ("unreadable", 8)
    assert all(field in error.detail for field in ("extract", "labels", "template"))


@pytest.mark.parametrize(
    ("header", "spoiled_line", "form"),
    [
        ("", "Llevo otra cosa de A hacia C", "Lleva el disco {d} de {a} hacia {b}"),
        ("disk,from,to", "n/a,A,C", "{d},{a},{b}"),
    ],
)
def test_a_spoiled_first_move_is_not_taken_for_a_title(header, spoiled_line, form):
    text = f"{header}\n{spoiled_line}\n{printed(form, 'ABC', shortest(3)[1:])}"
    error = verify(make_puzzle(3), text).error
    assert (error.code, error.line) == ("unreadable", 2)


@pytest.mark.parametrize(
    "text",
    [
        "1AB\n[[2],[1],[]]\n2AC\n[[2],[1],[]]\n1BC",
        "1AB  A: 2 | B: 1 | C:\n2AC  A: | B: 2 1 | C:\n1BC",
        "1AB\nC=[] B=[1] A=[2]\n2AC\nC=[1] B=[2] A=[]\n1BC",
        "from,to,A,B,C\nA,B,2,1,\nA,C,,2,1\nB,C,,,2 1",
        "| move | state |\n|---|---|\n| A->B | [2] [1] [] |\n"
        "| A->C | [] [] [2,1] |\n| B->C | [] [] [2,1] |",
    ],
)
def test_a_wrong_stated_position_is_named_but_is_no_error(text):
    verdict = verify(make_puzzle(2), text)
    assert (verdict.optimal, verdict.first_wrong_position) == (True, 2)


def test_positions_that_are_not_a_move_apart_are_unreadable():
    error = verify(make_puzzle(2), "[2,1] [] []\n[2] [1] []\n[] [] [2,1]").error
    assert (error.code, error.move, error.line) == ("unreadable", 2, 3)


@pytest.mark.parametrize(
    ("moves", "score"), [("", 0), ("1AB", 0), ("1AC 2AB 3AC", 2 / 7), (LIST, 1)]
)
def test_the_score_is_the_share_of_the_distance_covered(moves, score):
    assert verify(make_puzzle(3), moves).score == score
