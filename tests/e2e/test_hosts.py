"""Redis as operators really have it, and a host that is not at its best."""

import os
import shutil
import socket
import time
from pathlib import Path

import pytest

import hanoi_jobs
from tests.e2e.launching import finished_job, output, request, run
from tests.faults.faults import frozen
from tests.support.programs import required_program
from tests.support.stack import HANOI, ROOT, Stack, eventually, free_port, problem, redis_server


@pytest.fixture(scope="module")
def stack():
    """Its Redis also listens on loopback, with and without TLS."""
    with Stack(workers=0) as running:
        running.tcp, running.tls = free_port(), free_port()
        running.certificate, key = running.folder / "cert.pem", running.folder / "key.pem"
        new = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
        output(
            required_program("openssl"), *new.split(), "-keyout", key, "-out", running.certificate
        )
        options = (
            f"--bind 127.0.0.1 --port {running.tcp} --tls-port {running.tls} --tls-auth-clients no"
        )
        files = "--tls-cert-file", running.certificate, "--tls-key-file", key
        running.kill("redis")
        running.start(
            "redis", [*running.private.command(redis_server(), 1 << 30), *options.split(), *files]
        )
        eventually(running.private.is_answering)
        yield running


def restart(stack, *roles, **environment):
    stack.overrides = environment
    for role in set(stack.processes) - {"redis"}:
        stack.kill(role)
    for role in roles:
        stack.start(role)
    stack.wait_for("/healthz")


def acl_of_the_manual():
    manual = (ROOT / "docs/operations.md").read_text()
    return manual.partition("ACL SETUSER ")[2].partition("```")[0].replace("\\\n", "").split()


def test_options_a_login_with_the_manuals_rights_and_tls_work_together(stack):
    stack.redis.execute_command("ACL", "SETUSER", *acl_of_the_manual())
    options = "db=2&socket_timeout=5&health_check_interval=9&protocol=3&decode_responses=true"
    url = (
        f"rediss://hanoi:PASSWORD@127.0.0.1:{stack.tls}?{options}&ssl_ca_certs={stack.certificate}"
    )
    elsewhere = f"redis://127.0.0.1:{stack.tcp}/7"
    restart(
        stack, "api", "worker", REDIS_URL=url, CELERY_BROKER_URL=elsewhere, HANOI_TASK_EVENTS="1"
    )
    job = stack.ended(stack.submit(kind="solutions", variant="bicolor", disks=4, max_length=12), 40)
    assert job["status"] == "succeeded"
    assert stack.get("/v1/events").json()["items"][0]["job_id"] == job["id"]
    assert "hanoi_store_up 1" in stack.get("/metrics").text
    stack.client.delete(f"/v1/jobs/{job['id']}").raise_for_status()
    assert list(stack.redis.info("keyspace")) == ["db2"]
    assert not stack.log("api", message="not enqueued yet") and not stack.redis.acl_log()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("rediss://127.0.0.1:{tls}", "TLS certificate"),
        ("redis://weak:x@127.0.0.1:{tcp}", "ACL denies"),
        ("redis://keyless:x@127.0.0.1:{tcp}", "ACL denies"),
        ("redis://weak:wrong@127.0.0.1:{tcp}", "password"),
    ],
)
def test_a_refusal_by_redis_is_named(stack, url, cause):
    stack.redis.execute_command("ACL SETUSER weak on >x ~* &* +@all -@scripting")
    stack.redis.execute_command("ACL SETUSER keyless on >x ~other:* +@all")
    restart(stack, "api", REDIS_URL=url.format(**vars(stack)))
    refused = stack.client.post("/v1/jobs", json={"kind": "moves", "disks": 3})
    detail = problem(refused, 503, "store-unavailable")["detail"]
    assert cause in detail and stack.log("api", level="warning", message=detail)


def test_a_stray_file_among_the_scripts_is_ignored(stack, tmp_path):
    folder = shutil.copytree(Path(hanoi_jobs.__file__).parent, tmp_path / "hanoi_jobs")
    (folder / "lua/.DS_Store").write_bytes(b"\xff\x00")
    (folder / "lua/._read.lua").write_bytes(b"\xff\x00")
    restart(stack, "api", PYTHONPATH=str(tmp_path))
    assert stack.submit(kind="moves", disks=2)["status"] == "queued"


def test_serve_starts_under_a_missing_locale_and_passes_over_a_redis_that_cannot_read_its_data(
    serve, tmp_path
):
    first = serve(LC_ALL="xx_XX.UTF-8")
    job = finished_job(first.url)
    assert first.stop() == 0
    assert not list((tmp_path / "data").rglob("*.rdb")), "only Redis's own release reads those"

    # This one stands for an older Redis, which stops when it meets a newer one's snapshot.
    older, cache = tmp_path / "bin/redis-server", tmp_path / "cache/hanoi-service/redis/bin"
    older.parent.mkdir()
    older.write_text('#!/bin/sh\n[ "$1" = --version ] && echo "Redis server v=7.0.15"\n')
    older.chmod(0o755)
    cache.mkdir(parents=True)
    (cache / "redis-server").symlink_to(redis_server())
    second = serve(PATH=f"{older.parent}:/bin", XDG_CACHE_HOME=str(tmp_path / "cache"))
    assert request("GET", f"{second.url}/v1/jobs/{job['id']}").json()["status"] == "succeeded"
    assert f"{older} stopped at its start" in second.printed


