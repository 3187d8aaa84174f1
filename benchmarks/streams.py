"""Bulk downloads."""

import hashlib
import subprocess
import sys
from contextlib import suppress
from functools import partial
from urllib.parse import urlencode

from benchmarks.ceiling import BLOCK_SIZES
from benchmarks.every_solution import counted
from benchmarks.harness import (
    Row,
    compiled,
    download,
    download_seconds,
    medians,
    peak_megabytes,
    peer,
    seconds_for,
    timed,
)
from hanoi_core.rendering.style import BLOCK_BYTES
from tests.support.oracle import COLORS
from tests.support.stack import Stack, eventually, free_port

PEERS = ("hanoi-viz", "k-peg-hanoi", "reasoning-gym")
_STREAM_BYTES = 1_000_000_000
_IDENTITY = {"Accept-Encoding": "identity"}


def replayed(stack, variant, disks, form="text", limit=None):
    """A path from the first move on, with its moves and bytes, once a replay has found it legal."""
    puzzle = {"variant": variant, "disks": disks}
    query = {**puzzle, "format": form, "header": "false", **({"limit": limit} if limit else {})}
    path, size = f"/v1/moves?{urlencode(query)}", 0
    rules = (disks, COLORS.get(variant, 1), int(variant == "cyclic"))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([compiled("replay"), *map(str, rules)], **pipes) as replay,
        stack.client.stream("GET", path, headers=_IDENTITY) as response,
    ):
        for block in response.iter_raw():
            size += replay.stdin.write(block)
        moves, position = replay.communicate()[0].decode().split()
    expected = stack.get("/v1/position", **puzzle, step=response.headers["Hanoi-Items"]).json()
    assert moves == expected["step"]
    assert position == "/".join(",".join(map(str, peg)) for peg in expected["position"])
    return path, int(moves), size


def start_ceiling(stack):
    port = free_port()
    stack.start("ceiling", [sys.executable, "-m", "benchmarks.ceiling", str(port)])

    def answers():
        with suppress(OSError):
            return download(port, "/4/2")

    eventually(answers)
    return port


def against_ceiling(stack, ceiling, work, path, size, reach):
    def fastest_bare_rate():
        return max(
            size / download_seconds(ceiling, f"/{block}/{size // block + 1}", size)
            for block in BLOCK_SIZES
        )

    ours, most = medians(lambda: size / download_seconds(stack.port, path, size), fastest_bare_rate)
    detail = f"{ours / 1e9:.2f} against {most / 1e9:.2f} GB/s, over {size / 1e9:.1f} GB"
    return Row(work, "the ceiling", ours / most, detail, at_least=reach)


def wire_speed(stack):
    ceiling = start_ceiling(stack)
    for variant, disks in (("classic", 30), ("bicolor", 54), ("tricolor", 78), ("cyclic", 20)):
        for form in ("text", "ndjson", "csv"):
            sample = stack.get("/v1/moves", variant=variant, disks=disks, format=form, limit=9999)
            limit = _STREAM_BYTES * 9999 // len(sample.content)
            path, _, size = replayed(stack, variant, disks, form, limit)
            yield against_ceiling(
                stack, ceiling, f"Stream {variant} {disks}, {form}", path, size, 0.8
            )
    stack.kill("ceiling")


def solution_speed(_stack):
    offset, limit = 3_000_000_000, 10_000_000
    path = f"/v1/solutions?disks=4&format=text&offset={offset}&limit={limit}"
    with Stack(workers=0, api_command=[sys.executable, "-m", "benchmarks.constant_api"]) as stack:
        rows, _, size, _ = counted(stack.port, offset, limit)
        assert rows == limit
        constant = f"/constant/{size // BLOCK_BYTES + 1}"
        ours, most = medians(
            *(partial(download_seconds, stack.port, each, size) for each in (path, constant)),
            rounds=9,
        )
    detail = f"{size / ours / 1e9:.2f} against {size / most / 1e9:.2f} GB/s"
    baseline = "the same server, copying one block"
    yield Row("Stream 10 million solutions, text", baseline, most / ours, detail, 0.9)


def against_printf(stack):
    fields = {"variant": "bicolor", "disks": 46, "method": "recursive", "format": "text"}
    path = "/v1/moves?" + urlencode({**fields, "template": "move disk from {from} to {to}"})
    command = [compiled("bicolor"), "46"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as program:
        expected = hashlib.file_digest(program.stdout, "sha256").digest()
    hashed, size = hashlib.sha256(), 0
    with stack.client.stream("GET", path, headers=_IDENTITY) as response:
        for block in response.iter_raw():
            hashed.update(block)
            size += len(block)
    assert hashed.digest() == expected
    ours, theirs = medians(
        lambda: download_seconds(stack.port, path, size),
        lambda: seconds_for(lambda: subprocess.call(command, stdout=subprocess.DEVNULL), 0),
    )
    detail = f"{ours:.2f} against {theirs:.2f} s"
    yield Row(
        "Stream bicolor 46 as sentences", "C `printf` to `/dev/null`", theirs / ours, detail, 3
    )


def against_peers(stack):
    path, moves, size = replayed(stack, "classic", 28)
    ours, *rates = medians(
        lambda: moves / download_seconds(stack.port, path, size),
        *(partial(peer, "generate", name) for name in PEERS),
    )
    theirs = dict(zip(PEERS, rates, strict=True))
    detail = ", ".join(f"{name} {rate / 1e6:.2f}" for name, rate in theirs.items())
    detail = f"{ours / 1e6:.0f} million moves a second; {detail}"
    yield Row("Stream classic 28, text", "the fastest peer", ours / max(rates), detail, 250)


def compressed(stack):
    path, size = "/v1/moves?disks=30&format=text", {}

    def seconds(encoding):
        header = f"Accept-Encoding: {encoding}\r\n"
        elapsed, size[encoding] = timed(lambda: download(stack.port, path, header))
        return elapsed

    encodings = ("identity", "zstd", "gzip")
    plain, *others = medians(*(partial(seconds, encoding) for encoding in encodings))
    for encoding, elapsed in zip(encodings[1:], others, strict=True):
        detail = f"{size[encoding] / 1e6:.1f} MB in {elapsed:.2f} s, against {plain:.2f} s"
        work = f"Shrink a billion moves with {encoding}"
        yield Row(work, "bytes, uncompressed", size["identity"] / size[encoding], detail)


def tenfold_window(stack):
    for name, path, limit in (
        ("moves", "/v1/moves?disks=64&format=text", 100_000_000),
        ("solutions", "/v1/solutions?disks=4&offset=3000000000&format=text", 2_000_000),
    ):
        stack.restart_api()
        windows = [partial(download, stack.port, f"{path}&limit={n}") for n in (limit, limit * 10)]
        peaks = [window() and peak_megabytes(stack.family("api")) for window in windows]
        small, large = medians(*(lambda w=window: timed(w)[0] for window in windows), rounds=15)
        work, detail = f"Ten times the window of {name}", f"{large:.2f} against {small:.2f} s"
        yield Row(f"{work}: time", "the window", large / small, detail, at_most=11)
        detail = f"{peaks[1]:.0f} against {peaks[0]:.0f} MB"
        yield Row(f"{work}: memory", "the window", peaks[1] / peaks[0], detail, at_most=1.05)
