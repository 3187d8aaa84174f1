"""A Compose project of the tests' own, reached through its published port."""

import json
import os
import secrets
from contextlib import suppress

import httpx

from tests.e2e.launching import output, run
from tests.support.programs import required_program, unavailable
from tests.support.stack import ROOT, Api, eventually, free_port


def compose_command():
    if run(required_program("docker"), "compose", "version").returncode == 0:
        return "docker", "compose"
    program = required_program("docker-compose")
    if output(program, "version", "--short").startswith(b"1."):
        unavailable("needs Compose 2.24 or later")
    return (program,)


def inspect(container):
    return json.loads(output("docker", "inspect", container))[0]


class Project(Api):
    """`variables` are those that Compose reads. On exit, all that it made is removed."""

    def __init__(self, *overrides, folder=ROOT, **variables):
        self.name, self.folder, self.overrides = (
            f"hanoi-test-{secrets.token_hex(4)}",
            folder,
            overrides,
        )
        port = free_port()
        self.variables = {"API_PORT": str(port), "HANOI_LOG_LEVEL": "debug", **variables}
        self.url = f"http://127.0.0.1:{port}"
        self._compose = compose_command()
        self._anonymous_volumes = set()

    def __enter__(self):
        # Containers come and go, so no connection is kept.
        fresh = httpx.Limits(max_keepalive_connections=0)
        self.client = httpx.Client(base_url=self.url, timeout=90, trust_env=False, limits=fresh)
        return self

    def __exit__(self, *_):
        self.client.close()
        self.compose("down", "--volumes", "--remove-orphans", "--rmi", "local", "--timeout", 1)
        for volume in self._anonymous_volumes:
            run("docker", "volume", "rm", volume)

    def compose(self, *arguments):
        files = [f"--file={name}" for name in ("docker-compose.yml", *self.overrides)]
        options = f"--project-name={self.name}", f"--env-file={os.devnull}", *files
        command = *self._compose, *options, *arguments
        return output(*command, cwd=self.folder, seconds=1200, **self.variables).decode()

    def up(self, *arguments):
        self.compose("up", "--detach", "--wait", *arguments)
        # A plain `down` leaves them behind, and then nothing ties them to the project.
        self._anonymous_volumes |= {
            mount["Name"]
            for container in self.containers()
            for mount in inspect(container)["Mounts"]
            if mount["Type"] == "volume" and mount["Destination"] == "/tmp"
        }

    def containers(self, *services):
        return self.compose("ps", "--all", "--quiet", *services).split()

    def log(self, container, **matching):
        lines = run("docker", "logs", container).stderr.decode().splitlines()
        entries = (json.loads(line) for line in lines if line.startswith("{"))
        return [entry for entry in entries if matching.items() <= entry.items()]

    def crash(self, container):
        """Kill its processes from within, and wait for the engine to start it again.

        `docker kill` would count as a stop that was asked for, after which nothing restarts.
        """
        began = inspect(container)["State"]["StartedAt"]
        run("docker", "exec", container, "sh", "-c", "kill -9 -1")
        eventually(lambda: inspect(container)["State"]["StartedAt"] != began, pause=0.2)

    def holder_of(self, job):
        """The worker container that has claimed the job's first chunk."""

        def found():
            workers = self.containers("worker")
            return [
                each
                for each in workers
                if self.log(each, job_id=job["id"], message="chunk claimed")
            ]

        return eventually(found, pause=0.1)[0]

    def submit_when_ready(self, **body):
        def accepted():
            with suppress(httpx.TransportError):
                response = self.client.post("/v1/jobs", json=body)
                assert response.status_code in (200, 202, 502, 503), response.text
                return response.is_success and response.json()
            return None

        return eventually(accepted, pause=0.2)
