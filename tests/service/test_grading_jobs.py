import json

from tests.support.stack import problem


def posted_file(service, content, **query):
    response = service.client.post("/v1/jobs", params=query, content=content)
    assert response.status_code in (200, 202), response.text
    return service.ended(response.json())


def test_ten_thousand_answers_get_the_direct_verdicts_in_order(service):
    answers = ["1AB 2AC 1BC", "1AB 2AC 1BA 1AC", "1AB", "2AC", "1 -> 2"]
    items = [{"id": n, "moves": answers[n % 5]} for n in range(10_000)]
    job = service.run(kind="verify", disks=2, items=items)
    counts = {"items": 10_000, "legal": 6000, "solved": 4000, "optimal": 2000, "problems": 2000}
    assert (job["summary"], job["request"]) == (counts, {"kind": "verify", "disks": 2})
    direct = [service.client.post("/v1/verify?disks=2", content=text).json() for text in answers]
    lines = service.get(job["result"], format="ndjson").text.splitlines()
    assert len(lines) == 10_000
    for index, item in enumerate(map(json.loads, lines)):
        assert (item["index"], item["id"]) == (index, index)
        assert (item["verdict"] or item["problem"]) == direct[index % 5]
    problem(service.client.get(job["result"], params={"format": "csv"}), 422, "invalid-request")


def test_a_bad_line_of_a_file_spoils_no_other(service):
    lines = [
        '{"id": "அ", "moves": "A->B"},',
        "# a remark",
        '{"moves": ',
        '{"id": "x", "moves": "", "disk": 1}',
        "7",
        '{"moves": "1BA", "start": "/1/", "goal": "1//"}',
    ]
    job = posted_file(
        service, "\r\n".join(lines).encode("utf-16"), kind="verify", disks=1, target="B"
    )
    first, broken, misspelt, scalar, own = service.get(job["result"]).json()["items"]
    assert (first["id"], first["verdict"]["solved"], own["verdict"]["solved"]) == ("அ", True, True)
    assert "line 3" in broken["problem"]["detail"]
    assert (misspelt["id"], misspelt["problem"]["errors"][0]["field"]) == ("x", "disk")
    assert (scalar["verdict"], scalar["problem"]["status"]) == (None, 422)


def test_a_verify_job_searches_further_than_a_request(service):
    item = {"disks": 13, "pegs": 4, "moves": "1AB"}
    assert "remaining" in service.client.post("/v1/verify", json=item).json()["unknown"]
    job = service.run(kind="verify", items=[item])
    verdict = service.get(job["result"]).json()["items"][0]["verdict"]
    assert (verdict["shortest"], verdict["remaining"], verdict["unknown"]) == ("97", "96", [])


def test_our_listing_audits_as_complete_and_planted_rows_are_found(service):
    listing = service.get("/v1/solutions", disks=3, labels="L,C,R", format="text", header=True).text
    job = posted_file(service, listing, kind="audit", disks=3)
    assert job["summary"] == {"rows": 1872, "valid": 1872, "distinct": 1872, "complete": True}
    assert service.get(job["result"]).json()["items"] == []

    lines = listing.splitlines()
    lines[101] = lines[50]
    lines[201] = lines[201].replace("3L", "3R")
    lines[301] = lines[301].replace(" ", " 1LC 1CL ", 1)
    job = service.run(kind="audit", disks=3, labels="L,C,R", listing="\n".join(lines))
    findings = [
        (f["row"], f["line"], f["code"]) for f in service.get(job["result"]).json()["items"]
    ]
    assert findings == [(100, 102, "repeated"), (200, 202, "illegal"), (300, 302, "cyclic")]
    assert job["summary"] == {"rows": 1872, "valid": 1870, "distinct": 1869, "complete": False}
    assert "listing" not in job["request"]


def test_many_findings_are_paged(service):
    job = service.run(kind="audit", disks=1, listing="1 1AC\n" * 2500)
    page = service.get(job["result"], offset=990, limit=1100).json()
    assert (page["total"], [f["row"] for f in page["items"]]) == ("2499", list(range(992, 2092)))
