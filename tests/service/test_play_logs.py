"""One table of many players' moves, graded as a job."""

import csv
import io

import pytest

from tests.support.stack import problem

HEADER = ["Player", "Trial", "disks", "From", "To", "Seconds"]
ROWS = [
    ["Zoë", "1", "2", "A", "B", "0.5"],
    ["=Ann, B.", "1", "1", "A", "C", "1"],
    ["Zoë", "1", "2", "A", "B", "0.7"],
    ["Zoë", "2", "2", "A", "C", "0.1"],
    ["Zoë", "1", "2", "A", "C", "0.2"],
    ["Zoë", "1", "2", "B", "C", "0.9"],
]
QUERY = {"kind": "verify", "split_by": "player,trial", "on_illegal": "skip"}


def table(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def graded(service, content, **query):
    response = service.client.post("/v1/jobs", params=QUERY | query, content=content)
    assert response.status_code in (200, 202), response.text
    return service.ended(response.json())


def test_each_players_trial_is_a_row_of_the_result(service):
    job = graded(service, table(), group_by="player")
    rows = list(csv.DictReader(io.StringIO(service.get(job["result"], format="csv").text)))
    shown = (
        "meta.player",
        "meta.trial",
        "disks",
        "solved",
        "valid_moves",
        "violation_count",
        "error.line",
    )
    assert [[row[name] for name in shown] for row in rows] == [
        ["Zoë", "1", "2", "true", "3", "1", "4"],
        ["'=Ann, B.", "1", "1", "true", "1", "0", ""],
        ["Zoë", "2", "2", "false", "1", "0", ""],
    ]
    groups = [(g["key"]["player"], g["items"], g["solved"]) for g in job["summary"]["groups"]]
    assert groups == [("Zoë", 2, 1), ("=Ann, B.", 1, 1)]


@pytest.mark.parametrize(
    "saved",
    [
        table().encode("utf-8-sig"),
        table(delimiter="\t").encode("utf-16"),
        table(delimiter=";").replace(".5", ",5").encode("cp1252"),
        ("sep=;\r\n" + table(delimiter=";")).encode(),
        table(quoting=csv.QUOTE_ALL, lineterminator="\r").encode(),
        table(
            [["Monday's class"], [], HEADER, *ROWS, [""] * 6, ["Total", "6", "", "", "", "3.4"]]
        ).encode(),
        table([[*row, "", ""] for row in (HEADER, *ROWS[:3], HEADER, *ROWS[3:])]).encode(),
    ],
    ids=["mark", "utf-16", "semicolons", "sep", "quoted", "title-and-total", "header-twice"],
)
def test_a_table_reads_alike_however_it_was_saved(service, saved):
    items = service.get(graded(service, saved)["result"]).json()["items"]
    assert [(item["meta"]["player"], item["verdict"]["valid_moves"]) for item in items] == [
        ("Zoë", 3),
        ("=Ann, B.", 1),
        ("Zoë", 1),
    ]


def test_a_puzzle_that_changes_within_one_answer_spoils_only_that_answer(service):
    job = graded(service, table([HEADER, *ROWS, ["Zoë", "2", "3", "A", "B", ""]]))
    *whole, changed = service.get(job["result"]).json()["items"]
    assert all(item["verdict"]["solved"] for item in whole)
    assert "disks: changes at line 8" in changed["problem"]["detail"]


@pytest.mark.parametrize(
    ("content", "split_by", "words"),
    [
        (table(), "playr", "no column 'playr'; did you mean 'Player'"),
        (table([["player", "score"], ["Ann", "3"]]), "player", "needs the columns `from` and `to`"),
        (table([HEADER, ["", "1", "2", "A", "B"]]), "player", "line 2 has a move and no 'player'"),
        (table([HEADER, [*ROWS[0], "x"]]), "player", "line 2 has more cells than the header"),
        (table([HEADER]), "player", "must hold 1 to 100,000 answers"),
    ],
    ids=["name", "no-moves", "no-key", "too-wide", "empty"],
)
def test_a_table_that_cannot_be_split_is_refused(service, content, split_by, words):
    response = service.client.post(
        "/v1/jobs", params=QUERY | {"split_by": split_by}, content=content
    )
    assert words in problem(response, 422, "invalid-request")["detail"]


def test_doubts_are_counted_and_a_long_trace_spoils_only_its_item(service):
    items = [{"moves": "1AC"}, {"moves": "C A"}, {"moves": "1AB 1BA " * 5001}]
    job = service.run(kind="verify", disks=1, trace=True, items=items, group_by=["disks"])
    assert job["summary"]["doubtful"] == job["summary"]["groups"][0]["doubtful"] == 1
    sure, doubted, long = service.get(job["result"]).json()["items"]
    assert sure["verdict"]["trace"] == [{"move": 1, "position": [[], [], [1]], "distance": "0"}]
    assert doubted["verdict"]["doubts"][0]["code"] == "which_part"
    assert "up to 10,000 moves" in long["problem"]["detail"]
