import pytest

from tests.support.stack import problem


def graded(api, content, **query):
    response = api.client.post("/v1/verify", params=query, content=content)
    assert response.status_code == 200, response.text
    return response.json()


def test_a_longer_answer_is_solved_but_not_optimal(api):
    body = {"disks": 2, "moves": [[1, "A", "B"], "2AC", {"from": "B", "to": "A"}, ["A", "C"]]}
    assert api.client.post("/v1/verify", json=body).json() == {
        "legal": True,
        "solved": True,
        "optimal": False,
        "cycle_free": True,
        "length": 4,
        "valid_moves": 4,
        "read_as": ["A", "B", "C"],
        "error": None,
        "position": [[], [], [2, 1]],
        "remaining": "0",
        "hint": None,
        "shortest": "3",
        "optimality": "proven",
        "first_detour": 3,
        "number": "2",
        "unknown": [],
        "lines": None,
        "truncated": False,
        "score": 1,
        "first_wrong_position": None,
        "doubts": [],
        "violations": [],
        "violation_count": 0,
    }


@pytest.mark.parametrize("form", ["json", "text", "ndjson", "csv"])
@pytest.mark.parametrize("header", ["true", "false"])
@pytest.mark.parametrize("labels", ["A,B,C", "1,2,3", "அ,ஆ,இ", 'to,the "one",a;b'])
def test_whatever_our_routes_give_is_read(api, form, header, labels):
    style = {"format": form, "header": header}
    for puzzle in ({"disks": 11}, {"disks": 9, "variant": "tricolor"}):
        moves = api.get("/v1/moves", **puzzle, labels=labels, limit=5000, **style).content
        assert graded(api, moves, **puzzle, labels=labels)["optimal"]
    for offset in (0, 112, 1000):
        row = api.get("/v1/solutions", disks=3, labels=labels, offset=offset, limit=1, **style)
        assert graded(api, row.content, disks=3, labels=labels)["number"] == str(offset + 1)


def test_a_file_may_come_bare_in_a_form_or_as_a_json_list(api):
    text = "A → C\r\n".encode("utf-16")
    assert graded(api, text, disks=1)["solved"]
    assert api.client.post("/v1/verify?disks=1", files={"f": text}).json()["solved"]
    assert api.client.post("/v1/verify?disks=1", json=[[0, 2]]).json()["solved"]
    assert graded(api, iter([b"A -", b"> C"]), disks=1)["solved"]
    assert not graded(api, b"", disks=1)["solved"]


def test_an_ambiguous_answer_asks_for_labels(api):
    response = api.client.post("/v1/verify?disks=2", content="1 -> 2")
    assert problem(response, 422, "ambiguous-answer")["errors"][0]["field"] == "labels"


def test_a_million_sentences_are_graded(api):
    sentence = "Move disk {disk} from Peg {from} to Peg {to}"
    answer = api.get("/v1/moves", disks=20, labels="1,2,3", format="text", template=sentence)
    verdict = graded(api, answer.content, disks=20)
    assert (verdict["optimal"], verdict["length"]) == (True, 2**20 - 1)
