"""The solutions of puzzles other than the classic tower."""

import csv
import hashlib
import io
import json
from collections import Counter
from random import Random

import pytest

from tests.support import oracle
from tests.support.oracle import REFERENCE
from tests.support.stack import problem

BICOLOR = {"variant": "bicolor", "disks": 4}


def puzzle_of(case):
    return {name: case[name] for name in ("variant", "pegs", "disks")}


def test_reference_counts_on_three_pegs(api):
    for case in REFERENCE["cycle_free_between_positions"]:
        ends = {end: json.dumps(case[end]) for end in ("start", "goal")}
        assert api.get("/v1/solutions/count", **ends).json()["count"] == case["count"]
        assert api.get("/v1/solutions/lengths", **ends).json()["total"] == case["count"]
        last = api.get("/v1/solutions", **ends, offset=int(case["count"]) - 1).json()
        assert ([item["number"] for item in last["items"]], last["next"]) == ([case["count"]], None)
    for case in REFERENCE["three_peg_rules"]:
        for disks, count in enumerate(case["cycle_free_from_1_disk"], 1):
            body = {"disks": disks, "allowed": case["allowed"]}
            assert api.client.post("/v1/solutions/count", json=body).json()["count"] == count


def test_reference_counts_of_shortest_solutions(api):
    for case in REFERENCE["shortest_solution_counts"]:
        items = api.get("/v1/solutions/lengths", **puzzle_of(case), slack=0).json()["items"]
        assert items == [{"length": case["length"], "count": case["count"]}]


@pytest.mark.parametrize("case", REFERENCE["searched_listings"], ids=lambda case: case["rows"])
def test_reference_listings(api, case):
    query = {**puzzle_of(case), "max_length": case["max_length"]}
    text = api.get("/v1/solutions", **query, format="text")
    assert text.text.splitlines()[:3] == case["first_rows"]
    assert hashlib.sha256(text.content).hexdigest() == case["text_sha256"]
    assert text.headers["Hanoi-Items"] == str(case["rows"])
    items = api.get("/v1/solutions/lengths", **query).json()["items"]
    assert {str(i["length"]): int(i["count"]) for i in items}.items() <= case[
        "counts_by_length"
    ].items()
    if case["disks"] == 2:
        assert (
            api.get("/v1/solutions/count", **puzzle_of(case)).json()["count"]
            == case["all_cycle_free"]
        )


@pytest.mark.parametrize(
    "query",
    [
        {**BICOLOR, "offset": 9990, "labels": 'அ,b",c;'},
        {**BICOLOR, "min_length": 9},
        {"start": "4,1/3/2", "goal": "4,3/1/2", "offset": 3 * 10**9},
        {"variant": "bicolor", "start": "2/1/", "goal": "2/1/"},
        {"start": "2/1/", "goal": "2/1/"},
    ],
    ids=str,
)
@pytest.mark.parametrize("template", ['="{disk}",{from}{to}', "{size}/{color}"])
def test_all_formats_hold_the_same_rows(api, query, template):
    def listed(form):
        return api.get("/v1/solutions", **query, limit=120, template=template, format=form).text

    items = json.loads(listed("json"))["items"]
    assert items and all(item["length"] == len(item["moves"]) for item in items)
    assert list(map(json.loads, listed("ndjson").splitlines())) == items
    table = list(csv.reader(io.StringIO(listed("csv"))))[1:]
    assert [[n, length, moves.removeprefix("'")] for n, length, moves in table] == [
        [item["number"], str(item["length"]), " ".join(item["moves"])] for item in items
    ]
    assert not any(moves.startswith("=") for _, _, moves in table)
    assert listed("text").splitlines() == [" ".join([i["number"], *i["moves"]]) for i in items]


