"""Rules about directions, through every direct route."""

import json
from random import Random

import pytest

from hanoi_core import make_puzzle, verify
from tests.support import oracle
from tests.support.oracle import REFERENCE
from tests.support.stack import problem

RULES = [
    ("star", 3, 5),
    ("cyclic", 3, 4),
    ("linear", 2, 16),
    ("tricolor", 6, 3),
    (oracle.three_peg_rules()[9], 4, 3),
    (oracle.random_rule(3, Random(4), colors=2), 4, 3),
    (oracle.random_rule(4, Random(4)), 3, 4),
]


def posted(api, path, **body):
    response = api.client.post(path, json=body)
    assert response.status_code == 200, response.text
    return response.json()


@pytest.mark.parametrize("case", REFERENCE["rules_on_more_pegs"] + REFERENCE["three_peg_rules"])
def test_reference_lengths_under_a_rule(api, case):
    fields = {name: value for name, value in case.items() if "from_1_disk" not in name}
    for disks, length in enumerate(case["lengths_from_1_disk"], 1):
        page = posted(api, "/v1/moves", **fields, disks=disks)
        assert (page["total"], page["optimality"]) == (str(length), "proven")


@pytest.mark.parametrize("case", REFERENCE["colours_under_a_rule"])
def test_reference_lengths_of_colours_under_a_rule(api, case):
    fields = {name: value for name, value in case.items() if name != "length"}
    assert posted(api, "/v1/moves", **fields)["total"] == str(case["length"])


@pytest.mark.parametrize(("rule", "disks", "pegs"), RULES, ids=oracle.case_name)
def test_a_drawn_puzzle_is_solved_hinted_graded_and_pictured(api, rule, disks, pegs):
    board = {"disks": disks, **oracle.fields(rule, pegs)}
    drawn = posted(api, "/v1/puzzles", **board, min_distance=4, count=2, solution=True, seed=1)
    assert drawn["distinct"] == 2
    for item in drawn["items"]:
        puzzle = {**drawn["puzzle"], "start": item["start"]}
        start, to_goal = (
            oracle.frozen(item["start"]),
            oracle.distances_to(rule, oracle.frozen(item["goal"])),
        )
        positions = oracle.replay(rule, start, map(oracle.step_of, item["moves"]))
        assert [to_goal[each] for each in positions] == list(range(int(item["distance"]), -1, -1))
        assert posted(api, "/v1/moves", **puzzle)["items"] == item["moves"]
        assert (
            oracle.frozen(posted(api, "/v1/position", **puzzle, step=3)["position"]) == positions[3]
        )
        assert posted(api, "/v1/verify", **puzzle, moves=item["moves"])["optimal"]
        assert [
            (oracle.step_of(option["move"]), oracle.frozen(option["position"]), option["distance"])
            for option in posted(api, "/v1/hint", **puzzle)["options"]
        ] == [(move, there, str(to_goal[there])) for move, there in oracle.neighbours(rule, start)]
    query = {
        name: json.dumps(value) if name == "allowed" else value for name, value in board.items()
    }
    assert "animateTransform" in api.get("/v1/pictures/moves.svg", **query).text


@pytest.mark.parametrize(("rule", "disks", "pegs"), RULES, ids=oracle.case_name)
def test_the_echo_and_the_variants_spell_the_rules_out(api, rule, disks, pegs):
    echo = posted(api, "/v1/position", disks=disks, **oracle.fields(rule, pegs))["puzzle"]
    pairs = [
        [echo["labels"][peg] for peg in pair] for pair in sorted(oracle.directions(rule, pegs))
    ]
    assert echo["effective_rules"] == {"allowed": pairs, "colors": oracle.colors_of(rule)}
    assert posted(api, "/v1/position", **echo)["puzzle"] == echo
    assert make_puzzle(**echo).as_dict().items() <= echo.items()
    if isinstance(rule, str):
        variants = {each["name"]: each for each in api.get("/v1/variants").json()["items"]}
        assert variants[rule]["effective_rules"][str(pegs)] == echo["effective_rules"]


@pytest.mark.parametrize(
    ("labels", "allowed"),
    [
        ("A,B,C", "A>B,B>C,C>A"),
        ("A,B,C", " a -> b, B → C ,c>A,"),
        ("A,B,C", '[["A","B"], ["B","C"], ["C","A"]]'),
        ("1,2,3", "[[1,2],[2,3],[3,1]]"),
        ("a>,b-,[c", "a>>b-,b->[c,[c>a>"),
        ("[c,அ,&", "[c>அ,அ>&,&>[c"),
    ],
)
def test_a_rule_is_read_however_it_is_typed_and_next_keeps_it(api, labels, allowed):
    page = api.get("/v1/moves", disks=3, labels=labels, allowed=allowed, limit=11).json()
    cyclic = api.get("/v1/moves", disks=3, labels=labels, variant="cyclic").json()["items"]
    assert page["items"] + api.get(page["next"]).json()["items"] == cyclic


@pytest.mark.parametrize(
    ("variant", "pegs", "in_a_request", "in_a_job"),
    [("classic", 4, 10, 14), ("bicolor", 3, 10, 14), ("tricolor", 3, 9, 12)],
)
def test_the_stated_reach_under_a_rule_is_the_real_one(api, variant, pegs, in_a_request, in_a_job):
    about = next(v for v in api.get("/v1/variants").json()["items"] if v["name"] == variant)
    reach = about["limits"]["with_allowed"]
    assert (reach["max_hint_disks"][str(pegs)], reach["max_job_disks"][str(pegs)]) == (
        in_a_request,
        in_a_job,
    )
    rule = oracle.fields(oracle.Rule(oracle.directions("cyclic", pegs), about["colors"]), pegs)

    def hint(disks):
        return api.client.post("/v1/hint", json={**rule, "disks": disks})

    assert hint(in_a_request).status_code == 200
    problem(hint(in_a_job), 422, "needs-job")
    refusal = problem(hint(in_a_job + about["colors"]), 422, "too-large")
    assert f"at most {in_a_job} disks" in refusal["detail"]


def test_the_graph_has_only_the_allowed_moves(api):
    picture = api.get("/v1/pictures/graph.svg", disks=2, allowed="A>B,B>A,B>C,C>B").text
    assert picture.split('id="moves" d="')[1].split('"')[0].count("M") == 8


@pytest.mark.parametrize(
    ("query", "distinct"),
    [
        ({"disks": 15, "distance": 32767, "count": 100}, 100),
        ({"disks": 3, "distance": 7, "count": 100}, 8),
        ({"disks": 11, "pegs": 4, "distance": 65}, 1),
    ],
)
def test_distinct_counts_the_different_starts(api, query, distinct):
    drawn = api.get("/v1/puzzles", **query).json()
    assert len(drawn["items"]) == query.get("count", 1)
    assert drawn["distinct"] == len({str(item["start"]) for item in drawn["items"]}) == distinct


@pytest.mark.parametrize("moves", ["1AB 2AC", "1AB 2AB 3AB 4AB", ""])
def test_the_librarys_verdict_is_the_apis(api, moves):
    verdict = verify(make_puzzle(4, variant="bicolor"), moves).as_dict()
    assert json.dumps(
        posted(api, "/v1/verify", disks=4, variant="bicolor", moves=moves)
    ) == json.dumps(verdict)
