"""At the largest size of each sort of job, the short lane stays free and a cancel is noticed.

Both are measured in the workers' CPU time, which a busy machine does not change.
"""

from contextlib import suppress

import psutil
import pytest

from tests.faults import loads
from tests.support.stack import Stack, eventually

WIDEST = {"pegs": 16, "disks": 6}
LARGEST = {
    "moves by gates": {"kind": "moves", **loads.search_of(21)},
    "moves on five pegs": {"kind": "moves", "start": [list(range(16, 1, -1)), [1], [], [], []]},
    "moves by a plain search": {"kind": "moves", "variant": "cyclic", "pegs": 4, "disks": 14},
    "counted solutions": {"kind": "solutions", "disks": 10, "limit": 10**8},
    "filtered solutions": {"kind": "solutions", "disks": 6, "max_length": 90, "limit": 10**8},
    "searched solutions": {"kind": "solutions", **WIDEST, "slack": 0, "limit": 1},
    "a count on four pegs": {"kind": "count", "pegs": 4, "disks": 12, "slack": 9},
    "a count with colours": {"kind": "count", "variant": "tricolor", "disks": 12},
    "a frontier search": {"kind": "count", "variant": "bicolor", "disks": 6},
    "an audit": {"kind": "audit", **WIDEST, "listing": "1 1AB"},
    "verdicts": {"kind": "verify", "items": [{**loads.search_of(20), "moves": "1BC"}] * 20},
}


@pytest.fixture(scope="module")
def stack():
    with Stack(**loads.SETTINGS, workers=1, log_level="debug") as running:
        running.client.headers.update(loads.LIGHT)
        # Compiling cannot be interrupted, and happens once for an installation.
        running.run(kind="count", variant="bicolor", disks=2)
        running.run(kind="moves", **loads.search_of(12))
        yield running


def cpu_seconds(stack, lane=""):
    """Of the processes that compute a lane's chunks, ended ones included."""
    total = 0
    for worker in stack.family("worker")[0].children():
        if not lane or worker == stack.lane(lane)[0]:
            total += sum(worker.cpu_times()[2:4])
            for child in worker.children():
                with suppress(psutil.NoSuchProcess):
                    total += sum(child.cpu_times()[:2])
    return total


@pytest.mark.parametrize("sort", LARGEST)
def test_another_key_gets_its_turn_and_a_delete_ends_the_work(stack, sort):
    began = cpu_seconds(stack)
    job = stack.client.post("/v1/jobs", json=LARGEST[sort], headers=loads.HEAVY).json()
    eventually(lambda: cpu_seconds(stack) > began + 1)

    before = cpu_seconds(stack, "short")
    stack.run(kind="moves", disks=3, tag=sort)
    assert cpu_seconds(stack, "short") - before < 4

    deleted = stack.client.delete(f"/v1/jobs/{job['id']}", headers=loads.HEAVY)
    before = cpu_seconds(stack)
    assert deleted.status_code == 204

    def every_chunk_has_ended():
        lines = stack.log("worker", job_id=job["id"])
        claims = [line for line in lines if line["message"] == "chunk claimed"]
        return len(claims) == len([line for line in lines if "ms" in line])

    eventually(every_chunk_has_ended)
    assert cpu_seconds(stack) - before < 2
