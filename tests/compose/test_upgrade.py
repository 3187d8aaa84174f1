"""From release 1.2.0's image and Compose files to ours, on the same volumes."""

import shutil

from tests.compose.project import Project, manual
from tests.compose.workload import LISTED, MANY_CHUNKS, MOVES, check_results, submit, under_way
from tests.support.stack import eventually

SET_UP, _ = manual("A replica of Redis")


def test_finished_running_and_queued_jobs_open_whole_and_lose_their_time_limits(images, release):
    with Project(**images) as project:

        def has_time_limits():
            keyspace = project.compose("exec", "-T", "redis", "redis-cli", "INFO", "keyspace")
            return "expires=0" not in keyspace

        for name in ("contract", "core", "jobs", "service", "worker"):
            shutil.rmtree(project.folder / name)
        shutil.copytree(release, project.folder, dirs_exist_ok=True)
        project.type(SET_UP)
        finished = submit(project, LISTED, MOVES, MANY_CHUNKS)
        check_results(project, finished)
        running, _ = under_way(project)
        project.compose("kill", "worker")
        queued = submit(project, LISTED, MANY_CHUNKS)
        statuses = [project.job(job)["status"] for job, _ in (running[-1], *queued)]
        assert statuses == ["running", "queued", "queued"] and has_time_limits()

        for name in ("core", "jobs", "service", "worker"):
            shutil.rmtree(project.folder / name)
        project.copy_working_tree()
        project.up("--build")
        check_results(project, finished + running + queued)
        eventually(lambda: not has_time_limits(), pause=0.5)
