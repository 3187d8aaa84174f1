"""Behind nginx: with the configuration that we ship, and with nginx's own defaults."""

import re
import socket
import time
from contextlib import closing
from http.client import HTTPConnection
from random import Random
from urllib.parse import urljoin

import httpx
import pytest
import yaml

from tests.support.nginx import SHIPPED, nginx
from tests.support.oracle import random_position
from tests.support.stack import Stack, eventually, problem

PLAIN = {"Accept-Encoding": "identity"}
DEFAULTS = "location / { proxy_pass http://127.0.0.1:8000; }"


@pytest.fixture(scope="module")
def stack():
    with Stack(proxies=1, stall_seconds=4, requests_per_second=200, max_job_seconds=2) as running:
        yield running


@pytest.fixture(scope="module")
def proxied(stack):
    with nginx(stack) as origin, httpx.Client(base_url=origin, trust_env=False) as client:
        yield client


def test_every_link_carries_the_prefix_and_can_be_followed(proxied):
    submitted = proxied.post("/hanoi/v1/jobs", json={"kind": "moves", "disks": 3})
    job = proxied.get(submitted.headers["Location"], headers={"Prefer": "wait=4"}).json()
    first = proxied.get(job["result"], params={"limit": 4}, headers={"Prefer": "wait=4"})
    assert first.links["next"]["url"] == first.json()["next"]
    assert len(proxied.get(first.json()["next"]).json()["items"]) == 3
    assert proxied.get("/hanoi/v1/jobs").json()["items"][0]["result"] == job["result"]
    assert proxied.get(proxied.get("/hanoi/v1/events").json()["next"]).json()["items"] == []
    assert yaml.safe_load(proxied.get("/hanoi/openapi.yaml").text)["servers"] == [{"url": "/hanoi"}]


def test_a_problems_type_carries_the_prefix_in_an_answer_and_in_a_job(proxied):
    refused = proxied.get("/hanoi/v1/moves?disks=-1").json()
    assert refused["type"] == "/hanoi/problems/invalid-request"
    assert "422" in proxied.get(refused["type"]).text
    hopeless = {"kind": "solutions", "variant": "bicolor", "disks": 4, "min_length": 5}
    link = proxied.post("/hanoi/v1/jobs", json=hopeless).headers["Location"]
    error = eventually(lambda: proxied.get(link).json()["error"], 120, pause=0.2)
    assert error["type"] == "/hanoi/problems/too-large"


def test_the_longest_links_can_be_followed(proxied):
    rng = Random(1)
    start, goal = (random_position("classic", 1000, 3, rng) for _ in range(2))
    body = {
        "start": start,
        "goal": goal,
        "offset": str(10**250),
        "limit": 1,
        "template": "{from}" + "→" * 99 + "{to}",
    }
    link = proxied.post("/hanoi/v1/moves", json=body).json()["next"]
    assert len(link) > 8192 and proxied.get(link).status_code == 200


@pytest.mark.parametrize("page", ["/hanoi/", "/hanoi/docs", "/hanoi/docs/"])
def test_all_that_a_page_names_is_there(proxied, page):
    links = re.findall(r'(?:href=|src=|"url": )"([^"#]+)"', proxied.get(page).text)
    assert len(links) >= 5
    assert {proxied.get(urljoin(page, link)).status_code for link in links} == {200}


@pytest.mark.parametrize("prefix", ["//elsewhere.example", '/"><b>', "/../x"])
def test_only_a_plain_prefix_is_believed(stack, prefix):
    page = stack.client.get("/v1/moves?disks=2&limit=1", headers={"X-Forwarded-Prefix": prefix})
    assert page.json()["next"].startswith("/v1/moves?")


def test_with_no_proxies_set_nothing_forwarded_is_believed(service):
    page = service.client.get("/v1/moves?disks=2&limit=1", headers={"X-Forwarded-Prefix": "/a"})
    assert page.json()["next"].startswith("/v1/moves?")


def test_the_rate_limit_counts_the_real_client():
    with Stack(workers=0, proxies=1, requests_per_second=3) as stack, nginx(stack) as origin:

        def status(address, claimed="10.0.0.1"):
            transport = httpx.HTTPTransport(local_address=address)
            with httpx.Client(transport=transport, trust_env=False) as client:
                headers = {"X-Forwarded-For": claimed}
                return client.get(f"{origin}/hanoi/v1/moves?disks=1", headers=headers).status_code

        assert {status(f"127.0.0.{n}") for n in range(2, 22)} == {200}
        assert 429 in {status("127.0.0.1", claimed=f"10.0.0.{n}") for n in range(20)}


def test_an_answer_of_2_mb_can_be_posted(proxied):
    answer = proxied.get("/hanoi/v1/moves?disks=19&format=text").content
    verdict = proxied.post("/hanoi/v1/verify?disks=19", content=answer, timeout=60).json()
    assert len(answer) > 2_000_000 and verdict["optimal"]


def test_a_reader_that_is_slower_than_the_api_gets_past_a_gibibyte(proxied):
    size, began = 0, time.monotonic()
    # httpx would take a minute over so many bytes.
    with closing(HTTPConnection(proxied.base_url.host, proxied.base_url.port)) as connection:
        connection.request("GET", "/hanoi/v1/moves?disks=29&format=text")
        response = connection.getresponse()
        while block := response.read(1 << 20):
            # For longer than the API would wait for an nginx that has stopped reading.
            time.sleep(0.1 if time.monotonic() < began + 7 else 0)
            size += len(block)
    assert size == sum((len(str(disk)) + 3) << (29 - disk) for disk in range(1, 30))


@pytest.mark.parametrize(
    ("location", "prefix"), [(SHIPPED, "/hanoi"), (DEFAULTS, "")], ids=["shipped", "HTTP 1.0"]
)
def test_a_broken_stream_is_not_taken_for_a_whole_one(service, location, prefix):
    # Not on `stack`, whose short patience would leave one second to measure the body in.
    job = service.run(kind="solutions", disks=4, limit=6_000_001)
    with nginx(service, location) as origin, httpx.Client(trust_env=False, timeout=60) as client:
        url = f"{origin}{prefix}{job['result']}?format=text"
        with client.stream("GET", url, headers=PLAIN) as response:
            assert response.status_code == 200
            service.client.delete(f"/v1/jobs/{job['id']}")
            with pytest.raises(httpx.RemoteProtocolError):
                for _ in response.iter_raw():
                    pass


def test_over_http_1_0_a_stream_states_its_length_or_is_refused(stack):
    with socket.create_connection(("127.0.0.1", stack.port)) as connection:
        connection.sendall(b"GET /v1/moves?disks=20&format=text HTTP/1.0\r\n\r\n")
        with connection.makefile("rb") as answer:
            head, _, body = answer.read().partition(b"\r\n\r\n")
    assert f"content-length: {len(body)}\r\n".encode() in head.lower() + b"\r\n"
    assert body == stack.get("/v1/moves", disks=20, format="text").content
    with nginx(stack, DEFAULTS) as origin:
        url = f"{origin}/v1/solutions?disks=4&format=text&limit=100000000"
        refusal = problem(httpx.get(url, trust_env=False, timeout=60), 505, "needs-http-1.1")
    assert "proxy_http_version" in refusal["detail"]
