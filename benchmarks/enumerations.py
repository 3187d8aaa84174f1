"""Searched enumerations, as jobs."""

import json
from functools import partial
from itertools import count
from random import Random

from benchmarks.harness import (
    Row,
    answers_to,
    download_seconds,
    medians,
    peak_megabytes,
    peer,
    requests_a_second,
    timed,
)
from hanoi_core import THOROUGH, enumerate_solutions
from tests.support import oracle
from tests.support.stack import Stack

SIX = {"variant": "bicolor", "disks": 6}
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
        jobs = []

        def rows_a_second():
            waited, job = timed(
                lambda: stack.run(kind="solutions", **SIX, max_length=32, tag=next(_tags))
            )
            jobs.append(job)
            return rows / (
                waited + download_seconds(stack.port, f"{job['result']}?format=text", size)
            )

        peers = (
            partial(peer, "paths", name, peer_case(stack.folder, name)) for name in PEER_CUTOFFS
        )
        ours, *rates = medians(rows_a_second, *peers, rounds=3)
        theirs = ", ".join(
            f"{name} {rate:,.0f}" for name, rate in zip(PEER_CUTOFFS, rates, strict=True)
        )
        work = "A job for 21 million bicolor solutions"
        detail = f"{rows / ours:.1f} s, {ours:,.0f} rows a second; {theirs}"
        yield Row(f"{work}, to the last byte", "the fastest peer", ours / max(rates), detail, 10)
        stored = sum(
            stack.redis.memory_usage(f"hanoi:{key}:{jobs[0]['id']}", 0) for key in ("job", "data")
        )
        yield Row(f"{work}: Redis", "", stored / rows, "", at_most=2, unit="bytes a solution")
        processes = [each for role in ("api", "worker", "redis") for each in stack.family(role)]
        yield Row(
            f"{work}: largest process", "", peak_megabytes(processes), "", at_most=500, unit="MB"
        )
        yield random_pages(stack, jobs[0], rows)


def random_pages(stack, job, rows):
    offsets = Random(1).sample(range(rows - 1000), 500)
    pages = answers_to(stack, (f"{job['result']}?offset={offset}" for offset in offsets))
    whole = enumerate_solutions(**SIX, max_length=32, effort=THOROUGH)
    assert whole.total == rows
    for offset, page in zip(offsets, pages.values(), strict=True):
        row, item = next(whole.solutions(offset + 999, 1)), json.loads(page)["items"][999]
        assert item["moves"] == [f"{move.disk}{move.source}{move.target}" for move in row.moves]
    health = answers_to(stack, ["/healthz"])
    ours, plain = medians(
        *(partial(requests_a_second, stack.port, each) for each in (pages, health))
    )
    detail = f"{ours:,.0f} against {plain:,.0f} requests a second"
    return Row("A random page of that job", "`/healthz`", ours / plain, detail, 0.25)


def searched_count(_stack):
    def seconds_with(workers):
        with Stack(workers=workers) as stack:
            stack.run(kind="count", **SIX, max_length=31)
            seconds, job = timed(
                lambda: stack.ended(stack.submit(kind="count", **SIX, max_length=35), 900)
            )
            items = stack.get(job["result"]).json()["items"]
        assert {i["length"]: int(i["count"]) for i in items[:-2]} == reference_counts(6, 33)
        return seconds, items

    (two, items), (one, same_items) = seconds_with(2), seconds_with(1)
    assert items == same_items
    detail = f"{two:.0f} against {one:.0f} s, for {sum(int(i['count']) for i in items):,} solutions"
    yield Row("Count bicolor 6 to 35 moves, two processes", "one process", one / two, detail, 1.7)
