"""Starts the service's Python processes by forking one that has done their imports already.

A stack has five of them, and their imports take far longer than most tests do. They run the same
code as ever. The tests of `hanoi serve`, of memory and of the containers start theirs as users do.
"""

import atexit
import importlib
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from contextlib import contextmanager, suppress

import psutil

from hanoi_service.launch import supervisor
from hanoi_service.launch.roles import FRUGAL_ENVIRONMENT

# None of these reads the environment as it is imported.
IMPORTED_ONCE = (
    "aiohttp.web",
    "apispec.ext.marshmallow",
    "celery.apps.worker",
    "celery.bin.celery",
    "celery.concurrency.prefork",
    "celery.worker.consumer",
    "flask",
    "hanoi_service.cli",
    "kombu.transport.redis",
    "uvloop",
    "yaml",
)


class Forked:
    """As much of `Popen` as the supervisor and the tests use."""

    def __init__(self, pid):
        self.pid, self._process = pid, psutil.Process(pid)

    def wait(self, seconds=None):
        """Only a parent learns the status, so others get `ended`."""
        try:
            status = self._process.wait(seconds)
        except psutil.TimeoutExpired:
            raise subprocess.TimeoutExpired("forked", seconds) from None
        return "ended" if status is None else int(status)

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def terminate(self):
        with suppress(psutil.NoSuchProcess):
            self._process.terminate()


def fork(command, env, log=None):
    """Run `python -m ...` in a child that has a process group of its own."""
    if pid := os.fork():
        return pid
    status = 1
    try:
        os.setpgid(0, 0)
        atexit._clear()
        supervisor.end_with_parent()
        for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            signal.signal(number, signal.SIG_DFL)
        for descriptor, path in ((0, os.devnull), (1, log or os.devnull), (2, log)):
            if path:
                os.dup2(os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT), descriptor)
        os.environ.clear()
        os.environ.update(env)
        tempfile.tempdir, sys.argv = None, command[command.index("-m") + 1 :]
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
        status = 0
    except SystemExit as stop:
        status = stop.code or 0
    except BaseException:
        traceback.print_exc()
    finally:
        # A plain exit would also unwind the parent's `with` blocks.
        atexit._run_exitfuncs()
        os._exit(status if isinstance(status, int) else 1)


def serve():
    """Read each request as a line of JSON, and answer with the new process's id."""
    for name in IMPORTED_ONCE:
        importlib.import_module(name)

    def start_child(child):
        return Forked(fork(list(child.command), {**os.environ, **child.environment}))

    supervisor.Child.new_process = start_child
    # An ended child is then reaped at once, as whoever waits for it needs.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for line in sys.stdin:
        print(fork(**json.loads(line)), flush=True)


@contextmanager
def fork_server(folder, environment):
    """Yields a function that starts a command. It ends with the block, as its children do."""
    command, lock = [sys.executable, "-m", __name__], threading.Lock()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command, cwd=folder, env=environment | FRUGAL_ENVIRONMENT, **pipes
    ) as server:

        def start(command, env, log):
            request = {"command": command, "env": env, "log": str(log)}
            with lock:
                print(json.dumps(request), file=server.stdin, flush=True)
                return Forked(int(server.stdout.readline()))

        yield start


if __name__ == "__main__":
    serve()
