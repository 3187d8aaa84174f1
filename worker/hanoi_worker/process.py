"""What each of a worker's processes sets up for itself, whether it was forked or spawned."""

import os
import sys
from functools import cache

from celery import current_app, signals

from hanoi_jobs.connection import Connection
from hanoi_jobs.logs import configure_logging
from hanoi_jobs.settings import Settings


@cache
def settings() -> Settings:
    """Return this process's settings, which are read from the environment once."""
    return Settings.from_environment(os.environ)


@cache
def connection() -> Connection:
    """Return this process's link to Redis, which is made at the first call."""
    return Connection(settings(), current_app)


@signals.setup_logging.connect
def _log_as_the_service_does(**_: object) -> None:
    configure_logging(settings().log_level)


@signals.worker_init.connect
@signals.worker_process_init.connect
def _take_numbers_of_any_length(**_: object) -> None:
    """Lift Python's limit on digits, since an upload may hold any number that the API accepted."""
    sys.set_int_max_str_digits(0)
