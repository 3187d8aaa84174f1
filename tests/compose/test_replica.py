"""The manual's lines for a replica, in the right order and in wrong ones."""

import pytest

from tests.compose.project import Project, manual
from tests.compose.workload import LISTED, MOVES, check_results, paused, submit
from tests.e2e.launching import output
from tests.support.stack import eventually, problem

SET_UP, SWAP = manual("A replica of Redis")
SWAP_BACK = SWAP.replace("redis-2", "redis")


@pytest.fixture
def project(images):
    with Project(**images) as made:
        yield made


def lose(project, service):
    output("docker", "kill", *project.containers(service))
    project.compose("rm", "--force", service)
    output("docker", "volume", "rm", f"{project.name}_{service}-data")


def check_all_is_there(project, submitted):
    check_results(project, submitted + submit(project, LISTED))


def test_no_acknowledged_job_is_lost_with_either_primary(project):
    project.type(SET_UP)
    submitted = submit(project, LISTED)
    with paused(*project.containers("redis-2")):
        # The second try finds the job on the primary, which is still not enough.
        for _ in range(2):
            refused = project.client.post("/v1/jobs", json=MOVES)
            assert "0 of the 1 replicas" in problem(refused, 503, "store-unavailable")["detail"]
        eventually(lambda: "0 of the 1 replicas" in project.client.get("/readyz").text)
    submitted.append((project.submit_when_ready(**MOVES), MOVES))

    for primary, lines in (("redis", SWAP), ("redis-2", SWAP_BACK)):
        submitted += submit(project, *[MOVES, LISTED] * 5)
        lose(project, primary)
        project.type(lines)
        check_all_is_there(project, submitted)


def test_an_emptied_primary_does_not_serve_whether_its_peer_runs_or_not(project):
    project.type(SET_UP)
    submitted, (primary,) = submit(project, *[MOVES] * 5), project.containers("redis")
    output("docker", "exec", primary, "rm", "-r", "/data/appendonlydir")
    project.crash(primary)
    project.wait_for_log("redis", "Put REDIS_PRIMARY=redis-2 in .env")
    problem(project.client.get("/readyz"), 503, "store-unavailable")

    project.compose("stop", "redis", "redis-2")
    project.compose("start", "redis")
    project.wait_for_log("redis", "redis is empty, and waits to hear from redis-2")
    problem(project.client.get("/readyz"), 503, "store-unavailable")

    # With the replica's file left out, as when the proxy's line is typed later.
    project.set(COMPOSE_FILE="docker-compose.yml")
    # The last `up` may find the worker still marked unhealthy, from the time without Redis.
    project.type(SWAP + SET_UP, may_fail=True)
    check_all_is_there(project, submitted)


def test_a_swap_to_an_empty_or_a_stale_copy_erases_nothing(project):
    project.type(*manual("Containers"))
    submitted = submit(project, MOVES)
    for _state_of_redis_2 in ("empty", "stale"):
        project.type(SWAP.splitlines()[0])
        project.type(SET_UP, may_fail=True)
        project.wait_for_log("redis-2", "Put REDIS_PRIMARY=redis in .env")
        project.type(SWAP_BACK)
        check_all_is_there(project, submitted)

        project.compose("rm", "--stop", "--force", "redis-2")
        project.set(COMPOSE_FILE="docker-compose.yml", HANOI_REDIS_REPLICAS=0)
        project.up()
        submitted += submit(project, MOVES)