@pytest.mark.served
def test_with_no_total_next_still_leads_on_and_a_far_window_is_a_job(service):
    """Each refusal follows a whole request's search, so this runs only on the real server."""
    page = service.get("/v1/solutions", **BICOLOR, limit=700).json()
    following = service.get(page["next"]).json()
    assert (page["total"], following["total"]) == (None, None)
    bounded = service.get("/v1/solutions", **BICOLOR, max_length=16, limit=1400).json()
    assert page["items"] + following["items"] == bounded["items"]
    assert (
        service.client.post("/v1/solutions", json={**page["puzzle"], "limit": 700}).json()["items"]
        == page["items"]
    )

    def offered(path, **query):
        return problem(service.client.get(path, params=BICOLOR | query), 422, "needs-job")["job"]

    far = offered("/v1/solutions", offset=10**9)
    assert (far["kind"], far["offset"], far["limit"]) == ("solutions", str(10**9), "1000")
    assert offered("/v1/solutions", format="text")["kind"] == "solutions"
    assert offered("/v1/solutions/sample")["kind"] == "solutions"
    for path in ("/v1/solutions/count", "/v1/solutions/lengths"):
        assert offered(path, disks=6)["kind"] == "count"


@pytest.mark.parametrize("case", REFERENCE["counts_without_walking"]["unbounded"], ids=str)
def test_every_solution_of_a_small_puzzle_is_counted_in_a_request(api, case):
    lengths = api.get("/v1/solutions/lengths", **puzzle_of(case)).json()
    assert lengths["total"] == case["count"]
    assert lengths["items"][-1]["length"] == case.get("longest", 56)


def test_the_trillion_is_paged_and_sampled_in_a_request(api):
    case = REFERENCE["counts_without_walking"]["bounded"][2]
    query = {**puzzle_of(case), "slack": case["slack"]}
    page = api.get("/v1/solutions", **query, offset=case["offset"], template="{from}{to}").json()
    assert page["total"] == case["count"] == "1000318222644"
    assert page["items"][0]["moves"] == case["pegs_of_its_moves"].split()
    for item in api.get("/v1/solutions/sample", **query, count=3, seed=1).json()["items"]:
        offset = int(item["number"]) - 1
        assert api.get("/v1/solutions", **query, offset=offset, limit=1).json()["items"] == [item]


@pytest.mark.parametrize(
    ("query", "total"),
    [
        ({"variant": "bicolor", "disks": 6, "slack": 0}, 8),
        ({**BICOLOR, "slack": 1}, 16),
        ({"start": "2//1", "goal": "2/1/"}, 6),
    ],
)
def test_samples_are_uniform(api, query, total):
    items = api.get("/v1/solutions/sample", **query, count=800, seed=1).json()["items"]
    counts, expected = Counter(int(item["number"]) for item in items), 800 / total
    assert sorted(counts) == list(range(1, total + 1))
    # The 99.9th percentile of chi-squared with 15 degrees of freedom.
    assert sum((count - expected) ** 2 / expected for count in counts.values()) < 37.7


def test_a_verdict_numbers_a_counted_solution_and_the_graph_draws_it(api):
    puzzle = {"start": "3/2/1", "goal": "1/3/2", "allowed": "A>B,A>C,B>C,C>A,C>B"}
    (row,) = api.get("/v1/solutions", **puzzle, offset=4, limit=1).json()["items"]
    verdict = api.client.post("/v1/verify", json={**puzzle, "moves": row["moves"]}).json()
    assert verdict["number"] == row["number"] == "5"
    assert (
        f"with {row['length']} moves" in api.get("/v1/pictures/graph.svg", **puzzle, number=5).text
    )
    moves = oracle.as_text(oracle.solutions("bicolor", oracle.tower(4), ((), (3, 1), (4, 2)), 8)[0])
    searched = api.client.post("/v1/verify", json={**BICOLOR, "moves": moves}).json()
    assert (searched["solved"], searched["number"]) == (True, None)
    assert "solved in 9 moves" in api.get("/v1/pictures/moves.svg", **BICOLOR, number=3).text


