"""One API process: its limits, its event loop, and how it stops."""

import asyncio
import ctypes
import gc
import resource
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from threading import Thread

import uvloop
from aiohttp import web
from flask import Flask

from hanoi_core.serving import MEMORY, MIB
from hanoi_jobs.connection import Connection
from hanoi_jobs.housekeeping import tidy
from hanoi_jobs.logs import configure_logging
from hanoi_jobs.settings import Settings
from hanoi_service.http.context import Services
from hanoi_service.launch.listener import BACKLOG
from hanoi_service.server.connection import ClientConnection, Connections
from hanoi_service.server.front import Front

# The rest of a process's gigabyte is for its code, numba's included, and for its connections.
_MEMORY_BUDGET = 560 * MIB
_OTHER_FILES = 200
_STOP_SECONDS = 3
_TIDY_SECONDS = 1
# M_TRIM_THRESHOLD, M_MMAP_THRESHOLD and M_ARENA_MAX, from malloc.h.
_MALLOC_OPTIONS = {-1: 16 << 20, -3: 4 << 20, -8: 2}


def serve(
    listener: socket.socket, settings: Settings, make_app: Callable[[Settings], Flask]
) -> None:
    """Answer requests until SIGTERM or SIGINT."""
    _keep_freed_memory()
    MEMORY.limit_to(_MEMORY_BUDGET)
    configure_logging(settings.log_level)
    max_connections = _reserve_files_for_connections(settings.max_connections)
    app = make_app(replace(settings, max_connections=max_connections))
    # Plans are many small objects with no cycles, which the collector would scan again and again.
    gc.freeze()
    gc.set_threshold(20_000)
    uvloop.run(_serve_until_stopped(listener, app))


async def _serve_until_stopped(listener: socket.socket, app: Flask) -> None:
    """Accept connections until a signal comes. Then wake the polls and let answers end."""
    services: Services = app.extensions["hanoi"]
    loop, told_to_stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, told_to_stop.set)
    server = web.Server(Front(app, services).answer)
    connections = Connections(services.settings)
    acceptor = await loop.create_server(
        lambda: ClientConnection(server, connections), sock=listener, backlog=BACKLOG
    )
    stall_watcher = asyncio.create_task(connections.keep_cutting_off_the_stalled())
    Thread(target=_keep_tidying, args=(services.settings,), name="tidy", daemon=True).start()
    await told_to_stop.wait()
    acceptor.close()
    stall_watcher.cancel()
    services.store.news.close()
    await connections.close(_STOP_SECONDS)


def _keep_tidying(settings: Settings) -> None:
    # On a connection of its own, so that its timeouts make no request suspect Redis.
    connection = Connection(settings)
    while True:
        tidy(connection)
        time.sleep(_TIDY_SECONDS)


def _reserve_files_for_connections(wanted: int) -> int:
    """Raise the limit on open files, and return how many of the `wanted` connections fit in it.

    The usual limit of 1,024 is below our connections to clients and to Redis.
    """
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = min(2 * wanted + _OTHER_FILES, hard if hard > 0 else sys.maxsize)
    if 0 <= soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return min(wanted, files * 3 // 4)


def _keep_freed_memory() -> None:
    """Tell glibc to keep freed memory for reuse.

    By default it returns each freed block to the system, which slows a stream by a third.
    """
    if sys.platform == "linux":
        with suppress(AttributeError):  # Other C libraries have no mallopt.
            for option, value in _MALLOC_OPTIONS.items():
                ctypes.CDLL(None).mallopt(option, value)
