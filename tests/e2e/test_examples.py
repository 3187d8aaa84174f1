"""The programs in examples/, against a real service."""

import csv
import sys
from statistics import mean

import pytest

from tests.e2e.launching import output
from tests.support.programs import required_program
from tests.support.stack import ROOT


def settings(stack):
    return {"HANOI_URL": stack.url, "no_proxy": "127.0.0.1"}


@pytest.mark.parametrize("name", ["client.py", "client.mjs"])
def test_it_runs_a_job_and_has_its_moves_graded(name, service):
    program = sys.executable if name.endswith(".py") else required_program("node")
    printed = output(program, ROOT / "examples" / name, **settings(service)).decode()
    assert printed == "1023 moves, and the middle one is of disk 10\noptimal: true\n"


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
