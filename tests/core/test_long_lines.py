"""An answer on one line reads as it does with a move on each line."""

from random import Random

import pytest

from hanoi_core import make_puzzle, verify
from hanoi_core.reading.parsing.lines import LineReader
from tests.support.printed_answers import shortest

DISKS = 12
FORMS = [
    ("", "{d}{a}{b}", " ", ""),
    ("", "{d} {a} {b}", " ", ""),
    ("Play ", "{a}->{b}", ", ", "."),
    ("", "{a}{b}", ";", ""),
    ("moves = [", '[{d}, "{a}", "{b}"]', ", ", "]"),
    ("[", '{{"disk":{d},"from":"{a}","to":"{b}"}}', ",", "]"),
    ("", "Move disk {d} from Peg {a} to Peg {b}", " ", ""),
    ("", "{n}. Move disk {d} from {a} to {b}.", " ", ""),
    ("", "Lleva el disco {d} de {a} a {b}", ". ", ""),
    ("", "{a} → {b}", ", ", ""),
]


def written(form, moves):
    return [form.format(n=n, d=d, a="ABC"[a], b="ABC"[b]) for n, (d, a, b) in enumerate(moves, 1)]


@pytest.mark.parametrize(("opening", "form", "between", "closing"), FORMS)
def test_every_move_is_read_with_or_without_a_rhythm(opening, form, between, closing):
    rng, moves = Random(form), written(form, shortest(DISKS))
    for uneven in (0, 1, 500):
        spaced = moves.copy()
        for index in rng.sample(range(len(moves)), uneven):
            spaced[index] += between if between == " " else ""
        verdict = verify(make_puzzle(DISKS), opening + between.join(spaced) + closing)
        assert (verdict.optimal, verdict.length, verdict.doubts) == (True, len(moves), ())


@pytest.mark.parametrize(("opening", "form", "between", "closing"), FORMS)
def test_a_wrong_move_is_found_at_its_place(opening, form, between, closing):
    moves, wrong = shortest(DISKS), Random(form).randrange(2**DISKS - 1)
    disk, source, _ = moves[wrong]
    moves[wrong] = disk, source, source
    verdict = verify(make_puzzle(DISKS), opening + between.join(written(form, moves)) + closing)
    assert (verdict.valid_moves, verdict.error.code) == (wrong, "same_peg")


def test_only_the_ends_of_an_even_line_are_parsed_in_pieces(monkeypatch):
    parsed, read_long = [], LineReader.read_long
    monkeypatch.setattr(
        LineReader,
        "read_long",
        lambda self, text: parsed.append(len(text)) or read_long(self, text),
    )
    assert verify(make_puzzle(16), " ".join(written("{d}{a}{b}", shortest(16)))).optimal
    assert 0 < sum(parsed) < 10_000
