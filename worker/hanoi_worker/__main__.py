"""`python -m hanoi_worker LANE PROCESSES`: a Celery worker for one lane, as `hanoi worker` runs."""

import os
import sys

from hanoi_jobs.queue import QUEUES
from hanoi_worker.celery import app
from hanoi_worker.process import settings


def main(lane: str, processes: str, *more_options: str) -> None:
    """Run a Celery worker for one lane until it is stopped. Celery gets `more_options` as given."""
    options = [
        f"--queues={QUEUES[lane]}",
        f"--hostname={lane}-{os.getpid()}@%h",
        f"--concurrency={processes}",
        "--without-gossip",
        "--without-mingle",
    ]
    if not settings().task_events:
        # Celery's own heartbeat is only for monitors.
        options.append("--without-heartbeat")
    app.worker_main(["--quiet", "worker", *options, *more_options])


if __name__ == "__main__":
    main(*sys.argv[1:])
