import re
import textwrap

import pytest

from hanoi_core import Audit, enumerate_solutions
from hanoi_core.rendering.pageable import pageable_solutions
from hanoi_core.rendering.style import Style


def listing(disks, labels="LCR", **style):
    rows = pageable_solutions(enumerate_solutions(disks, labels=list(labels)), Style(**style))
    return (rows.preamble + b"".join(rows.blocks(0, rows.total))).decode()


def audited(disks, text, **fields):
    audit = Audit(enumerate_solutions(disks, **fields), text)
    return [(finding.row, finding.line, finding.code) for finding in audit], audit.summary


def unnumbered(text):
    return "\n".join(line.split(" ", 1)[1] for line in text.splitlines())


def wrapped(text):
    return "\n".join(textwrap.fill(line, 50) for line in text.splitlines())


@pytest.mark.parametrize(
    "dress",
    [
        str,
        wrapped,
        unnumbered,
        lambda text: wrapped(unnumbered(text)),
        lambda text: "All of them\n3 (height)\n1872 (rows made)\n\n" + text.lower(),
        lambda text: text.replace(" ", ";").replace("\n", "\r\n").encode("utf-16"),
        lambda _: listing(3, header=True),
        lambda _: listing(3, format="csv"),
        lambda _: listing(3, format="ndjson"),
        lambda _: re.sub(r"(?m)^(\w+),(\w+),(.*)$", r"\3;note;\2;\1", listing(3, format="csv")),
        lambda _: re.sub(r"(?m)^(\d+),(\d+)", r"\1.0,\2.0", listing(3, format="csv")),
    ],
)
def test_the_whole_listing_is_complete_however_it_is_printed(dress):
    summary = {"rows": 1872, "valid": 1872, "distinct": 1872, "complete": True}
    assert audited(3, dress(listing(3))) == ([], summary)


@pytest.mark.parametrize("disks", [0, 1, 3])
@pytest.mark.parametrize("header", [False, True])
def test_numbered_pegs_and_tiny_towers_are_told_from_row_numbers(disks, header):
    findings, summary = audited(disks, listing(disks, "123", header=header), labels=list("123"))
    assert (findings, summary["complete"]) == ([], True)


def test_a_gap_leaves_the_listing_incomplete_but_correct():
    rows = listing(3).splitlines()
    findings, summary = audited(3, wrapped("\n".join([*rows[:20], ". . .", *rows[-8:]])))
    assert (findings, summary["rows"], summary["complete"]) == ([], 28, False)


FAULTS = {
    "1LC 2LR 1CR": "repeated",
    "1LC 2LC 1CR": "illegal",
    "1LC 2LX 1CR": "illegal",
    "1LC 2LR oops": "illegal",
    "1LC 2LR": "unfinished",
    "1LC 1CL 1LC 2LR 1CR": "cyclic",
}


@pytest.mark.parametrize(("row", "code"), FAULTS.items())
@pytest.mark.parametrize("dress", [str, unnumbered])
def test_a_planted_row_is_found(row, code, dress):
    rows = listing(2).splitlines()
    rows[5] = f"6 {row}"
    findings, summary = audited(2, dress("\n".join(rows)))
    assert (findings, summary["distinct"], summary["complete"]) == ([(6, 6, code)], 11, False)


def test_a_row_under_another_number_is_misnumbered():
    assert audited(1, "1\n2\n2 1LR\n1 1LC 1CR")[0] == [(1, 3, "misnumbered"), (2, 4, "misnumbered")]
