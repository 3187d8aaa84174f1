import csv
import hashlib
import io
import json
from collections import Counter

import pytest

from tests.support.oracle import REFERENCE, simple_paths

ENUMERATION = REFERENCE["enumeration"]


def listed(api, **query):
    return api.get("/v1/solutions", **{"labels": "L,C,R", "format": "text", **query}).text


def test_counts_and_years(api):
    for disks, count in ENUMERATION["counts"].items():
        figures = api.get("/v1/solutions/count", disks=disks).json()
        assert (figures["count"], figures["digits"]) == (count, str(len(count)))
    assert float(api.get("/v1/solutions/count", disks=5).json()["years"]) == 89.67e20
    assert len(api.get("/v1/solutions/count", disks=10).json()["count"]) == 7157
    assert api.get("/v1/solutions/count", disks=64).json()["count"] is None


@pytest.mark.parametrize("disks", "123")
def test_listings_have_the_reference_hashes(api, disks):
    digest = hashlib.sha256(listed(api, disks=disks).encode()).hexdigest()
    assert digest == ENUMERATION["listing_sha256"][disks]


def test_reference_rows_come_without_those_before_them(api):
    for disks, rows in ENUMERATION["rows"].items():
        for row in rows:
            assert listed(api, disks=disks, offset=int(row.split()[0]) - 1, limit=1) == row + "\n"


def test_the_listing_is_the_set_of_simple_paths(api):
    rows = [row.split(" ", 1)[1] for row in listed(api, disks=3, labels="A,B,C").splitlines()]
    assert sorted(rows) == sorted(simple_paths(3))


def test_all_formats_hold_the_same_rows(api):
    query = {"disks": 4, "offset": 9990, "limit": 30, "template": '"{disk}",{from}{to}'}
    items = json.loads(listed(api, **query, format="json"))["items"]
    assert [item["length"] for item in items] == [len(item["moves"]) for item in items]
    assert list(map(json.loads, listed(api, **query, format="ndjson").splitlines())) == items
    rows = [[item["number"], str(item["length"]), " ".join(item["moves"])] for item in items]
    table = csv.reader(io.StringIO(listed(api, **query, format="csv")))
    assert list(table) == [["number", "length", "moves"], *rows]
    lines = listed(api, **query, header=True).splitlines()
    assert lines == ["4", "6563711232", *(f"{number} {moves}" for number, _, moves in rows)]


@pytest.mark.parametrize("template", ["=1+{disk}", " @x", "＝{from}", "\t-{to}"])
def test_no_csv_cell_opens_as_a_formula(api, template):
    rows = list(csv.reader(io.StringIO(listed(api, disks=1, format="csv", template=template))))
    assert [row[2][0] for row in rows[1:]] == ["'", "'"]


def test_a_page_of_long_solutions_is_clamped_and_can_be_followed(api):
    page = api.get("/v1/solutions", disks=10, offset="1" + "0" * 7000).json()
    following = api.get(page["next"]).json()
    assert [item["number"][-3:] for item in page["items"] + following["items"]] == ["001", "002"]


def test_reference_lengths_and_matches(api):
    items = api.get("/v1/solutions/lengths", disks=3).json()["items"]
    assert {str(i["length"]): int(i["count"]) for i in items} == ENUMERATION["lengths"]["3"]
    for case in ENUMERATION["matches"]:
        query = {"disks": case["disks"], "max_length": case["max_length"]}
        last = api.get("/v1/solutions", **query, offset=int(case["total"]) - 1).json()
        assert (last["total"], len(last["items"]), last["next"]) == (case["total"], 1, None)
        assert last["items"][0]["length"] <= case["max_length"]


@pytest.mark.parametrize(
    ("bounds", "numbers"), [({}, range(1, 13)), ({"max_length": 4}, [1, 2, 3])]
)
def test_samples_are_uniform(api, bounds, numbers):
    counts = Counter()
    for seed in range(6):
        sample = api.get("/v1/solutions/sample", disks=2, count=1000, seed=seed, **bounds)
        counts.update(int(item["number"]) for item in sample.json()["items"])
    expected = 6000 / len(numbers)
    assert sorted(counts) == list(numbers)
    # The 99.9th percentile of chi-squared with 11 degrees of freedom.
    assert sum((count - expected) ** 2 / expected for count in counts.values()) < 31.3


def test_a_sample_comes_in_any_format(api):
    query = {"disks": 5, "count": 4, "seed": "x"}
    items = api.get("/v1/solutions/sample", **query).json()["items"]
    lines = api.get("/v1/solutions/sample", **query, format="text").text.splitlines()
    assert lines == [" ".join([item["number"], *item["moves"]]) for item in items]
