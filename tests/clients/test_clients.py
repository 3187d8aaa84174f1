"""All three clients against the real service, mostly through a proxy that spoils its answers."""

import json
import time
from decimal import Decimal
from functools import partial
from itertools import count
from random import Random

import pytest

from tests.clients.drivers import DRIVERS
from tests.clients.proxy import PREFIX, proxy_to
from tests.support.stack import Stack, free_port

KEY = "s3cret"
PAST_A_REQUEST = {"pegs": 4, "disks": 11}
LISTS = {
    "moves": {"disks": 70, "variant": "bicolor", "labels": 'அ,b",c'},
    "solutions": {"variant": "bicolor", "disks": 6, "slack": 8, "template": "{from}>{to}"},
    "distances": {"disks": 16},
}
_tags = count()


@pytest.fixture(scope="module")
def stack():
    with Stack(api_keys=KEY, proxies=1, max_stream_bytes="8MiB", max_job_seconds=20) as running:
        running.client.headers["Authorization"] = f"Bearer {KEY}"
        yield running


@pytest.fixture(params=DRIVERS)
def drive(request):
    return partial(request.param, key=KEY)


def cutting(seed):
    """It cuts two answers in three: before their head, early, or far into a long stream."""
    rng = Random(seed)
    return lambda *_: rng.choice(
        [None, None, 0, rng.randrange(1, 300), *(rng.randrange(1, 20_000),) * 2]
    )


def with_integers(items):
    big = ("number", "count", "distance")
    return [{k: int(Decimal(v)) if k in big else v for k, v in item.items()} for item in items]


def direct_items(stack, path, **query):
    return list(map(json.loads, stack.get(path, **query, format="ndjson").text.splitlines()))


@pytest.mark.parametrize("route", LISTS)
def test_through_cuts_every_format_and_window_is_the_direct_routes(stack, drive, route, tmp_path):
    fields, path, file = LISTS[route], f"/v1/{route}", tmp_path / "list"
    total = int(stack.get(path, **fields, limit=0).json()["total"])
    styles = [{"format": form} for form in ("text", "csv", "ndjson")]
    styles += [{"format": "csv", "header": False}, {"format": "text", "header": True}]
    with proxy_to(stack, cutting(route)) as proxy:
        for style, (begin, limit) in zip(
            styles * 2, [(7, 8000)] * 5 + [(total - 9, None), (3, 0)] * 3, strict=False
        ):
            window = "slice", begin, None if limit is None else begin + limit
            written = drive((route, fields), window, ("download", file, style), url=proxy.url)
            query = {"offset": begin} | ({} if limit is None else {"limit": limit})
            expected = stack.get(path, **fields, **style, **query)
            assert file.read_bytes() == expected.content
            assert written == int(expected.headers["Hanoi-Items"])
        expected = direct_items(stack, path, **fields, offset=total - 5000, limit=4000)
        steps = (route, fields), ("slice", -5000, None), ("slice", 0, -1000)
        assert drive(*steps, ("take",), url=proxy.url) == with_integers(expected)
        drive(*steps, ("download", file, {"format": "json"}), url=proxy.url)
        assert json.loads(file.read_bytes()) == expected
        assert all(path.startswith(f"{PREFIX}/v1/") for _, path in proxy.requests)
    assert list(tmp_path.iterdir()) == [file]


def test_a_csv_cell_with_line_breaks_is_one_item(stack, drive, tmp_path):
    items = [
        {"moves": "1AC", "id": f'two\n"lines" {n}', "meta": {"count": "7"}} for n in range(900)
    ]
    job, file = stack.run(kind="verify", disks=1, items=items), tmp_path / "verdicts.csv"
    with proxy_to(stack, cutting(1)) as proxy:
        result = ("job", job["id"]), ("result",)
        assert drive(*result, ("download", file, {"format": "csv"}), url=proxy.url) == 900
        last = drive(*result, ("at", -1), url=proxy.url)
    assert file.read_bytes() == stack.get(job["result"], format="csv").content
    assert (last["meta"], last["verdict"]["shortest"]) == ({"count": "7"}, 1)


