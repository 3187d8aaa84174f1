"""The real service as separate processes: Redis, `hanoi api` and `hanoi worker`."""

import json
import os
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, suppress
from functools import cache
from pathlib import Path

import httpx
import psutil
import redis
from prometheus_client.parser import text_string_to_metric_families

from hanoi_jobs.settings import Settings
from hanoi_service.launch.private_redis import private_redis
from hanoi_service.launch.redis_program import redis_programs
from hanoi_service.launch.supervisor import end_with_parent
from tests.support.fork_server import FORK_SERVER, HANOI
from tests.support.relay import Relay

ROOT = Path(__file__).parents[2]
# Loading the certificates that only HTTPS needs would take longer than most requests.
PLAIN_HTTP = {"trust_env": False, "verify": False}


@cache
def redis_server():
    return next(redis_programs(print))


def clean_environment(**extra):
    """Ours, without the service's settings. Bytecode is kept, since many processes are started."""
    dropped = ("HANOI_", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")
    return {k: v for k, v in os.environ.items() if not k.startswith(dropped)} | extra


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=60, pause=None):
    """The condition's first true value. By default it looks less often as time goes on."""
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, f"not within {seconds} s"
        time.sleep(pause or min(0.01 + waited / 10, 0.2))
    return value


def start_process(command, env, cwd, log, afresh=False):
    """It reads nothing, and adds all that it prints to the file `log`."""
    log.touch()
    if not afresh and FORK_SERVER.can_start(command, env):
        return FORK_SERVER.start(command, env, cwd, (os.devnull, log, log))
    with log.open("ab") as file:
        streams = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file}
        return subprocess.Popen(
            list(map(str, command)), env=env, cwd=cwd, preexec_fn=end_with_parent, **streams
        )


def family(process):
    """A process that we started and its descendants."""
    with suppress(psutil.Error):
        parent = psutil.Process(process.pid)
        return [parent, *parent.children(recursive=True)]
    return []


def is_running(process):
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def kill_family(process):
    """Returns once they have given up their ports, which the last thread of each does."""

    def has_gone(member):
        with suppress(psutil.Error):
            return not is_running(member) and member.num_threads() <= 1
        return True

    members = family(process)
    for member in members:
        with suppress(psutil.Error):
            member.kill()
    process.wait()
    eventually(lambda: all(map(has_gone, members)))


class Api:
    """Whatever answers on `self.client`."""

    def get(self, path, **query):
        response = self.client.get(path, params=query or None)
        assert response.status_code == 200, response.text
        return response

    def wait_for(self, path):
        def answers():
            with suppress(httpx.TransportError):
                return self.client.get(path).status_code == 200
            return False

        eventually(answers)

    def metric(self, name, **labels):
        families = text_string_to_metric_families(self.get("/metrics").text)
        samples = (sample for family in families for sample in family.samples)
        return next(s.value for s in samples if (s.name, s.labels) == (name, labels))

    def store_bytes(self):
        return self.metric("hanoi_store_bytes")

    def wait_until_under_way(self, **counts):
        def as_counted():
            return all(self.metric("hanoi_under_way", kind=k) == n for k, n in counts.items())

        eventually(as_counted)

    def submit(self, **body):
        response = self.client.post("/v1/jobs", json=body)
        assert response.status_code in (200, 202), response.text
        return response.json()

    def job(self, job):
        return self.get(f"/v1/jobs/{job['id']}").json()

    def ended(self, job, seconds=180):
        def poll():
            response = self.client.get(f"/v1/jobs/{job['id']}", headers={"Prefer": "wait=5"})
            assert response.status_code in (200, 503), response.text
            state = response.json()
            return state["status"] in ("succeeded", "failed", "cancelled") and state

        return eventually(poll, seconds)

    def run(self, **body):
        job = self.ended(self.submit(**body))
        assert job["status"] == "succeeded", job
        return job


