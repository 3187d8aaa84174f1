"""Lists as programs print them, whole or cut off, against the verdict of the plain list."""

import json
from pathlib import Path
from random import Random

import pytest

from hanoi_core import AmbiguousAnswer, make_puzzle, verify
from tests.support import oracle
from tests.support.printed_answers import printed, shortest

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


def judged(verdict):
    return {name: getattr(verdict, name) for name in JUDGED} | {
        "error": verdict.error and verdict.error.code
    }


def plainly(disks, moves):
    return judged(verify(make_puzzle(disks, labels=list("012")), [list(move) for move in moves]))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_each_kind_that_was_misread(case):
    fields = dict(case["request"])
    options = {
        name: fields.pop(name) for name in ("moves", "extract", "on_illegal") if name in fields
    }
    verdict = verify(make_puzzle(**fields), **options).as_dict()
    if not (case.get("doubt_will_do") and verdict["doubts"]):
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


@pytest.mark.parametrize(
    ("header", "spoiled_line", "form"),
    [
        ("", "Llevo otra cosa de A hacia C", "Lleva el disco {d} de {a} hacia {b}"),
        ("disk,from,to", "oops,A,C", "{d},{a},{b}"),
    ],
)
def test_a_spoiled_first_move_is_not_taken_for_a_title(header, spoiled_line, form):
    text = f"{header}\n{spoiled_line}\n{printed(form, 'ABC', shortest(3)[1:])}"
    error = verify(make_puzzle(3), text).error
    assert (error.code, error.line) == ("unreadable", 2)
