import csv
import io
import json

import pytest

from tests.support.stack import problem


def posted_file(service, content, **query):
    response = service.client.post("/v1/jobs", params=query, content=content)
    assert response.status_code in (200, 202), response.text
    return service.ended(response.json())


def test_thousands_of_answers_get_the_direct_verdicts_in_order(service):
    answers = ["1AB 2AC 1BC", "1AB 2AC 1BA 1AC", "1AB", "2AC", "1 -> 2"]
    items = [{"id": n, "moves": answers[n % 5]} for n in range(2500)]
    job = service.run(kind="verify", disks=2, items=items)
    counts = {"items": 2500, "legal": 1500, "solved": 1000, "optimal": 500, "problems": 500}
    counts["doubtful"] = 0
    assert (job["summary"], job["request"]) == (counts, {"kind": "verify", "disks": 2})
    direct = [service.client.post("/v1/verify?disks=2", content=text).json() for text in answers]
    lines = service.get(job["result"], format="ndjson").text.splitlines()
    assert len(lines) == 2500
    for index, item in enumerate(map(json.loads, lines)):
        assert (item["index"], item["id"]) == (index, index)
        assert (item["verdict"] or item["problem"]) == direct[index % 5]
    problem(service.client.get(job["result"], params={"format": "text"}), 422, "invalid-request")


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
    item = {"disks": 16, "pegs": 4, "moves": "1AB"}
    assert "remaining" in service.client.post("/v1/verify", json=item).json()["unknown"]
    job = service.run(kind="verify", items=[item])
    verdict = service.get(job["result"]).json()["items"][0]["verdict"]
    assert (verdict["shortest"], verdict["remaining"], verdict["unknown"]) == ("161", "160", [])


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


def test_items_are_grouped_and_read_as_csv(service):
    answers = {"good": "1AB 2AC 1BC", "=cut": "[[1,0,1],[2,0,2],[1,", 'say "hi",\nthen': "1 -> 2"}
    items = [
        {"id": f"-{disks}", "disks": disks, "moves": moves, "meta": {"model": model, "t": -0.5}}
        for model, moves in answers.items()
        for disks in (2, 2, 3)
    ]
    items += [{"meta": {"model": "good"}, "disks": 2, "moves": 7}, {"meta": {"a": []}, "moves": ""}]
    job = service.run(kind="verify", items=items, group_by=["model", "disks"])
    groups = {tuple(group.pop("key").values()): group for group in job["summary"]["groups"]}
    counts = dict.fromkeys(("items", "legal", "solved", "optimal"), 2) | {
        "problems": 0,
        "doubtful": 0,
    }
    assert groups["good", 2] == counts | {"truncated": 0, "score": 1}
    assert groups["=cut", 2] == counts | {
        "solved": 0,
        "optimal": 0,
        "truncated": 2,
        "score": 0.66666667,
    }
    assert (groups["good", None]["problems"], groups[None, None]["score"]) == (1, None)
    assert sum(group["items"] for group in groups.values()) == job["summary"]["items"] == 11

    first = service.get(job["result"]).json()["items"][0]
    assert (first["disks"], first["meta"]) == (2, items[0]["meta"])
    rows = list(
        csv.DictReader(io.StringIO(service.get(job["result"], format="csv").text, newline=""))
    )
    assert [row["meta.model"] for row in rows[:9:3]] == ["good", "'=cut", 'say "hi",\nthen']
    assert [rows[0][name] for name in ("id", "meta.t", "solved", "error.code")] == [
        "'-2",
        "-0.5",
        "true",
        "",
    ]
    assert rows[6]["problem.type"] == "/problems/ambiguous-answer"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (
            {"group_by": "modle", "items": [{"moves": "", "meta": {"model": "a"}}]},
            "did you mean 'model'",
        ),
        (
            {"group_by": ["n"], "items": [{"moves": "", "meta": {"n": n}} for n in range(1001)]},
            "1,000 groups",
        ),
        ({"items": [{"moves": "", "meta": {str(n): n}} for n in range(101)]}, "100 different keys"),
    ],
    ids=["name", "groups", "keys"],
)
def test_a_grouping_that_cannot_be_made_is_refused(service, fields, words):
    response = service.client.post("/v1/jobs", json={"kind": "verify", "disks": 1, **fields})
    assert words in problem(response, 422, "invalid-request")["detail"]


def test_audits_and_counts_are_read_as_csv(service):
    job = service.run(kind="audit", disks=1, listing="1 1AC\n2 1AC")
    assert (
        service.get(job["result"], format="csv").text
        == "row,line,code,detail\n2,2,repeated,the same moves as row 1\n"
    )
    job = service.run(kind="count", disks=1)
    assert service.get(job["result"], format="csv", header=False).text == "1,1\n2,1\n"
