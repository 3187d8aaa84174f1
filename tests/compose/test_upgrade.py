"""From release 1.1.0's image and Compose file to ours, on the same volumes."""

from tests.compose.project import Project
from tests.compose.workload import LISTED, MANY_CHUNKS, MOVES, check_results, submit, under_way
from tests.support.stack import ROOT

LONG_LISTING = {"kind": "solutions", "variant": "bicolor", "disks": 6, "max_length": 32}


def test_finished_running_and_queued_jobs_open_whole(images, release):
    # That release has no variables for its base images.
    for name, old, variable in (
        ("Dockerfile", "python:3.11-slim", "PYTHON_IMAGE"),
        ("docker-compose.yml", "redis:7.4-alpine", "REDIS_IMAGE"),
    ):
        (release / name).write_text((release / name).read_text().replace(old, images[variable]))
    with Project(folder=release, **images) as project:
        project.up("--build")
        finished = submit(project, LISTED, MOVES, MANY_CHUNKS)
        check_results(project, finished)
        # That release takes some seconds over this one, and stores it as rows.
        running = submit(project, LONG_LISTING) + under_way(project)[0]
        project.compose("kill", "worker")
        queued = submit(project, LISTED, MANY_CHUNKS)
        assert [project.job(job)["status"] for job, _ in (running[-1], *queued)] == [
            "running",
            "queued",
            "queued",
        ]
        project.compose("stop")
        # The official image's entry point does this at each start, before it gives up root.
        as_root = "run", "--rm", "--entrypoint", "chown", "redis"
        project.compose(*as_root, "-R", "redis", "/data")

        project.folder = ROOT
        project.up("--build")
        check_results(project, finished + running + queued)
