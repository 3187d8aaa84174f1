"""`hanoi api`, `hanoi worker` and `hanoi serve`: which processes each of them runs."""

import http.client
import ipaddress
import logging
import os
import socket
import sys
import tempfile
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from hanoi_contract.problems import Problem
from hanoi_jobs.logs import configure_logging, log_extra
from hanoi_jobs.record import LANES, LONG, SHORT
from hanoi_jobs.settings import Settings, variable
from hanoi_jobs.store import JobStore
from hanoi_service.launch.listener import listen
from hanoi_service.launch.private_redis import PrivateRedis, private_redis
from hanoi_service.launch.redis_program import Say, redis_programs
from hanoi_service.launch.supervisor import CannotStart, Child, Supervisor

_START_SECONDS = 60
_LOAD_SECONDS = 600
_ALIVE_SECONDS = 2
FRUGAL_ENVIRONMENT = {"MALLOC_ARENA_MAX": "2", "OPENBLAS_NUM_THREADS": "1"}

log = logging.getLogger("hanoi.http")


def _python_child(name: str, redis_url: str, *arguments: str, **environment: str) -> Child:
    """Return a child, not yet started, that runs `python -m` with these arguments."""
    command = [sys.executable, "-P", "-m", *arguments]
    return Child(name, command, {**FRUGAL_ENVIRONMENT, **environment, "REDIS_URL": redis_url})


def _worker_children(redis_url: str, processes: int) -> list[Child]:
    """Return a worker for each lane, with `processes` processes for short chunks.

    Long work gets one process of its own, so it never holds up a short chunk.
    """
    return [
        _python_child(f"{lane} worker", redis_url, "hanoi_worker", lane, str(count))
        for lane, count in ((SHORT, processes), (LONG, 1))
    ]


def _api_children(
    redis_url: str, settings: Settings, listener: socket.socket, metrics_folder: str
) -> list[Child]:
    """Return the API's processes, which all inherit `listener`, and log where they listen."""
    host, port = listener.getsockname()[:2]
    log.info("listening", extra=log_extra(host=host, port=port))
    descriptor = listener.fileno()
    arguments = "hanoi_service.server", str(descriptor)
    api = _python_child("api", redis_url, *arguments, PROMETHEUS_MULTIPROC_DIR=metrics_folder)
    return [replace(api, inherited_descriptors=[descriptor]) for _ in range(settings.api_processes)]


def _warn_if_open_to_a_network(settings: Settings, address: str) -> None:
    """Warn of having no keys, unless clients can reach the API only at a loopback address."""
    with suppress(ValueError):
        if ipaddress.ip_address(address.strip("[]")).is_loopback:
            return
    if not settings.api_keys:
        log.warning("listening beyond loopback with no HANOI_API_KEYS: anyone can use this service")


def _metrics_folder() -> tempfile.TemporaryDirectory[str]:
    """Return a temporary folder in which the API's processes add up their counters."""
    return tempfile.TemporaryDirectory(prefix="hanoi-metrics-")


def run_api(settings: Settings, host: str, port: int, published_on: str | None) -> None:
    configure_logging(settings.log_level)
    url = settings.required_redis_url()
    # The socket is closed first, so that new connections are refused while the last answers end.
    with _metrics_folder() as folder, Supervisor() as supervisor, listen(host, port) as listener:
        _warn_if_open_to_a_network(settings, published_on or listener.getsockname()[0])
        supervisor.add(*_api_children(url, settings, listener, folder))
        supervisor.keep_running()


def run_workers(settings: Settings, processes: int, alive_file: Path | None) -> None:
    """Run a worker for each lane. Touch `alive_file` every few seconds while both are alive."""
    configure_logging(settings.log_level)
    with closing(JobStore(settings)) as store, Supervisor() as supervisor:
        supervisor.add(*_worker_children(settings.required_redis_url(), processes))
        while not supervisor.stopping:
            if alive_file and not worker_fault(store):
                alive_file.touch()
            supervisor.keep_running(_ALIVE_SECONDS)