def test_an_index_is_exact_at_any_size_and_a_slice_asks_for_nothing(stack, drive):
    with proxy_to(stack) as proxy:
        rows, use = ("solutions", {"disks": 10}), partial(drive, url=proxy.url)
        total = use(rows, ("slice", 5, None), ("slice", 5, None), ("total",)) + 10
        assert len(proxy.requests) == 1
        assert Decimal(total) == Decimal(stack.get("/v1/solutions/count", disks=10).json()["count"])
        assert use(rows, ("at", total - 1))["number"] == use(rows, ("at", -1))["number"] == total
        assert use(rows, ("at", total)) is use(rows, ("slice", 0, 3), ("at", 3)) is None
        assert use(("moves", {"disks": 3, "offset": 3, "limit": 1}), ("take",)) == [
            {"disk": 3, "from": "A", "to": "C"}
        ]


def test_a_window_over_the_stream_limit_is_fetched_in_several(stack, drive, tmp_path):
    steps = ("moves", {"disks": 22}), ("download", tmp_path / "moves", {"format": "text"})
    progress = drive(*steps, ("progress",), url=stack.url)
    assert progress == sorted(progress) and progress[-1] == [2**22 - 1] * 2
    windows = ({"offset": n << 20, "limit": 1 << 20} for n in range(4))
    expected = b"".join(
        stack.get("/v1/moves", disks=22, format="text", **w).content for w in windows
    )
    assert (tmp_path / "moves").read_bytes() == expected


def test_whatever_needs_a_job_gets_one_unless_that_is_turned_off(stack, drive, tmp_path):
    use, shortest = partial(drive, url=stack.url), PAST_A_REQUEST | {"slack": 0}
    job = stack.run(kind="solutions", **shortest)
    rows, total = (
        with_integers(direct_items(stack, job["result"], limit=7)),
        int(job["progress"]["total"]),
    )
    assert use(("solutions", shortest), ("total",)) == total
    assert use(("solutions", PAST_A_REQUEST), ("total",)) is None
    assert use(("solutions", PAST_A_REQUEST), ("slice", 2, 7), ("take",)) == rows[2:]
    use(
        ("solutions", PAST_A_REQUEST),
        ("slice", 2, 4),
        ("download", tmp_path / "rows", {"format": "csv"}),
    )
    assert (tmp_path / "rows").read_text() == stack.get(
        job["result"], format="csv", offset=2, limit=2
    ).text
    counted = use(("count", shortest))
    assert (counted["count"], counted["digits"]) == (total, len(str(total)))
    assert counted.keys() == stack.get("/v1/solutions/count", disks=1).json().keys()
    assert use(("lengths", shortest), ("take",)) == [{"length": 65, "count": total}]
    assert use(("sample", shortest | {"count": 2, "seed": 1}))["total"] == total
    assert use(("position", PAST_A_REQUEST | {"number": 5, "step": 65}))["position"][3] == list(
        range(11, 0, -1)
    )
    far = {"variant": "cyclic", **PAST_A_REQUEST}
    hint = use(("hint", far))
    assert (hint["distance"], hint["move"]) == (
        use(("moves", far), ("total",)),
        {"disk": 1, "from": "A", "to": "B"},
    )
    assert use(("position", far | {"step": 1}))["position"] == hint["options"][0]["position"]
    assert use(("distances", PAST_A_REQUEST), ("about",))["positions"] == 4**11
    assert use(("hint", far), run_jobs=False)["problem"]["type"] == "/problems/needs-job"


@pytest.mark.parametrize("form", ["csv", "ndjson"])
def test_lengths_are_written_as_their_job_writes_them(stack, drive, form, tmp_path):
    steps = (
        ("lengths", {"disks": 5}),
        ("slice", 3, 150),
        ("download", tmp_path / "l", {"format": form}),
    )
    assert drive(*steps, url=stack.url) == 147
    expected = stack.get(
        stack.run(kind="count", disks=5)["result"], offset=3, limit=147, format=form
    )
    assert (tmp_path / "l").read_text() == expected.text


def test_a_download_outlasts_a_429_a_restart_and_the_loss_of_its_job(stack, drive, tmp_path):
    fields, file, reads = PAST_A_REQUEST | {"slack": 0}, tmp_path / "rows", []
    job = stack.run(kind="solutions", **fields)
    expected = stack.get(job["result"], format="csv", limit=9000).content

    def spoil(_method, path, _body):
        if "/result" not in path or "limit=0" in path:
            return None
        reads.append(time.monotonic())
        if len(reads) == 2:
            return 429, {"Retry-After": 1}
        if len(reads) == 4:
            stack.kill("api")
            stack.start("api")
        if len(reads) == 5:
            stack.wait_for("/healthz")
            assert stack.client.delete(f"/v1/jobs/{job['id']}").status_code == 204
        return 5000 if len(reads) < 4 else None

    with proxy_to(stack, spoil) as proxy:
        steps = ("solutions", fields), ("slice", 0, 9000), ("download", file, {"format": "csv"})
        assert drive(*steps, url=proxy.url) == 9000
        assert proxy.requests.count(("POST", f"{PREFIX}/v1/jobs")) == 2
    assert file.read_bytes() == expected and reads[2] - reads[1] >= 1


