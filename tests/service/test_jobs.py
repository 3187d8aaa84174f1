import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hanoi_jobs.kinds import solutions
from tests.support.stack import Stack, eventually, problem

FORMATS = ["json", "text", "ndjson", "csv"]


def same_items(service, job, direct, puzzle, base, offset, limit):
    for form in FORMATS:
        style = {"format": form, "limit": limit, "header": "true", "template": "{disk}:{from}>{to}"}
        stored = service.get(job["result"], offset=offset, **style).content
        computed = service.get(direct, **puzzle, offset=base + offset, **style).content
        if form == "json":
            stored, computed = (body.split(b'"items":')[1] for body in (stored, computed))
        assert stored == computed
        assert len(stored) > limit


def test_a_moves_job_gives_the_direct_bytes_and_is_one_task_that_runs_once(service):
    response = service.client.post("/v1/jobs", json={"kind": "moves", "disks": 24})
    assert (response.status_code, response.headers["Retry-After"]) == (202, "1")
    job = service.ended(service.get(response.headers["Location"]).json())
    assert job["progress"] == dict.fromkeys(("done", "ready", "total"), str(2**24 - 1))
    for border in range(2**22, 2**24 - 1, 2**22):
        same_items(service, job, "/v1/moves", {"disks": 24}, 0, border - 400, 1000)
    whole = service.get(job["result"], format="text").content
    assert whole == service.get("/v1/moves", disks=24, format="text").content

    equal = {"kind": "MOVES", "disks": "24", "labels": "A,B,C", "offset": 0, "limit": 2**30}
    for body in (equal, job["request"]):
        again = service.client.post("/v1/jobs", json=body)
        assert (again.status_code, again.json()["id"]) == (200, job["id"])
    computed = eventually(lambda: service.log("worker", job_id=job["id"]))
    assert sorted(entry["chunk"] for entry in computed) == [0]


