"""The clients as users get them: installed alone, typed, documented, and frugal with memory."""

import doctest
import json
import re
import shutil
import sys
import venv
from pathlib import Path

import pytest

from clients.generate_types import generated_files
from tests.e2e.launching import TOOLS, output, run
from tests.support.programs import required_program
from tests.support.stack import ROOT, free_port

MOVES_IN_400_MB = 100_000_000
PRINT_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@pytest.fixture(scope="module")
def node_project(tmp_path_factory):
    folder, npm = tmp_path_factory.mktemp("node"), required_program("npm")
    (folder / "package.json").write_text('{"type": "module"}')
    packed = output(npm, "pack", "--silent", ROOT / "clients/js", cwd=folder).decode().strip()
    output(npm, "install", "--offline", "--no-audit", f"./{packed}", cwd=folder)
    return folder


def git_url_of(folder):
    for command in ("init", "add .", "-c user.name=x -c user.email=x@example.org commit -m x"):
        output("git", *command.split(), cwd=folder)
    return f"git+file://{folder}"


def test_the_javascript_client_installs_from_git(service, tmp_path):
    clone, project = tmp_path / "clone", tmp_path / "project"
    shutil.copytree(ROOT / "clients/js", clone / "clients/js")
    top = json.loads(Path(shutil.copy(ROOT / "package.json", clone)).read_text())
    own = json.loads((ROOT / "clients/js/package.json").read_text())
    assert all(top[name] == own[name] for name in ("name", "version", "engines"))
    project.mkdir()
    (project / "package.json").write_text("{}")
    output(
        required_program("npm"),
        "install",
        "--offline",
        "--no-audit",
        git_url_of(clone),
        cwd=project,
    )
    script = """
        import { Client } from "hanoi-client";
        console.log((await new Client().moves({ disks: 3 })).total);
    """
    printed = output(
        "node", "--input-type=module", "-e", script, cwd=project, HANOI_URL=service.url
    )
    assert printed == b"7n\n"


def test_the_types_are_those_of_the_spec():
    for path, text in generated_files().items():
        assert path.read_text() == text, "run `make spec`"


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_the_python_client_installs_alone(way, service, tmp_path):
    clone = tmp_path / "clone"
    source = shutil.copytree(ROOT / "clients/python", clone / "clients/python")
    if way == "wheel":
        output(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=source)
        (package,) = source.glob("dist/*.whl")
    else:
        package = f"{git_url_of(clone)}#subdirectory=clients/python"
    venv.create(tmp_path / "venv", symlinks=True)
    python = tmp_path / "venv/bin/python"
    output(TOOLS / "uv", "pip", "install", "--python", python, package)
    listed = output(TOOLS / "uv", "pip", "list", "--python", python, "--format=json")
    of_httpx = {
        "httpx",
        "httpcore",
        "h11",
        "anyio",
        "certifi",
        "idna",
        "sniffio",
        "typing-extensions",
    }
    assert {each["name"] for each in json.loads(listed)} - of_httpx == {"hanoi-client"}
    assert b"optimal: true" in output(python, ROOT / "examples/client.py", HANOI_URL=service.url)


def test_the_python_types_refuse_wrong_uses(tmp_path):
    (tmp_path / "use.py").write_text(
        "from hanoi_client import Client\n"
        "number: int = Client().solutions(disks=3, slack=2)[1:][0]['number']\n"
        "Client().moves(disk=3)\n"
        "distance: str = Client().hint(start='1//')['distance']\n"
    )
    printed = run(TOOLS / "mypy", "--strict", "use.py", cwd=tmp_path).stdout.decode()
    assert re.findall(r"use.py:(\d+): error", printed) == ["3", "4"], printed


def test_the_javascript_types_accept_right_uses_and_refuse_wrong_ones(node_project):
    shutil.copy(Path(__file__).with_name("use.ts"), node_project)
    options = "--strict", "--noEmit", "--target", "es2022", "--module", "nodenext"
    assert output(required_program("tsc"), *options, "use.ts", cwd=node_project) == b""


@pytest.mark.parametrize("page", ["README.md", "docs/clients.md"])
def test_the_manuals_python_examples(page, service, tmp_path, monkeypatch):
    monkeypatch.setenv("HANOI_URL", service.url)
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(ROOT / page), module_relative=False)
    assert (results.failed, results.attempted > 1) == (0, True)


def test_the_manuals_javascript_example(node_project, service):
    (script,) = re.findall(r"```js\n(.*?)```", (ROOT / "docs/clients.md").read_text(), re.DOTALL)
    (node_project / "example.js").write_text(script)
    printed = output("node", "example.js", cwd=node_project, HANOI_URL=service.url).decode()
    assert printed.splitlines() == re.findall(r"^// (.*)", script, re.MULTILINE)


def test_a_signal_ends_a_wait_a_retry_and_a_download(node_project, service):
    script = """
        import { Client } from "hanoi-client";
        const why = (promise) => promise.catch((error) => console.log(error.name));
        const soon = () => ({ signal: AbortSignal.timeout(300) });
        const client = new Client();
        await why(client.events({}, soon()).next());
        await why(new Client({ url: process.env.NOBODY, retrySeconds: 3600 }).hint({}, soon()));
        await why((await client.moves({ disks: 33 })).download("aborted", soon()));
    """
    urls = {"HANOI_URL": service.url, "NOBODY": f"http://127.0.0.1:{free_port()}"}
    printed = output("node", "--input-type=module", "-e", script, cwd=node_project, **urls)
    assert printed.split() == [b"TimeoutError"] * 3 and not list(node_project.glob("aborted*"))


@pytest.mark.parametrize("language", ["python", "javascript"])
def test_a_download_of_400_megabytes_takes_under_100(language, service, node_project):
    in_python = "from hanoi_client import Client\nClient().moves(disks=30)[:%d].download('big')"
    in_javascript = """
        import { Client } from "hanoi-client";
        await (await new Client().moves({ disks: 30 })).slice(0, %d).download("big");
    """
    command, script = {
        "python": ((sys.executable, "-c"), in_python),
        "javascript": (("node", "--input-type=module", "-e"), in_javascript),
    }[language]

    def peak_bytes(moves):
        # Linux starts a child's peak at its parent's, so a small process stands in between.
        measured = sys.executable, "-c", PRINT_PEAK, *command, script % moves
        return 1024 * int(output(*measured, cwd=node_project, HANOI_URL=service.url))

    # Node with `fetch` loaded takes over half of the allowance before it has read a byte.
    allowance = 100_000_000 + (peak_bytes(1) if language == "javascript" else 0)
    peak = peak_bytes(MOVES_IN_400_MB)
    size = (node_project / "big").stat().st_size
    (node_project / "big").unlink()
    # A move of disk 10 or more takes a fifth byte, and every 512th move is one.
    assert size == 4 * MOVES_IN_400_MB + MOVES_IN_400_MB // 512
    assert peak < allowance
