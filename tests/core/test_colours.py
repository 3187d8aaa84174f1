"""Colours by name, and answers that describe their disks, held to the independent replay."""

import json
from random import Random

import pytest

from hanoi_core import InvalidField, make_puzzle, solve, verify

NAMES = ["yellow", "light blue", "röd"]
FORMS = [
    "Move the {name} disk from {a} to {b}",
    "{name}: {a}->{b}",
    "{a} -> {b} ({name})",
    "size {size}, colour {color}: {a} to {b}",
    "Move {name} disk {disk} from {a} to {b}",
    '{{"size": {size}, "color": {color}, "from": "{a}", "to": "{b}"}}',
    '{{"from": "{a}", "to": "{b}", "color_name": "{name}"}}',
    '{{"color": "{name}", "size": {size}, "to": "{b}"}}',
]


def fields_of(move, colors, shift=0):
    """Disk d has the size ceil(d / colors), and the colours take turns. `shift` gets one wrong."""
    color = (move.disk - 1 + shift) % colors + 1
    return {
        "disk": move.disk,
        "size": -(-move.disk // colors),
        "color": color,
        "name": NAMES[color - 1],
        "a": move.source,
        "b": move.target,
    }


def as_text(form, between):
    return lambda rows: between.join(form.format(**row) for row in rows)


WRITERS = [
    *(as_text(form, between) for form in FORMS[:-1] for between in ("\n", "; ")),
    as_text(FORMS[-1], "\n"),
    *(
        lambda rows, form=form: [json.loads(form.format(**row)) for row in rows]
        for form in FORMS[5:]
    ),
    lambda rows: "colour,size,from,to\n" + as_text("{name},{size},{a},{b}", "\n")(rows),
    lambda rows: "color,move\n" + as_text("{color},{a}->{b}", "\n")(rows),
]


@pytest.mark.parametrize("number", range(len(WRITERS)))
@pytest.mark.parametrize(("variant", "colors"), [("bicolor", 2), ("tricolor", 3)])
def test_a_stated_colour_must_be_that_of_the_disk_that_moves(variant, colors, number):
    puzzle, write = (
        make_puzzle(2 * colors, variant=variant, color_names=NAMES[:colors]),
        WRITERS[number],
    )
    moves = list(solve(puzzle).moves())
    right = verify(puzzle, write([fields_of(move, colors) for move in moves]))
    assert (right.optimal, right.doubts) == (True, ())
    wrong = Random(number).randrange(len(moves))
    rows = [fields_of(move, colors, shift=index == wrong) for index, move in enumerate(moves)]
    verdict = verify(puzzle, write(rows))
    assert (verdict.solved, verdict.valid_moves) == (False, wrong)


@pytest.mark.parametrize(
    ("move", "code", "detail"),
    [
        ({"size": 7, "color": 2}, "unknown_disk", "there is no disk of size 7 and colour 'blue'"),
        (
            {"disk": 1, "size": 2},
            "unknown_disk",
            "disk 1 is of size 1 and colour 'yellow', not of size 2",
        ),
        (
            {"size": 2},
            "not_on_top",
            "the top of peg A is of size 1 and colour 'yellow', not of size 2",
        ),
    ],
)
def test_a_mismatch_is_named(move, code, detail):
    puzzle = make_puzzle(4, variant="bicolor", color_names="yellow,blue")
    error = verify(puzzle, [move | {"from": "A", "to": "B"}]).error
    assert (error.code, error.detail) == (code, detail)


@pytest.mark.parametrize(
    "answer",
    ["yellow: A->B\nblue: A->C", [{"color": "yellow", "from": "A", "to": "B"}, ["A", "C"]]],
)
def test_a_colour_with_no_name_is_doubted_until_it_has_one(answer):
    (doubt,) = verify(make_puzzle(2, variant="bicolor"), answer).doubts
    assert doubt.code == "unknown_words" and "color_names" in doubt.detail
    for names, solves in (("yellow,blue", True), ("blue,yellow", False)):
        verdict = verify(make_puzzle(2, variant="bicolor", color_names=names), answer)
        assert (verdict.solved, verdict.doubts) == (solves, ())


@pytest.mark.parametrize(
    "fields",
    [
        {"color_names": "yellow"},
        {"color_names": "blue,Blue"},
        {"color_names": "=1,blue"},
        {"color_names": "yellow", "variant": "classic"},
    ],
)
def test_names_follow_the_rules_for_labels(fields):
    with pytest.raises(InvalidField, match=r"^color_names"):
        make_puzzle(2, **{"variant": "bicolor"} | fields)


def test_the_longest_method_is_refused_for_its_real_reason():
    with pytest.raises(InvalidField, match="longest is for one colour"):
        make_puzzle(2, variant="bicolor", method="longest")