def worker_fault(store: JobStore) -> str | None:
    """Return what is wrong with this host's worker, or None if both of its lanes are alive.

    Another host's heartbeat does not count.
    """
    try:
        workers = store.census().workers
    except Problem as problem:
        return str(problem)
    host = socket.gethostname()
    live_lanes = {worker.lane for worker in workers if worker.host == host}
    dead_lanes = [lane for lane in LANES if lane not in live_lanes]
    return f"no live worker on {host} for {' or '.join(dead_lanes)} work" if dead_lanes else None


def serve(
    settings: Settings, host: str, port: int, data_folder: Path, processes: int, say: Say
) -> None:
    """Run the API, the workers and, unless `REDIS_URL` is set, a private Redis, until stopped.

    The welcome is said only once `/readyz` shows that jobs will run. Meanwhile the fast loops are
    compiled, once for all the processes.
    """
    configure_logging(settings.log_level)
    with ExitStack() as held:
        listener = held.enter_context(listen(host, port))
        host, port = listener.getsockname()[:2]
        _warn_if_open_to_a_network(settings, host)
        metrics_folder = held.enter_context(_metrics_folder())
        private = None if settings.redis_url else held.enter_context(private_redis(data_folder))
        supervisor = held.enter_context(Supervisor())
        if private:
            _start_redis(supervisor, private, settings.store_bytes, say)
            os.environ[variable("data_folder")] = str(private.folder)
        url = private.url if private else settings.required_redis_url()
        compiler = _python_child("compiler", url, "hanoi_service", "compile")
        supervisor.add(
            *_api_children(url, settings, listener, metrics_folder),
            *_worker_children(url, processes),
            replace(compiler, runs_once=True),
        )
        reachable_host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        is_ready = partial(_is_ready, reachable_host, port)
        in_time = supervisor.wait_until(is_ready, _START_SECONDS if private else 10)
        if not in_time and not supervisor.stopping:
            say(f"Jobs cannot run yet; {_base_url(reachable_host, port)}/readyz says why.")
            while not supervisor.stopping and not is_ready():
                supervisor.keep_running(seconds=2)
        if not supervisor.stopping:
            say(_welcome(reachable_host, port, bool(settings.api_keys)))
        supervisor.keep_running()
        # It is closed first, so that new connections are refused while the last answers end.
        listener.close()


def _start_redis(supervisor: Supervisor, private: PrivateRedis, store_bytes: int, say: Say) -> None:
    """Try each Redis program in turn until one starts, or raise `CannotStart`.

    Data that a newer Redis wrote stops an older one, and is unharmed by it.
    """
    failure = ""
    try:
        for program in redis_programs(say):
            # Redis 8 will not start under a locale that is not installed.
            supervisor.add(Child("redis", private.command(program, store_bytes), {"LC_ALL": "C"}))
            with suppress(CannotStart):
                supervisor.wait_until(private.is_answering, _LOAD_SECONDS)
                return
            supervisor.forget_last()
            failure = f"{program} stopped at its start: {private.last_words()} See {private.log}"
            say(failure)
    except CannotStart:
        # No program is left to try. An earlier one's failure says more than that does.
        if not failure:
            raise
    raise CannotStart(failure)


def _is_ready(host: str, port: int) -> bool:
    with suppress(OSError), closing(http.client.HTTPConnection(host, port, timeout=3)) as api:
        api.request("GET", "/readyz")
        return api.getresponse().status == 200
    return False


def _base_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _welcome(host: str, port: int, needs_key: bool) -> str:
    url, key = _base_url(host, port), " -H 'Authorization: Bearer KEY'" if needs_key else ""
    return (
        f"hanoi-service is ready at {url} (API docs at /docs). Ctrl-C stops it.\n"
        f"Try: curl{key} '{url}/v1/moves?disks=3&format=text'"
    )
