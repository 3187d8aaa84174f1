"""The worker as Celery's own tools see it."""

import json
import subprocess
import sys
from contextlib import closing
from threading import Thread

import pytest

from hanoi_jobs.queue import TASK_NAME, make_celery
from tests.support.stack import ROOT, Stack, eventually

CELERY = [sys.executable, "-m", "celery", "-A", "hanoi_worker"]


def test_celerys_own_command_runs_both_lanes_answers_a_ping_and_sends_events():
    with Stack(workers=0, task_events="true") as stack:
        stack.start("worker", [*CELERY, "worker", "--concurrency=1", "--without-mingle"])
        stack.wait_for("/readyz")
        ping = [*CELERY, "inspect", "ping", "--json", "--timeout=3"]
        answer = subprocess.run(
            ping, env=stack.environment, cwd=ROOT, capture_output=True, check=True
        )
        assert list(json.loads(answer.stdout).values()) == [{"ok": "pong"}]

        events = []
        with closing(make_celery(stack.private.url, 5)) as app, app.connection() as connection:
            receiver = app.events.Receiver(connection, handlers={"*": events.append})
            listener = Thread(target=receiver.capture, daemon=True)
            listener.start()
            eventually(lambda: events)
            assert stack.run(kind="moves", disks=1000)["progress"]["total"] == str(2**1000 - 1)
            stack.run(kind="moves", variant="star", pegs=5, disks=11)
            eventually(lambda: sum(event["type"] == "task-succeeded" for event in events) == 2)
            receiver.should_stop = True
            listener.join()
        assert {event["name"] for event in events if event["type"] == "task-received"} == {
            TASK_NAME
        }
        eventually(lambda: stack.log("worker", lane="long", message="chunk stored"))


@pytest.mark.parametrize(
    "forcing",
    [
        "import billiard; billiard.set_start_method('spawn', force=True)",
        "from hanoi_worker.celery import app; app.conf.worker_pool_start_method = 'spawn'",
    ],
    ids=["as on macOS", "by Celery's setting"],
)
def test_jobs_run_where_processes_are_spawned(forcing):
    program = f"{forcing}\nfrom hanoi_worker.__main__ import main\nmain('short', '1')"
    with Stack(workers=0) as stack:
        stack.start("worker", [sys.executable, "-c", program])
        job = stack.run(kind="solutions", variant="bicolor", disks=2)
        assert job["progress"]["total"] == "36"
        assert any("spawn_main" in " ".join(child.cmdline()) for child in stack.family("worker"))
        eventually(lambda: stack.log("worker", job_id=job["id"]))
