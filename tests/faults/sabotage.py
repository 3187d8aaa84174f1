"""The real API or worker, with one thing built in: `python -m tests.faults.sabotage WHICH PORT`."""

import ctypes
import os
import signal
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from hanoi_core.budget import THOROUGH, Budget
from hanoi_jobs import connection
from hanoi_jobs.kinds import KINDS
from hanoi_jobs.settings import Settings
from hanoi_service.app import create_app
from hanoi_service.http.context import RequestContext
from hanoi_service.launch.listener import listen
from hanoi_service.server.process import serve


def app_that_dies_before_enqueuing(settings):
    connection.publish = lambda _, tasks: tasks and os.kill(os.getpid(), signal.SIGKILL)
    return create_app(settings)


def app_with_gates(settings):
    """Slow work with an `X-Gate` header goes on computing until the file that it names exists."""
    queue = RequestContext.queue_for_slow_work

    def queue_and_compute(context):
        queue(context)
        while (gate := context.request.headers.get("X-Gate")) and not Path(gate).exists():
            Budget(THOROUGH).charge(1)
            time.sleep(0.01)

    RequestContext.queue_for_slow_work = queue_and_compute
    return create_app(settings)


def signal_self_in_compiled_code(number):
    """Python handles the signal while numba hands the array back, and that gives a SystemError."""
    import numba  # Here, so that a sabotaged API starts without it, as the real one does.

    send = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(("raise", ctypes.CDLL(None)))

    @numba.njit
    def loop(array):
        send(number)
        return array

    loop(np.zeros(1))


def worker_that_obeys_tags():
    """The tag `poison` kills the process every time, and a signal's name sends that signal once."""
    from hanoi_worker.__main__ import main as run_worker

    moves = KINDS["moves"]

    def compute(lease):
        tag = lease.job.request.get("tag", "")
        if tag == "poison":
            os.kill(os.getpid(), signal.SIGKILL)
        if tag.startswith("SIG") and not (sent := Path(tempfile.gettempdir(), tag)).exists():
            sent.touch()
            signal_self_in_compiled_code(int(signal.Signals[tag]))
        return moves.compute(lease)

    KINDS["moves"] = replace(moves, compute=compute)
    run_worker("short", "2")


if __name__ == "__main__":
    if sys.argv[1] == "worker":
        worker_that_obeys_tags()
    else:
        make_app = {"api": app_that_dies_before_enqueuing, "gates": app_with_gates}[sys.argv[1]]
        serve(
            listen("127.0.0.1", int(sys.argv[2])), Settings.from_environment(os.environ), make_app
        )
