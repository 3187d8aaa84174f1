"""The ceiling: our own server and settings, sending a constant buffer. `/N` gives N blocks."""

import os
import sys
from itertools import repeat

from hanoi_jobs.settings import Settings
from hanoi_service.launch.api_server import run_api

BLOCK = b"1AC\n" * (1 << 17)


def make_app(_settings):
    def app(environ, start_response):
        start_response("200 OK", [("Content-Type", "text/plain")])
        return (block for block in repeat(BLOCK, int(environ["PATH_INFO"][1:])))

    return app


if __name__ == "__main__":
    run_api(Settings.from_environment(os.environ), "127.0.0.1", int(sys.argv[1]), make_app)
