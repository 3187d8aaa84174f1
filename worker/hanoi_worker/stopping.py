"""How a process that is computing a chunk takes a signal to stop."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGQUIT, signal.SIGHUP)


@contextmanager
def exiting_at_once_if_stopped() -> Iterator[None]:
    """Within this block, let a signal to stop end a pool process without raising anything.

    Celery's own handler raises `SystemExit` wherever the process happens to be. Inside numba that
    comes out as some other exception, which would fail the job. If the process is simply gone, the
    chunk has used one attempt, and runs again when its lease lapses.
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
