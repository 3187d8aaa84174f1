"""Colours by name in every list, direct or from a job, and back through the grader."""

import csv
import io
import json

import pytest

NAMES = ['a "very" pale; yellow', "blå"]
PUZZLE = {"variant": "bicolor", "disks": 10, "color_names": ",".join(NAMES)}
TEMPLATE = "{color} {size}: {from}>{to}"
PARSERS = {
    "json": lambda text: json.loads(text)["items"],
    "ndjson": lambda text: list(map(json.loads, text.splitlines())),
    "csv": lambda text: list(csv.DictReader(io.StringIO(text))),
}


@pytest.mark.parametrize("form", PARSERS)
def test_each_move_gains_its_colours_name_and_reads_back(service, form):
    text = service.get("/v1/moves", **PUZZLE, format=form).text
    plain = service.get("/v1/moves", variant="bicolor", disks=10, format=form).text
    named = [move | {"color_name": NAMES[int(move["color"]) - 1]} for move in PARSERS[form](plain)]
    assert PARSERS[form](text) == named
    job = service.run(kind="moves", **PUZZLE)
    assert PARSERS[form](service.get(job["result"], format=form).text) == named
    verdict = service.client.post("/v1/verify", params=PUZZLE, content=text).json()
    assert (verdict["optimal"], verdict["doubts"]) == (True, [])


def test_a_template_writes_and_reads_the_name(service):
    text = service.get("/v1/moves", **PUZZLE, format="text", template=TEMPLATE).text
    assert text.startswith(f"{NAMES[0]} 1: A>")
    for answer, made in ((text, text.count("\n")), (text.replace(*NAMES, 1), 0)):
        sent = PUZZLE | {"template": TEMPLATE, "moves": answer}
        assert service.client.post("/v1/verify", json=sent).json()["valid_moves"] == made


@pytest.mark.parametrize("form", PARSERS)
def test_solutions_are_written_with_the_names(service, form):
    fields = {"variant": "bicolor", "disks": 4, "slack": 2, "template": "{color}:{from}{to}"}
    plain = service.get("/v1/solutions", **fields).json()["items"]
    named = service.get("/v1/solutions", **PUZZLE | fields, format=form).text
    expected = [[NAMES[int(move[0]) - 1] + move[1:] for move in row["moves"]] for row in plain]
    if form == "csv":
        expected = list(map(" ".join, expected))
    assert [row["moves"] for row in PARSERS[form](named)] == expected


def test_a_hint_names_its_colour_and_its_echo_is_a_request(service):
    hint = service.get("/v1/hint", **PUZZLE).json()
    assert (hint["move"]["color_name"], hint["puzzle"]["color_names"]) == (NAMES[0], NAMES)
    assert service.client.post("/v1/hint", json=hint["puzzle"]).json() == hint


def test_json_is_unicode_unless_it_says_otherwise(service):
    sent = json.dumps({"disks": 1, "labels": "Ä,B,Ö", "moves": "Ä->Ö"}, ensure_ascii=False)

    def post(encoding, label):
        headers = {"Content-Type": label}
        return service.client.post(
            "/v1/verify", content=sent.encode(encoding), headers=headers
        ).json()

    assert post("utf-16", "application/json")["read_as"] == ["Ä", "B", "Ö"]
    assert post("latin-1", "application/json; charset=ISO-8859-1")["read_as"] == ["Ä", "B", "Ö"]
    for label in ("application/json", "text/plain"):
        assert "charset" in post("latin-1", label)["detail"]
