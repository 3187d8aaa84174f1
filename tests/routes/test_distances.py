from tests.support import oracle
from tests.support.stack import problem


def test_a_page_has_the_counts_and_what_they_come_to(api):
    page = api.get("/v1/distances", disks=3, offset=2, limit=2).json()
    assert page["items"] == [{"distance": "2", "count": "2"}, {"distance": "3", "count": "4"}]
    summary = {"positions": "27", "farthest": "7", "example": [[3, 2, 1], [], []], "mean": "14/3"}
    assert {name: page[name] for name in summary} == summary
    assert (page["total"], api.get(page["next"]).json()["items"][0]["distance"]) == ("8", "4")
    echoed = api.client.post("/v1/distances", json=page["puzzle"]).json()
    assert [item["count"] for item in echoed["items"]] == list("12242448")


def test_the_reference_counts_as_csv(api):
    for case in oracle.REFERENCE["positions_by_distance"]["whole"]:
        fields = {name: case[name] for name in ("variant", "pegs", "disks")}
        rows = [f"{moves},{count}" for moves, count in enumerate(case["counts"])]
        listed = api.get("/v1/distances", **fields, format="csv").text
        assert listed.splitlines() == ["distance,count", *rows]


def test_a_larger_search_is_offered_as_a_job_or_refused(api):
    offer = problem(api.client.get("/v1/distances?disks=11&pegs=4"), 422, "needs-job")["job"]
    assert (offer["kind"], offer["disks"], offer["pegs"]) == ("distances", 11, 4)
    refusal = problem(api.client.get("/v1/distances?disks=16&pegs=4"), 422, "too-large")
    assert "at most 15 disks" in refusal["detail"]


def test_a_position_in_a_numbered_solution(api):
    for puzzle in ({"variant": "classic", "disks": 3}, {"variant": "bicolor", "disks": 4}):
        page = api.get("/v1/solutions", **puzzle, offset=99, limit=1).json()
        (solution,) = page["items"]
        moves = [(int(move[0]), *map("ABC".index, move[1:])) for move in solution["moves"]]
        expected = oracle.replay(puzzle["variant"], page["puzzle"]["start"], moves)[5]
        answer = api.get("/v1/position", **puzzle, number=100, step=5).json()
        assert (oracle.frozen(answer["position"]), answer["total"]) == (expected, str(len(moves)))
    past_the_last = api.client.get("/v1/position?disks=2&number=13")
    assert "from 1 to 12" in problem(past_the_last, 422, "invalid-request")["detail"]
    searched = {"variant": "bicolor", "disks": 2}
    total = api.get("/v1/solutions/count", **searched).json()["count"]
    past_the_last = api.client.get("/v1/position", params=searched | {"number": int(total) + 1})
    assert f"from 1 to {total}" in problem(past_the_last, 422, "invalid-request")["detail"]


def test_solution_number_0_is_refused_before_any_search(api):
    # Any search of this puzzle would be refused as `needs-job`.
    refusal = api.client.get("/v1/position?disks=6&pegs=16&number=0")
    assert "numbered from 1" in problem(refusal, 422, "invalid-request")["detail"]
