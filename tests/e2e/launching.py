"""Commands, run as a user would run them."""

import json
import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from hanoi_service.launch.supervisor import end_with_parent
from tests.support.stack import (
    HANOI,
    PLAIN_HTTP,
    clean_environment,
    eventually,
    family,
    kill_family,
)

TOOLS = Path(HANOI).parent
PATH_WITH_TOOLS = f"{TOOLS}{os.pathsep}{os.environ['PATH']}"


def run(*command, stdin=b"", cwd=None, seconds=300, **environment):
    return subprocess.run(
        list(map(str, command)),
        input=stdin,
        cwd=cwd,
        env=clean_environment(**environment),
        capture_output=True,
        timeout=seconds,
    )


def output(*command, **options):
    """What a command prints. It must succeed."""
    done = run(*command, **options)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout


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

    def __init__(self, command, folder, **environment):
        folder.mkdir()
        self._log = folder / "output"
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                list(map(str, command)),
                cwd=folder,
                env=clean_environment(TMPDIR=str(folder), **environment),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                preexec_fn=end_with_parent,
            )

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
