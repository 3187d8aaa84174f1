"""Jobs that enumerate and count by search."""

import hashlib
from random import Random

import pytest

from tests.faults.faults import frozen_when
from tests.faults.workload import check_no_finished_chunk_was_computed_again
from tests.support import oracle
from tests.support.oracle import REFERENCE
from tests.support.stack import Stack, problem

BICOLOR = {"variant": "bicolor", "disks": 4}
SIX = {"variant": "bicolor", "disks": 6}
LISTINGS = REFERENCE["searched_listings"]
WITHOUT_WALKING = REFERENCE["counts_without_walking"]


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
    assert job["summary"]["count"] == str(sum(counts.values()))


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


@pytest.mark.parametrize("seed", range(5, 11))
def test_a_seeded_puzzles_job_is_the_oracles_listing(service, seed):
    rng = Random(seed)
    rule = oracle.random_rule(4, rng)
    start, goal = (oracle.random_position(rule, 4, 4, rng) for _ in range(2))
    job = service.run(kind="solutions", **oracle.fields(rule, 4), start=start, goal=goal, slack=4)
    expected = oracle.solutions(rule, start, goal, oracle.distances_to(rule, goal)[start] + 4)
    assert len(expected) > 1
    assert service.get(job["result"], format="text").text.splitlines() == [
        f"{number} {oracle.as_text(moves)}" for number, moves in enumerate(expected, 1)
    ]


def test_the_offered_jobs_give_what_a_request_could_not(service):
    def offered(path, **query):
        return problem(service.client.get(path, params=query), 422, "needs-job")["job"]

    job = service.run(**offered("/v1/solutions", **SIX, offset=28_694_920_923, limit=2))
    last, following = service.get(job["result"]).json()["items"]
    assert [(i["number"], i["length"]) for i in (last, following)] == [
        ("28694920924", 39),
        ("28694920925", 40),
    ]
    assert service.redis.memory_usage(f"hanoi:data:{job['id']}", 0) < 10_000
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
    assert job["summary"]["count"] == REFERENCE["enumeration"]["counts"]["5"]
    assert (
        service.get(job["result"]).json()["items"]
        == service.get("/v1/solutions/lengths", disks=5).json()["items"]
    )
    refused = service.client.post("/v1/jobs", json={"kind": "count", "disks": 9})
    assert problem(refused, 422, "too-large")["slack"] > 100
    case = REFERENCE["near_shortest_on_three_pegs"]["cases"][2]
    job = service.run(kind="count", disks=case["disks"], slack=case["slack"])
    assert job["summary"]["count"] == case["count"]
    rows = service.run(kind="solutions", disks=10, slack=4, offset=10**9, limit=1200)
    direct = service.get(
        "/v1/solutions", disks=10, slack=4, offset=10**9, limit=1200, format="text"
    )
    assert service.get(rows["result"], format="text").content == direct.content


def test_a_picture_of_a_row_that_needs_a_job_is_drawn_from_that_job(service):
    puzzle, path = {"pegs": 4, "disks": 11}, "/v1/pictures/moves.svg"
    offer = problem(service.client.get(path, params=puzzle | {"number": 5}), 422, "needs-job")
    assert "its row's `moves`" in offer["detail"]
    (row,) = service.get(service.run(**offer["job"])["result"]).json()["items"]
    assert row["number"] == "5"
    assert "solved in 65 moves" in service.get(path, **puzzle, moves=" ".join(row["moves"])).text


def test_a_position_that_needs_a_job_is_found_from_that_job(service):
    puzzle = {"variant": "cyclic", "pegs": 4, "disks": 11}
    offer = problem(service.client.post("/v1/position", json=puzzle), 422, "needs-job")
    moves = service.get(service.run(**offer["job"])["result"], format="text").text
    answer = service.client.post(
        "/v1/position", json=puzzle | {"moves": moves, "step": moves.count("\n")}
    )
    assert answer.json()["position"] == [[], [], [], list(range(11, 0, -1))]


