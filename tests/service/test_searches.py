"""Puzzles that a request may be too short for."""

import pytest

from tests.support import oracle
from tests.support.oracle import REFERENCE
from tests.support.stack import eventually, problem


@pytest.mark.parametrize(
    "case",
    [*REFERENCE["any_position"], *REFERENCE["large_searches"]["random"][:3]],
    ids=lambda case: str(case["length"]),
)
def test_reference_pairs_directly_or_by_the_offered_job(service, case):
    puzzle = {name: value for name, value in case.items() if name != "length"}
    response = service.client.post("/v1/moves", json=puzzle)
    if response.status_code != 200:
        assert sum(map(len, case["start"])) > {4: 15, 5: 11}[len(case["start"])]
        job = service.run(**problem(response, 422, "needs-job")["job"])
        response = service.get(job["result"])
        verdict = service.client.post("/v1/verify", json={**puzzle, "moves": response.json()})
        assert verdict.json()["solved"]
    assert response.json()["total"] == str(case["length"])


@pytest.mark.parametrize(
    ("rule", "disks", "pegs"),
    [
        ("cyclic", 11, 4),
        ("star", 9, 5),
        (oracle.Rule(oracle.directions("cyclic", 3), colors=2), 12, 3),
        (oracle.Rule(oracle.directions("linear", 3), colors=3), 12, 3),
    ],
    ids=["cyclic", "star", "bicolor", "tricolor"],
)
def test_the_offered_job_solves_a_puzzle_under_any_rule(service, rule, disks, pegs):
    fields = {"disks": disks, **oracle.fields(rule, pegs)}
    offer = problem(service.client.post("/v1/hint", json=fields), 422, "needs-job")["job"]
    job = service.run(**offer)
    items = service.get(job["result"], limit=10_000).json()["items"]
    assert len(items) > 60
    assert oracle.replay(rule, offer["start"], map(oracle.step_of, items))[-1] == oracle.frozen(
        offer["goal"]
    )
    graded = service.run(kind="verify", **fields, items=[{"moves": items}, {"moves": "1AC"}])
    right, other = (item["verdict"] for item in service.get(graded["result"]).json()["items"])
    assert (right["optimal"], right["shortest"]) == (True, str(len(items)))
    assert other["error"]["code"] == "forbidden_direction"


def test_a_job_keeps_its_rule_however_that_was_written(service):
    job = service.run(kind="moves", disks=9, allowed="c>a, A->B,B>C,A>C,A>B")
    pairs = [["A", "B"], ["A", "C"], ["B", "C"], ["C", "A"]]
    assert job["request"]["allowed"] == pairs
    assert service.submit(kind="moves", disks=9, allowed=pairs[::-1])["id"] == job["id"]
    direct = service.get("/v1/moves", disks=9, allowed="A>B,A>C,B>C,C>A", format="text")
    assert service.get(job["result"], format="text").text == direct.text


def test_a_search_of_20_disks_shows_progress_and_an_eta_and_then_its_moves(service):
    case = REFERENCE["large_searches"]["published"][5]
    job, seen = service.submit(kind="moves", start=case["start"], goal=case["goal"]), []

    def has_ended():
        seen.append(service.job(job))
        return seen[-1]["status"] not in ("queued", "running")

    eventually(has_ended, 120, pause=0.1)
    known = [int(state["progress"]["done"]) for state in seen]
    assert known == sorted(known) and known[-1] == case["length"] and len(set(known)) > 2
    assert any(state["eta_seconds"] is not None for state in seen[:-1])
    steps = map(oracle.step_of, service.get(job["result"]).json()["items"])
    assert oracle.replay("classic", case["start"], steps)[-1] == oracle.frozen(case["goal"])
