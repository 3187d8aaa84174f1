"""The Python client, against curl and against a plain loop over pages."""

import hashlib
import subprocess

from benchmarks.harness import Row, medians, seconds_for, timed
from hanoi_client import Client

DOWNLOADED, LOOPED = 1 << 28, 1_000_000


def python_client(stack):
    file, digests = stack.folder / "moves", set()

    def seconds_to(download):
        seconds, _ = timed(download)
        with file.open("rb") as saved:
            digests.add(hashlib.file_digest(saved, "sha1").digest())
        file.unlink()
        return seconds

    def by_pages():
        disks, link = 0, "/v1/moves?disks=30&limit=10000"
        for _ in range(LOOPED // 10_000):
            page = stack.get(link).json()
            disks, link = disks + sum(move["disk"] for move in page["items"]), page["next"]
        return disks

    curl = "curl", "-sSfo", file, f"{stack.url}/v1/moves?disks=30&format=text&limit={DOWNLOADED}"
    with Client(stack.url) as client:
        ours, theirs = medians(
            lambda: seconds_to(lambda: client.moves(disks=30)[:DOWNLOADED].download(file)),
            lambda: seconds_to(lambda: subprocess.run(curl, check=True)),
        )
        assert len(digests) == 1
        yield Row(
            "Download 1 GB of moves",
            "curl",
            theirs / ours,
            f"{ours:.2f} against {theirs:.2f} s",
            0.7,
        )
        # Move n is of the disk that n's lowest set bit gives.
        disks = sum((n & -n).bit_length() for n in range(1, LOOPED + 1))
        ours, theirs = medians(
            lambda: seconds_for(
                lambda: sum(move["disk"] for move in client.moves(disks=30)[:LOOPED]), disks
            ),
            lambda: seconds_for(by_pages, disks),
        )
    detail = f"{ours:.2f} against {theirs:.2f} s"
    yield Row("Loop over a million moves", "pages of 10,000", theirs / ours, detail, 1)
