"""deploy/compose.proxy.yml"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event

import pytest

from tests.compose.project import Project
from tests.compose.workload import LISTED, check_results, submit
from tests.e2e.launching import output
from tests.support.programs import required_program
from tests.support.stack import ROOT, eventually

APIS = "api", "api-2"


@pytest.fixture(scope="module")
def project(images):
    with Project("deploy/compose.proxy.yml", **images) as running:
        running.up("--build")
        yield running


def served_by(project, request_id):
    def found():
        return [api for api in APIS if project.log(*project.containers(api), request_id=request_id)]

    return eventually(found, pause=0.1)


def test_a_poll_held_by_one_hears_of_a_job_submitted_through_the_other(project):
    attempts = count()

    def crossed():
        number, feed = next(attempts), project.get("/v1/events").json()["next"]
        waiting = {"Prefer": "wait=30", "X-Request-Id": f"poll-{number}"}
        with ThreadPoolExecutor() as pool:
            poll = pool.submit(project.client.get, feed, headers=waiting)
            eventually(lambda: poll.running() and project.get("/healthz"))
            body, named = LISTED | {"tag": f"crossing-{number}"}, {"X-Request-Id": f"job-{number}"}
            job = project.client.post("/v1/jobs", json=body, headers=named).json()
            assert [event["job_id"] for event in poll.result().json()["items"]] == [job["id"]]
        check_results(project, [(job, LISTED)])
        # nginx chooses, so this goes on until it has chosen both.
        return served_by(project, f"poll-{number}") != served_by(project, f"job-{number}")

    eventually(crossed, 120)


def test_the_example_clients_ride_out_the_replacement_of_each_in_turn(project):
    clients = [
        (sys.executable, ROOT / "examples/client.py"),
        (required_program("bash"), ROOT / "examples/client.sh"),
        (required_program("node"), ROOT / "examples/client.mjs"),
    ]
    replaced, before = Event(), set(project.containers(*APIS))

    def keep_running(client):
        for runs in range(1, 2000):
            printed = output(*client, 8 + runs % 4, HANOI_URL=project.url, no_proxy="127.0.0.1")
            assert json.loads(printed.splitlines()[-1]) == {"solved": True, "optimal": True}
            if replaced.wait(0.2):
                return runs
        return None

    with ThreadPoolExecutor() as pool:
        running = [pool.submit(keep_running, client) for client in clients]
        submitted = submit(project, LISTED)
        try:
            for api in APIS:
                project.up("--no-deps", "--force-recreate", api)
        finally:
            replaced.set()
    assert all(each.result() > 1 for each in running)
    assert not before & set(project.containers(*APIS))
    check_results(project, submitted)
