"""Backups, keys and a managed Redis, by the manual's own lines."""

import pytest

from tests.compose.project import Project, manual
from tests.compose.workload import LISTED, check_results, submit, under_way
from tests.e2e.launching import run
from tests.support.manual import check_shell_examples
from tests.support.stack import problem


@pytest.fixture
def project(images):
    with Project(**images) as running:
        running.type(*manual("Containers"))
        yield running


def test_the_readmes_job_is_read_again_from_a_restored_volume(project, tmp_path):
    back_up, restore = manual("Back up and restore")
    check_shell_examples("README.md", project.url, tmp_path)
    (job,) = project.get("/v1/jobs").json()["items"]
    last_page = f"{job['result']}?offset=1000318222000"
    page, events = project.get(last_page).json(), project.get("/v1/events").json()["items"]
    unfinished, _ = under_way(project)
    project.type(back_up)
    project.compose("down", "--volumes")

    (backup,) = project.folder.glob("jobs-*.backup")
    project.type(restore.replace("jobs-DATE.backup", backup.name))
    assert project.get(last_page).json() == page
    assert page["items"][-1]["number"] == "1000318222644"
    assert project.job(job)["created_at"] == job["created_at"]
    check_results(project, unfinished)
    first, *others = project.get("/v1/events").json()["items"]
    assert [first] == events
    assert sorted(event["job_id"] for event in others) == sorted(job["id"] for job, _ in unfinished)


def test_keys_are_named_and_replaced_and_a_mistyped_variable_stops_the_start(project):
    submitted = submit(project, LISTED)
    for key in ("first", "second"):
        project.set(HANOI_API_KEYS=f"anyone {key}")
        project.up()
        problem(project.client.get("/v1/jobs"), 401, "unauthorized")
        project.client.headers["Authorization"] = f"Bearer {key}"
        check_results(project, submitted)

    project.set(HANOI_API_KEYS="")
    up = "docker", "compose", "up", "--detach", "--wait"
    assert run(*up, cwd=project.folder, HANOI_API_KEY="third").returncode
    project.wait_for_log("api", "HANOI_API_KEY is not a setting; did you mean HANOI_API_KEYS?")
    project.set(HANOI_APIKEYS="third")
    assert run(*up, cwd=project.folder).returncode
    project.wait_for_log("api", "HANOI_APIKEYS is not a setting; did you mean HANOI_API_KEYS?")


def test_redis_url_selects_another_redis(project):
    elsewhere = "--no-deps", "--name", f"{project.name}-managed", "--volume", "/data"
    project.compose("run", "--detach", *elsewhere, "--env", "REDISCLI_AUTH=managed", "redis")
    project.set(REDIS_URL=f"redis://:managed@{project.name}-managed:6379/0")
    project.up()
    check_results(project, submit(project, LISTED))
    assert project.compose("exec", "-T", "redis", "redis-cli", "EXISTS", "hanoi:totals") == "0\n"
