import hashlib
import subprocess
import zlib

import httpx
import pytest
import requests
import zstandard

from tests.support.programs import required_program

URLS = [
    "/v1/moves?disks=23&format=text&offset=77",
    "/v1/moves?disks=48&variant=tricolor&format=ndjson",
    "/v1/moves?disks=300&pegs=5&format=csv",
    "/v1/solutions?disks=4&limit=20000&format=text",
    "/v1/moves?disks=64",
]


def by_curl(url, encoding):
    command = [required_program("curl"), "-sSf", "--noproxy", "*", "--compressed", url]
    headers = ["-H", f"Accept-Encoding: {encoding}"]
    return subprocess.run(command + headers, capture_output=True, check=True).stdout


def by_requests(url, encoding):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(url, headers={"Accept-Encoding": encoding}).content


def by_httpx(url, encoding):
    return httpx.get(url, headers={"Accept-Encoding": encoding}, trust_env=False).content


@pytest.mark.parametrize("client", [by_curl, by_requests, by_httpx])
@pytest.mark.parametrize("path", URLS)
def test_clients_decode_the_whole_body(service, client, path):
    bodies = (client(service.url + path, encoding) for encoding in ("identity", "zstd", "gzip"))
    assert len({hashlib.sha256(body).digest() for body in bodies}) == 1


@pytest.mark.parametrize(
    ("accepted", "used", "decoder", "shrinks"),
    [
        ("gzip, zstd", "zstd", lambda: zstandard.ZstdDecompressor().decompressobj(), 500),
        ("gzip, zstd;q=0.5", "gzip", lambda: zlib.decompressobj(31), 30),
    ],
)
def test_a_stream_is_one_small_frame(service, accepted, used, decoder, shrinks):
    with service.client.stream("GET", URLS[0], headers={"Accept-Encoding": accepted}) as response:
        packed = b"".join(response.iter_raw())
    plain = (stream := decoder()).decompress(packed)
    assert (response.headers["Content-Encoding"], stream.eof, stream.unused_data) == (
        used,
        True,
        b"",
    )
    assert plain.count(b"\n") == 2**23 - 78
    assert len(plain) > shrinks * len(packed)
