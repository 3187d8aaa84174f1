"""The HTTP server: granian, with threads enough for every capped kind of request."""

import ctypes
import errno
import gc
import ipaddress
import logging
import os
import resource
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from threading import Thread
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels

from hanoi_jobs.logs import configure_logging, log_extra
from hanoi_jobs.settings import Settings
from hanoi_service.http.connections import kernel_tells
from hanoi_service.http.throttles import threads_needed
from hanoi_service.launch.supervisor import CannotStart, end_with_parent
from hanoi_service.launch.watchdog import watch_connections

_OTHER_FILES = 200
# While one thread computes, a small request waits this long for each turn. Python's own is 5 ms.
_SWITCH_SECONDS = 0.0002
# M_TRIM_THRESHOLD, M_MMAP_THRESHOLD and M_ARENA_MAX, from malloc.h.
_MALLOC_OPTIONS = {-1: 16 << 20, -3: 4 << 20, -8: 2}
_TO_OUR_LOG = {"loggers": {"_granian": {"handlers": [], "propagate": True}}}

log = logging.getLogger("hanoi.http")


def free_address(host: str, port: int) -> tuple[str, int]:
    """Checked here, since granian would share a port with another granian without a word."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        with socket.create_server(address[:2], family=family) as probe:
            return probe.getsockname()[0], probe.getsockname()[1]
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotStart(
                f"port {port} is already in use on {host}; "
                "stop the program that has it, or choose another with --port"
            ) from None
        raise CannotStart(f"cannot listen on {host} port {port}: {error}") from None


def _connections_allowed(wanted: int) -> int:
    """The usual limit of 1,024 open files is below our connections to clients and to Redis."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = min(2 * wanted + _OTHER_FILES, hard if hard > 0 else sys.maxsize)
    if 0 <= soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return min(wanted, files * 3 // 4)


def _at_a_stop_signal(act: Callable[[], None]) -> None:
    """granian sets the handlers itself, later on. Python still tells this socket of each signal."""
    ours, pythons = socket.socketpair()
    pythons.setblocking(False)
    signal.set_wakeup_fd(pythons.detach())

    def wait() -> None:
        while ours.recv(1)[0] not in (signal.SIGTERM, signal.SIGINT):
            pass
        act()

    Thread(target=wait, name="signals", daemon=True).start()


def _keep_freed_memory() -> None:
    """By default glibc returns each freed block to the system, which slows a stream by a third."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # Other C libraries have no mallopt.
            for option, value in _MALLOC_OPTIONS.items():
                ctypes.CDLL(None).mallopt(option, value)


def _our_app(settings: Settings) -> Any:
    # Imported here: prometheus_client reads its folder's name when it is first imported.
    from hanoi_service.app import create_app

    return create_app(settings)


def _load(make_app: Callable[[Settings], Any], settings: Settings, port: int) -> Any:
    end_with_parent()
    _keep_freed_memory()
    configure_logging(settings.log_level)
    watch_connections(port, settings.stall_seconds, settings.max_connections)
    sys.setswitchinterval(_SWITCH_SECONDS)
    app = make_app(settings)
    if services := getattr(app, "extensions", {}).get("hanoi"):
        services.port = port if kernel_tells() else None
        _at_a_stop_signal(services.store.waiters.close)
    # Plans are many small objects with no cycles, which the collector would scan again and again.
    gc.freeze()
    gc.set_threshold(20_000)
    return app


def run_api(
    settings: Settings, host: str, port: int, make_app: Callable[[Settings], Any] = _our_app
) -> None:
    host, port = free_address(host, port)
    settings = replace(settings, max_connections=_connections_allowed(settings.max_connections))
    server = Granian(
        "hanoi_service",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        workers=settings.api_processes,
        blocking_threads=threads_needed(settings),
        backpressure=settings.max_connections,
        backlog=4096,
        respawn_failed_workers=True,
        workers_kill_timeout=3,
        log_level=LogLevels.error,
        log_dictconfig=_TO_OUR_LOG,
    )
    configure_logging(settings.log_level)
    if not settings.api_keys and not ipaddress.ip_address(host).is_loopback:
        log.warning("listening beyond loopback with no HANOI_API_KEYS: anyone can use this service")
    log.info("listening", extra=log_extra(host=host, port=port))
    with tempfile.TemporaryDirectory(prefix="hanoi-metrics-") as metrics_folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_folder
        server.serve(target_loader=partial(_load, make_app, settings, port), wrap_loader=False)
