"""Bad input gets a problem that names the cause."""

import pytest

from tests.support.stack import problem


@pytest.mark.parametrize(
    ("query", "field", "words"),
    [
        ("", "disks", "required"),
        ("disks=-1", "disks", "0 or more"),
        ("disks=2.5", "disks", "whole number"),
        ("disks=1001", "disks", "at most 1000"),
        pytest.param("disks=" + "9" * 20_000, "disks", "10,000 digits", id="digits"),
        ("disks=3&disks=4", "disks", "twice"),
        ("disks=3&variant=bicolor", "disks", "even"),
        ("disks=302&variant=bicolor", "disks", "300"),
        ("disks=4&variant=tricolor", "disks", "multiple of 3"),
        ("disks=3&variant=clasic", "variant", "did you mean 'classic'"),
        ("disk=3", "disk", "did you mean 'disks'"),
        ("disks=2&pegs=4&variant=bicolor", "pegs", "3 pegs"),
        ("disks=3&pegs=4&method=recursive", "method", "3 pegs"),
        ("disks=3&allowed=A>B,B>C,C>A&method=longest", "method", "every direction"),
        ("disks=3&allowed=A>B,B>C", "allowed", "A cannot be reached from B"),
        ("disks=3&pegs=5&allowed=A>B,B>C,C>A", "allowed", "D, E cannot be reached from A"),
        ("disks=3&allowed=", "allowed", "B, C cannot be reached from A"),
        ("disks=3&allowed=A>B,B>C,C>D,D>A", "allowed", "'D' is not one of A, B, C"),
        ("disks=3&allowed=A>A,A>B,B>C,C>A", "allowed", "start and end on peg A"),
        ("disks=3&allowed=A>B>C>A", "allowed", "not one move"),
        ("disks=3&allowed=AB,BC,CA", "allowed", "not one move"),
        ('disks=3&allowed=[["A","B","C"]]', "allowed", "pair of labels"),
        ('disks=3&allowed=[["A",null]]', "allowed", "pair of labels"),
        ('disks=3&allowed={"A":"B"}', "allowed", "must list moves"),
        ("disks=3&labels=a,a>b,b>c,c&allowed=a>b>c", "allowed", "two ways"),
        ("disks=3&variant=cyclic&allowed=A>B,B>C,C>A", "allowed", "classic, bicolor, tricolor"),
        pytest.param("disks=3&allowed=" + "A>B," * 5001, "allowed", "20,000", id="long rule"),
        ("disks=3&labels=A,a,C", "labels", "equal"),
        ("disks=3&labels=%C3%A9,e%CC%81,C", "labels", "equal"),
        ("disks=3&labels=A,,C", "labels", "1 to 32"),
        ("disks=3&labels=A,%20%3D1,C", "labels", "formula"),
        ("disks=3&labels=A,B%0D%0AX:y,C", "labels", "control"),
        ("disks=3&pegs=4&labels=A,B,C", "labels", "4 pegs"),
        ("disks=3&source=X", "source", "A, B, C"),
        ("disks=2&variant=bicolor&target=A", "target", "differ"),
        ("disks=3&start=3,2//", "start", "disk 1 is missing"),
        ("start=3,2/2/", "start", "disk 2 is repeated: on peg A and on peg B"),
        ("disks=2&goal=2,1/7/", "goal", "disk 7 on peg B is unknown"),
        ("start=2,3,1//", "start", "disk 3 lies on the smaller disk 2 on peg A"),
        ("start=1,2,3//", "start", "top first"),
        ("pegs=3&start=2,1/", "start", "lists 2 pegs"),
        ("start=2,x//", "start", "not a disk"),
        ("start=[[[1]]", "start", "bottom first"),
        ("start=2/1/&source=A", "start", "only one"),
        ("start=2/1/&method=recursive", "method", "own start"),
        ("disks=3&variant=linear&method=longest", "method", "only shortest"),
        ("disks=3&template=a%0Ab", "template", "one line"),
        ("disks=3&header=maybe", "header", "true or false"),
    ],
)
def test_a_bad_field_is_named(api, query, field, words):
    errors = problem(api.client.get(f"/v1/moves?{query}"), 422, "invalid-request")["errors"]
    assert words in {error["field"]: error["detail"] for error in errors}[field]


