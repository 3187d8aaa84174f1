"""docker-compose.yml without a Docker engine: its commands run as plain processes."""

import json
import os
import socket
import time
from dataclasses import fields

import pytest
import redis

from hanoi_jobs.settings import Settings, variable
from tests.e2e.launching import PATH_WITH_TOOLS, finished_job, output, run
from tests.support.programs import required_program, unavailable
from tests.support.stack import HANOI, ROOT, Stack, eventually, free_port, redis_server


def services(**variables):
    compose = required_program("docker-compose")
    if output(compose, "version", "--short").startswith(b"1."):
        unavailable("needs docker-compose 2 or later")
    unset = ("REDIS_PASSWORD", "REDIS_MAXMEMORY", "API_ADDRESS", "API_PORT", "WORKER_PROCESSES")
    command = (compose, "--env-file", os.devnull, "config", "--format", "json")
    text = output(*command, cwd=ROOT, **dict.fromkeys(unset, "") | variables)
    return json.loads(text)["services"]


def test_every_service_is_checked_and_restarted_and_only_the_api_is_published():
    found = services()
    assert set(found) == {"api", "worker", "redis"}
    for service in found.values():
        assert service["restart"] == "unless-stopped" and service["healthcheck"]["test"]
    ports = [
        (name, port["host_ip"], port["target"])
        for name, service in found.items()
        for port in service.get("ports", [])
    ]
    assert ports == [("api", "127.0.0.1", 8000)]
    assert "container_name" not in found["worker"], "a named container cannot be scaled"
    assert [(v["type"], v["target"]) for v in found["redis"]["volumes"]] == [("volume", "/data")]
    build = found["api"]["build"]
    assert build == found["worker"]["build"]
    assert (ROOT / build["context"] / build["dockerfile"]).is_file()


def test_every_setting_can_be_passed_and_keeps_its_default_otherwise():
    names = {variable(setting.name) for setting in fields(Settings)} - {"REDIS_URL"}
    given = {name: name.lower() for name in names}
    passed, plain = services(**given), services()
    for role in ("api", "worker"):
        assert given.items() <= passed[role]["environment"].items()
        settings = Settings.from_environment(plain[role]["environment"])
        assert settings == Settings(redis_url=settings.redis_url)


def test_the_password_has_a_default_and_can_be_replaced():
    default, replaced = json.dumps(services()), json.dumps(services(REDIS_PASSWORD="another"))
    assert "hanoi-internal" in default
    assert replaced == default.replace("hanoi-internal", "another")


class OnLoopback:
    """The services, with loopback, free ports and a folder in place of a container's own."""

    def __init__(self, folder):
        self.api_port, self.redis_port = free_port(), free_port()
        self.services = services()
        cli = redis_server().with_name(redis_server().name.replace("server", "cli"))
        self._words = {
            "redis-server": redis_server(),
            "redis-cli": cli if cli.exists() else required_program("redis-cli", "valkey-cli"),
            "0.0.0.0": "127.0.0.1",
            "/data": folder,
            "6379": self.redis_port,
            "8000": self.api_port,
        }

    def _local(self, word):
        if word in self._words:
            return self._words[word]
        word = word.replace("127.0.0.1:8000", f"127.0.0.1:{self.api_port}")
        return word.replace("@redis:6379", f"@127.0.0.1:{self.redis_port}")

    def environment(self, name):
        given = self.services[name]["environment"].items()
        return {key: self._local(value) for key, value in given} | {"PATH": PATH_WITH_TOOLS}

    def command(self, name):
        only_loopback = ["--bind", "127.0.0.1"] if name == "redis" else []
        return [*map(self._local, self.services[name]["command"]), *only_loopback]

    def health(self, name):
        form, *command = self.services[name]["healthcheck"]["test"]
        assert form == "CMD"
        return run(*map(self._local, command), **self.environment(name)).returncode


def test_the_commands_pass_their_health_checks_and_complete_a_job(start, tmp_path):
    local, running = OnLoopback(tmp_path), {}
    for name in ("redis", "api", "worker"):
        assert local.health(name) == 1
        running[name] = start(*local.command(name), **local.environment(name))
        eventually(lambda name=name: local.health(name) == 0, pause=0.3)
    finished_job(f"http://127.0.0.1:{local.api_port}")
    assert "can lose accepted jobs" not in running["worker"].printed

    with redis.Redis.from_url(local.environment("api")["REDIS_URL"]) as client:
        most = int(client.config_get("maxmemory")["maxmemory"])
    assert 2 < most / Settings().store_bytes < 2.2
    with (
        redis.Redis.from_url(f"redis://127.0.0.1:{local.redis_port}") as without_password,
        pytest.raises(redis.AuthenticationError),
    ):
        without_password.ping()
    assert [running[name].stop() for name in ("worker", "api", "redis")] == [0, 0, 0]


def test_a_workers_check_needs_live_heartbeats_from_its_own_host():
    here, later = socket.gethostname(), (time.time() + 600) * 1000
    with Stack(workers=0) as stack:

        def check(heartbeats):
            stack.redis.zadd("hanoi:workers", heartbeats)
            done = run(HANOI, "worker", "--check", REDIS_URL=stack.private.url)
            return done.returncode, done.stderr.decode()

        others = {f"short 2 {here}2:7": later, f"long 1 {here}2:8": later}
        assert check(others) == (1, f"Error: no live worker on {here} for short or long work\n")
        one_lapsed = {f"short 2 {here}:7": later, f"long 1 {here}:8": 1}
        assert check(one_lapsed) == (1, f"Error: no live worker on {here} for long work\n")
        assert check({f"long 1 {here}:9": later}) == (0, "")
