"""The images that ours are built on: the official ones, or stand-ins where those cannot be pulled.

A stand-in is Debian with the same program, user and folders as the official image. The Python one
also holds the pinned wheels, so that the Dockerfile runs unchanged and needs no network.
"""

import hashlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.e2e.launching import output, run
from tests.support.programs import required_program
from tests.support.stack import ROOT

_COMPOSE_FILES = [ROOT / "docker-compose.yml", *ROOT.glob("deploy/*.yml")]
OFFICIAL = dict(
    pair
    for file in _COMPOSE_FILES
    for pair in re.findall(r"\$\{(\w+_IMAGE):-(\S+)\}", file.read_text())
)
"""By the variable that overrides each."""

_DEBIAN = "localhost/hanoi-stand-in/debian:bookworm"
_PACKAGES = "python3,python3-venv,python-is-python3,redis-server,nginx-light,curl"
_RECIPES = {
    "PYTHON_IMAGE": "COPY wheels /wheels\nENV PIP_NO_INDEX=1 PIP_FIND_LINKS=/wheels",
    "REDIS_IMAGE": "RUN install -d -o redis -g redis /data\nVOLUME /data\nWORKDIR /data",
    "NGINX_IMAGE": "STOPSIGNAL SIGQUIT",
}


def official_images():
    """None unless all of them can be pulled."""
    pulled = all(run("docker", "pull", name).returncode == 0 for name in OFFICIAL.values())
    return OFFICIAL if pulled else None


def stand_in_images(lock_texts):
    """Each is built once. The Python one can install any of the given requirements files."""
    if not _exists(_DEBIAN):
        _import_debian()
    version = hashlib.sha256(repr((_RECIPES, lock_texts)).encode()).hexdigest()[:12]
    images = {}
    for variable, recipe in _RECIPES.items():
        program = variable.removesuffix("_IMAGE").lower()
        images[variable] = name = f"localhost/hanoi-stand-in/{program}:{version}"
        if not _exists(name):
            with tempfile.TemporaryDirectory() as context:
                if program == "python":
                    _download_wheels(lock_texts, Path(context))
                Path(context, "Dockerfile").write_text(f"FROM {_DEBIAN}\n{recipe}\n")
                output("docker", "build", "--tag", name, context)
    return images


def _exists(image):
    return run("docker", "image", "inspect", image).returncode == 0


def _import_debian():
    debootstrap = required_program("debootstrap", "/usr/sbin/debootstrap")
    with tempfile.TemporaryDirectory() as folder:
        root, archive = Path(folder, "root"), Path(folder, "root.tar")
        command = [debootstrap, "--variant=minbase", f"--include={_PACKAGES}", "bookworm", root]
        subprocess.run(command, check=True)
        output("tar", "-C", root, "--exclude=*.deb", "-cf", archive, ".")
        output("docker", "import", archive, _DEBIAN)


def _download_wheels(lock_texts, context):
    download = sys.executable, "-m", "pip", "download", "--dest", context / "wheels"
    for_debians_python = "--only-binary", ":all:", "--python-version", "3.11"
    for text in lock_texts:
        # Markers would be judged by our own Python, so uv picks the lines that hold for Debian's.
        (lock := context / "lock.txt").write_text(text)
        select = "pip", "compile", "--python-version", "3.11", "--no-deps", "--quiet", lock
        lock.write_bytes(output(Path(sys.executable).with_name("uv"), *select))
        output(*download, *for_debians_python, "--no-deps", "-r", lock)
    output(*download, *for_debians_python, "hatchling")
