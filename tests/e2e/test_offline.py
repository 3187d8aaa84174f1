"""The commands that need no server."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.e2e.launching import output, outputs_of_one_process, refusal, run
from tests.support.stack import HANOI, clean_environment

MOVES = {"variant": "bicolor", "labels": "இ,ந,வ", "offset": 3, "limit": 20}
SOLUTIONS = {"labels": "L,C,R", "min_length": 9, "offset": 5, "limit": 20, "template": "{from}{to}"}


@pytest.mark.parametrize("form", ["json", "text", "ndjson", "csv"])
@pytest.mark.parametrize(
    ("command", "route", "disks", "fields"),
    [
        ("solve", "/v1/moves", 8, MOVES),
        ("solutions", "/v1/solutions", 3, SOLUTIONS),
        ("solutions", "/v1/solutions", 4, MOVES),
    ],
    ids=["solve", "counted", "searched"],
)
def test_the_bytes_are_the_apis(service, command, route, disks, fields, form):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in fields.items()]
    served = service.get(route, disks=disks, format=form, **fields).content
    ending = b"\n" if form == "json" else b""
    assert output(HANOI, command, disks, "--format", form, *flags) == served + ending


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("hint", {"start": "3/1/2/", "allowed": "A>B,B>C,C>D,D>A,A>C"}),
        ("solutions/count", {"variant": "tricolor", "slack": 3}),
        ("solutions/sample", {"pegs": 4, "slack": 1, "count": 3, "seed": "x", "format": "json"}),
        ("puzzles", {"variant": "star", "pegs": 5, "max_distance": 6, "count": 3, "seed": "x"}),
    ],
)
def test_the_other_answers_are_the_apis(service, command, fields):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in fields.items()]
    served = service.get(f"/v1/{command}", disks=3, **fields).content
    assert output(HANOI, command.split("/")[-1], 3, *flags) == served + b"\n"


def test_the_default_is_text():
    assert output(HANOI, "solve", 2) == b"1AB\n2AC\n1BC\n"


@pytest.mark.parametrize(
    "arguments",
    [("solve", "64"), ("solutions", "5"), ("solutions", "4", "--variant=bicolor")],
    ids=" ".join,
)
def test_a_closed_pipe_ends_it_quietly(arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([HANOI, *arguments], env=clean_environment(), **pipes) as process:
        try:
            assert process.stdout.readline().endswith(b"\n")
            process.stdout.close()
            assert (process.wait(60), process.stderr.read()) == (0, b"")
        finally:
            process.kill()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error():
    done = run("sh", "-c", '"$0" solve 3 >/dev/full', HANOI)
    assert done.returncode == 2 and b"No space left" in done.stderr


@pytest.mark.parametrize(
    ("answer", "status"),
    [("1AB 2AC 1BC", 0), ("1AC 1CB 2AC 1BC", 0), ("1AB", 1), ("1AB 2AB", 1), ("no idea", 1)],
)
def test_verify_gives_the_apis_verdict_and_succeeds_only_if_solved(service, answer, status):
    done = run(HANOI, "verify", "-", "--disks", 2, stdin=answer.encode())
    served = service.client.post("/v1/verify", json={"disks": 2, "moves": answer})
    assert (done.returncode, done.stdout) == (status, served.content + b"\n")


def test_verify_reads_a_file_that_solve_wrote(tmp_path):
    answer = tmp_path / "answer.txt"
    answer.write_bytes(output(HANOI, "solve", 6, "--variant", "tricolor"))
    verdict = output(HANOI, "verify", answer, "--disks", 6, "--variant", "tricolor")
    assert json.loads(verdict)["optimal"] is True


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("solve -3", "disks: must be a whole number, 0 or more"),
        ("solutions -12", "disks: must be a whole number, 0 or more"),
        ("solve 2.5", "disks: must be a whole number"),
        ("solve", "disks: is required"),
        ("solve 3 --variant bicolor", "even number of disks"),
        ("solve 3 --lables L,C,R", "--labels"),
        ("solutions 11", "disks: must be at most 10"),
        ("verify missing.txt --disks 3", "No such file"),
        ("verify - --disks 3 --labels A,A,B", "labels:"),
    ],
)
def test_a_mistake_is_explained(command, message):
    assert message in refusal(*command.split())


WITHOUT_UNIX_MODULES = """
import sys
sys.modules.update(dict.fromkeys(["fcntl", "resource", "pwd", "grp", "termios"]))
"""
AS_ON_WINDOWS = f"""{WITHOUT_UNIX_MODULES}
from hanoi_service.cli import main
sys.platform = "win32"
main()
"""


def test_they_need_no_module_that_windows_lacks():
    commands = [
        "solve 2",
        "solutions 2 --variant bicolor",
        "count 2",
        "sample 2 --seed 1",
        "hint 2",
        "puzzles 2 --seed 1",
        "verify - --disks 1",
    ]
    without = outputs_of_one_process(commands, WITHOUT_UNIX_MODULES, stdin=b"1AC")
    assert without == [output(HANOI, *command.split(), stdin=b"1AC") for command in commands]


@pytest.mark.parametrize("command", ["serve", "api", "worker"])
def test_on_windows_the_servers_say_what_to_use(command):
    done = run(sys.executable, "-c", AS_ON_WINDOWS, command)
    assert done.returncode == 2 and b"use WSL or docker compose" in done.stderr