@pytest.mark.parametrize(
    ("puzzle", "base", "limit", "stride"),
    [
        ({"disks": 4}, 4_000_000_000, 1_000_000, solutions.STRIDE),
        ({"disks": 6}, 10**80, 5_000_000, solutions.WIDE_STRIDE),
        ({"disks": 5, "max_length": 40}, 700_000, 110_000, solutions.FILTERED_STRIDE),
        ({"disks": 7, "labels": "x,y,z", "target": "y"}, 10**200, 300_000, solutions.STRIDE),
        ({"start": "4,1/3/2", "goal": "4,3/1/2"}, 10**9, 300_000, solutions.STRIDE),
        ({"disks": 6, "allowed": "A>B,A>C,B>C,C>A"}, 999, 40_000, solutions.FILTERED_STRIDE),
    ],
    ids=["million", "wide", "filtered", "seven", "positions", "rule"],
)
def test_a_solutions_job_gives_the_direct_bytes_across_chunks(service, puzzle, base, limit, stride):
    job = service.run(kind="solutions", **puzzle, offset=base, limit=limit, tag="chunks")
    assert service.get(job["result"], limit=0).json()["total"] == str(limit)
    for border in range(stride, limit, stride):
        same_items(service, job, "/v1/solutions", puzzle, base, border - 20, 2500)
    assert service.submit(**job["request"])["status"] == "succeeded"
    eventually(lambda: len(service.log("worker", job_id=job["id"])) == -(-limit // stride), 5)


@pytest.mark.parametrize(
    "puzzle",
    [
        {"disks": 64},
        {"variant": "tricolor", "disks": 300},
        {"variant": "cyclic", "disks": 1000},
        {"disks": 1000, "pegs": 5},
    ],
    ids=str,
)
def test_any_plan_can_be_stored(service, puzzle):
    job = service.run(kind="moves", **puzzle, offset=12345)
    total = int(service.get("/v1/moves", **puzzle, limit=0).json()["total"]) - 12345
    assert job["progress"] == dict.fromkeys(("done", "ready", "total"), str(total))
    for offset in (0, total // 3, total - 5000):
        same_items(service, job, "/v1/moves", puzzle, 12345, offset, 5000)


def test_a_window_too_large_to_store_says_what_fits(service):
    for body in ({"kind": "solutions", "disks": 7}, {"kind": "solutions", "disks": 5}):
        refusal = problem(service.client.post("/v1/jobs", json=body), 422, "too-large")
        assert f"limit={refusal['max_limit']}" in refusal["detail"]
        assert int(refusal["max_limit"]) >= 100_000_000
        service.client.delete(
            f"/v1/jobs/{service.submit(**body, limit=refusal['max_limit'])['id']}"
        )
        over = {**body, "limit": int(refusal["max_limit"]) + 1}
        problem(service.client.post("/v1/jobs", json=over), 422, "too-large")


def test_next_links_walk_a_whole_result(service):
    following, items = service.run(kind="moves", disks=12)["result"], []
    while following:
        page = service.get(following).json()
        following, items = page["next"], items + page["items"]
    assert items == service.get("/v1/moves", disks=12, limit=5000).json()["items"]


def test_an_empty_job_has_already_succeeded(service):
    job = service.submit(kind="moves", disks=0)
    assert (job["status"], service.get(job["result"]).json()["items"]) == ("succeeded", [])


def test_prefer_wait_holds_the_submit_until_the_job_ends(service):
    body, prefer = {"kind": "moves", "disks": 26}, {"Prefer": "respond-async, wait=30"}
    response = service.client.post("/v1/jobs", json=body, headers=prefer)
    assert (response.status_code, response.json()["status"]) == (200, "succeeded")


def test_fifty_equal_submits_at_once_make_one_job(service):
    with ThreadPoolExecutor(50) as pool:
        jobs = list(pool.map(lambda _: service.submit(kind="moves", disks=9, tag="50"), range(50)))
    assert len({job["id"] for job in jobs}) == 1
    service.ended(jobs[0])
    assert len(eventually(lambda: service.log("worker", job_id=jobs[0]["id"]))) == 1
    assert service.submit(kind="moves", disks=9, tag="other")["id"] != jobs[0]["id"]


def test_a_running_job_can_be_read_cancelled_run_again_and_deleted(service):
    job = service.submit(kind="solutions", disks=4)
    eventually(lambda: int(service.job(job)["progress"]["ready"]) > 0)
    assert service.job(job)["eta_seconds"] > 0
    assert len(service.get(job["result"]).json()["items"]) == 1000
    early = service.client.get(job["result"], params={"offset": 6_563_711_000, "format": "text"})
    assert problem(early, 409, "result-not-ready") and early.headers["Retry-After"]
    assert job["id"] in [
        item["id"] for item in service.get("/v1/jobs", status="running").json()["items"]
    ]

    assert service.client.post(f"/v1/jobs/{job['id']}/cancel").json()["status"] == "cancelled"
    problem(service.client.get(job["result"]), 409, "job-cancelled")
    assert service.submit(kind="solutions", disks=4)["status"] in ("queued", "running")
    assert service.client.delete(f"/v1/jobs/{job['id']}").status_code == 204
    problem(service.client.get(f"/v1/jobs/{job['id']}"), 404, "not-found")


def test_cancel_leaves_an_ended_job_alone_and_a_read_moves_its_expiry(service):
    job = service.run(kind="moves", disks=4)
    assert service.client.post(f"/v1/jobs/{job['id']}/cancel").json()["status"] == "succeeded"
    time.sleep(1.1)
    service.get(job["result"])
    newest = service.get("/v1/jobs", limit=1).json()["items"][0]
    assert (newest["id"], newest["expires_at"] > job["expires_at"]) == (job["id"], True)


def test_jobs_are_listed_by_page_and_as_a_stream(service):
    ids = [service.submit(kind="moves", disks=0, tag=tag)["id"] for tag in range(205)]
    lines = service.get("/v1/jobs", format="ndjson").text.splitlines()
    assert {json.loads(line)["id"] for line in lines} >= set(ids)
    second = service.get(service.get("/v1/jobs", limit=150).json()["next"]).json()["items"]
    assert [job["id"] for job in second] == [json.loads(line)["id"] for line in lines[150:300]]


def test_an_empty_job_whose_request_alone_is_too_large_to_store_is_refused():
    huge = "9" * 10_000
    with Stack(max_job_bytes="16KiB") as stack:
        body = {"kind": "solutions", "disks": 3, "offset": huge, "limit": huge}
        problem(stack.client.post("/v1/jobs", json=body), 422, "too-large")
