"""Jobs, from the submit to the last byte of the result."""

import sys
from functools import partial
from itertools import count

from benchmarks.bare_celery import make_app
from benchmarks.every_solution import counted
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

_tags = count()


def submitted(stack, **body):
    """A new job that has succeeded."""
    request = {"json": {**body, "tag": next(_tags)}, "headers": {"Prefer": "wait=30"}}
    job = stack.client.post("/v1/jobs", **request).json()
    assert job["status"] == "succeeded"
    return job


def seconds_to_the_last_byte(stack, size, **body):
    waited, job = timed(lambda: submitted(stack, **body))
    return waited + download_seconds(stack.port, f"{job['result']}?format=text", size)


def bytes_in_redis(stack, **body):
    job = submitted(stack, **body)
    return sum(stack.redis.memory_usage(f"hanoi:{key}:{job['id']}", 0) for key in ("job", "data"))


def tiny_job(stack):
    def moves():
        return stack.get(submitted(stack, kind="moves", disks=3)["result"]).json()["items"]

    stack.start("bare", [sys.executable, "-m", "benchmarks.bare_celery", "--concurrency=2"])
    with make_app(stack.private.url) as bare:
        ours, theirs = medians(
            lambda: seconds_for(moves, [classic_move(3, number) for number in range(1, 8)]),
            lambda: seconds_for(lambda: bare.send_task("echo", [7]).get(60), 7),
            rounds=101,
        )
    stack.kill("bare")
    detail = f"{ours * 1000:.1f} against {theirs * 1000:.1f} ms"
    yield Row("A tiny new job: time", "a bare Celery round trip", ours / theirs, detail, at_most=5)


def billion_moves(stack):
    _, moves, size = replayed(stack, "classic", 30)

    to_the_last_byte = partial(seconds_to_the_last_byte, stack, size, kind="moves", disks=30)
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
    stored = bytes_in_redis(stack, kind="moves", disks=30)
    yield Row(f"{work}: Redis", "", stored / 1e6, "", at_most=64, unit="MB")


def many_solutions(stack):
    offset, limit = 3_000_000_000, 20_000_000
    body = {"kind": "solutions", "disks": 4, "offset": offset, "limit": limit}
    rows, _, size, _ = counted(stack.port, offset, limit)
    assert rows == limit
    path = f"/v1/solutions?disks=4&format=text&offset={offset}&limit={limit}"
    job, direct = medians(
        partial(seconds_to_the_last_byte, stack, size, **body),
        partial(download_seconds, stack.port, path, size),
    )
    work, detail = "A job for 20 million classic solutions", f"{job:.1f} against {direct:.1f} s"
    yield Row(f"{work}: time", "the direct route", job / direct, detail, at_most=1.5)
    stored = bytes_in_redis(stack, **body) / limit
    yield Row(f"{work}: Redis", "", stored, "", at_most=8, unit="bytes a solution")


def memory(stack):
    processes = [process for role in ("api", "worker", "redis") for process in stack.family(role)]
    work = "The largest process in the rows above"
    yield Row(work, "", peak_megabytes(processes), "peak resident", at_most=300, unit="MB")
