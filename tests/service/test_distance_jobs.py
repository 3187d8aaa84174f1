from tests.support import oracle
from tests.support.stack import eventually, problem

SUMMARY = ("positions", "farthest", "example", "mean")


def test_a_job_gives_what_the_direct_route_does(service):
    for puzzle in ({"disks": 12}, {"variant": "bicolor", "disks": 6, "labels": "L,C,R"}):
        job, page = (
            service.run(kind="distances", **puzzle),
            service.get("/v1/distances", **puzzle).json(),
        )
        assert job["summary"] == {name: page[name] for name in SUMMARY}
        assert (job["progress"]["total"], job["total_is_exact"]) == (page["total"], True)
        for form in ("csv", "ndjson", "text"):
            direct = service.get("/v1/distances", **puzzle, format=form)
            assert service.get(job["result"], format=form).content == direct.content


def test_thirteen_disks_on_four_pegs_agree_with_korf(service):
    case = oracle.REFERENCE["positions_by_distance"]["four_pegs"][1]
    job = service.run(kind="distances", disks=case["disks"], pegs=4)
    last = service.get(job["result"], offset=case["farthest"]).json()["items"]
    assert last == [{"distance": str(case["farthest"]), "count": str(case["at_farthest"])}]
    solved = service.get("/v1/moves", start=_as_text(job["summary"]["example"]), limit=0)
    assert solved.json()["total"] == job["summary"]["farthest"]


def _as_text(position):
    return "/".join(",".join(map(str, stack)) for stack in position)


def test_a_page_may_span_two_stored_blocks(service):
    job = service.run(kind="distances", variant="linear", disks=13)
    rows = service.get(job["result"], offset=2**20 - 1, limit=2, format="csv", header=False).text
    assert (rows, job["progress"]["total"]) == ("1048575,1\n1048576,1\n", str(3**13))


def test_a_long_search_shows_progress_and_is_cancelled(service):
    job = service.submit(kind="distances", disks=15, pegs=4)
    eventually(lambda: int(service.job(job)["progress"]["done"]) > 0, 60)
    assert service.job(job)["progress"]["total"] == str(4**15)
    service.client.post(f"/v1/jobs/{job['id']}/cancel")
    eventually(lambda: service.log("worker", job_id=job["id"], message="chunk abandoned"))
    problem(service.client.get(job["result"]), 409, "job-cancelled")


def test_a_job_past_the_limit_is_refused_at_once(service):
    response = service.client.post("/v1/jobs", json={"kind": "distances", "disks": 13, "pegs": 5})
    assert "at most 12 disks" in problem(response, 422, "too-large")["detail"]
