"""Settings under which even a puzzle that the oracle can list is counted in many small bands.

Run as a module, it is a worker with those settings.
"""

import sys
from math import inf

from hanoi_core.enumeration.searched import band, building, family
from hanoi_jobs.kinds.searched import work


def settings(steps_per_search):
    """Each is a module, a name in it, and the value to give it."""
    return [
        (band, "_STEPS_BEFORE_BANDS", 0),
        (band, "_MOST_STEPS_PER_SOLUTION", 0),
        (band, "_MOST_GROWTH_PER_LENGTH", inf),
        (band, "_STEPS_PER_PAUSE", 300),
        (band, "_STEPS_PER_PART", 1000),
        (building, "MOST_STEPS_PER_PART", building.STEPS_TO_SET_UP + steps_per_search),
    ]


if __name__ == "__main__":
    from hanoi_worker.celery import app

    # A chunk then takes one length, and a job cannot have a header's total by a request's count.
    for setting in [*settings(20_000), (work, "STEPS_PER_CHUNK", 0), (family, "QUICK_STEPS", 1)]:
        setattr(*setting)
    app.worker_main(["worker", *sys.argv[1:]])
