"""Outside programs that some tests need."""

import os
import shutil
import subprocess

import pytest
from platformdirs import user_cache_path


def required_program(*names):
    """The path of the first that is on PATH. With none the test is skipped, or in CI fails."""
    for name in names:
        if path := shutil.which(name):
            return path
    return unavailable(f"needs {' or '.join(names)} on PATH")


def from_conda_forge(package):
    """The folder of its programs. It is fetched once, into the user's cache."""
    prefix = user_cache_path("hanoi-service") / "tests" / package.replace("=", "-")
    if not (prefix / "fetched").exists():
        shutil.rmtree(prefix, ignore_errors=True)
        create = required_program("micromamba", "mamba", "conda"), "create", "--quiet", "--yes"
        channel = "--override-channels", "--channel", "conda-forge"
        subprocess.run([*create, "--prefix", prefix, *channel, package], check=True)
        (prefix / "fetched").touch()
    return prefix / "bin"


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