def test_a_job_is_waited_for_read_listed_cancelled_and_deleted(stack, drive):
    use, tag = partial(drive, url=stack.url), f"tag{next(_tags)}"
    counting = (
        "submit",
        {"kind": "count", "variant": "bicolor", "disks": 6, "slack": 12, "tag": tag},
    )
    assert use(counting, ("result",), ("at", -1)) == {"length": 35, "count": 350_820_200}
    assert use(counting, ("wait",), ("summary",))["count"] == 540_753_030
    assert use(counting, ("wait",), ("progress",))[-1] == [13, 13]
    endless = "submit", {"kind": "solutions", "variant": "bicolor", "disks": 6, "tag": tag}
    assert use(endless, ("result",), ("slice", 0, 3), ("take",))[2]["number"] == 3
    assert use(endless, ("wait", {"timeout": 0.2})) == {"error": "TimeoutError"}
    assert use(endless, ("cancel",), ("wait",))["problem"]["type"] == "/problems/job-cancelled"
    assert use(("jobs", {"tag": tag, "status": "succeeded"}), ("at", 0), ("delete",)) is None
    assert [job["status"] for job in stack.get("/v1/jobs", tag=tag).json()["items"]] == [
        "cancelled"
    ]


def test_the_feed_goes_on_from_now_through_cuts_with_each_event_once(stack, drive):
    tag, jobs, cut = f"feed{next(_tags)}", [], cutting(2)
    stack.run(kind="moves", disks=1, tag=tag)

    def spoil(_method, path, _body):
        if "after=now" not in path and len(jobs) < 6:
            stack.run(kind="moves", disks=0, tag=f"{tag}-{len(jobs)}")
            jobs.append(stack.run(kind="moves", disks=2 + len(jobs), tag=tag)["id"])
        return cut()

    with proxy_to(stack, spoil) as proxy:
        events = drive(("events", {"tag": tag}), ("take", 6), url=proxy.url)
    assert [event["job_id"] for event in events] == jobs


def test_each_failure_is_a_clear_error_and_leaves_no_file(stack, drive, tmp_path):
    def problem(*steps, **options):
        return tuple(drive(*steps, **{"url": stack.url} | options)["problem"].values())

    moves = "moves", {"disks": 20}
    assert problem(moves, key="wrong")[:2] == (401, "/problems/unauthorized")
    assert problem(("moves", {"disk": 3}))[2] == "disk: is not a field here; did you mean 'disks'?"
    failed = stack.submit(kind="moves", variant="cyclic", pegs=4, disks=14, tag=next(_tags))
    error = {"type": "/problems/worker-lost", "title": "t", "status": 500, "detail": "planted"}
    stack.client.post(f"/v1/jobs/{failed['id']}/cancel")
    stack.redis.hset(
        f"hanoi:job:{failed['id']}", mapping={"status": "failed", "error": json.dumps(error)}
    )
    assert problem(("job", failed["id"]), ("wait",)) == (500, "/problems/worker-lost", "planted")
    assert "planted" in problem(("job", failed["id"]), ("result",), ("at", 0))[2]

    down = problem(moves, url=f"http://127.0.0.1:{free_port()}", retry_seconds=1)
    assert down[:2] == (0, "/problems/unreachable") and "1 s" in down[2]
    cuts = iter([None, None, 500])
    with proxy_to(stack, lambda *_: next(cuts, (503, {"Retry-After": 3600}))) as proxy:
        assert problem(moves, ("download", tmp_path / "moves", {}), url=proxy.url)[0] == 503
    assert list(tmp_path.iterdir()) == []


def test_a_redirect_does_not_take_the_key_elsewhere(stack, drive):
    with proxy_to(stack) as elsewhere:
        with proxy_to(stack, lambda *_: (307, {"Location": f"{elsewhere.url}/v1/moves"})) as proxy:
            assert drive(("moves", {"disks": 3}), url=proxy.url)["problem"]["status"] == 307
        assert elsewhere.requests == []