@pytest.mark.parametrize(
    ("body", "status", "name", "words"),
    [
        ('{"disks": 3,', 400, "unreadable-body", "line 1, column 13"),
        ("", 400, "unreadable-body", "malformed JSON"),
        ('{"disks": NaN}', 400, "unreadable-body", "NaN"),
        ("[3]", 422, "invalid-request", "object"),
        ('{"disks": true}', 422, "invalid-request", "whole number"),
        ('{"disks": 1e999}', 422, "invalid-request", "whole number"),
        ('{"disks": 64, "offset": 1e19}', 422, "invalid-request", "all of its digits"),
        ('{"disks": 3, "labels": ["\\ud800", "B", "C"]}', 422, "invalid-request", "control"),
        ('{"disks": 3, "\\ud800": 1}', 422, "invalid-request", "not a field"),
        pytest.param('{"disks": ' + "9" * 20_000 + "}", 422, "too-large", "digits", id="digits"),
        pytest.param("[" * 100_000, 422, "too-large", "nested", id="deep"),
        pytest.param("[" + "0," * 7_000_000, 422, "too-large", "values", id="wide"),
        pytest.param(" " * (64 << 20) + "{}", 413, "body-too-large", "67,108,864", id="large"),
    ],
)
def test_a_bad_body_is_explained(api, body, status, name, words):
    response = api.client.post("/v1/moves", content=body)
    assert words in problem(response, status, name)["detail"]


def test_brackets_inside_strings_are_no_nesting(api):
    body = {"disks": 1, "moves": '\\" ' + "[" * 100}
    assert api.client.post("/v1/verify", json=body).json()["error"]["code"] == "unreadable"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_windows_saves_it_is_read(api, encoding):
    body = '{"disks": 3.0,\r\n"limit": "1"}'.encode(encoding)
    assert api.client.post("/v1/moves", content=body).json()["total"] == "7"


def test_a_window_too_large_to_stream_says_what_fits(api):
    stream = problem(api.client.get("/v1/moves?disks=64&format=text"), 422, "too-large")
    query = {"disks": 64, "format": "text", "limit": stream["max_limit"]}
    assert api.client.head("/v1/moves", params=query).status_code == 200


def test_wrong_routes_and_methods_are_problems_too(api):
    assert "/v1/moves" in problem(api.client.get("/v1/move"), 404, "not-found")["detail"]
    response = api.client.put("/v1/verify")
    assert api.get(problem(response, 405, "method-not-allowed")["type"]).text
    assert "POST" in response.headers["Allow"]


def test_conditions_ranges_and_encodings_mean_what_http_says(api):
    def get(path, **headers):
        return api.client.get(path, headers={n.replace("_", "-"): v for n, v in headers.items()})

    assert get("/v1/moves?disks=3", If_None_Match="*").status_code == 304
    problem(get("/v1/position?disks=3&step=8", If_None_Match="*"), 422, "invalid-request")
    plain = get("/v1/moves?disks=9", Accept_Encoding="identity;q=1, gzip;q=0.1")
    assert "Content-Encoding" not in plain.headers
    size = len(get("/static/favicon.svg").content)
    refused = get("/static/favicon.svg", Range="bytes=99999-")
    assert (
        problem(refused, 416, "bad-range") and refused.headers["Content-Range"] == f"bytes */{size}"
    )


@pytest.mark.served
def test_an_id_that_no_job_could_have_is_not_found(service):
    problem(service.client.get("/v1/jobs/none:such"), 404, "not-found")
