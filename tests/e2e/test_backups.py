"""`hanoi backup` and `hanoi restore`."""

import io
import json
import re
from contextlib import closing

import msgspec
import pytest

from hanoi_jobs import backups
from hanoi_jobs.connection import Connection
from hanoi_jobs.packing import dump
from hanoi_jobs.record import FORMAT
from hanoi_jobs.settings import Settings
from tests.e2e.launching import PATH_WITH_TOOLS, finished_job, output, refusal, request, run
from tests.jobs.stored_format import FIXTURES, outcome, restore
from tests.support.manual import console_blocks
from tests.support.stack import HANOI, Stack


def backup_of(stack, **options):
    return output(HANOI, "backup", "-", REDIS_URL=stack.private.url, **options)


def restore_into(stack, backup, **options):
    done = run(HANOI, "restore", "-", stdin=backup, REDIS_URL=stack.private.url, **options)
    return done.returncode, done.stderr.decode()


def test_the_manuals_lines_carry_a_job_and_its_event_to_a_new_data_folder(serve, tmp_path):
    (block,) = console_blocks("docs/operations.md", "Back up and restore")
    back_up, restore_it = block.splitlines()
    homes = [tmp_path / "old", tmp_path / ("too long for a socket " * 5).strip()]
    old, new = (serve("--data-dir", home / "hanoi-service") for home in homes)
    job = finished_job(old.url)
    paths = f"{job['result']}?format=csv", "/v1/events"
    assert new.url
    for line, home in zip((back_up, restore_it), homes, strict=True):
        output("sh", "-c", line, cwd=tmp_path, PATH=PATH_WITH_TOOLS, XDG_DATA_HOME=str(home))
    for path in paths:
        assert request("GET", new.url + path).text == request("GET", old.url + path).text

    file, folder = tmp_path / "jobs.backup", ("--data-dir", homes[0] / "hanoi-service")
    assert file.stat().st_mode & 0o077 == 0
    assert "choose a new name" in refusal("backup", file, *folder)
    assert old.stop() == 0
    assert "no `hanoi serve` is running" in refusal("backup", tmp_path / "another", *folder)


def stored(stack, job):
    """Its record and data, without what a restore renews: the expiry and the chunks in flight."""
    record, data = (stack.redis.hgetall(f"hanoi:{part}:{job['id']}") for part in ("job", "data"))
    renewed = b"expires", b"sent:", b"holder:", b"tries:"
    return {name: value for name, value in record.items() if not name.startswith(renewed)}, data


def has_seconds_of_work_left(stack, job):
    """test_stored_format.py runs these long counts to their end, from the same bytes."""
    is_long = job["kind"] == "count" and int(job["summary"]["count"]) > 10**6
    return is_long and stack.job(job)["status"] != "succeeded"


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_finished_and_unfinished_jobs_of_every_format_come_through_whole(version):
    fixture = json.loads((FIXTURES / f"format-{version}.json").read_text())
    with Stack(workers=0) as old, Stack(workers=0) as new:
        restore(old.redis, fixture["keys"])
        jobs, other = fixture["jobs"], new.submit(kind="moves", disks=9)
        backup, count = backup_of(old), len(jobs)
        assert restore_into(new, backup) == (0, f"Jobs restored: {count}. Already there: 0.\n")
        assert not [job["id"] for job in jobs if stored(new, job) != stored(old, job)]

        quick = [job for job in jobs if not has_seconds_of_work_left(new, job)]
        for job in jobs:
            if job not in quick:
                new.client.post(f"/v1/jobs/{job['id']}/cancel")
        new.start("worker")
        assert [outcome(new, job) for job in quick] == quick
        assert restore_into(new, backup) == (0, f"Jobs restored: 0. Already there: {count}.\n")
        assert new.get(new.ended(other)["result"]).json()["total"] == "511"
        for job in (other, *jobs):
            new.client.delete(f"/v1/jobs/{job['id']}")
        assert new.store_bytes() == 0


def test_a_job_that_ends_during_the_backup_has_one_event_and_so_has_one_that_ended_before():
    with Stack(workers=0) as old, Stack(workers=0) as new:
        before, during = (old.submit(kind="moves", disks=disks) for disks in (0, 3))

        class CancellingAfterTheEvents(io.BytesIO):
            def write(self, data):
                if self.tell():
                    old.client.post(f"/v1/jobs/{during['id']}/cancel")
                return super().write(data)

        with closing(Connection(Settings(redis_url=old.private.url))) as store:
            # Its first write is the header, and its second the events that it has read.
            backups.write_backup(store, file := CancellingAfterTheEvents())
        assert restore_into(new, file.getvalue())[0] == 0
        events = new.get("/v1/events").json()["items"]
        assert [event["job_id"] for event in events] == [before["id"], during["id"]]


def test_a_bad_file_or_a_full_store_is_named_and_loses_nothing():
    with Stack(workers=0) as old, Stack(workers=0) as new:
        for tag in range(40):
            old.submit(kind="moves", disks=0, tag=tag)
        good, kept = backup_of(old, afresh=True), new.submit(kind="moves", disks=0)
        middle = len(good) // 2
        status, message = restore_into(new, good, HANOI_STORE_BYTES="64KiB")
        assert status == 2 and re.search("store is full after .* HANOI_STORE_BYTES", message)
        for bad, cause in (
            (b"", "not a file that `hanoi backup` wrote"),
            (b"REDIS0011\xfa", "not a file that `hanoi backup` wrote"),
            (msgspec.msgpack.encode(dump(("hanoi-service backup", FORMAT + 1))), "a newer release"),
            (good[:-1], "cut short or damaged"),
            (good[:middle] + bytes(8) + good[middle + 8 :], "cut short or damaged"),
        ):
            status, message = restore_into(new, bad)
            assert status == 2 and cause in message
        assert restore_into(new, good, afresh=True)[0] == 0
        assert new.job(kept) and new.get("/v1/jobs").json()["total"] == "41"
