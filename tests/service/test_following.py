"""The event feed, held answers, a job's times, the list's filters and the metrics of jobs."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hanoi_jobs.events import feed_key
from hanoi_service.http.waiting import seconds_left
from tests.faults.faults import frozen
from tests.support.stack import Stack, eventually, problem

WAIT = {"Prefer": "wait=25"}
ENDLESS = {"kind": "solutions", "disks": 4}
TOO_LARGE = {"kind": "solutions", "variant": "bicolor", "disks": 4}


@pytest.fixture(scope="module")
def stack():
    with Stack(api_keys="ours,theirs") as running:
        running.client.headers["Authorization"] = "Bearer ours"
        yield running


def end_of_feed(stack):
    link = "/v1/events"
    while (page := stack.get(link).json())["items"]:
        link = page["next"]
    return page["next"]


def held(stack, pool, path):
    """A request that the server is holding."""
    before = stack.metric("hanoi_under_way", kind="polls")
    answer = pool.submit(stack.client.get, path, headers=WAIT)
    stack.wait_until_under_way(polls=before + 1)
    return answer


def test_each_end_is_one_event_in_order_and_only_its_caller_sees_it(stack):
    link, tag = end_of_feed(stack), 'naïve, "tag": "x"}'
    done = stack.run(kind="moves", disks=3, tag=tag)
    stack.run(kind="moves", disks=3, tag=tag)
    failed = stack.ended(stack.submit(**TOO_LARGE))
    cancelled = stack.submit(**ENDLESS)
    stack.client.delete(f"/v1/jobs/{cancelled['id']}")
    page = stack.get(link).json()
    assert [(e["type"], e["job_id"], e["kind"], e["tag"]) for e in page["items"]] == [
        ("job.succeeded", done["id"], "moves", tag),
        ("job.failed", failed["id"], "solutions", None),
        ("job.cancelled", cancelled["id"], "solutions", None),
    ]
    assert done["created_at"] <= done["started_at"] <= done["finished_at"] <= page["items"][0]["at"]
    assert cancelled["finished_at"] is None
    second = stack.get("/v1/events", after=page["items"][0]["cursor"], limit=1).json()
    assert second["items"] + stack.get(second["next"]).json()["items"] == page["items"][1:]
    assert stack.get(page["next"]).json() == {"items": [], "next": page["next"]}
    theirs = stack.client.get("/v1/events", headers={"Authorization": "Bearer theirs"})
    assert theirs.json()["items"] == []
    problem(stack.client.get("/v1/events?after=yesterday"), 422, "invalid-request")


def test_an_empty_page_is_held_until_there_is_an_event(stack):
    with ThreadPoolExecutor() as pool:
        answer = held(stack, pool, end_of_feed(stack))
        job = stack.run(kind="moves", disks=4)
        assert [event["job_id"] for event in answer.result(20).json()["items"]] == [job["id"]]


def test_now_is_the_end_of_the_feed_and_a_tag_passes_other_events_by(stack):
    stack.run(kind="moves", disks=2, tag="a&b")
    now = stack.get("/v1/events", after="now", tag="a&b").json()
    assert now["items"] == []
    with ThreadPoolExecutor() as pool:
        answer = held(stack, pool, "/v1/events?after=now&tag=a%26b")
        stack.run(kind="moves", disks=2, tag="another")
        wanted = [stack.run(kind="moves", disks=disks, tag="a&b")["id"] for disks in (3, 4)]
        assert answer.result(20).json()["items"][0]["job_id"] == wanted[0]
    first = stack.get(f"{now['next']}&limit=1").json()
    events = first["items"] + stack.get(first["next"]).json()["items"]
    assert [event["job_id"] for event in events] == wanted


def test_a_cursor_before_lost_events_has_expired(stack):
    for disks in (5, 6, 7):
        stack.run(kind="moves", disks=disks)
    first, second, third = stack.get("/v1/events").json()["items"][-3:]
    (key,) = stack.redis.keys(feed_key("*"))
    stack.redis.xtrim(key, minid=third["cursor"], approximate=False)
    assert stack.get("/v1/events", after=second["cursor"]).json()["items"] == [third]
    problem(stack.client.get(f"/v1/events?after={first['cursor']}"), 410, "cursor-expired")
    stack.redis.xtrim(key, maxlen=0, approximate=False)
    problem(stack.client.get(f"/v1/events?after={second['cursor']}"), 410, "cursor-expired")
    assert stack.get(stack.get("/v1/events").json()["next"]).json()["items"] == []


def test_a_cursor_outlasts_a_quiet_weekend(stack):
    friday = int(time.time() - 3 * 86_400) * 1000
    quiet = stack.client.get(
        f"/v1/events?after={friday}", headers={"Authorization": "Bearer theirs"}
    )
    assert (quiet.status_code, quiet.json()["items"]) == (200, [])


def test_a_result_is_held_until_its_window_is_ready(stack):
    with ThreadPoolExecutor() as pool:
        with frozen(stack.family("worker")):
            job = stack.submit(**ENDLESS, tag="window")
            problem(stack.client.get(job["result"]), 409, "result-not-ready")
            answer = held(stack, pool, f"{job['result']}?offset=5000000&limit=1")
            assert stack.metric("hanoi_oldest_queued_job_seconds") > 0
        assert answer.result(20).json()["items"][0]["number"] == "5000001"
    assert stack.job(job)["status"] == "running"
    assert stack.metric("hanoi_oldest_queued_job_seconds") == 0
    stack.client.delete(f"/v1/jobs/{job['id']}")


def test_jobs_are_listed_by_kind_and_tag_however_many_there_are(stack):
    tagged = [
        stack.submit(kind="moves", disks=2, limit=0, offset=n, tag=n % 3) for n in range(1100)
    ]
    counted = stack.run(kind="count", disks=2, tag=1)

    def ids(**query):
        return {job["id"] for job in stack.get("/v1/jobs", **query).json()["items"]}

    assert ids(kind="moves", tag=1) == {job["id"] for job in tagged[1::3]}
    assert ids(kind="count") == ids(tag=1) - ids(kind="moves", tag=1) == {counted["id"]}
    assert ids(tag=1, status="failed") == ids(tag="none") == set()
    page = stack.get("/v1/jobs", tag=2, limit=300).json()
    assert (page["total"], len(stack.get(page["next"]).json()["items"])) == ("366", 66)


def test_durations_are_counted_by_kind(stack):
    before = stack.metric("hanoi_job_seconds_count", kind="verify")
    stack.run(kind="verify", disks=1, items=[{"moves": "1AC"}])
    assert stack.metric("hanoi_job_seconds_count", kind="verify") == before + 1
    assert stack.metric("hanoi_job_seconds_bucket", kind="verify", le="60") == before + 1
    assert 0 < stack.metric("hanoi_job_seconds_sum", kind="verify") < 60


def test_held_answers_are_given_when_the_api_is_told_to_stop(stack):
    with ThreadPoolExecutor() as pool, frozen(stack.family("worker")):
        job = stack.submit(kind="moves", disks=9)
        paths = f"/v1/jobs/{job['id']}", job["result"], end_of_feed(stack)
        answers = [held(stack, pool, path) for path in paths]
        stack.processes["api"].terminate()
        assert [answer.result(20).status_code for answer in answers] == [200, 409, 200]
    assert eventually(lambda: stack.processes["api"].poll() is not None)


@pytest.mark.parametrize(
    ("wanted", "waited", "stall_seconds", "left"),
    [(99, 0, 40, 30), (30, 3, 40, 27), (2, 3, 40, 0), (30, 0, 25, 15), (30, 1, 8, 3)],
)
def test_a_wait_counts_from_arrival_and_ends_before_a_stall(wanted, waited, stall_seconds, left):
    assert seconds_left(wanted, waited, stall_seconds) == left
