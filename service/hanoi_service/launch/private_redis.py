"""A Redis of our own, on a unix socket, that keeps its data in a folder."""

import fcntl
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from hanoi_service.launch.supervisor import CannotStart

_LONGEST_SOCKET_PATH = 100
_HEADROOM_BYTES = 64 << 20


@dataclass(frozen=True)
class PrivateRedis:
    """A Redis of our own, which keeps its data in one folder and listens only on a socket."""

    folder: Path
    socket: Path

    @property
    def url(self) -> str:
        return f"unix://{quote(str(self.socket))}"

    @property
    def log(self) -> Path:
        return self.folder / "redis.log"

    def command(self, program: Path, store_bytes: int) -> list[str]:
        """Return the command line that runs `program` as this Redis."""
        options = {
            "port": 0,
            "unixsocket": self.socket,
            "unixsocketperm": 700,
            "dir": self.folder,
            "logfile": self.log,
            "save": "",
            "appendonly": "yes",
            "appendfsync": "always",
            # Plain commands open in any Redis or Valkey; a newer one's snapshot does not.
            "aof-use-rdb-preamble": "no",
            "maxmemory": 2 * store_bytes + _HEADROOM_BYTES,
            "maxmemory-policy": "noeviction",
        }
        pairs = ((f"--{name}", str(value)) for name, value in options.items())
        return [str(program), *(word for pair in pairs for word in pair)]

    def last_words(self) -> str:
        """Return why Redis may have stopped: a full disk, or else the last warnings in its log."""
        if shutil.disk_usage(self.folder).free < 1 << 20:
            return "the disk of the data folder is full."
        lines = self.log.read_text(errors="replace").splitlines() if self.log.exists() else []
        return " ".join(line.partition(" # ")[2] for line in lines[-3:]).strip() + "."

    def is_answering(self) -> bool:
        """Return whether this Redis answers a ping."""
        try:
            with redis.Redis.from_url(self.url, retry=Retry(NoBackoff(), 0)) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False


@contextmanager
def private_redis(folder: Path) -> Iterator[PrivateRedis]:
    """Lock the data folder and yield the paths of a Redis in it, which is not yet started.

    The lock is needed because two servers would spoil each other's data.
    """
    with ExitStack() as held:
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            lock = held.enter_context((folder / "lock").open("a"))
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise CannotStart(
                f"another `hanoi serve` is using {folder}; stop it, or choose another --data-dir"
            ) from None
        except OSError as error:
            raise CannotStart(
                f"cannot keep data in {folder} ({error.strerror}); choose another --data-dir"
            ) from None
        socket = folder.resolve() / "redis.sock"
        # A socket's path must be short, and must need no escaping in a URL.
        if len(bytes(socket)) > _LONGEST_SOCKET_PATH or quote(str(socket)) != str(socket):
            socket = Path(held.enter_context(tempfile.TemporaryDirectory(dir="/tmp"))) / socket.name
        private = PrivateRedis(folder.resolve(), socket)
        lock.truncate(0)
        print(private.url, file=lock, flush=True)
        yield private


def url_of_running_redis(folder: Path) -> str:
    """Return the URL that a running `hanoi serve` has written into this data folder's lock."""
    with suppress(FileNotFoundError), (folder / "lock").open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return lock.read().strip()
    raise CannotStart(
        f"no `hanoi serve` is running on {folder}; start it, give its --data-dir, or set REDIS_URL"
    )