def test_a_header_that_needs_a_job_is_given_by_that_job(service):
    fields, style = (
        {"pegs": 4, "disks": 11, "slack": 0},
        {"format": "text", "header": True, "limit": 2},
    )
    offer = problem(service.client.get("/v1/solutions", params=fields | style), 422, "needs-job")
    job = service.run(**offer["job"])
    assert service.get(job["result"], **style).text.splitlines()[1] == job["progress"]["total"]


@pytest.mark.parametrize("fields", [{**SIX, "slack": 6}, {"disks": 4, "slack": 3}], ids=str)
def test_a_jobs_sample_is_the_direct_one_and_stays_in_its_window(service, fields):
    job, draw = service.run(kind="solutions", **fields), {"count": 30, "seed": "s"}
    for form in ("json", "text"):
        direct = service.get("/v1/solutions/sample", **fields, **draw, format=form)
        assert service.get(f"/v1/jobs/{job['id']}/sample", **draw, format=form).text == direct.text
    job = service.run(kind="solutions", **fields, offset=20, limit=3)
    sample = service.get(f"/v1/jobs/{job['id']}/sample", **draw).json()
    rows = service.get(job["result"]).json()["items"]
    assert sample["total"] == "3" and {str(r) for r in sample["items"]} == {str(r) for r in rows}


def test_only_a_finished_solutions_job_is_sampled(service):
    def refusal(job):
        return service.client.get(f"/v1/jobs/{job['id']}/sample")

    problem(refusal(service.run(kind="moves", disks=2)), 422, "invalid-request")
    endless = service.submit(kind="solutions", **SIX, tag="sampled")
    problem(refusal(endless), 409, "result-not-ready")
    service.client.post(f"/v1/jobs/{endless['id']}/cancel")
    problem(refusal(endless), 409, "job-cancelled")


def test_a_long_count_gives_the_reference_total(service):
    case = REFERENCE["one_diagram"]["cases"][0]
    job = service.run(
        kind="solutions", variant=case["variant"], disks=case["disks"], slack=case["slack"]
    )
    assert job["progress"]["total"] == case["count"]


@pytest.mark.parametrize("case", WITHOUT_WALKING["bounded"], ids=lambda case: case["count"])
def test_reference_counts_and_rows_far_past_walking(service, case):
    fields = {**puzzle_of(case), "slack": case["slack"]}
    counted = service.run(kind="count", **fields)
    assert counted["summary"]["count"] == case["count"]
    if "offset" in case:
        items = service.get(counted["result"]).json()["items"]
        assert {str(item["length"]): item["count"] for item in items} == case["counts_by_length"]
        listed = service.run(kind="solutions", **fields)
        page = service.get(listed["result"], offset=case["offset"], template="{from}{to}").json()
        assert page["total"] == case["count"]
        assert page["items"][0]["moves"] == case["pegs_of_its_moves"].split()


@pytest.mark.parametrize("case", WITHOUT_WALKING["unbounded"], ids=lambda case: case["count"])
def test_reference_counts_with_no_bound(service, case):
    job = service.run(kind="count", **puzzle_of(case))
    items = service.get(job["result"]).json()["items"]
    assert job["summary"]["count"] == case["count"] == str(sum(int(i["count"]) for i in items))
    assert items[-1]["length"] == case.get("longest", 56)


def test_a_window_still_has_the_whole_listings_total_for_its_header(service):
    job = service.run(kind="solutions", **BICOLOR, max_length=16, offset=3, limit=2)
    assert service.get(job["result"], format="text", header=True).text.startswith("4\n10249\n4 ")


@pytest.mark.parametrize("kind", ["solutions", "count"])
def test_finished_lengths_are_read_while_it_runs_and_after_a_cancel(service, kind):
    # It cannot end, and is not given up before it has had some seconds of work.
    job = service.submit(kind=kind, **SIX, tag="cancelled")
    path = {"solutions": "/v1/solutions", "count": "/v1/solutions/lengths"}[kind]
    with frozen_when(service, lambda: int(service.job(job)["progress"]["ready"]) >= 5):
        state = service.job(job)
        assert (state["total_is_exact"], state["eta_seconds"]) == (False, None)
        assert state["progress"]["total"] == state["progress"]["done"]
        page = service.get(job["result"], limit=5).json()
        cancelled = service.client.post(f"/v1/jobs/{job['id']}/cancel").json()
    expected = service.get(path, **SIX, slack=4).json()["items"][:5]
    assert (page["items"], page["total"]) == (expected, None)

    ready = int(cancelled["progress"]["ready"])
    assert service.get(job["result"], limit=5).json()["items"] == expected
    assert len(service.get(job["result"], offset=ready - 1, limit=1).json()["items"]) == 1
    for window in ({}, {"offset": ready, "limit": 1}):
        refusal = problem(service.client.get(job["result"], params=window), 409, "job-cancelled")
        assert refusal["ready"] == str(ready)