class Stack(Api):
    """Keyword arguments are settings, by their names in `Settings`.

    If `relayed`, the API and the worker each reach Redis through a `Relay`. An `api_command` is
    run in place of `hanoi api`, with the port as its last argument. With `afresh`, no process
    is forked.
    """

    redis_options = ()
    """Added to those that `hanoi serve` gives Redis."""

    def __init__(self, workers=2, relayed=False, api_command=None, afresh=False, **settings):
        self.afresh = afresh
        self.api_command = api_command or [HANOI, "api", "--port"]
        self.relayed, self.relays = relayed, {}
        self.overrides = {}
        """Of the environment, for processes that are started later."""
        self.workers = workers
        self.settings = {f"HANOI_{name.upper()}": str(value) for name, value in settings.items()}
        self.lease_seconds = settings.get("lease_seconds", Settings.lease_seconds)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes = {}

    def __enter__(self):
        with ExitStack() as held:
            self.folder = Path(held.enter_context(tempfile.TemporaryDirectory()))
            self.private = held.enter_context(private_redis(self.folder / "data"))
            self.redis = held.enter_context(redis.Redis.from_url(self.private.url))
            self.client = held.enter_context(self.new_client())
            held.callback(lambda: [self.kill(role) for role in list(self.processes)])
            for role in ("api", "worker") if self.relayed else ():
                self.relays[role] = held.enter_context(closing(Relay(self.private.socket)))
            self.start("redis")
            eventually(self.private.is_answering)
            self.start("api")
            if self.workers:
                self.start("worker")
            self.wait_for("/readyz" if self.workers else "/healthz")
            self._held = held.pop_all()
        return self

    def __exit__(self, *_):
        self._held.close()

    def new_client(self):
        return httpx.Client(base_url=self.url, timeout=90, **PLAIN_HTTP)

    @property
    def environment(self):
        own = {"REDIS_URL": self.private.url, "TMPDIR": str(self.folder)}
        return clean_environment(**own | self.settings | self.overrides)

    def start(self, role, command=None):
        redis_command = self.private.command(redis_server(), Settings().store_bytes)
        commands = {
            "redis": [*redis_command, *self.redis_options],
            "api": [*self.api_command, str(self.port)],
            "worker": [HANOI, "worker", "--workers", str(self.workers or 2)],
        }
        relayed = {"REDIS_URL": self.relays[role].url} if role in self.relays else {}
        command, log = command or commands[role], self.folder / f"{role}.log"
        environment = self.environment | relayed
        self.processes[role] = start_process(command, environment, ROOT, log, self.afresh)

    def fail_over(self):
        """A new Redis takes over. The old one becomes its replica, and keeps its connections."""
        if "old redis" in self.processes:
            self.kill("old redis")
        old, old_port, new_port = self.redis, free_port(), free_port()
        self.processes["old redis"] = self.processes.pop("redis")
        self.private = self._held.enter_context(private_redis(self.folder / str(new_port)))
        self.redis = self._held.enter_context(redis.Redis.from_url(self.private.url))
        self.start("redis")
        eventually(self.private.is_answering)
        for server, port in ((old, old_port), (self.redis, new_port)):
            server.config_set("bind", "127.0.0.1", "port", port, "repl-diskless-sync-delay", 0)
        self.redis.replicaof("127.0.0.1", old_port)
        eventually(lambda: old.info("replication").get("slave0", {}).get("state") == "online")
        eventually(lambda: not self.redis.info("persistence")["aof_rewrite_in_progress"])
        old.execute_command("FAILOVER")
        eventually(lambda: self.redis.info("replication")["role"] == "master")
        for relay in self.relays.values():
            relay.target = self.private.socket

    def cancel_unfinished_jobs(self):
        for status in ("queued", "running"):
            for job_id in self.redis.zrange(f"hanoi:list:anyone:{status}", 0, -1):
                self.client.post(f"/v1/jobs/{job_id.decode()}/cancel")

    def kill(self, role):
        """kill -9 of the role's every process."""
        kill_family(self.processes.pop(role))

    def restart_api(self, command=None):
        self.kill("api")
        self.start("api", command)
        self.wait_for("/healthz")

    def family(self, role):
        return family(self.processes[role])

    def lane(self, name):
        """The worker's processes for the `short` or the `long` lane."""
        return family(
            psutil.Process(self.log("worker", child=f"{name} worker", message="started")[-1]["pid"])
        )

    def pool_children(self):
        """The worker's processes that compute chunks."""
        children = []
        for lane in self.family("worker")[0].children():
            with suppress(psutil.Error):
                children += lane.children()
        return children

    def log_text(self, role):
        return (self.folder / f"{role}.log").read_text()

    def log(self, role, **matching):
        lines = self.log_text(role).splitlines(keepends=True)
        entries = (json.loads(line) for line in lines if line[0] == "{" and line.endswith("}\n"))
        return [entry for entry in entries if matching.items() <= entry.items()]


def problem(response, status, name):
    """The body of a response that must be this problem."""
    assert (response.status_code, response.headers["Content-Type"]) == (
        status,
        "application/problem+json",
    ), response.text[:500]
    body = response.json()
    assert (body["type"], body["status"]) == (f"/problems/{name}", status), body
    return body