@pytest.mark.parametrize(
    ("url", "name", "words"),
    [
        ("?disks=14&variant=bicolor", "too-large", "12 disks"),
        ("?disks=13&pegs=4&slack=0", "too-large", "12 disks"),
        ("?disks=11&variant=cyclic", "invalid-request", "at most 10"),
        ("?disks=11&slack=0", "invalid-request", "at most 10"),
        ("?disks=3&method=longest", "invalid-request", "every solution"),
        ("/count?disks=65", "invalid-request", "at most 64"),
        ("/count?disks=65&min_length=1", "invalid-request", "at most 64"),
        ("/lengths?disks=54&slack=0", "invalid-request", "2^53"),
        ("/lengths?disks=53&slack=1", "invalid-request", "2^53"),
        ("/sample?disks=8&slack=1500&count=100", "invalid-request", "count: must be at most"),
    ],
)
def test_limits_are_stated(api, url, name, words):
    assert words in problem(api.client.get(f"/v1/solutions{url}"), 422, name)["detail"]


@pytest.mark.parametrize(
    "case", REFERENCE["near_shortest_on_three_pegs"]["cases"], ids=lambda case: case["disks"]
)
def test_reference_counts_of_almost_shortest_solutions(api, case):
    body = {name: case[name] for name in ("disks", "slack", "start", "goal") if name in case}
    count = api.client.post("/v1/solutions/count", json=body).json()["count"]
    if "count" not in case:
        ends = case["count_digits"], case["count_begins"], case["count_ends"]
        assert (len(count), count[:20], count[-20:]) == ends
        return
    items = api.client.post("/v1/solutions/lengths", json=body).json()["items"]
    assert {str(item["length"]): item["count"] for item in items} == case["counts_by_length"]
    assert count == case["count"]


def test_a_huge_max_length_counts_as_its_slack_does_and_is_echoed_exactly(api):
    answer = api.get("/v1/solutions/count", disks=64, max_length=2**64).json()
    # Each move of the smallest disk can go by the third peg, and it makes every other move.
    assert (answer["count"], answer["puzzle"]["max_length"]) == (str(1 + 2**63), str(2**64))
    assert api.client.post("/v1/solutions/count", json=answer["puzzle"]).json() == answer
    assert api.get("/v1/solutions/count", disks=64, max_length=5).json()["count"] == "0"


def test_too_much_slack_is_refused_with_the_most_that_fits(api):
    refusal = problem(api.client.get("/v1/solutions/lengths?disks=10"), 422, "too-large")
    slack = refusal["slack"]
    assert f"slack={slack} fits" in refusal["detail"]
    assert len(api.get("/v1/solutions/lengths", disks=10, slack=slack).json()["items"]) == slack + 1
    problem(api.client.get(f"/v1/solutions/count?disks=10&slack={slack + 1}"), 422, "too-large")


@pytest.mark.parametrize("rule", ["classic", *oracle.three_peg_rules()[::6]], ids=oracle.case_name)
def test_almost_shortest_rows_of_ten_disks_are_in_order_and_have_their_numbers(api, rule):
    rng = Random(4)
    start, goal = (oracle.random_position(rule, 10, 3, rng) for _ in range(2))
    puzzle = {**oracle.fields(rule), "start": start, "goal": goal}

    def rows(**fields):
        return api.client.post("/v1/solutions", json=puzzle | fields).json()

    first = rows(slack=3, limit=1)
    shortest = int(api.client.post("/v1/moves", json=puzzle | {"limit": 0}).json()["total"])
    offset = rng.randrange(int(first["total"]))
    items = rows(slack=3, offset=offset, limit=3)["items"]
    assert items[-1:] == rows(slack=3, offset=offset + len(items) - 1, limit=1)["items"]
    for item in items:
        assert shortest <= item["length"] <= shortest + 3
        assert rows(offset=str(int(item["number"]) - 1), limit=1)["items"] == [item]
