import os
from contextlib import ExitStack
from itertools import count

import pytest

from tests.e2e.launching import Running
from tests.support.stack import HANOI, redis_server


@pytest.fixture
def start(tmp_path):
    """Starts a command, which ends with the test."""
    numbers = count()
    with ExitStack() as held:

        def started(*command, **environment):
            running = Running(command, tmp_path / f"process-{next(numbers)}", **environment)
            held.callback(running.kill)
            return running

        yield started


@pytest.fixture
def serve(start, tmp_path):
    """Starts `hanoi serve` on a free port. Later options replace these."""
    path = f"{redis_server().parent}{os.pathsep}{os.environ['PATH']}"

    def served(*options, program=HANOI, **environment):
        usual = ("--port", 0, "--workers", 1, "--data-dir", tmp_path / "data")
        return start(program, "serve", *usual, *options, **{"PATH": path} | environment)

    return served
