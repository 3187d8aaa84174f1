"""Heavy use by one caller, for as long as a `with` block lasts. The benchmarks use these too."""

import json
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count
from random import Random
from threading import Event
from urllib.parse import urlencode

from hanoi_core.serving import from_digits, to_digits
from tests.support.oracle import random_position

SETTINGS = {"api_keys": "heavy,light", "requests_per_second": 1_000_000}
HEAVY, LIGHT = ({"Authorization": f"Bearer {key}"} for key in ("heavy", "light"))
# The last solution of 10 disks is the longest: 59,048 moves, here of over 100 bytes each.
LONG_ROWS = {"disks": 10, "format": "text", "template": "{from}{to}" + "x" * 120, "limit": 1000}
_tags = count()


def prose(size):
    rng = Random(2)
    words = ["the", "largest", "disk", "must", "go", "to", "peg", "so", "we", "move", "from", "a"]
    # A line has 51 characters on average.
    return "\n".join(" ".join(rng.choices(words, k=12)) + "." for _ in range(size // 50))[:size]


def search_of(disks):
    return {"start": [list(range(disks, 1, -1)), [1], [], []]}


@contextmanager
def repeated(stack, clients, send):
    """Each client calls `send` with its connection and a new number, again and again."""
    stop = Event()

    def keep_sending():
        with stack.new_client() as client:
            while not stop.is_set():
                send(client, next(_tags))

    with ThreadPoolExecutor(clients) as pool:
        running = [pool.submit(keep_sending) for _ in range(clients)]
        try:
            yield
        finally:
            stop.set()
    for each in running:
        each.result()


def allow_many_files():
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)


@contextmanager
def connections(stack, number, request=""):
    """They send the request, if any, and read nothing."""
    allow_many_files()
    with ExitStack() as held:
        opened = []
        for _ in range(number):
            opened.append(held.enter_context(socket.create_connection(("127.0.0.1", stack.port))))
            opened[-1].sendall(request.encode())
        yield opened


def heavy_get(path, more_headers=""):
    return f"GET {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer heavy\r\n{more_headers}\r\n"


def _posting(stack, path, body, headers=HEAVY):
    def send(client, tag):
        response = client.post(path.format(tag=tag), content=body, headers=headers)
        assert response.status_code in (200, 422), response.text

    return repeated(stack, 1, send)


def job_of_prose(stack):
    item = json.dumps({"moves": prose(20_000_000), "extract": True})
    path = "/v1/jobs?kind=verify&disks=3&tag={tag}"
    return _posting(stack, path, item, HEAVY | {"Prefer": "wait=30"})


@contextmanager
def batch_of_searches(stack):
    items = [{**search_of(18), "moves": "1BC"}] * 100
    body = {"kind": "verify", "items": items, "tag": next(_tags)}
    job = stack.client.post("/v1/jobs", json=body, headers=HEAVY).json()
    yield job
    stack.client.delete(f"/v1/jobs/{job['id']}", headers=HEAVY)


def large_verdicts(stack):
    return _posting(stack, "/v1/verify?disks=3", "1AB 1BA " * 200_000)


def verdicts_on_one_long_string(stack):
    return _posting(stack, "/v1/verify", json.dumps({"disks": 3, "moves": ["1AB 1BA " * 7500]}))


def keyless_pictures(stack):
    def send(client, seed):
        ends = (random_position("classic", 5, 16, Random(2 * seed + end)) for end in (0, 1))
        start, goal = ("/".join(",".join(map(str, stack)) for stack in end) for end in ends)
        client.get(
            "/v1/pictures/moves.svg", params={"start": start, "goal": goal}
        ).raise_for_status()

    return repeated(stack, 8, send)


def idle_connections(stack, number=2060):
    return connections(stack, number)


def unread_streams(stack, number=12, more_headers=""):
    total = from_digits(stack.get("/v1/solutions/count", disks=10).json()["count"])
    last_rows = {"offset": to_digits(total - 1000)}
    return connections(
        stack, number, heavy_get(f"/v1/solutions?{urlencode(LONG_ROWS | last_rows)}", more_headers)
    )


def nested_json():
    """As many objects as the limit on values lets through, and a character that widens the text."""
    nest = '{"a":' * 29 + "0" + "}" * 29 + ","
    body = '{"moves":[' + nest * 199_000 + '"😀"'
    return (body + " " * ((64 << 20) - len(body) - 5) + "]}").encode()


def large_json(stack):
    return _posting(
        stack, "/v1/verify?disks=3", nested_json(), HEAVY | {"Content-Type": "application/json"}
    )


@contextmanager
def long_polls(stack):
    feed = "/v1/events"
    while (page := stack.client.get(feed, headers=HEAVY).json())["items"]:
        feed = page["next"]
    with connections(stack, 1000, heavy_get(feed, "Prefer: wait=30\r\n")) as opened:
        yield opened
