"""Starts the service's Python processes by forking one that has done their imports already.

A stack has five of them, and their imports take far longer than most tests do. They run the same
code as ever. Tests of memory, of installations and of killed processes start theirs afresh.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from hanoi_service.launch import supervisor
from hanoi_service.launch.roles import FRUGAL_ENVIRONMENT

HANOI = str(Path(sys.executable).with_name("hanoi"))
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
FORKED_MODULES = ("hanoi_", "tests.", "celery")
READ_AS_PYTHON_STARTS = ("PYTHON", "LC_", "LANG", "NUMBA_")


class Forked:
    """As much of `Popen` as the supervisor and the tests use."""

    def __init__(self, pid, reap):
        self.pid, self.returncode, self._reap = pid, None, reap

    def poll(self):
        if self.returncode is None:
            self.returncode = self._reap(self.pid)
        return self.returncode

    def wait(self, timeout=None):
        began = time.monotonic()
        while self.poll() is None:
            waited = time.monotonic() - began
            if timeout is not None and waited >= timeout:
                raise subprocess.TimeoutExpired("forked", timeout)
            time.sleep(min(0.002 + waited / 10, 0.05))
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)


def reap(pid):
    """A child's status as `Popen` gives it, or None while it runs."""
    ended, status = os.waitpid(pid, os.WNOHANG)
    return os.waitstatus_to_exitcode(status) if ended else None


def fork(command, env, cwd, streams):
    """Run `python -m ...` in a child that has a process group of its own.

    `streams` are the files for its standard input, output and error. None keeps the parent's.
    """
    if pid := os.fork():
        return pid
    status = 1
    try:
        os.setpgid(0, 0)
        atexit._clear()
        supervisor.end_with_parent()
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
            signal.signal(number, signal.SIG_DFL)
        for descriptor, path in enumerate(streams):
            if path:
                os.dup2(os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT), descriptor)
        os.chdir(cwd)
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
        sys.stdout.flush()
        os._exit(status if isinstance(status, int) else 1)


def fork_the_supervisors_children():
    start_afresh = supervisor.Child.new_process

    def start(child):
        if child.command[0] != sys.executable:
            return start_afresh(child)
        env, streams = os.environ | child.environment, (os.devnull, os.devnull, None)
        return Forked(fork(list(child.command), env, os.curdir, streams), reap)

    supervisor.Child.new_process = start


def serve():
    """Read each request, a function's name and arguments, as a line of JSON. Print its result."""
    from numba.core.registry import cpu_target

    for name in IMPORTED_ONCE:
        importlib.import_module(name)
    # numba does this before it loads a process's first loop.
    cpu_target.target_context.refresh()
    fork_the_supervisors_children()
    # A child's collector would otherwise scan, and so copy, all that has been imported.
    gc.freeze()
    for name, *arguments in map(json.loads, sys.stdin):
        print(json.dumps({"fork": fork, "reap": reap}[name](*arguments)), flush=True)


def as_module_command(command):
    """The command as text, with `hanoi` written as the `python -m ...` that it stands for."""
    program, *arguments = map(str, command)
    opening = [sys.executable, "-m", "hanoi_service"] if program == HANOI else [program]
    return opening + arguments


class ForkServer:
    """The tests' side. It starts nothing unless it is `running`, which the benchmarks leave out."""

    def __init__(self):
        self._process, self._environment, self._lock = None, {}, threading.Lock()

    @contextmanager
    def running(self, folder, environment):
        """It ends with the block, as its children do."""
        command, self._environment = [sys.executable, "-m", __name__], environment
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(
            command, cwd=folder, env=environment | FRUGAL_ENVIRONMENT, **pipes
        ) as self._process:
            yield
        self._process = None

    def can_start(self, command, env):
        """Whether a fork would behave as this command does when it is started afresh."""
        command = as_module_command(command)
        runs_a_module = command[:2] == [sys.executable, "-m"]
        changed = (name for name in env if env[name] != self._environment.get(name))
        return (
            self._process is not None
            and runs_a_module
            and command[2].startswith(FORKED_MODULES)
            and not any(name.startswith(READ_AS_PYTHON_STARTS) for name in changed)
        )

    def start(self, command, env, cwd, streams):
        pid = self._ask("fork", as_module_command(command), env, str(cwd), list(map(str, streams)))
        return Forked(pid, partial(self._ask, "reap"))

    def _ask(self, *request):
        with self._lock:
            print(json.dumps(request), file=self._process.stdin, flush=True)
            return json.loads(self._process.stdout.readline())


FORK_SERVER = ForkServer()

if __name__ == "__main__":
    serve()