def test_a_full_disk_is_a_503_and_a_line_in_the_log(start, tmp_path):
    in_own_mounts = required_program("unshare"), "--map-root-user", "--mount"
    if run(*in_own_mounts, "mount", "-t", "tmpfs", "small", tmp_path).returncode:
        pytest.skip("needs the right to mount a small file system")
    (disk := tmp_path / "disk").mkdir()
    script = f'mount -t tmpfs -o size=32m small {disk} && TMPDIR={disk} exec "$@"'
    command = HANOI, "serve", "--port", 0, "--workers", 1, "--data-dir", disk / "data"
    path = f"{redis_server().parent}{os.pathsep}{os.environ['PATH']}"
    server = start(*in_own_mounts, "sh", "-c", script, "sh", *command, PATH=path)
    job, url = finished_job(server.url), server.url

    ballast = Path(f"/proc/{server.process.pid}/root{disk}/ballast")
    with pytest.raises(OSError, match="No space"):
        ballast.write_bytes(bytes(40 << 20))
    submit = request("POST", f"{url}/v1/jobs", json={"kind": "moves", "disks": 2})
    upload = request("POST", f"{url}/v1/verify?disks=1", content=b"\n" * 600_000)
    for response in (submit, upload):
        detail = problem(response, 503, "disk-full")["detail"]
        assert "disk" in detail and "is full" in detail and detail in server.printed
    ballast.unlink()
    finished_job(url, 3)
    assert request("GET", f"{url}/v1/jobs/{job['id']}").json()["status"] == "succeeded"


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


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ([], []),
        (["--appendfsync", "everysec"], ["appendfsync is always"]),
        (["--rename-command", "CONFIG", ""], ["appendfsync is always, which cannot be checked"]),
        (
            [
                "--rename-command",
                "CONFIG",
                "",
                "--appendonly",
                "no",
                "--maxmemory-policy",
                "allkeys-lru",
            ],
            ["maxmemory-policy is noeviction", "appendonly is yes", "appendfsync is always, which"],
        ),
    ],
    ids=["durable", "lazy", "managed", "managed cache"],
)
def test_a_worker_warns_of_a_redis_that_can_lose_jobs(options, named):
    with Stack(workers=0) as stack:
        stack.kill("redis")
        stack.start("redis", [*stack.private.command(redis_server(), 1 << 30), *options])
        stack.start("worker")
        stack.wait_for("/readyz")
        stack.run(kind="moves", disks=2)
        warnings = [entry["message"] for entry in stack.log("worker", logger="hanoi.worker")]
        warnings = [warning for warning in warnings if "can lose accepted jobs" in warning]
        assert len(warnings) == len(named) and all(map(str.__contains__, warnings, named))


def test_a_submit_waits_for_the_replicas_and_its_retry_does_too():
    with Stack(workers=0, redis_replicas=1) as primary, Stack(workers=0) as replica:
        body, port = {"kind": "moves", "disks": 3}, free_port()
        for _ in range(2):
            refusal = problem(primary.client.post("/v1/jobs", json=body), 503, "store-unavailable")
            assert "HANOI_REDIS_REPLICAS" in refusal["detail"]
        primary.redis.config_set("bind", "127.0.0.1", "port", port, "repl-diskless-sync-delay", 0)
        replica.redis.replicaof("127.0.0.1", port)
        eventually(lambda: primary.client.post("/v1/jobs", json=body).status_code == 202)
        job = primary.submit(**body, tag="last")
        primary.kill("redis")
        replica.redis.replicaof("NO", "ONE")
        assert replica.job(job)["status"] == "queued"


def test_a_missing_replica_and_a_redis_that_has_become_one_are_named():
    with Stack(workers=1) as primary, Stack(workers=0) as replica:
        primary.overrides = {"HANOI_REDIS_REPLICAS": "1"}
        primary.restart_api()

        def is_missed():
            readiness = primary.client.get("/readyz")
            return "0 of the 1 replicas" in readiness.text and problem(readiness, 503, "not-ready")

        assert is_missed() and primary.metric("hanoi_redis_replicas_wanted") == 1
        port = free_port()
        primary.redis.config_set("bind", "127.0.0.1", "port", port, "repl-diskless-sync-delay", 0)
        replica.redis.replicaof("127.0.0.1", port)
        primary.wait_for("/readyz")
        assert primary.metric("hanoi_redis_replicas") == 1

        submit = replica.client.post("/v1/jobs", json={"kind": "moves", "disks": 1})
        for refused in (submit, *map(replica.client.get, ("/readyz", "/v1/jobs", "/v1/events"))):
            assert "has become a replica" in problem(refused, 503, "store-unavailable")["detail"]
        assert replica.metric("hanoi_store_up") == 0

        with frozen(replica.family("redis")):
            eventually(is_missed, pause=0.2)
            assert primary.metric("hanoi_redis_replicas") == 0
