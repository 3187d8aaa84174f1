"""Bursts of long polls."""

import json
import selectors
import time
from itertools import count
from statistics import median

from benchmarks.harness import Row, timed
from tests.faults import loads
from tests.faults.faults import frozen
from tests.support.stack import Stack

_POLLS = 5000
_tags = count()


def bodies(connections):
    """Of one small JSON answer on each."""
    with selectors.DefaultSelector() as selector:
        for connection in connections:
            selector.register(connection, selectors.EVENT_READ)
        while selector.get_map():
            ready = selector.select(60)
            assert ready
            for key, _ in ready:
                selector.unregister(key.fileobj)
                yield json.loads(key.fileobj.recv(1 << 16).partition(b"\r\n\r\n")[2])


def queued_job(stack):
    job = {"kind": "moves", "disks": 3, "tag": next(_tags)}
    return f"/v1/jobs/{stack.client.post('/v1/jobs', json=job, headers=loads.HEAVY).json()['id']}"


def thousands_of_polls(_stack):
    """The worker starts only once all are held."""
    with Stack(workers=0, api_keys="heavy", max_polls=_POLLS, requests_per_second=10**6) as stack:
        stack.client.headers.update(loads.HEAVY)
        server, job = stack.family("api")[-1], queued_job(stack)

        def cpu_seconds():
            return sum(server.cpu_times()[:2])

        began = cpu_seconds()
        with loads.connections(stack, _POLLS, loads.heavy_get("/healthz")) as checks:
            assert {body["status"] for body in bodies(checks)} == {"ok"}
        plain, began = cpu_seconds() - began, cpu_seconds()
        with loads.connections(stack, _POLLS, loads.heavy_get(job, "Prefer: wait=30\r\n")) as polls:
            stack.wait_until_under_way(polls=_POLLS)
            stack.start("worker")
            seconds, statuses = timed(lambda: [body["status"] for body in bodies(polls)])
        polled, work = cpu_seconds() - began, f"{_POLLS:,} polls at once"
        # No thread ever ends, so this is the most that there were.
        yield Row(f"{work}: threads", "", server.num_threads(), "", at_most=99, unit="")
        detail = f"{polled:.1f} against {plain:.1f} s"
        yield Row(f"{work}: CPU", "as many `/healthz`", polled / plain, detail, at_most=10)
        detail = f"the last {seconds:.1f} s after the worker was started"
        heard = statuses.count("succeeded")
        yield Row(f"{work}: told of the end", "", heard, detail, at_least=_POLLS, unit="")


def beside_a_burst(_stack):
    with Stack(workers=0, **loads.SETTINGS) as stack:
        stack.client.headers.update(loads.LIGHT)
        job = queued_job(stack)

        def seconds_for_each():
            """A direct request, and one that needs Redis as the polls do."""
            hint = timed(lambda: stack.get("/v1/hint", disks=10))[0]
            return hint, timed(lambda: stack.get("/v1/jobs"))[0]

        def usual_seconds():
            return median(time.sleep(0.01) or sum(seconds_for_each()) for _ in range(200))

        idle = usual_seconds()
        with loads.connections(stack, 1000) as opened:
            # They are all there when the server looks, as if they had come in one instant.
            with frozen(stack.family("api")):
                for connection in opened:
                    connection.sendall(loads.heavy_get(job, "Prefer: wait=30\r\n").encode())
            during = []
            while not during or stack.metric("hanoi_under_way", kind="polls") < 1000:
                during += seconds_for_each()
            held = usual_seconds()
    work, detail = "Another key's small request", f"the slowest of {len(during)}"
    yield Row(f"{work} during a burst of 1,000 polls", "", max(during), detail, at_most=1, unit="s")
    detail = f"{held * 500:.1f} against {idle * 500:.1f} ms"
    yield Row(f"{work} once they are held: time", "idle", held / idle, detail, at_most=2)
