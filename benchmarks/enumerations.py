"""Searched enumerations, as jobs."""

import json
import subprocess
import sys
from functools import partial
from itertools import count, permutations
from pathlib import Path
from random import Random

from benchmarks.harness import (
    Row,
    answers_to,
    download_seconds,
    medians,
    peak_megabytes,
    peer,
    requests_per_second,
    seconds_for,
    timed,
)
from hanoi_core import enumerate_solutions
from tests.support import oracle
from tests.support.stack import HANOI, Stack

SIX = {"variant": "bicolor", "disks": 6}
TRILLION = {"variant": "bicolor", "disks": 8, "slack": 12}
WITHOUT_WALKING = oracle.REFERENCE["counts_without_walking"]
# networkx gets a smaller case, since it would need a minute for the others'.
PEER_CUTOFFS = {"rustworkx": 19, "igraph": 19, "networkx": 15}
_tags = count()


def reference_counts(disks, longest):
    cases = oracle.REFERENCE["searched_listings"]
    case = next(case for case in cases if (case["variant"], case["disks"]) == ("bicolor", disks))
    return {int(n): rows for n, rows in case["counts_by_length"].items() if int(n) <= longest}


def peer_case(folder, name):
    """The four-disk bicolor graph, for a library that lists simple paths."""
    numbers = {position: n for n, position in enumerate(oracle.all_positions("bicolor", 4))}
    edges = {
        tuple(sorted((number, numbers[there])))
        for position, number in numbers.items()
        for _, there in oracle.neighbours("bicolor", position)
    }
    ends, cutoff = (numbers[oracle.tower(4)], numbers[(), (3, 1), (4, 2)]), PEER_CUTOFFS[name]
    file = folder / f"{name}.json"
    file.write_text(
        json.dumps([sorted(edges), *ends, cutoff, sum(reference_counts(4, cutoff).values())])
    )
    return file


def searched_listing(_stack):
    counts = reference_counts(6, 32)
    rows = sum(counts.values())
    digits = sum(rows - 10**place + 1 for place in range(len(str(rows))))
    size = digits + rows + 4 * sum(length * count for length, count in counts.items())
    with Stack(requests_per_second=1_000_000) as stack:
        # Numba compiles once for an installation, and each process loads its code once.
        stack.get(stack.run(kind="solutions", **SIX, max_length=30)["result"])
        jobs, start, goal = [], oracle.tower(6), ((), (5, 3, 1), (6, 4, 2))
        renamings = (
            {"start": [start[peg] for peg in order], "goal": [goal[peg] for peg in order]}
            for order in permutations(range(3))
        )

        def rows_per_second():
            # The puzzle is another each time, with its pegs renamed, so that no cache answers.
            ends = next(renamings)
            waited, job = timed(lambda: stack.run(kind="solutions", **SIX, **ends, max_length=32))
            jobs.append(job)
            return rows / (
                waited + download_seconds(stack.port, f"{job['result']}?format=text", size)
            )

        peers = (
            partial(peer, "paths", name, peer_case(stack.folder, name)) for name in PEER_CUTOFFS
        )
        ours, *rates = medians(rows_per_second, *peers, rounds=3)
        theirs = ", ".join(
            f"{name} {rate:,.0f}" for name, rate in zip(PEER_CUTOFFS, rates, strict=True)
        )
        work = "A job for 21 million bicolor solutions"
        detail = f"{rows / ours:.1f} s, {ours:,.0f} rows a second; {theirs}"
        yield Row(f"{work}, to the last byte", "the fastest peer", ours / max(rates), detail, 25)
        stored = sum(
            stack.redis.memory_usage(f"hanoi:{key}:{jobs[0]['id']}", 0) for key in ("job", "data")
        )
        yield Row(f"{work}: Redis", "", stored / 1e6, "", at_most=2, unit="MB")
        processes = [each for role in ("api", "worker", "redis") for each in stack.family(role)]
        yield Row(
            f"{work}: largest process", "", peak_megabytes(processes), "", at_most=500, unit="MB"
        )


