"""`python -m benchmarks.every_solution`: stream all 6,563,711,232 four-disk solutions (1.6 TB)."""

import subprocess
import time

from benchmarks.harness import compiled, peak_megabytes
from tests.support.stack import Stack

COUNTS = (1, 2, 12, 1872, 6_563_711_232)
ALL_MOVES = 377_092_654_848


def solution(disks, index, source="A", spare="B", target="C"):
    """One solution by the plain recursion that defines the order."""
    if not disks:
        return []
    smaller, count = disks - 1, COUNTS[disks - 1]
    if index < count**2:
        first, last = divmod(index, count)
        return [
            *solution(smaller, first, source, target, spare),
            f"{disks}{source}{target}",
            *solution(smaller, last, spare, source, target),
        ]
    rest, last = divmod(index - count**2, count)
    return [
        *solution(smaller, rest // count, source, spare, target),
        f"{disks}{source}{spare}",
        *solution(smaller, rest % count, target, spare, source),
        f"{disks}{spare}{target}",
        *solution(smaller, last, source, spare, target),
    ]


def counted(port, offset, limit):
    """Rows, moves, bytes and rows sampled, of a window whose sampled rows must be right."""
    path = f"/v1/solutions?disks=4&format=text&offset={offset}&limit={limit}"
    command, samples = [compiled("count_rows"), str(port), path], 0
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as client:
        for line in client.stdout:
            place, *words = line.split()
            if place != "total":
                number = offset + int(place)
                assert words == [str(number), *solution(4, number - 1)], line
                samples += 1
    assert (client.returncode, place) == (0, "total")
    return *map(int, words), samples


if __name__ == "__main__":
    with Stack(workers=0, max_stream_bytes="4TiB", stall_seconds=3600) as stack:
        began = time.monotonic()
        rows, moves, size, samples = counted(stack.port, 0, COUNTS[4])
        assert (rows, moves) == (COUNTS[4], ALL_MOVES), (rows, moves)
        print(
            f"{rows:,} rows, {moves:,} moves, {size:,} bytes in {time.monotonic() - began:,.0f} s; "
            f"{samples:,} sampled rows are right; "
            f"the API peaked at {peak_megabytes(stack.family('api')):.0f} MB"
        )
