"""Jobs that enumerate and count by search."""

import hashlib
import time
from random import Random

import pytest

from tests.support import oracle
from tests.support.oracle import REFERENCE
from tests.support.stack import Stack, eventually, problem

BICOLOR = {"variant": "bicolor", "disks": 4}
SIX = {"variant": "bicolor", "disks": 6}
LISTINGS = REFERENCE["searched_listings"]


def puzzle_of(case):
    return {name: case[name] for name in ("variant", "pegs", "disks")}


@pytest.mark.parametrize("case", LISTINGS, ids=lambda case: case["rows"])
def test_reference_listings_and_counts(service, case):
    job = service.run(kind="solutions", **puzzle_of(case), max_length=case["max_length"])
    assert job["progress"] == dict.fromkeys(("done", "ready", "total"), str(case["rows"]))
    text = service.get(job["result"], format="text").content
    assert hashlib.sha256(text).hexdigest() == case["text_sha256"]

    counts = case["counts_by_length"]
    job = service.run(kind="count", **puzzle_of(case), max_length=max(map(int, counts)))
    items = service.get(job["result"]).json()["items"]
    assert {str(item["length"]): int(item["count"]) for item in items} == counts
    assert job["summary"] == {"count": str(sum(counts.values()))}


@pytest.mark.parametrize(
    "fields",
    [
        {**BICOLOR, "min_length": 12, "max_length": 18, "offset": 4000, "labels": "அ,ஆ,இ"},
        {"pegs": 16, "disks": 4, "slack": 0, "offset": 7},
        {"variant": "star", "pegs": 4, "disks": 4, "slack": 5},
        {**BICOLOR, "slack": 2, "offset": 10**30},
        {**BICOLOR, "max_length": 7},
        {"variant": "bicolor", "start": "2/1/", "goal": "2/1/"},
    ],
    ids=str,
)
def test_a_jobs_bytes_are_the_direct_routes(service, fields):
    job = service.run(kind="solutions", **fields)
    assert service.submit(**job["request"])["id"] == job["id"]
    for form in ("json", "text", "ndjson", "csv"):
        style = {"format": form, "header": "true", "template": "{disk}:{from}>{to}"}
        stored, direct = (
            service.get(job["result"], **style),
            service.get("/v1/solutions", **fields, **style),
        )
        assert stored.content.split(b'"items":')[-1] == direct.content.split(b'"items":')[-1]


def test_a_seeded_puzzles_job_is_the_oracles_listing(service):
    rng = Random(5)
    rule = oracle.random_rule(4, rng)
    start, goal = (oracle.random_position(rule, 4, 4, rng) for _ in range(2))
    job = service.run(kind="solutions", **oracle.fields(rule, 4), start=start, goal=goal, slack=4)
    expected = oracle.solutions(rule, start, goal, oracle.distances_to(rule, goal)[start] + 4)
    assert len(expected) > 20
    assert service.get(job["result"], format="text").text.splitlines() == [
        f"{number} {oracle.as_text(moves)}" for number, moves in enumerate(expected, 1)
    ]


def test_the_offered_jobs_give_what_a_request_could_not(service):
    def offered(path, **query):
        return problem(service.client.get(path, params=query), 422, "needs-job")["job"]

    job = service.run(**offered("/v1/solutions", **SIX, offset=21_371_686, limit=2))
    last, following = service.get(job["result"]).json()["items"]
    assert [(i["number"], i["length"]) for i in (last, following)] == [
        ("21371687", 32),
        ("21371688", 33),
    ]
    assert (
        "total"
        in problem(
            service.client.get(job["result"] + "?format=text&header=1"), 422, "invalid-request"
        )["detail"]
    )
    job = service.run(**offered("/v1/solutions/count", variant="bicolor", disks=12, slack=0))
    (item,) = service.get(job["result"]).json()["items"]
    assert item["length"] == int(
        service.get("/v1/moves", variant="bicolor", disks=12).json()["total"]
    )


def test_a_count_job_takes_a_counted_puzzle_too(service):
    job = service.run(kind="count", disks=5, variant="classic")
    assert job["summary"] == {"count": REFERENCE["enumeration"]["counts"]["5"]}
    assert (
        service.get(job["result"]).json()["items"]
        == service.get("/v1/solutions/lengths", disks=5).json()["items"]
    )
    problem(
        service.client.post("/v1/jobs", json={"kind": "count", "disks": 8}), 422, "invalid-request"
    )


def test_a_long_job_spreads_is_read_while_it_runs_and_stops_at_a_cancel(service):
    job = service.submit(kind="solutions", **SIX, max_length=33)
    eventually(lambda: int(service.job(job)["progress"]["ready"]) > 0)
    state, page = service.job(job), service.get(job["result"]).json()
    assert (state["status"], state["eta_seconds"] > 0, page["total"]) == ("running", True, None)
    assert 0.3 < int(state["progress"]["total"]) / 64_797_438 < 3
    assert page["items"] == service.get("/v1/solutions", **SIX, max_length=33).json()["items"]
    problem(service.client.get(job["result"] + "?format=text"), 409, "result-not-ready")
    record = f"hanoi:job:{job['id']}"
    eventually(lambda: sum(f.startswith(b"holder") for f in service.redis.hkeys(record)) == 2)

    service.client.post(f"/v1/jobs/{job['id']}/cancel")
    time.sleep(2)
    busy = [child.cpu_times().user for child in service.pool_children()]
    time.sleep(0.5)
    assert sum(child.cpu_times().user for child in service.pool_children()) < sum(busy) + 0.1


def test_an_enumeration_that_cannot_end_fails_early(service):
    for kind in ("solutions", "count"):
        job = service.ended(service.submit(kind=kind, **BICOLOR))
        assert (job["status"], job["error"]["type"]) == ("failed", "/problems/too-large")
        assert f"max_length={job['error']['max_length']} fits" in job["error"]["detail"]
        assert 25 < job["error"]["max_length"] < 40


def test_the_length_that_is_said_to_fit_does():
    with Stack(max_job_bytes="1MiB", max_job_seconds=4, store_bytes="1500KiB") as stack:
        for kind, least in (("solutions", 18), ("count", 23)):
            failed = stack.ended(stack.submit(kind=kind, **BICOLOR))
            assert failed["error"]["max_length"] >= least
            stack.run(kind=kind, **BICOLOR, max_length=failed["error"]["max_length"])
        ended = [
            stack.ended(stack.submit(kind="solutions", **BICOLOR, max_length=21, tag=n))
            for n in range(5)
        ]
        assert ended[-1]["error"]["type"] == "/problems/store-full"
        stored = int(stack.redis.hget("hanoi:totals", "bytes"))
        assert stored <= 1500 * 1024


def test_a_searched_listing_is_audited(service):
    fields = {"variant": "tricolor", "disks": 3, "max_length": 12}
    listing = service.get("/v1/solutions", **fields, format="csv").text
    job = service.run(kind="audit", **fields, listing=listing)
    assert job["summary"] == {"rows": 3052, "valid": 3052, "distinct": 3052, "complete": True}
    job = service.run(kind="audit", variant="tricolor", disks=3, listing=listing)
    assert job["summary"]["complete"] is False
