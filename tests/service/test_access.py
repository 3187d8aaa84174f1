"""Keys, CORS, rate limits, logs and metrics, on a service with two API processes."""

import hashlib
import json

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.stack import Stack, problem


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


ANN, BOB = bearer("ann-s3cret"), bearer("bob-s3cret")


@pytest.fixture(scope="module")
def stack():
    keys, origin = "ann-s3cret, bob-s3cret", "https://game.example"
    with Stack(api_keys=keys, cors_origins=origin, api_processes=2, max_label_length=4) as running:
        yield running


@pytest.mark.parametrize("offered", ["", "Bearer wrong", "Bearer", "Basic ann-s3cret"])
@pytest.mark.parametrize("path", ["/v1/moves?disks=1", "/v1/jobs", "/v1/variants", "/metrics"])
def test_a_key_is_needed(stack, path, offered):
    response = stack.client.get(path, headers={"Authorization": offered})
    assert problem(response, 401, "unauthorized") and response.headers["WWW-Authenticate"]
    assert stack.client.get(path, headers=ANN).is_success


@pytest.mark.parametrize(
    "path", ["/docs", "/openapi.yaml", "/healthz", "/readyz", "/v1/pictures/graph.svg?disks=1"]
)
def test_public_routes_need_none(stack, path):
    assert stack.client.get(path).status_code == 200


def test_a_caller_sees_and_stops_only_its_own_jobs(stack):
    body = {"kind": "moves", "disks": 3}
    ann, bob = (stack.client.post("/v1/jobs", json=body, headers=key).json() for key in (ANN, BOB))
    url = f"/v1/jobs/{ann['id']}"
    for method, path in (
        ("GET", url),
        ("GET", ann["result"]),
        ("POST", f"{url}/cancel"),
        ("DELETE", url),
    ):
        problem(stack.client.request(method, path, headers=BOB), 404, "not-found")
    assert [job["id"] for job in stack.client.get("/v1/jobs", headers=BOB).json()["items"]] == [
        bob["id"]
    ]
    assert stack.client.get(url, headers=ANN).is_success
    assert "private" in stack.client.get("/v1/variants", headers=ANN).headers["Cache-Control"]


def test_logs_are_json_with_ids_and_hold_no_key(stack):
    headers = {**ANN, "X-Request-Id": "trace-1", "Prefer": "wait=30"}
    job = stack.client.post("/v1/jobs", json={"kind": "moves", "disks": 4}, headers=headers).json()
    stack.client.get("/ann-s3cret%0A{}?key=ann-s3cret", headers={"X-Request-Id": 'a"b'})
    assert [entry["job_id"] for entry in stack.log("api", request_id="trace-1")] == [job["id"]]
    lines = (stack.log_text("api") + stack.log_text("worker")).splitlines()
    assert all(json.loads(line)["time"] and "s3cret" not in line for line in lines)
    assert b"s3cret" not in b"".join(
        file.read_bytes() for file in stack.private.folder.rglob("*.aof")
    )


def test_cors_follows_the_setting(stack, service):
    def allowed(client, origin):
        response = client.get("/v1/moves?disks=1", headers={"Origin": origin})
        return response.headers.get("Access-Control-Allow-Origin"), response.headers

    origin, headers = allowed(stack.client, "https://game.example")
    assert (origin, "Hanoi-Items" in headers["Access-Control-Expose-Headers"]) == (
        "https://game.example",
        True,
    )
    assert allowed(stack.client, "https://game.example.other.example")[0] is None
    assert allowed(service.client, "https://game.example")[0] is None
    asking = {
        "Origin": origin,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
    }
    assert stack.client.options("/v1/jobs", headers=asking).headers["Access-Control-Allow-Headers"]


@pytest.mark.parametrize("origin", ["https://game.example", "https://other.example", None])
def test_a_cache_is_told_that_answers_vary_by_origin(stack, origin):
    headers = {"Origin": origin} if origin else {}
    for path in ("/v1/moves?disks=1", "/v1/pictures/position.svg?disks=1", "/static/favicon.svg"):
        first = stack.client.get(path, headers=ANN | headers)
        again = stack.client.get(
            path, headers=ANN | headers | {"If-None-Match": first.headers["ETag"]}
        )
        assert (first.status_code, again.status_code) == (200, 304)
        for response in (first, again):
            assert response.headers["Vary"] in ("Origin", "Accept-Encoding, Origin")


def test_the_label_limit_is_a_setting(stack):
    response = stack.client.get("/v1/moves?disks=1&labels=a,b,fives", headers=ANN)
    assert "1 to 4" in problem(response, 422, "invalid-request")["detail"]


