"""The manual's examples run, and print what their comments say."""

import doctest
import re
import subprocess

import pytest

from tests.support.programs import required_program
from tests.support.stack import ROOT, clean_environment


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_shell_examples(service, page):
    for program in ("curl", "jq"):
        required_program(program)
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    script = script.replace("http://127.0.0.1:8000", service.url)
    run = subprocess.run(
        [required_program("bash"), "-euo", "pipefail", "-c", script],
        env=clean_environment(no_proxy="*"),
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert run.returncode == 0, run.stderr
    promised, printed = re.findall(r"^# (.*)", script, re.MULTILINE), iter(run.stdout.splitlines())
    assert promised
    assert [line for line in promised if line not in printed] == [], run.stdout


def test_the_library_examples():
    results = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False)
    assert (results.failed, results.attempted > 5) == (0, True)
