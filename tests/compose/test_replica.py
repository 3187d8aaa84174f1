"""deploy/compose.replica.yml"""

from tests.compose.project import Project
from tests.compose.workload import LISTED, MOVES, check_results, paused, submit
from tests.e2e.launching import output
from tests.support.stack import problem


def test_no_acknowledged_job_is_lost_with_the_primary(images):
    with Project("deploy/compose.replica.yml", **images, HANOI_REDIS_REPLICAS="1") as project:
        project.up("--build")
        (primary,), (replica,) = project.containers("redis"), project.containers("redis-2")
        submitted = submit(project, LISTED)

        with paused(replica):
            # The second try finds the job on the primary, which is still not enough.
            for _ in range(2):
                refused = project.client.post("/v1/jobs", json=MOVES)
                assert "0 of the 1 replicas" in problem(refused, 503, "store-unavailable")["detail"]
        submitted.append((project.submit_when_ready(**MOVES), MOVES))

        submitted += submit(project, *[MOVES, LISTED] * 15)
        output("docker", "kill", primary)
        project.compose("rm", "--force", "--volumes", "redis")
        output("docker", "volume", "rm", f"{project.name}_redis-data")

        project.variables["REDIS_PRIMARY"] = "redis-2"
        project.up()
        check_results(project, submitted + submit(project, LISTED))
