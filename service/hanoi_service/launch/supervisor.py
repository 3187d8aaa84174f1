"""Keep child processes running, and leave none behind."""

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
    """The message tells the operator what to do."""


def end_with_parent() -> None:
    """On Linux, even a parent that is killed outright takes this process with it."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGTERM)


@dataclass
class Child:
    """A process that the supervisor keeps running."""

    name: str
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    inherited_descriptors: Sequence[int] = ()
    process: subprocess.Popen[bytes] | None = None
    started: float = 0
    pause: float = 0
    restart_at: float = 0

    def start(self) -> None:
        # In a group of its own, so that its whole family can be ended, and Ctrl-C reaches only us.
        self.process = subprocess.Popen(
            self.command,
            env={**os.environ, **self.environment},
            stdin=subprocess.DEVNULL,
            # Logs go to standard error. This has only Celery's advice on pressing Ctrl-C again.
            stdout=subprocess.DEVNULL,
            pass_fds=self.inherited_descriptors,
            process_group=0,
            preexec_fn=end_with_parent,
        )
        self.started = time.monotonic()
        log.info("started", extra=log_extra(child=self.name, pid=self.process.pid))

    def reap(self, seconds: float = 0) -> int:
        """Give it `seconds` to end, then kill what is left of its family."""
        assert self.process
        process, self.process = self.process, None
        with suppress(subprocess.TimeoutExpired):
            process.wait(seconds)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
        return process.wait()

    @property
    def died(self) -> bool:
        return self.process is not None and self.process.poll() is not None


class Supervisor:
    """Children that are added together stop together, and before those added earlier."""

    def __init__(self) -> None:
        self._groups: list[Sequence[Child]] = []
        self.stopping = False

    def __enter__(self) -> "Supervisor":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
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
        self._groups.append(children)
        for child in children:
            child.start()

    def forget_last(self) -> None:
        """For children that have died and are not to be started again."""
        self._groups.pop()

    def _children(self) -> list[Child]:
        return [child for group in self._groups for child in group]

    def wait_until(self, ready: Callable[[], bool], seconds: float) -> bool:
        """For the start, when a child's death is a fault to report and not one to ride out."""
        deadline = time.monotonic() + seconds
        while not self.stopping and time.monotonic() < deadline:
            if ready():
                return True
            for child in self._children():
                if child.died:
                    raise CannotStart(
                        f"{child.name} stopped with status {child.reap()} at its start"
                    )
            time.sleep(_TICK_SECONDS / 2)
        return False

    def keep_running(self, seconds: float = math.inf) -> None:
        deadline = time.monotonic() + seconds
        while not self.stopping and time.monotonic() < deadline:
            for child in self._children():
                now = time.monotonic()
                if child.died:
                    log.warning("died", extra=log_extra(child=child.name, status=child.reap()))
                    stable = now - child.started > _STABLE_SECONDS
                    child.pause = 0 if stable else min(_LONGEST_PAUSE_SECONDS, child.pause + 0.5)
                    child.restart_at = now + child.pause
                if not child.process and now >= child.restart_at:
                    child.start()
            time.sleep(_TICK_SECONDS)
