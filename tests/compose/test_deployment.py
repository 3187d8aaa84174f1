"""docker-compose.yml, run by a Docker engine."""

import pytest

from hanoi_service import VERSION
from tests.compose.project import Project, inspect, manual
from tests.compose.workload import (
    LISTED,
    MANY_CHUNKS,
    check_results,
    new_search,
    paused,
    submit,
    under_way,
)
from tests.e2e.launching import output, run
from tests.support.manual import check_shell_examples
from tests.support.stack import eventually


@pytest.fixture(scope="module")
def project(images):
    with Project(**images, HANOI_LEASE_SECONDS=4, WORKER_CONTAINERS=2) as running:
        running.type(*manual("Containers"))
        yield running


def health(project):
    return [inspect(each)["State"]["Health"]["Status"] for each in project.containers()]


def test_from_nothing_all_is_healthy_and_the_readmes_examples_run(project, tmp_path):
    assert health(project) == ["healthy"] * 4
    assert project.get("/readyz").json()["worker_processes"] == {"short": 4, "long": 2}
    check_shell_examples("README.md", project.url, tmp_path)
    for container in project.containers("api", "worker"):
        assert not project.log(container, level="warning")
    assert project.image_names() == [
        f"{project.name}-{role}:{VERSION}" for role in ("api", "worker")
    ]


def test_both_workers_take_chunks(project):
    submitted = submit(project, MANY_CHUNKS)
    check_results(project, submitted)
    for worker in project.containers("worker"):
        assert project.log(worker, job_id=submitted[0][0]["id"], message="chunk stored")


def test_nothing_is_compiled_in_a_container(project):
    check_results(project, submit(project, LISTED, new_search()))
    assert project.get("/v1/solutions", variant="tricolor", disks=3).json()["items"]
    assert project.get("/v1/hint", start="11,10,9,8,7,6,5,4,3,2/1///").json()["distance"]
    answer = project.get("/v1/moves", disks=20, format="text").content
    assert project.client.post("/v1/verify?disks=20", content=answer).json()["optimal"]
    for container in project.containers("api", "worker"):
        assert output("docker", "exec", container, "find", "/tmp", "-name", "*.compiled") == b""


def test_the_root_is_read_only_no_process_is_root_and_logs_and_memory_are_bounded(project):
    for container in project.containers():
        # Anyone could write to this folder, if the root allowed it.
        refusal = run("docker", "exec", container, "touch", "/var/tmp/probe").stderr
        assert b"Read-only file system" in refusal
        _, *processes = output("docker", "top", container, "-o", "pid,uid").splitlines()
        assert processes and all(int(line.split()[1]) for line in processes)
        limits = inspect(container)["HostConfig"]
        assert limits["Memory"] >= 1 << 30 and limits["LogConfig"]["Config"]["max-size"]


def test_redis_needs_its_password(project):
    ping = "env", "-u", "REDISCLI_AUTH", "redis-cli", "ping"
    assert b"NOAUTH" in output("docker", "exec", *project.containers("redis"), *ping)


def test_the_password_is_in_no_command_line(project):
    for container in project.containers():
        assert b"hanoi-internal" not in output("docker", "top", container)
        assert "hanoi-internal" not in str(inspect(container)["Args"])


def test_every_volume_has_a_name_so_that_down_leaves_no_stray_one(project):
    mounts = [mount for each in project.containers() for mount in inspect(each)["Mounts"]]
    assert {mount["Name"] for mount in mounts} == {
        f"{project.name}_redis-data",
        f"{project.name}_scratch",
    }


@pytest.mark.parametrize("role", ["api", "worker", "redis"])
def test_jobs_survive_a_crash_of(project, role):
    submitted, holder = under_way(project)
    project.crash(holder if role == "worker" else project.containers(role)[0])
    check_results(project, submitted)


@pytest.mark.parametrize("command", ["kill", "restart", "down"])
def test_jobs_survive_the_command(project, command):
    submitted, _ = under_way(project)
    project.compose(command)
    project.up()
    check_results(project, submitted)


def test_jobs_survive_scaling_up_and_down(project):
    submitted, api = [], project.containers("api")
    for workers in (3, 1, 0, 2):
        submitted += submit(project, MANY_CHUNKS, new_search() if workers == 0 else LISTED)
        project.set(WORKER_CONTAINERS=workers)
        project.compose("up", "--detach")
        assert len(project.containers("worker")) == workers
    project.up()
    assert (len(project.containers("worker")), project.containers("api")) == (2, api)
    check_results(project, submitted)


def test_a_worker_that_is_cut_off_in_mid_chunk_is_replaced_and_then_comes_back(project):
    submitted, holder = under_way(project)
    search, network = submitted[-1][0], f"{project.name}_default"
    (other,) = set(project.containers("worker")) - {holder}
    with paused(holder):
        assert project.job(search)["status"] == "running"
        output("docker", "network", "disconnect", network, holder)
    check_results(project, submitted)
    assert project.log(other, job_id=search["id"], message="chunk stored")

    eventually(lambda: inspect(holder)["State"]["Health"]["Status"] == "unhealthy", 90, pause=0.5)
    output("docker", "network", "connect", network, holder)
    with paused(other):
        check_results(project, submit(project, LISTED))
    eventually(lambda: health(project) == ["healthy"] * 4, pause=0.5)


def test_a_stop_needs_no_kill_and_logs_no_fault(project):
    project.up()
    submitted, _ = under_way(project)
    ours = project.containers("api", "worker")
    logged = [len(project.log(container)) for container in ours]
    # A container that outlasts these seconds is killed, and exits with 137.
    project.compose("stop", "--timeout", 6)
    assert [inspect(each)["State"]["ExitCode"] for each in project.containers()] == [0] * 4
    for container, before in zip(ours, logged, strict=True):
        assert [e for e in project.log(container)[before:] if e["level"] == "error"] == []
    project.up()
    check_results(project, submitted)


def test_a_change_to_a_stylesheet_rebuilds_only_the_last_layer(project):
    def layers():
        return inspect(f"{project.name}-api:{VERSION}")["RootFS"]["Layers"]

    before = layers()
    with (project.folder / "service/hanoi_service/static/css/base.css").open("a") as sheet:
        sheet.write("\n")
    project.compose("build", "api")
    assert layers()[:-1] == before[:-1] and layers() != before
