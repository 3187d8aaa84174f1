import csv
import hashlib
import io
import json

import pytest

from tests.support.oracle import REFERENCE, classic_move
from tests.support.stack import problem

# The order of the moves that the Ezhil article prints for 4 disks.
TAMIL_MOVES = "1அஇ 2அஆ 1இஆ 3அஇ 1ஆஅ 2ஆஇ 1அஇ 4அஆ 1இஆ 2இஅ 1ஆஅ 3இஆ 1அஇ 2அஆ 1இஆ".split()  # noqa: SIM905
TAMIL = "வட்டு {disk}ஐ\t({from} —> {to}) அச்சிற்கு நகர்த்துக."


def figures(api, **fields):
    response = api.client.post("/v1/moves", json={**fields, "limit": 0})
    assert response.status_code == 200, response.text
    return response.json()


def test_a_template_gives_the_tamil_lines(api):
    query = {"disks": 4, "labels": "அ,ஆ,இ", "target": "ஆ", "format": "text", "template": TAMIL}
    lines = [TAMIL.format(disk=d, to=b, **{"from": a}) for d, a, b in TAMIL_MOVES]
    assert api.get("/v1/moves", **query).text.splitlines() == lines


@pytest.mark.parametrize("case", REFERENCE["recursive_text"]["cases"], ids=lambda c: c["length"])
def test_the_colour_recursions_give_the_published_lines(api, case):
    puzzle = {"variant": case["variant"], "disks": case["disks"], "method": "recursive"}
    text = api.get("/v1/moves", **puzzle, format="text", template="move disk from {from} to {to}")
    assert hashlib.sha256(text.content).hexdigest() == case["sha256"]
    assert text.headers["Hanoi-Items"] == str(case["length"])


def test_reference_lengths(api):
    for variant, lengths in REFERENCE["shortest_lengths"].items():
        assert {n: figures(api, variant=variant, disks=n)["total"] for n in lengths} == lengths
    for pegs, lengths in REFERENCE["frame_stewart"].items():
        assert {n: figures(api, pegs=pegs, disks=n)["total"] for n in lengths} == lengths


def one_colour(colors, sizes, color):
    return [size * colors + color for size in reversed(range(sizes))]


def test_the_towers_of_antwerpen_and_the_bicolor_swap(api):
    def antwerpen(sizes):
        towers = [one_colour(3, sizes, color) for color in (1, 2, 3)]
        return figures(api, variant="tricolor", start=towers, goal=[towers[2], *towers[:2]])

    def swap(sizes):
        start = [
            [2 * s + 1 + (sizes - 1 - s + b) % 2 for s in reversed(range(sizes))] for b in (0, 1)
        ]
        goal = [one_colour(2, sizes, 2), one_colour(2, sizes, 1), []]
        return figures(api, variant="bicolor", start=[*start, []], goal=goal)

    assert [int(antwerpen(sizes)["total"]) for sizes in range(1, 6)] == [5, 22, 62, 150, 334]
    assert [int(swap(sizes)["total"]) for sizes in range(1, 6)] == [3, 10, 29, 67, 147]


@pytest.mark.parametrize(
    ("fields", "optimality"),
    [
        ({"disks": 5, "method": "recursive"}, "proven"),
        ({"disks": 2, "variant": "bicolor", "method": "recursive"}, "proven"),
        ({"disks": 4, "variant": "bicolor", "method": "recursive"}, "no"),
        ({"disks": 20, "pegs": 4}, "proven"),
        ({"disks": 20, "pegs": 5}, "conjectured"),
        ({"start": "3,2/1///"}, "proven"),
    ],
)
def test_optimality_is_honest(api, fields, optimality):
    assert figures(api, **fields)["optimality"] == optimality


def test_sixty_four_disks_take_585_billion_years(api):
    page = figures(api, disks=64)
    assert (page["total"], page["years"], page["next"]) == (str(2**64 - 1), "5.849e11", None)


@pytest.mark.parametrize(
    ("disks", "offset"), [(64, 2**63 - 500), (1000, 3**630)], ids=["64", "1000"]
)
def test_a_page_from_deep_inside_follows_the_binary_rule(api, disks, offset):
    page = api.get("/v1/moves", disks=disks, offset=offset).json()
    assert page["items"] == [classic_move(disks, offset + n) for n in range(1, 1001)]


@pytest.mark.parametrize(
    "puzzle",
    [
        {"disks": 5, "labels": ["a b", "&?#", "塔/+"]},
        {"variant": "bicolor", "start": [[3], [4, 2], [1]]},
    ],
)
def test_next_links_walk_the_whole_list(api, puzzle):
    response, items = api.client.post("/v1/moves", json={**puzzle, "limit": 3}), []
    while following := response.json()["next"]:
        assert response.links["next"]["url"] == following
        items += response.json()["items"]
        response = api.get(following)
    assert (
        items + response.json()["items"]
        == api.client.post("/v1/moves", json=puzzle).json()["items"]
    )


