"""Shortest solutions between any two positions on four and five pegs."""

import json
import os
import re
import subprocess
import time
from functools import partial
from itertools import count
from random import Random
from statistics import median

from benchmarks.harness import (
    Row,
    compiled,
    medians,
    peak_megabytes,
    requests_per_second,
    seconds_for,
    timed,
)
from hanoi_core import THOROUGH, distance, make_puzzle
from hanoi_core.budget import Budget
from hanoi_core.puzzles.position import pegs_of
from hanoi_core.solvers.search.breadth_first import path_from_both_ends
from hanoi_core.solvers.search.state_space import StateSpace
from tests.support import oracle
from tests.support.stack import Stack

LARGE = oracle.REFERENCE["large_searches"]


def unsettled_pair(disks, rng):
    """Random positions on 4 pegs whose largest disk has to move."""
    while True:
        start, goal = (oracle.random_position("classic", disks, 4, rng) for _ in range(2))
        if (puzzle := make_puzzle(start=start, goal=goal)).unsettled == disks:
            return puzzle


def against_breadth_first(_stack):
    """Each side is warm, and finds only the length."""
    rng = Random(1)
    puzzles = [unsettled_pair(15, rng) for _ in range(5)]
    space, lengths = StateSpace(puzzles[0].rules, 15), list(map(distance, puzzles))

    def from_both_ends(puzzle):
        ends = space.pack(puzzle.start), space.pack(puzzle.goal)
        return len(path_from_both_ends(space, *ends, Budget(THOROUGH)))

    def seconds(search):
        return seconds_for(lambda: list(map(search, puzzles)), lengths) / len(puzzles)

    ours, plain = medians(partial(seconds, distance), partial(seconds, from_both_ends), rounds=1)
    detail = f"{ours:.3f} against {plain:.1f} s a pair"
    yield Row("Search 15 disks on 4 pegs", "two-way search in numpy", plain / ours, detail, 10)


def warm_hint(stack):
    seeds, small = count(), "/v1/moves?disks=3"

    def seconds():
        """For a start and a goal that the server has not seen."""
        puzzle = unsettled_pair(13, Random(next(seeds)))
        body = json.dumps({"start": puzzle.start, "goal": puzzle.goal})
        elapsed, response = timed(lambda: stack.client.post("/v1/hint", content=body))
        advice = response.json()
        assert min(int(each["distance"]) for each in advice["options"]) + 1 == int(
            advice["distance"]
        )
        return elapsed

    seconds()
    answers = {small: stack.get(small).content}
    ours, plain = medians(
        seconds, lambda: 1 / requests_per_second(stack.port, answers, 0.05, 1), rounds=31
    )
    detail = f"{ours * 1000:.0f} against {plain * 1000:.2f} ms"
    yield Row("A hint for 13 disks on 4 pegs: time", "3 disks", ours / plain, detail, at_most=200)


def seconds_as_a_job(stack, case):
    ends = {"start": case["start"], "goal": case["goal"]}

    def solved():
        job = stack.ended(stack.submit(kind="moves", **ends), 300)
        return stack.get(job["result"]).json()["items"]

    seconds, items = timed(solved)
    reached = oracle.replay("classic", case["start"], map(oracle.step_of, items))[-1]
    assert (len(items), reached) == (case["length"], oracle.frozen(case["goal"]))
    return seconds


def seconds_by_other_program(command, case):
    """It reads a line with each disk's peg at both ends, and prints `len=` and the length."""
    line = " ".join("".join(map(str, pegs_of(case[end]))) for end in ("start", "goal"))
    run = partial(subprocess.run, command, shell=True, input=line, capture_output=True, text=True)
    return seconds_for(lambda: int(re.search(r"len=(\d+)", run().stdout)[1]), case["length"])


def large_searches(_stack):
    """As jobs, from submit to the moves. `OTHER_SEARCH` may name a command to compare with."""
    other, ours, theirs = os.environ.get("OTHER_SEARCH"), [], []
    with Stack(workers=1) as stack:
        for case in LARGE["random"]:
            seconds_as_a_job(stack, case)
    with Stack(workers=1) as stack:
        for case in LARGE["published"]:
            ours.append(seconds_as_a_job(stack, case))
            theirs += [seconds_by_other_program(other, case)] if other else []
        peak = peak_megabytes(stack.family("worker"))
    work = "Ten published pairs of 20 disks on 4 pegs"
    detail = f"median {median(ours):.1f} s; each {', '.join(f'{each:.1f}' for each in ours)}"
    yield Row(work, "", sum(ours), detail, unit="s")
    yield Row(f"{work}: memory", "", peak, "", at_most=2000, unit="MB")
    if other:
        detail = f"{sum(ours):.0f} against {sum(theirs):.0f} s"
        yield Row(f"{work}: time", "`OTHER_SEARCH`", sum(ours) / sum(theirs), detail, at_most=3)


def every_position(_stack):
    """Korf's 15 disks on 4 pegs, as a job from its submit to its counts."""
    case = oracle.REFERENCE["positions_by_distance"]["four_pegs"][-1]
    command = [compiled("distances"), str(case["disks"])]
    plain, printed = timed(lambda: subprocess.run(command, check=True, capture_output=True).stdout)
    with Stack(workers=1) as stack:
        began, peak = time.perf_counter(), 0
        job = stack.submit(kind="distances", disks=case["disks"], pegs=4)
        # Once the job has ended, a process that has grown so large is replaced.
        while job["status"] in ("queued", "running"):
            peak = max(peak, peak_megabytes(stack.family("worker")))
            job = stack.client.get(f"/v1/jobs/{job['id']}", headers={"Prefer": "wait=1"}).json()
        found = [int(item["count"]) for item in stack.get(job["result"]).json()["items"]]
        ours = time.perf_counter() - began
    assert found == list(map(int, printed.split()))
    assert (len(found) - 1, found[-1], max(found)) == (
        case["farthest"],
        case["at_farthest"],
        case["widest"],
    )
    work = "Distances of 15 disks on 4 pegs"
    detail = (
        f"{ours:.0f} against {plain:.0f} s; {found[-1]} positions lie {len(found) - 1} moves away"
    )
    yield Row(f"{work}: time", "a plain search in C", ours / plain, detail, at_most=2)
    yield Row(f"{work}: memory", "", peak, "", at_most=2000, unit="MB")
