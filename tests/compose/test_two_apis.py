"""deploy/compose.proxy.yml"""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from threading import Event

import pytest

from tests.compose.project import Project, manual
from tests.compose.workload import LISTED, check_results, submit, under_way
from tests.e2e.launching import output, run
from tests.support.programs import from_conda_forge, required_program
from tests.support.stack import ROOT, eventually, problem

APIS = "api", "api-2"
SET_UP, REPLACE = manual("Two APIs behind nginx")
# With one attempt, a job would fail if a worker's replacement cost it one.
SETTINGS = {
    "HANOI_MAX_BODY_BYTES": "70MiB",
    "HANOI_METRICS_KEY": "METRICS-KEY",
    "HANOI_MAX_ATTEMPTS": 1,
}


@pytest.fixture(scope="module")
def project(images):
    with Project(**images, **SETTINGS) as running:
        running.type(SET_UP)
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
        (required_program("node"), ROOT / "examples/client.mjs"),
    ]
    replaced, before = Event(), set(project.containers(*APIS, "worker"))

    def keep_running(client):
        for runs in range(1, 2000):
            printed = output(*client, 8 + runs % 4, HANOI_URL=project.url, no_proxy="127.0.0.1")
            assert printed.endswith(b"optimal: true\n")
            if replaced.wait(0.2):
                return runs
        return None

    with ThreadPoolExecutor() as pool:
        running = [pool.submit(keep_running, client) for client in clients]
        submitted = submit(project, LISTED)
        try:
            for line in REPLACE.splitlines():
                submitted += under_way(project)[0] if line.endswith("worker") else []
                project.type(line)
        finally:
            replaced.set()
    assert all(each.result() > 1 for each in running)
    assert not before & set(project.containers())
    check_results(project, submitted)


def test_the_limit_on_a_body_is_the_apis(project):
    def verdict(mebibytes):
        body = b'{"disks": 1, "moves": "1AC"}'.ljust(mebibytes << 20)
        return project.client.post("/v1/verify", content=body)

    assert verdict(66).json()["solved"]
    problem(verdict(71), 413, "body-too-large")


def test_prometheus_takes_our_files_and_scrapes_both_apis(project, images):
    programs, name = from_conda_forge("prometheus"), f"{project.name}-prometheus"
    promtool = required_program("promtool")
    output(promtool, "check", "config", ROOT / "deploy/prometheus.yml")
    output(promtool, "test", "rules", ROOT / "tests/compose/alert_cases.yml")
    options = (
        f"--name={name}",
        f"--network={project.name}_default",
        f"--volume={programs}:/programs:ro",
        f"--volume={project.folder / 'deploy'}:/deploy:ro",
    )
    command = "/programs/prometheus", "--config.file=/deploy/prometheus.yml"
    output("docker", "run", "--detach", *options, images["NGINX_IMAGE"], *command)
    try:

        def value_of(query):
            ask = "curl", "--silent", "--data", f"query={query}", "127.0.0.1:9090/api/v1/query"
            answer = run("docker", "exec", name, *ask).stdout
            return re.findall(rb'"value":\[[^,]*,"([^"]*)"', answer)

        eventually(lambda: value_of("hanoi_store_up") == [b"1", b"1"], 90, pause=1)
        rules = (ROOT / "deploy/alerts.yml").read_text()
        for metric in set(re.findall(r"hanoi_\w+", rules)):
            assert value_of(metric), metric
    finally:
        output("docker", "rm", "--force", name)
