"""Commands, run as a user would run them."""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.support.fork_server import FORK_SERVER
from tests.support.stack import (
    HANOI,
    PLAIN_HTTP,
    clean_environment,
    eventually,
    family,
    kill_family,
    start_process,
)

TOOLS = Path(HANOI).parent
PATH_WITH_TOOLS = f"{TOOLS}{os.pathsep}{os.environ['PATH']}"
_RUN_EACH_ARGUMENT = """
import sys
from hanoi_service.cli import main
for command in sys.argv[1:]:
    try:
        main(command.split())
    except SystemExit as stop:
        if stop.code:
            raise
    print(end="\\0", flush=True)
"""


def run(*command, stdin=b"", cwd=None, seconds=300, afresh=False, **environment):
    """A forked command has files for its standard streams, and one started `afresh` has pipes."""
    command, env = list(map(str, command)), clean_environment(**environment)
    if not afresh and FORK_SERVER.can_start(command, env):
        return _run_forked(command, env, cwd or Path.cwd(), stdin, seconds)
    return subprocess.run(
        command, input=stdin, cwd=cwd, env=env, capture_output=True, timeout=seconds
    )


def _run_forked(command, env, cwd, stdin, seconds):
    with tempfile.TemporaryDirectory() as folder:
        given, printed, errors = streams = [Path(folder, name) for name in ("in", "out", "err")]
        given.write_bytes(stdin)
        process = FORK_SERVER.start(command, env, cwd, streams)
        try:
            status = process.wait(seconds)
        finally:
            process.send_signal(signal.SIGKILL)
        return subprocess.CompletedProcess(
            command, status, printed.read_bytes(), errors.read_bytes()
        )


def output(*command, **options):
    """What a command prints. It must succeed."""
    done = run(*command, **options)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout


def outputs_of_one_process(commands, prelude="", **options):
    """What each of several `hanoi` commands prints, in a new Python that first runs `prelude`."""
    printed = output(sys.executable, "-c", prelude + _RUN_EACH_ARGUMENT, *commands, **options)
    return printed.split(b"\0")[:-1]


def refusal(*arguments, **options):
    """The message of a `hanoi` command that must be refused."""
    done = run(HANOI, *arguments, **options)
    assert (done.returncode, done.stdout) == (2, b""), done.stderr.decode()
    assert b"Traceback" not in done.stderr
    return done.stderr.decode()


def request(method, url, **options):
    return httpx.request(method, url, timeout=60, **PLAIN_HTTP, **options)


def finished_job(url, disks=12):
    """Runs a job at a service that may still be coming up, and checks its result."""

    def attempt():
        with suppress(httpx.TransportError):
            body, wait = {"kind": "moves", "disks": disks}, {"Prefer": "wait=5"}
            response = request("POST", f"{url}/v1/jobs", json=body, headers=wait)
            assert response.status_code in (200, 202, 503), response.text
            return response.status_code == 200 and response.json()
        return None

    job = eventually(attempt, pause=0.2)
    result = request("GET", f"{url}{job['result']}?format=text")
    assert result.text.count("\n") == 2**disks - 1
    return job


class Running:
    """A command in the background, with all that it prints kept in a file."""

    def __init__(self, command, folder, afresh=False, **environment):
        folder.mkdir()
        self._log, env = folder / "output", clean_environment(TMPDIR=str(folder), **environment)
        self.process = start_process(command, env, folder, self._log, afresh)

    @property
    def printed(self):
        return self._log.read_text()

    def prints(self, pattern):
        def found():
            ended = self.process.poll() is not None
            match = re.search(pattern, self.printed)
            assert match or not ended, self.printed
            return match

        return eventually(found, 120)

    @property
    def url(self):
        """That of a `hanoi serve`, once it is ready."""
        return self.prints(r"is ready at (\S+) ")[1]

    @property
    def children(self):
        """The latest process id of each child that its supervisor has started."""
        entries = map(json.loads, re.findall(r'^\{.*"started".*\}$', self.printed, re.MULTILINE))
        return {entry["child"]: entry["pid"] for entry in entries}

    def child(self, name):
        return psutil.Process(self.children[name])

    def family(self):
        return family(self.process)

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        if self.process.poll() is None:
            kill_family(self.process)
