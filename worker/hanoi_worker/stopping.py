"""How a worker stops: its processes drop their chunks at once, and it hands those back."""

import atexit
import logging
import multiprocessing
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from celery import signals

from hanoi_contract.problems import Problem
from hanoi_jobs.leases import hand_back
from hanoi_jobs.logs import log_extra
from hanoi_worker.process import connection

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGQUIT, signal.SIGHUP)
# Redis may be restarting in the same deploy. The supervisor allows a stop twice as long.
_HAND_BACK_SECONDS = 4

log = logging.getLogger("hanoi.worker")


@signals.worker_shutting_down.connect
def _do_not_wait_for_chunks(how: str, **_: object) -> None:
    """Turn Celery's warm shutdown into a cold one. A chunk may outlast any deploy's patience."""
    if how == "Warm":
        os.kill(os.getpid(), signal.SIGQUIT)


@signals.worker_init.connect
def _hand_back_at_exit(sender: Any, **_: object) -> None:
    # Not sooner, since a pool process that still ran would take its lease back.
    atexit.register(_hand_back_chunks, sender.hostname, os.getpid())


def _hand_back_chunks(worker_name: str, main_pid: int) -> None:
    """Hand back this worker's chunks. If Redis stays away, their leases lapse as after a crash."""
    deadline = time.monotonic() + _HAND_BACK_SECONDS
    while os.getpid() == main_pid and time.monotonic() < deadline:
        try:
            if count := hand_back(connection(), worker_name):
                log.info("chunks handed back", extra=log_extra(count=count))
            return
        except Problem:
            time.sleep(0.2)


@contextmanager
def exiting_at_once_if_stopped() -> Iterator[None]:
    """Within this block, let a signal to stop end a pool process without raising anything.

    Celery's own handler raises `SystemExit` wherever the process happens to be. Inside numba that
    comes out as some other exception, which would fail the job.
    """
    # Under `--pool solo` or `threads` this is the main process, which Celery stops in its own way.
    is_pool_process = multiprocessing.current_process().daemon
    if not is_pool_process:
        yield
        return
    replaced_handlers = {
        number: signal.signal(number, _exit_at_once)
        for number in _STOP_SIGNALS
        # A signal that is ignored has no handler, and must stay ignored.
        if callable(signal.getsignal(number))
    }
    try:
        yield
    finally:
        for number, handler in replaced_handlers.items():
            signal.signal(number, handler)


def _exit_at_once(number: int, _frame: FrameType | None) -> None:
    os._exit(128 + number)  # The status that a shell gives a process which a signal ended.
