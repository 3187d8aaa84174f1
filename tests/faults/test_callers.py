"""One caller's heavy use does not stop another."""

from contextlib import ExitStack
from functools import partial

import pytest

from tests.faults import loads
from tests.faults.faults import SABOTAGE, frozen, frozen_when
from tests.faults.loads import HEAVY, LIGHT
from tests.support.stack import Stack, eventually
from tests.support.wire import connected, head, status


@pytest.fixture(scope="module")
def stack():
    gated = [*SABOTAGE, "gates"]
    with Stack(**loads.SETTINGS, api_command=gated, lease_seconds=2, log_level="debug") as running:
        running.client.headers.update(LIGHT)
        yield running


def as_heavy(stack, method, path, **options):
    return stack.client.request(method, path, headers=HEAVY, **options).json()


def test_a_job_of_much_prose_keeps_its_lease_and_stops_at_its_cancel(stack):
    # Each line differs, and the work goes on for several leases.
    moves = "".join(f"{n}. Move disk 1 from A to B, which is move {n}\n" for n in range(19_000))
    items = [{"disks": 3, "moves": loads.prose(10_000_000), "extract": True}]
    items += [{"disks": 3, "moves": moves}] * 20
    # Minutes of work, so that the job is still there to cancel.
    items += [{**loads.search_of(20), "moves": "1BC"}] * 500
    job = as_heavy(stack, "POST", "/v1/jobs", json={"kind": "verify", "items": items})
    path = f"/v1/jobs/{job['id']}"
    eventually(lambda: int(as_heavy(stack, "GET", path)["progress"]["done"]) > 4, pause=0.2)
    claims_so_far = partial(stack.log, "worker", job_id=job["id"], message="chunk claimed")
    claimed_before = len(claims_so_far())
    # The cancel must meet a chunk at its start: one that is nearly done just finishes.
    with frozen_when(stack, lambda: len(claims_so_far()) > claimed_before):
        assert as_heavy(stack, "POST", f"{path}/cancel")["status"] == "cancelled"
    claims = claims_so_far()
    assert len({(claim["chunk"], claim["lane"]) for claim in claims}) == len(claims)
    assert eventually(lambda: stack.log("worker", job_id=job["id"], message="chunk abandoned"))


def test_a_batch_of_searches_lets_another_callers_search_in(stack):
    def long_claims():
        return [
            line["job_id"] for line in stack.log("worker", message="chunk claimed", lane="long")
        ]

    with loads.batch_of_searches(stack) as batch:
        eventually(lambda: batch["id"] in long_claims())
        with frozen(stack.lane("long")):
            job = stack.submit(kind="moves", **loads.search_of(18))
            claimed_before = len(long_claims())
        assert stack.ended(job)["status"] == "succeeded"
        assert job["id"] in long_claims()[claimed_before:][:3]


def test_keyless_pictures_leave_room_for_a_keyed_hint(stack):
    gate, start = stack.folder / "gate", "9,8,7,6,5,4,3,2/1//"
    with ExitStack() as held:
        request = head(f"GET /v1/pictures/moves.svg?start={start}", X_Gate=gate)
        pictures = [connected(stack, held, request) for _ in range(8)]
        stack.wait_until_under_way(computations=8)
        assert stack.get("/v1/hint", start=start).json()["distance"] == "40"
        gate.touch()
        assert set(map(status, pictures)) == {200}
