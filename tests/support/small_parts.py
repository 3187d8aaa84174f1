"""A worker that cuts even a puzzle that the oracle can list into many parts and chunks."""

import sys

from hanoi_core.enumeration.searched import counter, family
from hanoi_jobs.kinds.searched import work
from hanoi_worker.celery import app

counter.MOST_STEPS_PER_PART, work.STEPS_PER_CHUNK = 10_000, 50_000
# A job then cannot have a header's total by a request's count.
family.QUICK_STEPS = 1
app.worker_main(["worker", *sys.argv[1:]])
