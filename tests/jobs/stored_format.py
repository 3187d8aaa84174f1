"""`python -m tests.jobs.stored_format` records what this release stores, once for each format.

Never rewrite a fixture: every later release must open all of them.
"""

import base64
import hashlib
import json
import re
from pathlib import Path

from hanoi_jobs.record import FORMAT
from tests.support.stack import Stack, eventually

FIXTURES = Path(__file__).with_name("fixtures")
_ANSWERS = [{"id": "a", "moves": "1AB 2AC 1BC"}, {"moves": "2AC"}, {"disk": 1}]
# Answers may gain members, as a job's items do if it was still queued at the upgrade.
_ADDED_SINCE_FORMAT_1 = re.compile(
    rb'"disks":\w+,"meta":null,|,"lines":.*?"first_wrong_position":\w+'
    rb'|,"doubts":\[\],"violations":\[\],"violation_count":0'
)
_JOBS = [
    {"kind": "moves", "variant": "tricolor", "disks": 60, "labels": "அ,ஆ,இ", "limit": 4_200_000},
    {"kind": "moves", "start": "11,9,4,1/10,8/7,3,2/6,5"},
    {"kind": "solutions", "disks": 5, "offset": 10**29, "limit": 40},
    {"kind": "solutions", "disks": 4, "max_length": 16},
    {"kind": "verify", "disks": 2, "items": _ANSWERS},
    {"kind": "audit", "disks": 1, "listing": "1 1AC\n2 1AC\n3 1AB"},
    {"kind": "moves", "disks": 1000, "allowed": "A>B,B>C,C>A,A>C", "offset": 10**99, "limit": 50},
    {"kind": "solutions", "start": "4,1/3/2", "goal": "4,3/1/2", "offset": 10**9, "limit": 40},
    {"kind": "solutions", "variant": "bicolor", "disks": 4, "min_length": 9, "max_length": 16},
    {"kind": "count", "variant": "tricolor", "disks": 3, "slack": 9},
    {"kind": "solutions", "variant": "bicolor", "disks": 8, "offset": 10**9, "limit": 40},
    {"kind": "distances", "pegs": 4, "disks": 6},
    {"kind": "count", "variant": "bicolor", "disks": 4, "allowed": "A>B,B>C,C>A"},
]


def outcome(stack, job):
    """The parts of an ended job that no release may change."""
    job = stack.ended(job)
    kept = {name: job[name] for name in ("id", "kind", "status", "request", "progress", "summary")}
    if job["status"] == "succeeded":
        form = "ndjson" if job["summary"] else "csv"
        result = stack.get(job["result"], format=form).content
        if job["kind"] == "verify":
            result = _ADDED_SINCE_FORMAT_1.sub(b"", result)
            assert kept["summary"].pop("doubtful") == 0
        if job["kind"] == "count":
            kept["summary"] = {"count": job["summary"]["count"]}
        kept["sha256"] = hashlib.sha256(result).hexdigest()
    elif (ready := int(job["progress"]["ready"])) > 0:
        kept["last_ready"] = stack.get(job["result"], offset=ready - 1, limit=1).json()["items"]
    return kept


def _encoded(value):
    return base64.b64encode(value).decode()


def dump(redis):
    """Field by field, since what DUMP gives depends on Redis's version."""
    keys = {}
    for key in sorted(set(redis.keys("hanoi:*")) - {b"hanoi:workers"}):
        if redis.type(key) == b"hash":
            keys[key.decode()] = {
                "hash": {k.decode(): _encoded(v) for k, v in sorted(redis.hgetall(key).items())}
            }
        elif redis.type(key) == b"zset":
            keys[key.decode()] = {
                "zset": {k.decode(): v for k, v in redis.zrange(key, 0, -1, withscores=True)}
            }
    return keys


def restore(redis, keys):
    for key, value in keys.items():
        if "hash" in value:
            redis.hset(key, mapping={k: base64.b64decode(v) for k, v in value["hash"].items()})
        else:
            redis.zadd(key, value["zset"])


def record():
    with Stack() as stack:
        jobs = [stack.run(**body) for body in _JOBS]
        stopped = stack.submit(kind="solutions", variant="bicolor", disks=6, max_length=45)
        eventually(lambda: stack.job(stopped)["progress"]["done"] != "0")
        stack.client.post(f"/v1/jobs/{stopped['id']}/cancel")
        growing = stack.submit(kind="count", variant="tricolor", disks=9, slack=13)
        eventually(lambda: stack.job(growing)["progress"]["done"] != "0")
        stack.kill("worker")
        assert stack.job(growing)["status"] == "running"
        jobs += [stopped, growing]
        # Unfinished jobs too: an upgrade may find them in any state.
        jobs += [stack.submit(**body, tag="queued") for body in (_JOBS[0], _JOBS[2], *_JOBS[4:])]
        jobs.append(stack.submit(kind="moves", disks=3))
        stack.client.post(f"/v1/jobs/{jobs[-1]['id']}/cancel")
        keys = dump(stack.redis)
        stack.start("worker")
        return {"jobs": [outcome(stack, job) for job in jobs], "keys": keys}


if __name__ == "__main__":
    with (FIXTURES / f"format-{FORMAT}.json").open("x") as file:
        file.write(json.dumps(record()) + "\n")