def random_pages(stack):
    case = WITHOUT_WALKING["bounded"][2]
    job, rows = stack.run(kind="solutions", **TRILLION), int(case["count"])
    rng = Random(1)
    offsets = [int(case["offset"]) - 999, *(rng.randrange(rows - 1000) for _ in range(299))]
    pages = answers_to(stack, (f"{job['result']}?offset={offset}" for offset in offsets))
    whole = enumerate_solutions(**TRILLION)
    for offset, page in zip(offsets, pages.values(), strict=True):
        row, item = next(whole.solutions(offset + 999, 1)), json.loads(page)["items"][999]
        assert item["moves"] == [f"{move.disk}{move.source}{move.target}" for move in row.moves]
    known = json.loads(next(iter(pages.values())))["items"][999]["moves"]
    assert [move[-2:] for move in known] == case["pegs_of_its_moves"].split()
    single_rows = answers_to(stack, (f"{path}&limit=1" for path in pages))
    health = answers_to(stack, ["/healthz"])
    ours, one_row, plain = medians(
        *(partial(requests_per_second, stack.port, each) for each in (pages, single_rows, health))
    )
    detail = f"{ours:,.0f} against {plain:,.0f} requests a second"
    yield Row("A random page of 1,000 from a trillion", "`/healthz`", ours / plain, detail)
    detail = f"{one_row:,.0f} requests a second"
    yield Row("A random page of 1 from a trillion", "`/healthz`", one_row / plain, detail)


def seconds_to_count(stack, fields, expected):
    def count_anew():
        job = stack.ended(stack.submit(kind="count", **fields, tag=next(_tags)), 900)
        return job["summary"]["count"]

    return seconds_for(count_anew, expected)


def counts_by_diagram(_stack):
    """Each is timed in a new service, so that no diagram is cached, once its code is loaded."""
    hard = {"variant": "tricolor", "disks": 9, "slack": 14}, "292661721665143"
    every = {"variant": "bicolor", "disks": 4}, WITHOUT_WALKING["unbounded"][0]["count"]

    def seconds_when_new(fields, expected):
        with Stack(workers=0) as stack:
            celery = [Path(HANOI).with_name("celery"), "-A", "hanoi_worker", "--quiet", "worker"]
            stack.start("worker", [*celery, "--concurrency=1"])
            seconds_to_count(stack, SIX | {"max_length": 32}, "21371687")
            return seconds_to_count(stack, fields, expected)

    for work, case in (
        ("bicolor 8 at slack 12", (TRILLION, "1000318222644")),
        ("tricolor 9 at slack 14", hard),
        ("all of bicolor 4", every),
    ):
        (seconds,) = medians(partial(seconds_when_new, *case), rounds=3)
        yield Row(f"Count {work}", "", seconds, "", unit="s")
        yield Row(f"Count {work}: memory", "", peak_of_counting(*case), "", at_most=1000, unit="MB")


def longest_listings(stack):
    """The reference's listings that take too long for the tests, with default limits."""
    for case in oracle.REFERENCE["one_diagram"]["cases"][1:]:
        fields = {name: value for name, value in case.items() if name != "count"}
        seconds, job = timed(
            lambda f=fields: stack.ended(stack.submit(kind="solutions", **f), 1800)
        )
        assert (job["status"], job["progress"]["total"]) == ("succeeded", case["count"]), job
        offset = min(8_000_000_000, int(case["count"]) - 1)
        (row,) = stack.get(job["result"], offset=offset, limit=1).json()["items"]
        puzzle = {name: value for name, value in fields.items() if name != "slack"}
        verdict = stack.client.post("/v1/verify", json=puzzle | {"moves": row["moves"]})
        assert verdict.json()["cycle_free"] and row["number"] == str(offset + 1), verdict.text
        stored = stack.redis.memory_usage(f"hanoi:data:{job['id']}", 0) / 1e6
        yield Row(f"List {fields}", "", seconds, f"{stored:.3g} MB in Redis", unit="s")
        stack.client.delete(f"/v1/jobs/{job['id']}")


RUN_AND_PRINT_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def peak_of_counting(fields, expected):
    """In a process of its own, since a worker replaces one that has grown large."""
    flags = [f"--{name}={value}" for name, value in fields.items() if name != "disks"]
    command = [HANOI, "count", str(fields["disks"]), *flags]
    # Linux starts a child's peak at its parent's, so a small process stands in between.
    run = subprocess.run(
        [sys.executable, "-c", RUN_AND_PRINT_PEAK, *command], capture_output=True, check=True
    )
    answer, _, kibibytes = run.stdout.rstrip().rpartition(b"\n")
    assert json.loads(answer)["count"] == expected
    return int(kibibytes) * 1024 / 1e6