def test_a_killed_job_goes_on_from_the_lengths_that_it_has():
    case = WITHOUT_WALKING["bounded"][4]
    with Stack(lease_seconds=2, log_level="debug") as stack:
        job = stack.submit(kind="solutions", **puzzle_of(case), slack=13)
        record = f"hanoi:job:{job['id']}"

        def has_a_length_and_more_under_way():
            holders = [field for field in stack.redis.hkeys(record) if field.startswith(b"holder")]
            return holders and stack.job(job)["progress"]["ready"] != "0"

        with frozen_when(stack, has_a_length_and_more_under_way):
            stack.kill("worker")
        state = stack.job(job)
        assert state["status"] == "running" and state["progress"]["ready"] != "0"
        assert (state["eta_seconds"] or 0) < 3600
        stack.start("worker")
        assert stack.ended(job)["total_is_exact"]
        page = stack.get(job["result"], offset=case["offset"], template="{from}{to}").json()
        assert page["items"][0]["moves"] == case["pegs_of_its_moves"].split()
        check_no_finished_chunk_was_computed_again(stack)


@pytest.fixture(scope="module")
def frugal():
    with Stack(max_job_bytes="600KiB", max_job_seconds=3, store_bytes="1MiB") as stack:
        yield stack


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "solutions", **BICOLOR},
        {"kind": "count", **SIX, "min_length": 30},
        {"kind": "solutions", **BICOLOR, "min_length": 12, "offset": 1000},
        {"kind": "count", "variant": "cyclic", "pegs": 4, "disks": 5},
    ],
    ids=str,
)
def test_a_job_that_cannot_finish_offers_a_bound_that_gives_items(frugal, fields):
    failed = frugal.ended(frugal.submit(**fields))
    error = failed["error"]
    assert error["type"] == "/problems/too-large"
    assert f"max_length={error['max_length']} fits" in error["detail"]
    kept = frugal.get(failed["result"], limit=1).json()["items"]
    problem(frugal.client.get(failed["result"]), 409, "job-failed")
    frugal.client.delete(f"/v1/jobs/{failed['id']}")
    job = frugal.run(**fields, max_length=error["max_length"])
    assert frugal.get(job["result"], limit=1).json()["items"] == kept != []
    frugal.client.delete(f"/v1/jobs/{job['id']}")


@pytest.mark.parametrize("fields", [{"min_length": 60}, {"offset": 10**20}], ids=str)
def test_no_bound_is_offered_that_would_give_nothing(frugal, fields):
    failed = frugal.ended(frugal.submit(kind="solutions", **BICOLOR, **fields))
    assert failed["error"]["type"] == "/problems/too-large"
    assert not {"max_length", "max_limit"} & failed["error"].keys()


def test_a_job_fails_if_others_have_filled_the_store(frugal):
    jobs = (frugal.submit(kind="solutions", **BICOLOR, max_length=25, tag=n) for n in range(12))
    failed = next(job for job in map(frugal.ended, jobs) if job["status"] == "failed")
    assert failed["error"]["type"] == "/problems/store-full"
    assert frugal.store_bytes() <= 1 << 20


def test_a_searched_listing_is_audited(service):
    fields = {"variant": "tricolor", "disks": 3, "max_length": 12}
    listing = service.get("/v1/solutions", **fields, format="csv").text
    job = service.run(kind="audit", **fields, listing=listing)
    assert job["summary"] == {"rows": 3052, "valid": 3052, "distinct": 3052, "complete": True}
    job = service.run(kind="audit", variant="tricolor", disks=3, listing=listing)
    assert job["summary"]["complete"] is False
