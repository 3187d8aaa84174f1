"""Jobs, from submit to `succeeded` unless a row says otherwise."""

import sys
from functools import partial
from itertools import count

from benchmarks.bare_celery import make_app
from benchmarks.every_solution import solution
from benchmarks.harness import (
    Row,
    download_seconds,
    medians,
    peak_megabytes,
    peer,
    seconds_for,
    timed,
)
from benchmarks.streams import PEERS, replayed
from tests.support.oracle import classic_move
from tests.support.stack import Stack

_tags = count()


def run(stack, last_item, **body):
    """Seconds for a new job, and the Redis memory that it takes."""
    request = {"json": {**body, "tag": next(_tags)}, "headers": {"Prefer": "wait=30"}}
    seconds, response = timed(lambda: stack.client.post("/v1/jobs", **request))
    job = response.json()
    last = stack.get(job["result"], offset=int(job["progress"]["total"]) - 1).json()["items"]
    assert (job["status"], last) == ("succeeded", [last_item])
    size = sum(stack.redis.memory_usage(f"hanoi:{key}:{job['id']}", 0) for key in ("job", "data"))
    return seconds, size


def tiny_job(stack):
    stack.start("bare", [sys.executable, "-m", "benchmarks.bare_celery", "--concurrency=2"])
    with make_app(stack.private.url) as bare:
        ours, theirs = medians(
            lambda: run(stack, classic_move(3, 7), kind="moves", disks=3)[0],
            lambda: seconds_for(lambda: bare.send_task("echo", [7]).get(60), 7),
            rounds=101,
        )
    stack.kill("bare")
    detail = f"{ours * 1000:.1f} against {theirs * 1000:.1f} ms"
    yield Row("A tiny new job: time", "a bare Celery round trip", ours / theirs, detail, at_most=5)


def billion_moves(stack):
    _, moves, size = replayed(stack, "classic", 30)

    def to_the_last_byte():
        body = {"kind": "moves", "disks": 30, "tag": next(_tags)}
        waited, job = timed(lambda: stack.run(**body))
        return waited + download_seconds(stack.port, f"{job['result']}?format=text", size)

    seconds, *rates = medians(
        to_the_last_byte, *(partial(peer, "generate", name) for name in PEERS)
    )
    work = "A job for 30 disks"
    yield Row(
        f"{work}, to the last byte",
        "the fastest peer",
        moves / seconds / max(rates),
        f"{seconds:.2f} s",
        100,
    )
    stored = run(stack, classic_move(30, 2**30 - 1), kind="moves", disks=30)[1]
    yield Row(f"{work}: Redis", "", stored / 1e6, "", at_most=64, unit="MB")


def many_solutions(stack):
    offset, limit = 3_000_000_000, 20_000_000
    moves = solution(4, offset + limit - 1)
    last = {"number": str(offset + limit), "length": len(moves), "moves": moves}
    job = partial(run, last_item=last, kind="solutions", disks=4, offset=offset, limit=limit)
    with Stack(workers=1) as single:
        two, one = medians(lambda: job(stack)[0], lambda: job(single)[0], rounds=51)
    work = "A job for 20 million solutions"
    yield Row(
        f"{work}, two processes", "one process", one / two, f"{two:.3f} against {one:.3f} s", 1.6
    )
    yield Row(f"{work}: Redis", "", job(stack)[1] / limit, "", at_most=8, unit="bytes a solution")


def memory(stack):
    processes = [process for role in ("api", "worker", "redis") for process in stack.family(role)]
    work = "The largest process in the rows above"
    yield Row(work, "", peak_megabytes(processes), "peak resident", at_most=300, unit="MB")
