"""Which interpreter `make` uses. It is only asked what it would do."""

import shutil
import sys
import venv

from tests.e2e.launching import output
from tests.support.programs import required_program
from tests.support.stack import ROOT


def test_only_another_interpreter_replaces_the_environment(tmp_path):
    shutil.copy(ROOT / "Makefile", tmp_path)
    (tmp_path / "requirements").mkdir()
    venv.create(tmp_path / ".venv", symlinks=True)
    for name in ("pyproject.toml", "requirements/runtime.txt", ".venv/runtime"):
        (tmp_path / name).touch()
    another = tmp_path / "another"
    another.write_text("#!/bin/sh\necho /another 3.99\n")
    another.chmod(0o755)

    def replaces(*variables):
        make = required_program("make"), "--dry-run", ".venv/runtime", *variables
        return b"venv --clear" in output(*make, cwd=tmp_path, MAKEFLAGS="")

    assert not replaces() and not replaces(f"PYTHON={sys.executable}")
    assert replaces(f"PYTHON={another}")
