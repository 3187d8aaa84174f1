"""A Celery app that does nothing, with Celery's defaults, on the service's Redis."""

import os
import sys

from celery import Celery


def echo(value):
    return value


def make_app(redis_url):
    url = redis_url.replace("unix://", "redis+socket://") + "?virtual_host=1"
    app = Celery("bare", broker=url, backend=url)
    app.task(name="echo")(echo)
    return app


if __name__ == "__main__":
    make_app(os.environ["REDIS_URL"]).worker_main(["--quiet", "worker", *sys.argv[1:]])
