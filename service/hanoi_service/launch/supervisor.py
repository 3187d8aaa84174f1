"""A supervisor that keeps child processes running, and leaves none behind."""

import ctypes
import logging
import math
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import FrameType

from hanoi_jobs.logs import log_extra

_SET_PARENT_DEATH_SIGNAL = 1
_TICK_SECONDS = 0.1
_STOP_SECONDS = 8
_STABLE_SECONDS = 10
_LONGEST_PAUSE_SECONDS = 5

log = logging.getLogger("hanoi.supervisor")


class CannotStart(Exception):
    """A failure to start, whose message tells the operator what to do."""


def end_with_parent() -> None:
    """Ask Linux to send this process SIGTERM when its parent dies, even if killed outright.

    On other systems this does nothing.
    """
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGTERM)


@dataclass
class Child:
    """A process that the supervisor starts, and stops."""

    name: str
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    inherited_descriptors: Sequence[int] = ()
    runs_once: bool = False
    """Whether it is a chore, which is not started again and whose failure stops nothing."""
    process: subprocess.Popen[bytes] | None = None
    started_at: float = 0
    restart_delay: float = 0
    restart_at: float = 0

    def start(self) -> None:
        self.process, self.started_at = self.new_process(), time.monotonic()
        log.info(
            "began" if self.runs_once else "started",
            extra=log_extra(child=self.name, pid=self.process.pid),
        )

    def new_process(self) -> subprocess.Popen[bytes]:
        # In a group of its own, so that its whole family can be ended, and Ctrl-C reaches only us.
        return subprocess.Popen(
            self.command,
            env={**os.environ, **self.environment},
            stdin=subprocess.DEVNULL,
            # Logs go to standard error. This has only Celery's advice on pressing Ctrl-C again.
            stdout=subprocess.DEVNULL,
            pass_fds=self.inherited_descriptors,
            process_group=0,
            preexec_fn=end_with_parent,
        )

    def reap(self, seconds: float = 0) -> int:
        """Give it `seconds` to end, kill the rest of its process group, and return its status."""
        assert self.process
        process, self.process = self.process, None
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        return process.wait()

    @property
    def has_died(self) -> bool:
        """Whether the process has ended and has not been reaped yet."""
        return self.process is not None and self.process.poll() is not None


class Supervisor:
    """A context manager that runs children, and stops them all on leaving.

    Children that are added together stop together, and before those added earlier.
    """

    def __init__(self) -> None:
        self._groups: list[Sequence[Child]] = []
        self.stopping = False

    def __enter__(self) -> "Supervisor":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # Under `nohup`, SIGHUP is ignored and must stay so.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._ask_to_stop)
        return self

    def __exit__(self, *_: object) -> None:
        for group in reversed(self._groups):
            running = [child for child in group if child.process]
            for child in running:
                assert child.process
                child.process.terminate()
            deadline = time.monotonic() + _STOP_SECONDS
            for child in running:
                child.reap(max(0, deadline - time.monotonic()))

    def _ask_to_stop(self, _number: int, _frame: FrameType | None) -> None:
        self.stopping = True

    def add(self, *children: Child) -> None:
        """Start the children, as one group."""
        self._groups.append(children)
        for child in children:
            child.start()

    def forget_last(self) -> None:
        """Drop the group that was added last, whose children have died and are not to restart."""
        self._groups.pop()

    def _lasting_children(self) -> list[Child]:
        """Return the children that are to be kept running, and reap any chore that has ended."""
        children = [child for group in self._groups for child in group]
        for chore in (child for child in children if child.runs_once and child.has_died):
            log.info("ended", extra=log_extra(child=chore.name, status=chore.reap()))
        return [child for child in children if not child.runs_once]

    def wait_until(self, ready: Callable[[], bool], seconds: float) -> bool:
        """Wait for `ready`, and return False if `seconds` pass or a stop is asked for first.

        This is for the start, so a child that dies raises `CannotStart` and is not restarted.
        """
        deadline = time.monotonic() + seconds
        while not self.stopping and time.monotonic() < deadline:
            if ready():
                return True
            for child in self._lasting_children():
                if child.has_died:
                    raise CannotStart(
                        f"{child.name} stopped with status {child.reap()} at its start"
                    )
            time.sleep(_TICK_SECONDS / 2)
        return False

    def keep_running(self, seconds: float = math.inf) -> None:
        """Restart children that die, until `seconds` pass or a stop is asked for.

        A child that keeps dying soon after its start waits a little longer each time.
        """
        deadline = time.monotonic() + seconds
        while not self.stopping and time.monotonic() < deadline:
            for child in self._lasting_children():
                now = time.monotonic()
                if child.has_died:
                    log.warning("died", extra=log_extra(child=child.name, status=child.reap()))
                    was_stable = now - child.started_at > _STABLE_SECONDS
                    child.restart_delay = (
                        0 if was_stable else min(_LONGEST_PAUSE_SECONDS, child.restart_delay + 0.5)
                    )
                    child.restart_at = now + child.restart_delay
                if not child.process and now >= child.restart_at:
                    child.start()
            time.sleep(_TICK_SECONDS)
