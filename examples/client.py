#!/usr/bin/env python3
"""Submit a job, wait for it, page through its moves and have them graded. Standard library only.

Usage: [HANOI_URL=http://127.0.0.1:8000] [HANOI_KEY=...] examples/client.py [DISKS]
"""

import json
import os
import shutil
import sys
from http.client import HTTPResponse
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

BASE = (os.environ.get("HANOI_URL") or "http://127.0.0.1:8000").rstrip("/")


def send(path: str, body: object = None, **headers: str) -> HTTPResponse:
    if key := os.environ.get("HANOI_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    data = None
    if body is not None:
        data, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
    try:
        return urlopen(Request(BASE + path, data, headers), timeout=60)
    except HTTPError as problem:
        # A problem's `detail` says what to change.
        sys.exit(json.load(problem)["detail"])


def call(path: str, body: object = None, **headers: str) -> dict:
    with send(path, body, **headers) as response:
        return json.load(response)


def download(path: str, file: Path) -> None:
    with send(path) as response, file.open("wb") as saved:
        shutil.copyfileobj(response, saved)


def finished(job: dict) -> dict:
    # The server holds each poll until the job ends, for up to 20 seconds.
    while job["status"] in ("queued", "running"):
        job = call(f"/v1/jobs/{job['id']}", Prefer="wait=20")
    return job


def main(disks: str = "10") -> None:
    job = finished(call("/v1/jobs", {"kind": "moves", "disks": disks}))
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
