"""Mixed jobs, each with a way to get the same bytes without the store."""

import hashlib
import json
from collections import Counter
from functools import cache

from hanoi_core import THOROUGH, enumerate_solutions
from tests.support.oracle import REFERENCE, random_position

LONG_SEARCH = {"start": [list(range(21, 1, -1)), [], [1], []], "target": "D"}
_TRILLIONS = REFERENCE["counts_without_walking"]["bounded"][4]
SEARCHED = {name: _TRILLIONS[name] for name in ("variant", "disks", "slack")}


def moves_job(rng):
    puzzle = rng.choice(
        [
            {"disks": 64},
            {"disks": 40, "variant": "cyclic"},
            {"disks": 90, "variant": "tricolor"},
            {"disks": 500, "pegs": 4},
        ]
    )
    return {"kind": "moves", **puzzle, "offset": rng.randrange(10**9), "limit": 1_400_000}


def solutions_job(rng):
    return {"kind": "solutions", "disks": 4, "offset": rng.randrange(10**9), "limit": 600_000}


def filtered_job(rng):
    window = {"offset": rng.randrange(10**6), "limit": 70_000}
    return {"kind": "solutions", "disks": 6, "max_length": 70, **window}


def search_job(rng):
    start, goal = (random_position("classic", 16, 4, rng) for _ in range(2))
    return {"kind": "moves", "start": start, "goal": goal}


def verify_job(rng):
    moves = ["1AB", "1AC", "2AB", "2AC", "1BC", "1CB"]
    answers = [" ".join(rng.choices(moves, k=3)) for _ in range(4)]
    return {
        "kind": "verify",
        "disks": 3,
        "items": [{"moves": a} for a in rng.choices(answers, k=400)],
    }


def audit_job(rng):
    return {"kind": "audit", "disks": 1, "listing": "1 1AC\n" * rng.randrange(20_000, 30_000)}


def searched_job(_rng):
    return {"kind": "solutions", **SEARCHED}


def mixed_jobs(rng):
    """Three jobs, of which the last has several chunks and takes long enough to be hit."""
    makers = [moves_job, solutions_job, filtered_job, search_job, verify_job, audit_job]
    return [
        {**make(rng), "tag": rng.getrandbits(48)} for make in (*rng.sample(makers, 2), searched_job)
    ]


def digest(stack, method, path, **request):
    hashed, identity = hashlib.sha256(), {"Accept-Encoding": "identity"}
    with stack.client.stream(method, path, headers=identity, **request) as response:
        assert response.status_code == 200, response.read()
        for block in response.iter_raw():
            hashed.update(block)
    return hashed.hexdigest()


def check_result(stack, body, job):
    assert job["status"] == "succeeded", job
    fields = {name: value for name, value in body.items() if name not in ("kind", "tag")}
    if body["kind"] in ("verify", "audit"):
        lines = stack.get(job["result"], format="ndjson").text.splitlines()
        _check_records(stack, body, list(map(json.loads, lines)))
    elif fields == SEARCHED:
        _check_searched(stack, job)
    elif "start" in body:
        # No direct route searches this far, so the moves are replayed.
        moves = stack.get(job["result"], format="text").text
        assert stack.client.post("/v1/verify", json={**fields, "moves": moves}).json()["solved"]
    else:
        direct = digest(stack, "POST", f"/v1/{body['kind']}", json={**fields, "format": "text"})
        assert digest(stack, "GET", job["result"], params={"format": "text"}) == direct


@cache
def _searched_rows():
    """The total, and some 50 rows from all over."""
    total, whole = int(_TRILLIONS["count"]), enumerate_solutions(**SEARCHED, effort=THOROUGH)
    offsets = [*range(0, total, total // 40), *(10**n for n in range(13)), total - 1]
    return total, {offset: next(whole.solutions(offset, 1)) for offset in offsets}


def _check_searched(stack, job):
    total, rows = _searched_rows()
    assert job["progress"]["total"] == str(total)
    for offset, row in rows.items():
        moves = [f"{move.disk}{move.source}{move.target}" for move in row.moves]
        stored = stack.get(job["result"], offset=offset, limit=1, format="text").text
        assert stored.split() == [str(row.number), *moves]


def _check_records(stack, body, records):
    if body["kind"] == "audit":
        assert [finding["row"] for finding in records] == [
            *range(2, body["listing"].count("\n") + 1)
        ]
        return
    answers = [item["moves"] for item in body["items"]]
    direct = {a: stack.client.post("/v1/verify?disks=3", content=a).json() for a in set(answers)}
    assert [record["verdict"] for record in records] == [direct[answer] for answer in answers]


def check_no_finished_chunk_was_computed_again(stack):
    stored = Counter()
    for entry in stack.log("worker"):
        chunk = entry.get("job_id"), entry.get("chunk")
        if entry["message"] in ("chunk claimed", "chunk stored"):
            assert not stored[chunk], entry
            stored[chunk] += entry["message"] == "chunk stored"
    assert stored.total()
