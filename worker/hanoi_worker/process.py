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
    return Settings.from_environment(os.environ)


@cache
def connection() -> Connection:
    return Connection(settings(), current_app)


@signals.setup_logging.connect
def _log_as_the_service_does(**_: object) -> None:
    configure_logging(settings().log_level)


@signals.worker_init.connect
@signals.worker_process_init.connect
def _take_numbers_of_any_length(**_: object) -> None:
    """An upload may hold any number that the API accepted."""
    sys.set_int_max_str_digits(0)
