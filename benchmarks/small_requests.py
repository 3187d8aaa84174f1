"""Pages, hints and solvers."""

import json
from functools import partial
from itertools import count
from random import Random

from benchmarks.harness import Row, medians, requests_a_second, timed
from tests.support.oracle import classic_move, random_position, replay


def rates(stack):
    job = stack.run(kind="moves", disks=26)
    start = "/".join(
        ",".join(map(str, peg)) for peg in random_position("classic", 64, 3, Random(1))
    )
    paths = {
        "health": "/healthz",
        "first": "/v1/moves?disks=64",
        "deep": f"/v1/moves?disks=64&offset={2**63 - 1}",
        "hint": f"/v1/hint?start={start}",
        "stored": f"{job['result']}?offset=40000001",
    }
    bodies = {name: stack.get(path).content for name, path in paths.items()}
    for name, disks, offset in (
        ("first", 64, 0),
        ("deep", 64, 2**63 - 1),
        ("stored", 26, 40000001),
    ):
        expected = [classic_move(disks, offset + number) for number in range(1, 1001)]
        assert json.loads(bodies[name])["items"] == expected
    assert (
        json.loads(bodies["hint"])["move"]
        == stack.get(f"/v1/moves?start={start}").json()["items"][0]
    )
    measures = (
        partial(requests_a_second, stack.port, {paths[name]: bodies[name]}) for name in paths
    )
    rate = dict(zip(paths, medians(*measures, rounds=5), strict=True))

    def row(work, name, reach):
        detail = f"{rate[name]:,.0f} against {rate['health']:,.0f} requests a second"
        return Row(work, "`/healthz`", rate[name] / rate["health"], detail, reach)

    deep = "A page at move 2^63 of 64 disks"
    yield Row(f"{deep}: time", "the first page", rate["first"] / rate["deep"], "", at_most=1.5)
    yield row(deep, "deep", 0.4)
    yield row("A hint for 64 disks", "hint", 0.4)
    yield row("A page of a job's result", "stored", 0.3)


def first_page(stack, variant, disks, seeds):
    """Seconds for a pair of positions that the server has not seen."""
    rng = Random(next(seeds))
    start, goal = (random_position(variant, disks, 3, rng) for _ in range(2))
    body = json.dumps({"variant": variant, "start": start, "goal": goal})
    seconds, response = timed(lambda: stack.client.post("/v1/moves", content=body))
    moves = [
        (m["disk"], "ABC".index(m["from"]), "ABC".index(m["to"])) for m in response.json()["items"]
    ]
    assert len(replay(variant, start, moves[:50])) > 1
    return seconds


def growth(stack):
    page = partial(first_page, stack, seeds=count())
    for variant, most in (
        ("classic", 1000),
        ("cyclic", 1000),
        ("linear", 1000),
        ("bicolor", 300),
        ("tricolor", 300),
    ):
        small, large = medians(
            partial(page, variant, most // 10), partial(page, variant, most), rounds=21
        )
        detail = f"{large * 1000:.1f} against {small * 1000:.1f} ms"
        yield Row(
            f"First page of {variant} {most}: time",
            f"{most // 10} disks",
            large / small,
            detail,
            at_most=100,
        )
    small = "/v1/moves?disks=3"
    body = stack.get(small).content
    ours, plain = medians(
        partial(page, "tricolor", 192),
        lambda: 1 / requests_a_second(stack.port, {small: body}, 0.05, 1),
        rounds=21,
    )
    detail = f"{ours * 1000:.1f} against {plain * 1000:.2f} ms"
    yield Row("Tricolor 192, random positions: time", "3 disks", ours / plain, detail, at_most=100)
