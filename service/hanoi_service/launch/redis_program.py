"""The search for a Redis server program, and the fetching of a private copy."""

import fcntl
import platform
import re
import shlex
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from platformdirs import user_cache_path

from hanoi_service.launch.supervisor import CannotStart

Say = Callable[[str], None]
"""A function that shows a line to the person who ran the command."""

_OLDEST_VERSION = 7
_FETCH_SECONDS = 600
_INSTALL_COMMANDS = {
    "debian": "sudo apt-get install redis-server",
    "fedora": "sudo dnf install valkey",
    "rhel": "sudo dnf install valkey",
    "arch": "sudo pacman -S valkey",
    "alpine": "sudo apk add valkey",
    "suse": "sudo zypper install valkey",
}


def redis_programs(say: Say) -> Iterator[Path]:
    """Yield the usable programs on PATH, then the private copy, fetched only if it is reached."""
    for name in ("redis-server", "valkey-server"):
        if (found := shutil.which(name)) and _is_usable(Path(found)):
            yield Path(found)
    yield _private_copy(say)


def _private_copy(say: Say) -> Path:
    """Return the copy in the user's cache, fetching it if need be, or raise `CannotStart`."""
    cache = user_cache_path("hanoi-service", ensure_exists=True)
    folder = cache / "redis"
    program = folder / "bin" / "redis-server"
    with (cache / "redis.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if _is_usable(program):
            return program
        for origin, fetch in _fetchers():
            say(
                f"No usable Redis {_OLDEST_VERSION} or later is on PATH. "
                f"Fetching a private copy from {origin} into {folder}"
            )
            shutil.rmtree(folder, ignore_errors=True)
            try:
                fetch(folder)
            except (OSError, subprocess.SubprocessError) as error:
                complaint = (getattr(error, "stderr", None) or str(error)).strip()
                say(f"That failed: {complaint[-300:]}")
            if _is_usable(program):
                return program
    raise CannotStart(
        f"Redis {_OLDEST_VERSION} or later is needed. "
        f"Set REDIS_URL, or install it: {_install_command()}"
    )


def _is_usable(program: Path) -> bool:
    """Return whether the program runs and is new enough."""
    try:
        version = re.search(r"v=(\d+)\.", _run(str(program), "--version"))
    except (OSError, subprocess.SubprocessError):
        return False
    return version is not None and int(version[1]) >= _OLDEST_VERSION


def _run(*command: str) -> str:
    return subprocess.run(
        command,
        check=True,
        capture_output=True,
        text=True,
        stdin=subprocess.DEVNULL,
        timeout=_FETCH_SECONDS,
    ).stdout


def _fetchers() -> Iterator[tuple[str, Callable[[Path], None]]]:
    """Yield each way to fetch Redis here: its origin in words, and a function to fill a folder."""
    for tool in filter(shutil.which, ("micromamba", "mamba", "conda")):
        yield f"conda-forge (with {tool})", partial(_from_conda_forge, tool)
    if shutil.which("apt-get") and shutil.which("dpkg-deb"):
        yield "this system's Debian packages", _from_debian


def _from_conda_forge(tool: str, folder: Path) -> None:
    channel = ("--override-channels", "--channel", "conda-forge")
    _run(
        tool,
        "create",
        "--yes",
        "--prefix",
        str(folder),
        *channel,
        f"redis-server>={_OLDEST_VERSION}",
    )


def _from_debian(folder: Path) -> None:
    """Unpack Debian's Redis into `folder`, with any libraries that the system lacks.

    This needs no root.
    """
    work, root = folder / "apt", folder / "root"
    for name in ("lists", "archives"):
        (work / name / "partial").mkdir(parents=True)
    options = (f"Dir::State::Lists={work}/lists", f"Dir::Cache={work}", "Debug::NoLocking=1")
    apt = ("apt-get", *(f"-o{option}" for option in options))
    with suppress(subprocess.CalledProcessError):
        # One broken source among several must not stop the rest.
        _run(*apt, "update")
    only_fetch = ("--yes", "--download-only", "--reinstall", "--no-install-recommends")
    _run(*apt, "install", *only_fetch, "redis-tools")
    for package in (work / "archives").glob("*.deb"):
        _run("dpkg-deb", "--extract", str(package), str(root))
    shutil.rmtree(work)
    # It is one program, which acts as the server when called by that name.
    (root / "usr/bin/redis-server").symlink_to("redis-check-rdb")
    libraries = ":".join(sorted({str(library.parent) for library in root.rglob("*.so*")}))
    (folder / "bin").mkdir()
    for name in ("redis-cli", "redis-server"):
        program, wrapper = shlex.quote(str(root / "usr/bin" / name)), folder / "bin" / name
        wrapper.write_text(
            f'#!/bin/sh\nLD_LIBRARY_PATH={shlex.quote(libraries)} exec {program} "$@"\n'
        )
        wrapper.chmod(0o755)


def _install_command() -> str:
    """Return the command to suggest for installing Redis on this system."""
    if platform.system() == "Darwin":
        return "brew install redis"
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        for family in f"{release['ID']} {release.get('ID_LIKE', '')}".split():
            if family in _INSTALL_COMMANDS:
                return _INSTALL_COMMANDS[family]
    return "conda install -c conda-forge redis-server"
