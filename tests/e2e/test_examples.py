"""The programs in examples/, against a real service."""

import csv
import json
import sys
from statistics import mean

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


def test_an_evaluation_ends_in_a_table_and_a_spreadsheet(service, tmp_path):
    script, sheet = ROOT / "examples/evaluation.py", tmp_path / "results.csv"
    _, *table = output(sys.executable, script, sheet, **settings(service)).decode().splitlines()
    rows = list(csv.DictReader(sheet.read_text().splitlines()))
    assert (len(table), len(rows)) == (6, 60)
    for line in table:
        model, disks, answers, solved, truncated, score = line.rsplit(None, 5)
        own = [row for row in rows if (row["meta.model"], row["disks"]) == (model, disks)]
        assert int(answers) == len(own) == 10
        assert int(solved) == sum(row["solved"] == "true" for row in own)
        assert int(truncated) == sum(row["truncated"] == "true" for row in own)
        assert float(score) == pytest.approx(mean(float(row["score"]) for row in own), abs=0.005)
    for row in rows:
        loses_a_move = row["meta.model"] == "forgetful" and int(row["shortest"]) > 5
        assert (row["optimal"] == "false") == (loses_a_move or row["truncated"] == "true")
    assert {row["meta.model"] for row in rows if row["truncated"] == "true"} == {"cut off"}
