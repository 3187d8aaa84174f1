"""A Compose project of the tests' own, run as an operator runs it: from a folder with a `.env`."""

import json
import secrets
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import httpx

from tests.e2e.launching import output, run
from tests.support.manual import console_blocks
from tests.support.stack import ROOT, Api, eventually, free_port


def inspect(container):
    return json.loads(output("docker", "inspect", container))[0]


def manual(heading):
    return console_blocks("docs/containers.md", heading)


class Project(Api):
    """`variables` begin its `.env`. On exit, all that it made is removed."""

    def __init__(self, **variables):
        self.name, port = f"hanoi-test-{secrets.token_hex(4)}", free_port()
        self.url = f"http://127.0.0.1:{port}"
        own = {"COMPOSE_PROJECT_NAME": self.name, "API_PORT": port, "HANOI_LOG_LEVEL": "debug"}
        self._variables = own | variables

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp())
        self.copy_working_tree()
        self.set(**self._variables)
        # Containers come and go, so no connection is kept.
        fresh = httpx.Limits(max_keepalive_connections=0)
        self.client = httpx.Client(base_url=self.url, timeout=90, trust_env=False, limits=fresh)
        return self

    def __exit__(self, *_):
        self.client.close()
        ours = f"--filter=label=com.docker.compose.project={self.name}"
        for container in output("docker", "ps", "--all", "--quiet", ours).decode().split():
            run("docker", "rm", "--force", "--volumes", container)
        for kind in ("volume", "network"):
            for name in output("docker", kind, "ls", "--quiet", ours).decode().split():
                run("docker", kind, "rm", name)
        # Their layers stay, for the next project's build.
        run("docker", "rmi", "--no-prune", *self.image_names())
        shutil.rmtree(self.folder)

    def image_names(self):
        named = "--format={{.Repository}}:{{.Tag}}", f"--filter=reference={self.name}-*"
        return sorted(output("docker", "images", *named).decode().split())

    def copy_working_tree(self):
        listed = output(
            "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT
        )
        for name in filter(None, listed.decode().split("\0")):
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                shutil.copy(ROOT / name, self.folder / name)

    def set(self, **variables):
        with (self.folder / ".env").open("a") as file:
            file.writelines(f"{name}={value}\n" for name, value in variables.items())

    def type(self, lines, may_fail=False):
        """Type each line into a new shell."""
        for line in lines.splitlines():
            (run if may_fail else output)("sh", "-c", line, cwd=self.folder, seconds=1200)

    def compose(self, *arguments):
        return output("docker", "compose", *arguments, cwd=self.folder, seconds=1200).decode()

    def up(self, *arguments):
        self.compose("up", "--detach", "--wait", *arguments)

    def wait_for_log(self, service, text):
        eventually(lambda: text in self.compose("logs", service), pause=0.3)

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
