from itertools import pairwise
from xml.etree import ElementTree

import pytest

from tests.support.stack import problem

SVG = "{http://www.w3.org/2000/svg}"


def drawn(api, name, **query):
    response = api.get(f"/v1/pictures/{name}.svg", **query)
    assert response.headers["Content-Type"].startswith("image/svg+xml")
    return ElementTree.fromstring(response.content)


def by_id(root, name):
    return root.find(f".//*[@id='{name}']")


def point(text):
    return tuple(map(float, text.removeprefix("translate(").removesuffix(")").split()))


def test_disks_are_drawn_on_their_pegs_in_order(api):
    root = drawn(api, "position", disks=3, step=4)
    one, two, three = (point(by_id(root, f"disk-{disk}").get("transform")) for disk in (1, 2, 3))
    assert one[0] == two[0] < three[0]
    assert one[1] < two[1] == three[1]


def test_a_position_needs_no_search(api):
    start = ",".join(map(str, range(40, 1, -1))) + "/1//"
    assert by_id(drawn(api, "position", start=start), "disk-40") is not None


def test_an_animation_ends_on_the_goal_as_the_still_picture_shows_it(api):
    moving = drawn(api, "moves", disks=6, variant="tricolor")
    still = drawn(api, "position", disks=6, variant="tricolor", step=20)
    lift = float(moving.get("height")) - float(still.get("height"))
    for disk in range(1, 7):
        group, (x, y) = (
            by_id(moving, f"disk-{disk}"),
            point(by_id(still, f"disk-{disk}").get("transform")),
        )
        animation = group.find(f"{SVG}animateTransform")
        times = list(map(float, animation.get("keyTimes").split(";")))
        assert (times[0], times[-1], times) == (0, 1, sorted(times))
        assert point(animation.get("values").split(";")[-1]) == (x, y + lift)


def test_the_longest_solution_covers_the_graph_along_equal_edges(api):
    root = drawn(api, "graph", disks=3, number=1872)
    numbers = list(map(float, by_id(root, "path").get("points").split()))
    path = list(map(complex, numbers[::2], numbers[1::2]))
    assert len(set(path)) == by_id(root, "positions").get("d").count("M") == 27
    assert by_id(root, "moves").get("d").count("M") == 39
    assert all(abs(a - b) == pytest.approx(70, abs=0.3) for a, b in pairwise(path))


@pytest.mark.parametrize("name", ["position", "moves", "graph"])
def test_labels_stay_text(api, name):
    labels = ["<script>x</script>", "அ&\"'", "]]>塔"]
    root = drawn(api, name, disks=2, labels=",".join(labels))
    assert set(labels) <= {element.text for element in root.iter(f"{SVG}text")}
    assert not list(root.iter(f"{SVG}script"))


@pytest.mark.parametrize(
    ("url", "name", "words"),
    [
        ("position.svg?disks=101", "invalid-request", "at most 100"),
        ("moves.svg?disks=11", "too-large", "step=1024"),
        ("graph.svg?disks=7", "invalid-request", "at most 6"),
        ("graph.svg?disks=2&variant=bicolor", "invalid-request", "three pegs"),
        ("graph.svg?disks=2&number=13", "invalid-request", "1 to 12"),
        ("graph.svg?disks=2&step=4", "invalid-request", "0 to 3"),
    ],
)
def test_limits_are_stated(api, url, name, words):
    assert words in problem(api.client.get(f"/v1/pictures/{url}"), 422, name)["detail"]


@pytest.mark.parametrize("labels", ["A,B,C", "1,11,2", "left peg,a b,அ"])
def test_given_moves_are_drawn_as_their_numbered_solution_is(api, labels):
    puzzle = {"disks": 3, "labels": labels}
    (row,) = api.get("/v1/solutions", **puzzle, offset=99, limit=1).json()["items"]
    given = {"moves": " ".join(row["moves"]).upper()}
    for path in ("position", *(f"pictures/{name}.svg" for name in ("position", "moves", "graph"))):
        drawn = (
            api.get(f"/v1/{path}", **puzzle, **how, step=5) for how in (given, {"number": 100})
        )
        assert next(drawn).content == next(drawn).content
    posted = api.client.post(
        "/v1/position", json=puzzle | {"moves": row["moves"], "step": row["length"]}
    )
    assert posted.json()["position"] == [[], [], [3, 2, 1]]


def test_given_moves_need_not_solve_but_must_be_legal(api):
    assert "playing 2 moves" in api.get("/v1/pictures/moves.svg", disks=3, moves="1AC, 1CA").text
    for query, words in (
        ({"moves": "1AC 2AC"}, "move 2, '2AC', is not legal there, as these are: 2AB 1CA 1CB"),
        ({"moves": "2AC"}, "move 1, '2AC'"),
        ({"moves": "1AC", "variant": "cyclic"}, "move 1, '1AC'"),
        ({"moves": "1AC", "number": 1}, "give only one"),
        ({"moves": "1AC", "step": 2}, "from 0 to 1"),
    ):
        refusal = api.client.get("/v1/pictures/position.svg", params={"disks": 3} | query)
        assert words in problem(refusal, 422, "invalid-request")["detail"]
