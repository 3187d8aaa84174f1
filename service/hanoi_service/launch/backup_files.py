"""What `hanoi backup` and `hanoi restore` do with their files."""

import os
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from hanoi_jobs import backups
from hanoi_jobs.connection import Connection
from hanoi_jobs.settings import Settings
from hanoi_service.launch.private_redis import url_of_running_redis
from hanoi_service.launch.supervisor import CannotStart


def back_up(settings: Settings, data_dir: Path, path: Path) -> int:
    """Write a backup to a new file, or to standard output for `-`, and return its count of jobs."""
    with _connected(settings, data_dir) as store, _new_file(path) as file:
        return backups.write_backup(store, file)


def restore(settings: Settings, data_dir: Path, file: IO[bytes]) -> Mapping[str, int]:
    """Add a backup's jobs, and return how many were `restored` and how many were `present`."""
    try:
        with _connected(settings, data_dir) as store:
            return backups.restore_backup(store, file)
    except backups.BadBackup as error:
        raise CannotStart(str(error)) from None


def _connected(settings: Settings, data_dir: Path) -> closing[Connection]:
    """Connect to REDIS_URL, or else to the private Redis of a running `hanoi serve`."""
    settings = replace(settings, redis_url=settings.redis_url or url_of_running_redis(data_dir))
    return closing(Connection(settings, timeout=backups.PATIENCE_SECONDS))


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    """Yield a private file that gets its name only when it is whole, and replaces no other."""
    if str(path) == "-":
        yield sys.stdout.buffer
        return
    if path.exists():
        raise FileExistsError(
            f"{path} exists, and may be the last copy of its jobs; choose a new name"
        )
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600)
        with draft.open("wb") as opened:
            yield opened
            opened.flush()
            os.fsync(opened.fileno())
        draft.rename(path)
