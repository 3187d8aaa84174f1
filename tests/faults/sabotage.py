"""The real API or worker, with one fault built in: `python -m tests.faults.sabotage WHICH`."""

import os
import signal
import sys
from dataclasses import replace

from hanoi_jobs import connection
from hanoi_jobs.kinds import KINDS
from hanoi_jobs.settings import Settings
from hanoi_service.launch.api_server import run_api


def app_that_dies_before_enqueuing(settings):
    from hanoi_service.app import create_app

    def die(*_):
        os.kill(os.getppid(), signal.SIGKILL)
        os.kill(os.getpid(), signal.SIGKILL)

    connection.publish = die
    return create_app(settings)


def worker_that_dies_of_poison():
    from hanoi_worker.__main__ import main as run_worker

    moves = KINDS["moves"]

    def compute(lease):
        if lease.job.request.get("tag") == "poison":
            os.kill(os.getpid(), signal.SIGKILL)
        return moves.compute(lease)

    KINDS["moves"] = replace(moves, compute=compute)
    run_worker("short", "2")


if __name__ == "__main__":
    if sys.argv[1] == "worker":
        worker_that_dies_of_poison()
    else:
        settings = Settings.from_environment(os.environ)
        run_api(settings, "127.0.0.1", int(sys.argv[2]), app_that_dies_before_enqueuing)
