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


def game(player, pegs="ABC", ending=""):
    a, b, c = pegs
    return "".join(f"{player},{x},{y}{ending}\n" for x, y in ((a, b), (a, c), (b, c)))


def outcomes(service, content, **query):
    job = graded(service, content, **{"split_by": "player", "disks": 2} | query)
    items = service.get(job["result"]).json()["items"]
    assert not any(item["problem"] for item in items), items
    return [
        (
            item["meta"]["player"],
            verdict["optimal"],
            *(doubt["code"] for doubt in verdict["doubts"]),
        )
        for item in items
        for verdict in [item["verdict"]]
    ]


TOP = "player,from,to\n"


@pytest.mark.parametrize(
    "text",
    [
        TOP + game("Ann Lée").replace("Ann Lée", "Ann\u00a0Le\u0301e\u200b", 1) + game("Bo"),
        TOP + game("Ann Lée") + game("Bo").replace("Bo", "\x1b[32mBo\x1b[0m\x00", 1),
        f"```csv\n{TOP}{game('Ann Lée')}{game('Bo')}```\n",
        f"{TOP}{game('Ann Lée')}Second file\n\ufeffPlayer,From,To\n{game('Bo')}",
        f"{TOP}{game('Ann Lée')}to,player,from\nB,Bo,A\nC,Bo,A\nC,Bo,B\n",
        f"{TOP}Ann Lée,NA,NA\n{game('Ann Lée')}{game('Bo')}Bo,NaN,NaN\n",
        "player,from,to,note\n" + game("Ann Lée", ending=',"one, two\nthree"') + game("Bo"),
    ],
)
def test_no_player_is_split_lost_or_invented(service, text):
    assert outcomes(service, text) == [("Ann Lée", True), ("Bo", True)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('player,from,to,note\nAnn,A,B,"hm\n' + game("Bo"), "quote in line 2"),
        ('player,from,to,note\nAnn,A,B,"hm\n' + game("Bo") + 'Cy,A,B,5"\n', "quote in line 2"),
        (TOP + game("Bo") + '"Ann,A,B\n', "quote in line 5"),
        (TOP + game("Ann") + (TOP + game("Bo")).replace(",", ";"), "line 5 is a header"),
        (b"PK\x03\x04\x14\x00\x06\x00player,from,to\n", "save it as CSV"),
    ],
)
def test_a_file_that_would_lose_a_player_is_refused(service, text, said):
    query = QUERY | {"split_by": "player", "disks": 2}
    assert (
        said
        in problem(
            service.client.post("/v1/jobs", params=query, content=text), 422, "invalid-request"
        )["detail"]
    )


def test_names_stay_apart_in_any_encoding_and_a_guess_is_doubted(service):
    rows = TOP + game("Al") + "\n" * 300_000 + game("Jörg") + game("Jürg")
    guessed = [("Al", True), ("Jörg", True, "encoding"), ("Jürg", True, "encoding")]
    assert outcomes(service, rows.encode("cp1252")) == guessed
    assert outcomes(service, rows.encode("cp1252"), charset="cp1252") == [g[:2] for g in guessed]
    japanese = (TOP + game("山田") + game("高橋")).encode("shift_jis")
    assert outcomes(service, japanese, charset="Shift_JIS") == [("山田", True), ("高橋", True)]
    query, label = (
        {"kind": "verify", "split_by": "player", "disks": 2},
        "text/csv; charset=shift_jis",
    )
    for sent in (
        {"content": japanese, "headers": {"Content-Type": label}},
        {"files": {"file": ("log.csv", japanese, label)}},
    ):
        job = service.ended(service.client.post("/v1/jobs", params=query, **sent).json())
        assert service.get(job["result"]).json()["items"][1]["meta"] == {"player": "高橋"}


def test_other_players_rows_show_where_the_pegs_numbers_begin(service):
    for pegs, read_as in (("012", ["0", "1", "2"]), ("123", ["1", "2", "3"])):
        job = graded(service, f"{TOP}Ann,1,2\n{game('Bo', pegs)}", split_by="player", disks=2)
        assert service.get(job["result"]).json()["items"][0]["verdict"]["read_as"] == read_as


def test_an_undo_and_rows_out_of_order_are_doubted(service):
    text = (
        "player,step,event,from,to\n"
        "Ann,1,move,A,C\nAnn,2,undo,C,A\nBo,1,move,A,B\nBo,2,reset,,\n"
        "Cy,2,move,A,C\nCy,1,move,A,B\nCy,3,move,B,C\n"
    )
    doubted = [
        ("Ann", False, "retracted"),
        ("Bo", False, "unreadable"),
        ("Cy", False, "which_moves"),
    ]
    assert outcomes(service, text) == doubted


def test_a_cell_may_hold_a_whole_long_answer(service):
    moves = service.get("/v1/moves", disks=16, format="text").text.replace("\n", ", ")
    text = f'player,disks,moves\nAnn,16,"{moves}"\nBo,1,1AC\n'
    assert outcomes(service, text) == [("Ann", True), ("Bo", True)]
