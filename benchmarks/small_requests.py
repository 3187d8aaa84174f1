"""Pages, hints and solvers."""

import json
from functools import partial
from itertools import count
from random import Random

from benchmarks.harness import Row, answers_to, medians, requests_per_second, timed
from tests.support.oracle import classic_move, random_position, replay

_DIFFERENT = 500


def rates(stack):
    """Each kind of request goes round 500 random ones."""
    job, rng = stack.run(kind="moves", disks=26), Random(1)

    def pages(path, disks):
        offsets = [rng.randrange(2**disks - 1000) for _ in range(_DIFFERENT)]
        answers = answers_to(stack, (f"{path}offset={offset}" for offset in offsets))
        for offset, page in zip(offsets, answers.values(), strict=True):
            assert json.loads(page)["items"][999] == classic_move(disks, offset + 1000)
        return answers

    def hints():
        positions = (random_position("classic", 64, 3, rng) for _ in range(_DIFFERENT))
        starts = ["/".join(",".join(map(str, peg)) for peg in each) for each in positions]
        answers = answers_to(stack, (f"/v1/hint?start={start}" for start in starts))
        for advice in map(json.loads, answers.values()):
            assert min(int(o["distance"]) for o in advice["options"]) + 1 == int(advice["distance"])
        return answers

    kinds = {
        "A random page of 64 disks": pages("/v1/moves?disks=64&", 64),
        "A hint for a random position of 64 disks": hints(),
        "A random page of a job's moves": pages(f"{job['result']}?", 26),
    }
    asked = [answers_to(stack, ["/healthz"]), *kinds.values()]
    health, *others = medians(*(partial(requests_per_second, stack.port, each) for each in asked))
    for work, rate in zip(kinds, others, strict=True):
        detail = f"{rate:,.0f} against {health:,.0f} requests a second"
        yield Row(work, "`/healthz`", rate / health, detail)


def smallest_requests(stack):
    job = stack.run(kind="moves", disks=3)
    health = answers_to(stack, ["/healthz"])
    for work, path in (
        ("A page of 7 moves", "/v1/moves?disks=3"),
        ("A hint for 3 disks", "/v1/hint?disks=3"),
        ("A page of a job's 7 moves", job["result"]),
    ):
        ours, plain = medians(
            *(
                partial(requests_per_second, stack.port, each, connections=16)
                for each in (answers_to(stack, [path]), health)
            )
        )
        detail = f"{ours:,.0f} against {plain:,.0f} requests a second"
        yield Row(f"{work}, 16 connections", "`/healthz`", ours / plain, detail)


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
        lambda: 1 / requests_per_second(stack.port, {small: body}, 0.05, 1),
        rounds=21,
    )
    detail = f"{ours * 1000:.1f} against {plain * 1000:.2f} ms"
    yield Row("Tricolor 192, random positions: time", "3 disks", ours / plain, detail, at_most=100)