def test_metrics_add_up_across_processes(stack):
    def measured():
        families = text_string_to_metric_families(stack.client.get("/metrics", headers=ANN).text)
        return {(s.name, *sorted(s.labels.values())): s.value for f in families for s in f.samples}

    before = measured()
    with httpx.Client(
        base_url=stack.url, headers=BOB | {"Connection": "close"}, trust_env=False
    ) as client:
        for _ in range(30):
            client.get("/v1/position?disks=1")
            client.post("/v1/jobs", json={"kind": "moves", "disks": 0})
    after = measured()
    assert after["hanoi_requests_total", "/v1/position", "200", "GET"] == 30
    assert after["hanoi_request_seconds_count", "/v1/position"] == 30
    for key, more in ((("hanoi_job_cache_hits_total",), 29), (("hanoi_jobs", "succeeded"), 1)):
        assert after[key] - before[key] == more
    assert (after["hanoi_queue_depth", "short"], after["hanoi_worker_processes", "short"]) == (0, 2)


def test_a_caller_over_the_rate_is_refused_and_another_is_not():
    with Stack(workers=0, api_keys="ann-s3cret,bob-s3cret", requests_per_second=2) as stack:
        answers = [stack.client.get("/v1/variants", headers=ANN) for _ in range(40)]
        refused = next(answer for answer in answers if not answer.is_success)
        assert problem(refused, 429, "rate-limited") and refused.headers["Retry-After"] == "1"
        assert stack.client.get("/v1/variants", headers=BOB).is_success
        assert stack.client.get("/healthz").is_success


def test_one_caller_cannot_fill_the_store_for_another():
    with Stack(workers=0, api_keys="ann-s3cret,bob-s3cret", store_bytes="1MiB") as stack:

        def submit(key, tag):
            body = {"kind": "solutions", "disks": 7, "limit": 6 << 18, "tag": tag}
            return stack.client.post("/v1/jobs", json=body, headers=key)

        assert submit(ANN, 1).status_code == 202
        problem(submit(ANN, 2), 503, "store-full")
        assert submit(BOB, 1).status_code == 202


def test_a_new_key_takes_over_the_jobs_of_a_name_a_bare_key_or_no_key():
    with Stack(workers=0) as stack:

        def total_for(key):
            return stack.client.get("/v1/jobs", headers=bearer(key)).json().get("total")

        stack.submit(kind="moves", disks=1)
        stack.overrides = {"HANOI_API_KEYS": "bare, game old"}
        stack.restart_api()
        for key, jobs in (("bare", 2), ("old", 3)):
            for disks in range(jobs):
                body = {"kind": "moves", "disks": disks}
                stack.client.post("/v1/jobs", json=body, headers=bearer(key))
        name = hashlib.sha256(b"bare").hexdigest()[:32]
        stack.overrides = {"HANOI_API_KEYS": f"anyone one, {name} two, game three, game old"}
        stack.restart_api()
        keys = "one", "two", "three", "old", "bare", "game", "anyone"
        assert list(map(total_for, keys)) == ["1", "2", "3", "3", None, None, None]


def test_the_metrics_key_opens_only_the_metrics_and_alone_shows_every_caller():
    with Stack(workers=0, api_keys="ann ann-s3cret, bob bob-s3cret", metrics_key="m") as stack:
        body = {"kind": "moves", "disks": 3}
        stack.client.post("/v1/jobs", json=body, headers=ANN | {"X-Request-Id": "named"})
        assert [entry["caller"] for entry in stack.log("api", request_id="named")] == ["ann"]
        assert "ann" not in stack.client.get("/metrics", headers=BOB).text
        stack.client.headers.update(bearer("m"))
        for path in ("/v1/jobs", "/v1/events", "/v1/moves?disks=1"):
            problem(stack.client.get(path), 401, "unauthorized")
        assert stack.metric("hanoi_caller_store_bytes", caller="ann") == stack.store_bytes() > 0
        assert [stack.metric("hanoi_caller_requests_total", caller=c) for c in ("ann", "bob")] == [
            1,
            1,
        ]


def test_a_metrics_key_alone_closes_only_the_metrics():
    with Stack(workers=0, metrics_key="m") as stack:
        problem(stack.client.get("/metrics"), 401, "unauthorized")
        assert stack.client.get("/metrics", headers=bearer("m")).is_success
        assert stack.submit(kind="moves", disks=0)["status"] == "succeeded"
