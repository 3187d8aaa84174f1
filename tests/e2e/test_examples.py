"""The programs in examples/, against a real service."""

import json
import sys

import pytest

from tests.e2e.launching import output, run
from tests.support.programs import required_program
from tests.support.stack import ROOT, Stack

KEY = "example-key"


@pytest.fixture(scope="module")
def guarded():
    with Stack(workers=1, api_keys=KEY) as stack:
        yield stack


@pytest.fixture(params=["client.sh", "client.py", "client.mjs"])
def example(request):
    path = ROOT / "examples" / request.param
    if path.suffix == ".sh":
        required_program("curl")
        required_program("jq")
        return required_program("bash"), path
    return sys.executable if path.suffix == ".py" else required_program("node"), path


def settings(stack, key=""):
    return {"HANOI_URL": stack.url, "HANOI_KEY": key, "no_proxy": "127.0.0.1"}


def test_it_submits_waits_pages_and_grades(example, service):
    *progress, verdict = output(*example, **settings(service)).decode().splitlines()
    assert progress == ["job succeeded", "read 1023 moves in 3 pages"]
    assert json.loads(verdict) == {"solved": True, "optimal": True}


def test_it_sends_its_key(example, guarded):
    assert b"read 15 moves" in output(*example, 4, **settings(guarded, KEY))


def test_it_reports_a_problems_detail(example, service):
    done = run(*example, 1001, **settings(service))
    assert (done.returncode, done.stdout) == (1, b"")
    assert b"disks: must be at most 1000" in done.stderr
