"""The library's values and errors cross the border between processes."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

import hanoi_core as core

PUZZLES = [
    core.make_puzzle(1000),
    core.make_puzzle(6, variant="tricolor", method="recursive"),
    core.make_puzzle(3, variant="star", pegs=5, labels=list("vwxyz")),
    core.make_puzzle(4, allowed="A>B,B>C,C>A,A>C"),
]


def copied(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.variant.name)
def test_a_copy_is_equal_and_works(puzzle):
    moves = core.solve(puzzle)
    drawn = core.random_puzzles(puzzle, distance=2, solution=True, seed="s")
    for value in (puzzle, puzzle.rules, moves, core.hint(puzzle), core.verify(puzzle, "?"), *drawn):
        assert (copied(value), hash(copied(value))) == (value, hash(value))
    assert copied(puzzle).rules == puzzle.rules
    middle = moves.length // 2
    assert list(copied(moves).moves(middle, 9)) == list(moves.moves(middle, 9))


def test_the_other_values():
    enumeration = core.enumerate_solutions(3, max_length=9)
    rows = enumeration.sample(seed="s")
    for value in (enumeration, *rows, core.count_solutions(5), core.QUICK, core.THOROUGH):
        assert copied(value) == value
    audit = core.Audit(core.enumerate_solutions(1), "1 1AC\n2 1AC")
    assert list(copied(audit)) == copied(list(audit)) != []
    assert copied(audit).summary == audit.summary


@pytest.mark.parametrize(
    "error",
    [
        core.InvalidField("disks", "is wrong"),
        core.AmbiguousAnswer("labels", "are needed"),
        *(kind("why") for kind in (core.NeedsSearch, core.TooLarge, core.NoSuchPuzzle)),
    ],
    ids=repr,
)
def test_an_error_keeps_all_that_it_says(error):
    copy = copied(error)
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_a_process_pool_gives_verdicts_and_refusals():
    puzzle = core.make_puzzle(2)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(core.verify, puzzle, "1AB 2AC 1BC").result().number == 1
        with pytest.raises(core.AmbiguousAnswer):
            pool.submit(core.verify, puzzle, "1 -> 2").result()
        assert pool.submit(core.solve, PUZZLES[0]).result().length == 2**1000 - 1
