"""Searched jobs whose passes have several parts, against the oracle's depth-first search."""

import sys
from collections import Counter
from random import Random

import pytest

from hanoi_jobs.kinds.searched.state import JobState
from hanoi_jobs.record import STATE_NAME
from tests.support import oracle
from tests.support.listings import seeded_case
from tests.support.stack import Stack


@pytest.fixture(scope="module")
def in_parts():
    with Stack(workers=0, requests_per_second=1_000_000) as stack:
        stack.start("worker", [sys.executable, "-m", "tests.support.small_parts", "-c", "2"])
        stack.wait_for("/readyz")
        yield stack


@pytest.mark.parametrize("seed", range(10))
def test_counts_and_windows_are_the_oracles(in_parts, seed):
    fields, everything = seeded_case(seed, solutions=2000)
    items = in_parts.get(in_parts.run(kind="count", **fields)["result"]).json()["items"]
    assert {item["length"]: int(item["count"]) for item in items} == Counter(map(len, everything))

    rng, rows = Random(seed), [f"{n} {oracle.as_text(m)}" for n, m in enumerate(everything, 1)]
    longest = len(everything[-1])
    fields["slack"] = longest - len(everything[0])
    for min_length in (0, len(rng.choice(everything))):
        matches = [row for row in rows if row.count(" ") >= min_length]
        last = len(matches) - 1
        windows = [(0, None), (0, 0), (last, 5), (last + 1, 5), (rng.randint(0, last), None)]
        for offset, limit in [*windows, (rng.randint(0, last), 3)]:
            window = {"offset": offset} | ({} if limit is None else {"limit": limit})
            job = in_parts.run(kind="solutions", **fields, min_length=min_length, **window)
            expected = matches[offset:][:limit]
            assert in_parts.get(job["result"], format="text").text.splitlines() == expected
            if expected and expected[-1].count(" ") == longest:
                header = in_parts.get(job["result"], format="text", header=True).text.splitlines()
                assert header[1] == str(len(matches))


@pytest.mark.parametrize("seed", [100, 115])
def test_a_window_may_begin_or_end_just_where_a_part_does(in_parts, seed):
    fields, everything = seeded_case(seed, solutions=4000)
    job = in_parts.run(kind="solutions", **fields)
    tally = JobState.unpack(in_parts.redis.hget(f"hanoi:data:{job['id']}", STATE_NAME)).tally
    stops = [piece.end_index for piece in tally.pieces if piece.part.rest]
    assert stops
    rows = [f"{n} {oracle.as_text(moves)}" for n, moves in enumerate(everything, 1)]
    for stop in stops[:2] + stops[-2:]:
        for window, expected in (({"offset": stop}, rows[stop:]), ({"limit": stop}, rows[:stop])):
            job = in_parts.run(kind="solutions", **fields, **window)
            assert in_parts.get(job["result"], format="text").text.splitlines() == expected


def test_a_job_that_diagrams_are_worst_at_gives_what_walking_gave(service):
    """The stored formats' fixtures hold another: a queued count whose answer is 1,197,679."""
    fields = {"variant": "bicolor", "disks": 4, "allowed": "A>B,B>A,B>C,C>A", "max_length": 67}
    job = service.run(kind="solutions", **fields, offset=20_000_000, limit=1)
    lines = service.get(job["result"], format="text", header=True).text.splitlines()
    assert lines[1] == "21096061"
    assert lines[2].startswith("20000001 ")
    assert lines[2].endswith(
        "2AB 2BC 1BA 2CA 2AB 1AB 3CA 1BA 2BC 2CA 4BC 2AB 2BC 1AB 1BC 3AB 1CA 1AB"
    )
