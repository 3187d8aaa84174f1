"""The shell examples of the manual."""

import re
import subprocess

from tests.support.programs import required_program
from tests.support.stack import ROOT, clean_environment


def console_blocks(page, heading):
    """The `console` blocks under a heading, up to the next heading."""
    section = re.split(r"\n#+ ", f"\n{(ROOT / page).read_text()}")
    (text,) = (each for each in section if each.startswith(f"{heading}\n"))
    return re.findall(r"```console\n(.*?)```", text, re.DOTALL)


def check_shell_examples(page, url, folder):
    """Run them in `folder` against the service at `url`, and check what they promise to print."""
    for program in ("curl", "jq"):
        required_program(program)
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(), re.DOTALL))
    script = script.replace("http://127.0.0.1:8000", url)
    run = subprocess.run(
        [required_program("bash"), "-euo", "pipefail", "-c", script],
        cwd=folder,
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
