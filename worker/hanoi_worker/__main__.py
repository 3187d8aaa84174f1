"""`python -m hanoi_worker LANE PROCESSES`: one Celery worker. `hanoi worker` runs one a lane."""

import os
import sys

from celery import signals

from hanoi_jobs.logs import configure_logging
from hanoi_jobs.queue import QUEUES
from hanoi_jobs.settings import Settings
from hanoi_worker.app import create_app


def main(lane: str, processes: str) -> None:
    settings = Settings.from_environment(os.environ)
    configure_logging(settings.log_level)
    # Any receiver keeps Celery from setting up logging in its own way.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    # An upload may hold any number that the API accepted.
    sys.set_int_max_str_digits(0)
    options = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app = create_app(settings, lane, int(processes))
    app.worker_main(["--quiet", "worker", f"--queues={QUEUES[lane]}", *options])


if __name__ == "__main__":
    main(*sys.argv[1:])