def test_all_formats_hold_the_same_moves(api):
    puzzle = {"variant": "tricolor", "disks": 9, "labels": 'a"b,c;d,é', "offset": 5}
    items = api.get("/v1/moves", **puzzle).json()["items"]
    lines = api.get("/v1/moves", **puzzle, format="ndjson").text.splitlines()
    assert list(map(json.loads, lines)) == items
    table = api.get("/v1/moves", **puzzle, format="csv").text
    assert list(csv.DictReader(io.StringIO(table))) == [
        {k: str(v) for k, v in m.items()} for m in items
    ]
    assert (
        api.get("/v1/moves", **puzzle, format="csv", header="false").text == table.split("\n", 1)[1]
    )
    assert items[0] | {"size": (items[0]["disk"] + 2) // 3} == items[0]


def test_a_template_is_never_evaluated(api):
    template = "{0.__class__}{disk!r}%s{{to}}{from}"
    text = api.get("/v1/moves", disks=1, labels="{to},B,C", format="text", template=template).text
    assert text == "{0.__class__}{disk!r}%s{C}{to}\n"


def test_edges_of_a_list(api):
    assert api.get("/v1/moves", disks=0).json()["items"] == []
    assert api.get("/v1/moves", disks=0, format="text").text == ""
    assert api.get("/v1/moves", disks=3, source=" b", target="B").json()["total"] == "0"
    assert api.get("/v1/moves", disks=3, offset=10**50).json()["items"] == []
    assert len(api.get("/v1/moves", disks=20, limit=10**9).json()["items"]) == 10_000


@pytest.mark.parametrize(
    "fields",
    [
        {"disks": 0, "variant": "bicolor", "source": "B"},
        {"disks": 4, "variant": " BiColor", "source": "C", "target": "A"},
        {"variant": "bicolor", "start": "/4,3,2,1/"},
        {"variant": "tricolor", "start": "1/2/3", "goal": "3/2/1"},
        {"variant": "tricolor", "disks": 3, "source": "C", "goal": "3/2/1"},
        {"labels": [0, 1, 2, 3], "goal": [[2], [], [1], []], "source": 2, "method": None},
    ],
)
def test_an_echo_is_the_same_request(api, fields):
    page = figures(api, **fields)
    assert figures(api, **page["puzzle"]) == page


def test_position_and_hint(api):
    assert api.get("/v1/position", disks=64, step=2**63).json()["position"][2] == [64]
    advice = api.get("/v1/hint", start="2,1/3/", goal="[[3],[2,1],[]]").json()
    assert (advice["distance"], advice["move"]) == ("5", {"disk": 3, "from": "B", "to": "C"})
    assert sorted(option["distance"] for option in advice["options"]) == ["4", "6", "6"]


def test_the_hint_limits_that_variants_states_are_the_real_ones(api):
    limits = api.get("/v1/variants").json()["items"][0]["limits"]

    def hint(disks, pegs):
        start = [list(range(disks, 1, -1)), [1], *[[]] * (pegs - 2)]
        return api.client.post("/v1/hint", json={"start": start})

    assert (limits["max_job_disks"]["4"], limits["max_job_disks"]["5"]) == (21, 16)
    for pegs in (4, 5, 9):
        assert hint(limits["max_hint_disks"][str(pegs)], pegs).status_code == 200
        problem(hint(limits["max_hint_disks"][str(pegs)] + 1, pegs), 422, "needs-job")
        problem(hint(limits["max_job_disks"][str(pegs)] + 1, pegs), 422, "too-large")


def test_drawn_puzzles_are_at_their_distance_and_follow_their_seed(api):
    drawn = api.get("/v1/puzzles", disks=64, distance=10**18, count=3)
    assert drawn.headers["Cache-Control"] == "no-store"
    for item in drawn.json()["items"]:
        assert figures(api, start=item["start"], goal=item["goal"])["total"] == str(10**18)
    again = api.get("/v1/puzzles", disks=64, distance=10**18, count=3, seed=drawn.json()["seed"])
    assert (again.json(), "ETag" in again.headers) == (drawn.json(), True)
    problem(api.client.get("/v1/puzzles?disks=5&distance=32"), 422, "no-such-puzzle")


def test_an_entity_tag_spares_the_body(api):
    tag = {"If-None-Match": api.get("/v1/moves", disks=3).headers["ETag"]}
    assert api.client.get("/v1/moves?disks=3", headers=tag).status_code == 304
    assert api.client.get("/v1/moves?disks=4", headers=tag).status_code == 200
