"""Outside programs that some tests need."""

import os
import shutil

import pytest


def required_program(*names):
    """The path of the first that is on PATH. With none the test is skipped, or in CI fails."""
    for name in names:
        if path := shutil.which(name):
            return path
    return unavailable(f"needs {' or '.join(names)} on PATH")


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
