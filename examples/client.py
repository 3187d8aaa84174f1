#!/usr/bin/env python3
"""Submit a job, wait for it, page through its moves and have them graded. Standard library only.

Usage: [HANOI_URL=http://127.0.0.1:8000] [HANOI_KEY=...] examples/client.py [DISKS]
"""

import json
import os
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

BASE = (os.environ.get("HANOI_URL") or "http://127.0.0.1:8000").rstrip("/")


def call(path: str, body: object = None, **headers: str) -> dict:
    if key := os.environ.get("HANOI_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    data = None
    if body is not None:
        data, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
    try:
        with urlopen(Request(BASE + path, data, headers), timeout=60) as response:
            return json.load(response)
    except HTTPError as problem:
        # A problem's `detail` says what to change.
        sys.exit(json.load(problem)["detail"])


def main(disks: str = "10") -> None:
    job = call("/v1/jobs", {"kind": "moves", "disks": disks})

    # The server holds each poll until the job ends, for up to 20 seconds.
    while job["status"] in ("queued", "running"):
        job = call(f"/v1/jobs/{job['id']}", Prefer="wait=20")
    print("job", job["status"])

    # The result of a failed or cancelled job is a problem that says why.
    moves, pages, path = [], 0, f"{job['result']}?limit=400"
    while path:
        page = call(path)
        moves += page["items"]
        pages, path = pages + 1, page["next"]
    print(f"read {len(moves)} moves in {pages} pages")

    verdict = call("/v1/verify", {"disks": disks, "labels": ["A", "B", "C"], "moves": moves})
    print(json.dumps({"solved": verdict["solved"], "optimal": verdict["optimal"]}))


if __name__ == "__main__":
    main(*sys.argv[1:])
