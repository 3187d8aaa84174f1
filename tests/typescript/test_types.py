"""The types that openapi-typescript generates from openapi.yaml: `make test-typescript`."""

import shutil
from pathlib import Path

from tests.e2e.launching import output, run
from tests.support.programs import required_program
from tests.support.stack import ROOT


def test_they_accept_right_uses_and_refuse_wrong_ones(tmp_path):
    project = shutil.copytree(Path(__file__).parent, tmp_path / "project")
    quietly = ("--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund")
    output(required_program("npm"), "install", "--include=dev", *quietly, cwd=project)
    tools = project / "node_modules/.bin"

    spec = ROOT / "openapi.yaml"
    generated = run(tools / "openapi-typescript", spec, "--output", "hanoi.d.ts", cwd=project)
    assert (generated.returncode, generated.stderr.decode()) == (0, "")

    options = ("--strict", "--noEmit", "--target", "es2022", "--module", "nodenext")
    assert output(tools / "tsc", *options, "use.ts", cwd=project) == b""
