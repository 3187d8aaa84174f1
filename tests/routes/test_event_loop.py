"""No request holds the event loop for long. Work is counted in calls, since a clock is unsteady."""

import json
import random
import sys
from urllib.parse import urlencode

import pytest
from werkzeug.test import EnvironBuilder

from hanoi_service.http.exchange import EXCHANGE, Exchange, NeedsThread
from hanoi_service.routes import ALL_ROUTES
from hanoi_service.server import wsgi
from hanoi_service.server.front import MOST_BRIEF_FIELD_BYTES

# That is a few milliseconds. Only a first hint for 64 disks, with nothing cached, comes near it.
MOST_TIMES_A_SMALL_HINT = 35
BRIEF_PATHS = sorted(
    {each.path for routes in ALL_ROUTES for each, _ in routes.views if each.may_be_brief}
)
LONG_LABELS = ",".join(letter * 32 for letter in "XYZ")
RULES = [
    *({"variant": name} for name in ("classic", "cyclic", "linear", "bicolor", "tricolor")),
    {"allowed": "A>B,B>A,B>C,C>A"},
    {"variant": "bicolor", "allowed": "A>B,B>C,C>A"},
    {"labels": LONG_LABELS},
    {"pegs": 4},
    {"pegs": 16},
]
EXTRAS = {
    "/healthz": [{}],
    "/v1/hint": [{}],
    "/v1/position": [{"step": 5}, {"number": 2}, {"moves": "1AC 1CA " * 100}],
    "/v1/moves": [
        *({"limit": limit, "offset": 3} for limit in (10, 100, 300, 1000, 3000, 10_000)),
        *({"limit": limit, "format": "text"} for limit in (100, 1000, 3000, 10_000, 10**9)),
        *({"limit": limit, "format": "csv", "method": "longest"} for limit in (100, 1000)),
        {"format": "text", "limit": 50, "template": "{disk}{from}" * 16},
        {"offset": "9" * 900},
    ],
}
FLOODS = {
    "unknown fields": {f"{'startx' * 6}{n}": 1 for n in range(24)},
    "many fields": {f"{n:x}": "" for n in range(250)},
    "one long field": {"disks" * 200: 1},
    "a long name": {"disks": 3, "variant": "classic" * 140},
    "a long start": {"start": ",".join(map(str, range(250, 0, -1))) + "//"},
    "a start of ones": {"start": "1," * 500 + "1//"},
    "many pegs": {"start": "/" * 1000},
    "many directions": {"disks": 3, "allowed": "A>B," * 250},
    "many labels": {"disks": 3, "labels": "a," * 500},
    "many digits": {"disks": "9" * 1000},
}


def query_of(fields):
    return urlencode(fields, safe=",/>{}")


def in_the_loop(app, path, fields, method="GET"):
    """The outcome of one call of the app in the loop, and the number of calls that it made."""
    sent = {"query_string": query_of(fields)} if method == "GET" else {"data": json.dumps(fields)}
    headers = {"Accept-Encoding": "gzip", "Content-Type": "application/json"}
    environ = EnvironBuilder(path, method=method, headers=headers, **sent).get_environ()
    exchange = environ[EXCHANGE] = Exchange(is_in_the_loop=True)
    calls = 0

    def count(_frame, event, _argument):
        nonlocal calls
        calls += event in ("call", "c_call")

    with exchange.held:
        sys.setprofile(count)
        try:
            outcome = wsgi.call(app, environ)
        finally:
            sys.setprofile(None)
    return outcome, calls


@pytest.fixture(scope="module")
def most_calls(in_process):
    for path in BRIEF_PATHS:
        in_the_loop(in_process.app, path, {"disks": 3})
    outcome, calls = in_the_loop(in_process.app, "/v1/hint", {"disks": 3})
    assert outcome.status == 200
    return MOST_TIMES_A_SMALL_HINT * calls


def scattered(disks, pegs, rng):
    stacks = [[] for _ in range(pegs)]
    for disk in range(disks, 0, -1):
        rng.choice(stacks).append(str(disk))
    return "/".join(map(",".join, stacks))


@pytest.mark.parametrize("path", BRIEF_PATHS)
def test_legal_requests_of_every_size_are_brief_or_leave(in_process, most_calls, path):
    rng, stayed = random.Random(path), 0
    for rules in RULES:
        for disks in (6, 12, 18, 60, 64, 65, 300, 1000):
            for extra in EXTRAS[path]:
                ends = {
                    end: scattered(disks, rules.get("pegs", 3), rng) for end in ("start", "goal")
                }
                for puzzle in ({"disks": disks}, ends):
                    fields = {} if path == "/healthz" else rules | puzzle | extra
                    if len(query_of(fields)) <= MOST_BRIEF_FIELD_BYTES:
                        outcome, calls = in_the_loop(in_process.app, path, fields)
                        assert calls <= most_calls, fields
                        stayed += not isinstance(outcome, NeedsThread) and outcome.status == 200
    assert stayed >= 20


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("flood", FLOODS)
def test_the_largest_faulty_requests_are_brief_or_leave(in_process, most_calls, flood, method):
    assert len(query_of(FLOODS[flood])) <= MOST_BRIEF_FIELD_BYTES
    for path in BRIEF_PATHS:
        assert in_the_loop(in_process.app, path, FLOODS[flood], method)[1] <= most_calls, path
