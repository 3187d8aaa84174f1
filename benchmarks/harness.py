"""Measuring: interleaved medians, plain socket clients, and the baselines' programs."""

import json
import re
import selectors
import socket
import subprocess
import time
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from itertools import cycle
from pathlib import Path
from statistics import median

from tests.support.stack import ROOT

ROUNDS = 5
_BUFFER = bytearray(1 << 20)


@dataclass
class Row:
    work: str
    baseline: str
    value: float
    """A ratio, unless `unit` says otherwise."""
    detail: str
    at_least: float | None = None
    at_most: float | None = None
    unit: str = "x"

    def __str__(self):
        reach, holds = "", "reported"
        if self.at_least is not None:
            reach, holds = (
                f"at least {self.at_least:g}",
                "yes" if self.value >= self.at_least else "NO",
            )
        if self.at_most is not None:
            reach, holds = (
                f"at most {self.at_most:g}",
                "yes" if self.value <= self.at_most else "NO",
            )
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        cells = (self.work, self.baseline, f"{value} {self.unit}", reach, holds, self.detail)
        return f"| {' | '.join(cells)} |"


def medians(*measurements, rounds=ROUNDS):
    """Each measurement in turn, round after round, so that all meet the same machine."""
    results = [[measure() for measure in measurements] for _ in range(rounds)]
    return [median(column) for column in zip(*results, strict=True)]


def timed(work):
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def seconds_for(work, expected):
    seconds, result = timed(work)
    assert result == expected, (result, expected)
    return seconds


def download(port, path, headers=""):
    """The bytes on the wire, which are read and dropped. The stream must end as a whole one."""
    with socket.create_connection(("127.0.0.1", port)) as connection:
        request = f"GET {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\n{headers}\r\n"
        connection.sendall(request.encode())
        assert connection.recv(12, socket.MSG_WAITALL) == b"HTTP/1.1 200"
        total, ending = 0, b""
        while size := connection.recv_into(_BUFFER):
            total += size
            ending = (ending + _BUFFER[max(0, size - 5) : size])[-5:]
    assert ending == b"0\r\n\r\n"
    return total


def download_seconds(port, path, size):
    """`size` is that of a body which was checked; headers and framing add a little."""
    seconds, total = timed(lambda: download(port, path))
    assert size <= total < size * 1.001, (size, total)
    return seconds


def requests_per_second(port, answers, seconds=1.5, connections=2):
    """Over kept-alive connections. `answers` maps paths, asked in turn, to their right bodies."""
    turns, answered = cycle(answers.items()), 0

    def ask(connection):
        path, expected[connection] = next(turns)
        connection.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())

    with ExitStack() as held:
        selector, expected = held.enter_context(selectors.DefaultSelector()), {}
        for _ in range(connections):
            connection = held.enter_context(socket.create_connection(("127.0.0.1", port)))
            selector.register(connection, selectors.EVENT_READ, bytearray())
            ask(connection)
        began = time.perf_counter()
        while (elapsed := time.perf_counter() - began) < seconds:
            for (connection, _, _, received), _ in selector.select(5):
                received += memoryview(_BUFFER)[: connection.recv_into(_BUFFER)]
                if len(received) - received.find(b"\r\n\r\n") - 4 >= len(expected[connection]):
                    assert received.endswith(expected[connection]), received[:500]
                    received.clear()
                    answered += 1
                    ask(connection)
    return answered / elapsed


def answers_to(stack, paths):
    return {path: stack.get(path).content for path in paths}


def peak_megabytes(processes):
    """The highest that any of them has been."""
    statuses = (Path(f"/proc/{process.pid}/status").read_text() for process in processes)
    return max(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) for status in statuses) * 1024 / 1e6


@cache
def compiled(name):
    program = ROOT / "build" / name
    program.parent.mkdir(exist_ok=True)
    source = Path(__file__).with_name("c") / f"{name}.c"
    subprocess.run(["cc", "-O3", "-march=native", "-o", program, source], check=True)
    return str(program)


def peer(*arguments):
    """What `peers.py` measures, in the environment that holds the peers."""
    command = [ROOT / ".venv-peers/bin/python", Path(__file__).with_name("peers.py"), *arguments]
    return json.loads(
        subprocess.run(command, check=True, capture_output=True).stdout.splitlines()[-1]
    )
