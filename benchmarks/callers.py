"""A small request and a small job of one key, while another key puts a load on the service."""

import multiprocessing
import time
from contextlib import ExitStack, contextmanager
from itertools import count
from statistics import median, quantiles

from benchmarks.harness import Row, timed
from tests.faults import loads
from tests.support.stack import Stack

LOADS = {
    "jobs of 20 MB of prose": loads.job_of_prose,
    "a job of 100 searches": loads.batch_of_searches,
    "large verdicts": loads.large_verdicts,
    "verdicts on one long string": loads.verdicts_on_one_long_string,
    "eight keyless clients' pictures": loads.keyless_pictures,
    "2,060 idle connections": loads.idle_connections,
    "12 unread streams": loads.unread_streams,
    "64 MiB of nested JSON": loads.large_json,
    "1,000 long polls": loads.long_polls,
}
_SAMPLES = 200
_tags = count()


@contextmanager
def under(load, stack):
    """In a process of its own, so that making the load does not hold up the timing client."""
    forked = multiprocessing.get_context("fork")
    began, stop = forked.Event(), forked.Event()

    def run():
        with stack.new_client() as stack.client, ExitStack() as held:
            stack.client.headers.update(loads.HEAVY)
            held.enter_context(load(stack))
            began.set()
            stop.wait(300)

    process = forked.Process(target=run)
    process.start()
    try:
        assert began.wait(120)
        time.sleep(2)
        yield
    finally:
        stop.set()
        process.join()
    assert process.exitcode == 0


def timings(stack):
    """Of a hint, and of a new job from its submit to its moves."""

    def hint():
        assert stack.get("/v1/hint", disks=10).json()["distance"] == "1023"

    def job():
        body = {"kind": "moves", "disks": 2, "tag": next(_tags)}
        done = stack.client.post("/v1/jobs", json=body, headers={"Prefer": "wait=30"}).json()
        assert stack.get(done["result"], format="text").text == "1AB\n2AC\n1BC\n"

    def after_a_pause(work):
        time.sleep(0.01)
        return timed(work)[0]

    return zip(*([after_a_pause(hint), after_a_pause(job)] for _ in range(_SAMPLES)), strict=True)


def percentile_99(seconds):
    """In milliseconds."""
    return quantiles(seconds, n=100, method="inclusive")[-1] * 1000


def beside_a_load(_stack):
    with Stack(**loads.SETTINGS) as stack:
        stack.client.headers.update(loads.LIGHT)
        for name, load in LOADS.items():
            idle = timings(stack)
            with under(load, stack):
                busy = timings(stack)
            for work, before, during in zip(("request", "job"), idle, busy, strict=True):
                detail = (
                    f"median {median(during) * 1000:.1f} against {median(before) * 1000:.1f} ms; "
                    f"99% in {percentile_99(during):.0f} against {percentile_99(before):.0f} ms"
                )
                ratio = median(during) / median(before)
                yield Row(f"A small {work} beside {name}: time", "idle", ratio, detail, at_most=5)
