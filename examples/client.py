#!/usr/bin/env python3
"""Submit a job, wait for it, page through its moves, download them and have them graded.

Usage: [HANOI_URL=http://127.0.0.1:8000] [HANOI_KEY=...] examples/client.py [DISKS]

It needs only the standard library. Every request here is safe to repeat.
"""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import Request, urlopen

BASE = (os.environ.get("HANOI_URL") or "http://127.0.0.1:8000").rstrip("/") + "/"
WORTH_REPEATING = (429, 502, 503, 504)
TRIES = 60


def send(path: str, body: object = None, **headers: str) -> HTTPResponse:
    """Our own paths have no leading slash. The server's links do, and carry a proxy's prefix."""
    if key := os.environ.get("HANOI_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    data = None
    if body is not None:
        data, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
    return urlopen(Request(urljoin(BASE, path), data, headers), timeout=60)


def persistently(attempt: Callable[[], object]):
    """Rides out a restart, a proxy's error and a rate limit."""
    for _ in range(TRIES):
        try:
            return attempt()
        except HTTPError as error:
            # A problem's `detail` says what to change. A proxy's error page has none.
            is_problem = error.headers.get_content_type() == "application/problem+json"
            reason = json.load(error)["detail"] if is_problem else str(error)
            if error.code not in WORTH_REPEATING:
                break
            pause = error.headers.get("Retry-After", "")
            time.sleep(int(pause) if pause.isdigit() else 1)
        except (OSError, HTTPException) as error:
            reason = str(error)
            time.sleep(1)
    sys.exit(reason)


def call(path: str, body: object = None, **headers: str) -> dict:
    def attempt() -> dict:
        with send(path, body, **headers) as response:
            return json.load(response)

    return persistently(attempt)


def download(link: str, file: Path) -> None:
    """For formats with one line to an item. After a break it goes on from the last whole line."""
    lines = 0

    def attempt() -> None:
        nonlocal lines
        with send(f"{link}&offset={lines}") as response:
            expected = lines + int(response.headers["Hanoi-Items"])
            for line in response:
                if line.endswith(b"\n"):
                    saved.write(line)
                    lines += 1
        if lines != expected:
            raise ConnectionError("the download broke off")

    with file.open("wb") as saved:
        persistently(attempt)


def finished(job: dict) -> dict:
    # The server holds each poll until the job ends, for up to 20 seconds.
    while job["status"] in ("queued", "running"):
        job = call(f"v1/jobs/{job['id']}", Prefer="wait=20")
    return job


def main(disks: str = "10") -> None:
    job = finished(call("v1/jobs", {"kind": "moves", "disks": disks}))
    print("job", job["status"])

    # The result of a failed or cancelled job is a problem that says why.
    count, pages, link = 0, 0, f"{job['result']}?limit=400"
    while link:
        page = call(link)
        count, pages, link = count + len(page["items"]), pages + 1, page["next"]
    print(f"read {count} moves in {pages} pages")

    with tempfile.TemporaryDirectory() as folder:
        download(f"{job['result']}?format=text", file := Path(folder, "moves.txt"))
        verdict = call("v1/verify", {"disks": disks, "moves": file.read_text()})
    print(json.dumps({"solved": verdict["solved"], "optimal": verdict["optimal"]}))


if __name__ == "__main__":
    main(*sys.argv[1:])
