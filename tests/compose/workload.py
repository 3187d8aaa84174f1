"""Jobs whose every byte is checked: by the reference, by a replay, or by work done on the host."""

import hashlib
from contextlib import contextmanager
from functools import cache
from itertools import count, cycle, permutations

from tests.e2e.launching import output
from tests.faults.workload import digest
from tests.support import oracle
from tests.support.oracle import REFERENCE
from tests.support.stack import HANOI

_LISTING = REFERENCE["searched_listings"][1]
LISTED = {"kind": "solutions"} | {
    name: _LISTING[name] for name in ("variant", "disks", "max_length")
}
MOVES = {"kind": "moves", "disks": 64, "offset": 10**18, "limit": 100_000}
MANY_CHUNKS = {"kind": "solutions", "disks": 6, "max_length": 70, "limit": 400_000}
_HARD_PAIR = REFERENCE["large_searches"]["published"][2]
# A worker remembers its latest searches, so each has the pegs in another order.
_peg_orders = cycle(permutations(range(4)))
_tags = count()


def new_search():
    """A job of one chunk, which takes some seconds."""
    order = next(_peg_orders)
    ends = {end: [_HARD_PAIR[end][peg] for peg in order] for end in ("start", "goal")}
    return {"kind": "moves", **ends}


def _check_search(project, job, body):
    lines = project.get(job["result"], format="text").text.splitlines()
    moves = [(int(line[:-2]), *map("ABCD".index, line[-2:])) for line in lines]
    assert len(moves) == _HARD_PAIR["length"]
    assert oracle.replay("classic", body["start"], moves)[-1] == oracle.frozen(body["goal"])


@cache
def _digest_without_a_server(kind, **fields):
    disks = [fields.pop("disks")] if "disks" in fields else []
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in fields.items()]
    command = {"moves": "solve", "solutions": "solutions"}[kind]
    return hashlib.sha256(output(HANOI, command, *disks, *flags)).hexdigest()


def submit(project, *bodies):
    """Each job with its body. A tag makes each of them new."""
    return [(project.submit_when_ready(**body, tag=next(_tags)), body) for body in bodies]


def check_results(project, submitted):
    project.wait_for("/readyz")
    for job, body in submitted:
        assert project.ended(job)["status"] == "succeeded"
        if "start" in body:
            _check_search(project, job, body)
            continue
        expected = _LISTING["text_sha256"] if body == LISTED else _digest_without_a_server(**body)
        assert digest(project, "GET", job["result"], params={"format": "text"}) == expected


@contextmanager
def paused(*containers):
    output("docker", "pause", *containers)
    try:
        yield
    finally:
        output("docker", "unpause", *containers)


def under_way(project):
    """Submit jobs, and give them with the worker that is in the middle of the last one's chunk."""
    submitted = submit(project, MANY_CHUNKS, LISTED, MOVES, new_search())
    search = submitted[-1][0]
    holder = project.holder_of(search)
    assert project.job(search)["status"] == "running"
    return submitted, holder
