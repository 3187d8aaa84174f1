"""Verdicts on answers of a million sentences."""

import string
import tracemalloc
from functools import partial
from random import Random

from benchmarks.harness import Row, medians, peer, timed
from hanoi_core import make_puzzle, verify
from tests.faults import loads
from tests.support.oracle import neighbours, tower
from tests.support.printed_answers import printed, shortest

SENTENCE = "Move disk {disk} from Peg {from} to Peg {to}"
MOVES = 2**20 - 1


def wandering():
    rng, position, lines = Random(1), tower(20), []
    for _ in range(MOVES):
        (disk, source, target), position = rng.choice(list(neighbours("classic", position)))
        lines.append(f"Move disk {disk} from Peg {source + 1} to Peg {target + 1}\n")
    return "".join(lines).encode()


def seconds_to_grade(stack, answer, optimal=False):
    seconds, response = timed(
        lambda: stack.client.post("/v1/verify?disks=20&labels=1,2,3", content=answer)
    )
    verdict = response.json()
    assert (verdict["valid_moves"], verdict["optimal"]) == (answer.count(b"Move"), optimal)
    return seconds


def bytes_to_grade(answer):
    tracemalloc.start()
    verify(make_puzzle(20, labels=["1", "2", "3"]), answer)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def grading(stack):
    optimal = stack.get("/v1/moves", disks=20, labels="1,2,3", format="text", template=SENTENCE)
    aimless, file = wandering(), stack.folder / "answer.txt"
    for name, answer, reach in (
        ("the 20-disk", optimal.content, 6.5),
        ("a wandering", aimless, None),
    ):
        file.write_bytes(answer)
        grade = partial(seconds_to_grade, stack, answer, answer is not aimless)
        ours, theirs = medians(grade, partial(peer, "score", file))
        detail = f"{ours:.2f} against {theirs:.2f} s"
        yield Row(
            f"Grade {name} answer over HTTP",
            "reasoning-gym in process",
            theirs / ours,
            detail,
            reach,
        )
    on_one_line = optimal.content.replace(b"\n", b" ")
    one, many = medians(
        *(partial(seconds_to_grade, stack, a, True) for a in (on_one_line, optimal.content))
    )
    work, detail = "Grade the 20-disk answer on one line: time", f"{one:.2f} against {many:.2f} s"
    yield Row(work, "a move on each line", one / many, detail, at_most=3)
    tenth = b"".join(aimless.splitlines(keepends=True)[: MOVES // 10])
    small, large = medians(
        *(partial(seconds_to_grade, stack, a) for a in (tenth, aimless)), rounds=5
    )
    work, detail = "Grade the wandering answer", f"{large:.2f} against {small:.3f} s"
    yield Row(f"{work}: time", "its first tenth", large / small, detail, at_most=11)
    small, large = bytes_to_grade(tenth), bytes_to_grade(aimless)
    detail = f"{large / 1e6:.0f} against {small / 1e6:.0f} MB allocated"
    yield Row(f"{work}: memory", "its first tenth", large / small, detail, at_most=11)


def a_chat_reply(_stack):
    moves, puzzle = shortest(6), make_puzzle(6)
    listed = printed("{n}. Move disk {d} from {a} to {b}", "ABC", moves)
    reply = f"Here is the solution for 6 disks:\n\n{listed}\n\nThat is 63 moves, the minimum."
    as_json = [[disk, "ABC"[source], "ABC"[target]] for disk, source, target in moves]

    def seconds(answer, extract):
        grade = partial(verify, puzzle, answer, extract=extract)
        elapsed, verdicts = timed(lambda: [grade() for _ in range(200)])
        assert all(verdict.optimal for verdict in verdicts)
        return elapsed / len(verdicts)

    own, base = medians(partial(seconds, reply, True), partial(seconds, as_json, False), rounds=5)
    detail = f"{own * 1000:.2f} against {base * 1000:.2f} ms"
    yield Row("A 63-move reply with `extract`", "its moves as JSON", own / base, detail, at_most=5)


def prose_and_junk(_stack):
    """Per byte, against answers of the same size. Each is read whole or up to its first fault."""
    size, rng = 32 << 20, Random(2)
    prose = loads.prose(size)
    others = {
        "Prose": prose,
        "Prose on one line": prose.replace("\n", " "),
        "A run of `(`": "(" * size,
        "Random characters": "".join(rng.choices(string.printable, k=size)),
    }
    moves, puzzle = wandering().decode()[:size], make_puzzle(20, labels=["1", "2", "3"])

    def seconds(text, extract):
        elapsed, verdict = timed(lambda: verify(puzzle, text, extract=extract))
        assert (verdict.valid_moves > size // 40) == (text is moves)
        return elapsed

    for extract in (False, True):
        base, *times = medians(
            *(partial(seconds, text, extract) for text in (moves, *others.values())), rounds=3
        )
        for name, own in zip(others, times, strict=True):
            work = f"{name}, 32 MiB" + (", with `extract`" if extract else "")
            detail = f"{own:.2f} against {base:.2f} s"
            yield Row(work, "as many bytes of moves", own / base, detail, at_most=3)
