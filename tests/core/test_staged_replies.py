"""Chat replies that give known moves in stages, held to the independent replay."""

from collections import Counter
from random import Random

from hanoi_core import make_puzzle, verify
from tests.support import oracle
from tests.support.staged_replies import staged_reply

REPLIES = 800


def valid_moves(disks, moves, checks_disks):
    position = oracle.tower(disks)
    for made, (disk, *pegs) in enumerate(moves):
        legal = {
            move[1:]: (move[0], there) for move, there in oracle.neighbours("classic", position)
        }
        top, position = legal.get(tuple(pegs), (None, None))
        if top is None or (checks_disks and top != disk):
            return made, False
    return len(moves), position == oracle.tower(disks, peg=2)


def is_right(verdict, disks, moves):
    """A reply may name the disks of only some moves, so a wrong disk may or may not show."""
    (least, solves), (most, may_solve) = (valid_moves(disks, moves, each) for each in (True, False))
    is_whole = verdict.length == len(moves)
    return (
        is_whole and least <= verdict.valid_moves <= most and verdict.solved in (solves, may_solve)
    )


def test_nearly_all_are_right_and_none_is_wrong_in_silence():
    counts = Counter()
    for seed in range(REPLIES):
        disks, names, moves, reply = staged_reply(Random(seed))
        verdict = verify(make_puzzle(disks, labels=names), reply, extract=True)
        right = is_right(verdict, disks, moves)
        assert right or verdict.doubts, f"seed {seed}:\n{reply}"
        counts.update(
            right=right, solved=verdict.solved, doubted=verdict.solved and bool(verdict.doubts)
        )
    assert counts["right"] >= 0.95 * REPLIES
    assert counts["doubted"] <= 0.05 * counts["solved"]


def test_a_list_that_cannot_start_does_not_replace_a_wrong_one_in_silence():
    wrong_but_finished = "0 -> 2\n0 -> 1\n1 -> 2\n0 -> 2"
    reply = f"{wrong_but_finished}\n\nAnd then:\n\n1 -> 0\n1 -> 2\n0 -> 2"
    verdict = verify(make_puzzle(3, labels=list("012")), reply, extract=True)
    assert [doubt.code for doubt in verdict.doubts] == ["which_moves"]
