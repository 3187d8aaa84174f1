from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.reading import (
    alert,
    button,
    drawn_position,
    enter,
    expect_caption,
    expect_fact,
    field,
    part,
    share_link,
)


def test_browsing_by_number_and_by_length(visit):
    page = visit("/#solutions?disks=2&number=3")
    expect_fact(page, "Out of", "12")
    button(page, "Next").click()
    expect(part(page, ".listing")).to_have_text("1AC 1CB 2AC 1BA 1AC")
    expect(part(page, ".graph")).to_have_attribute(
        "src", "/v1/pictures/graph.svg?variant=classic&disks=2&pegs=3&number=4"
    )
    assert part(page, ".graph").evaluate("image => image.decode().then(() => image.naturalWidth)")
    expect(part(page, ".plot rect.chosen")).to_have_text("5 moves: 2 solutions")
    button(page, "To the end").click()
    expect_caption(page, "Move 5:")
    assert drawn_position(page) == [[], [], [2, 1]]
    part(page, ".plot rect").last.click()
    expect_fact(page, "Moves", "8")
    enter(field(page, "moves"), 4)
    expect_fact(page, "Solution", "2")
    enter(field(page, "number"), 13)
    expect(alert(page)).to_contain_text("numbered 1 to 12")


def test_a_random_solution_of_six_disks_can_be_shared(visit):
    page = visit("/#solutions?disks=6")
    expect_fact(page, "Moves", "63")
    with page.expect_response("**/v1/solutions/sample?*") as drawn:
        button(page, "Random").click()
    (solution,) = drawn.value.json()["items"]
    expect(page.locator("#share-link")).to_contain_text(f"number={solution['number']}")
    shared = visit(share_link(page))
    expect(part(shared, ".listing")).to_have_text(" ".join(solution["moves"]))


@pytest.mark.parametrize(
    "puzzle",
    [
        {"variant": "bicolor", "disks": 4, "slack": 3},
        {"disks": 3, "pegs": 4, "slack": 1},
        {"disks": 3, "allowed": "A>B,B>C,C>A,A>C"},
    ],
    ids=["colours", "pegs", "directions"],
)
def test_any_puzzles_solutions_are_browsed_with_their_lengths(visit, service, puzzle):
    page = visit(f"/#solutions?{urlencode(puzzle)}")
    lengths = service.get("/v1/solutions/lengths", **puzzle).json()["items"]
    expect(part(page, ".plot rect")).to_have_count(len(lengths))
    part(page, ".plot rect").last.click()
    listing = service.get("/v1/solutions", **puzzle).json()
    longest = next(each for each in listing["items"] if each["length"] == lengths[-1]["length"])
    expect(part(page, ".listing")).to_have_text(" ".join(longest["moves"]))
    button(page, "To the end").click()
    expect_caption(page, f"Move {longest['length']}:")
    assert drawn_position(page) == listing["puzzle"]["goal"]
    expect_fact(visit(share_link(page)), "Solution", longest["number"])


def test_solutions_that_are_too_many_to_count_are_still_shown(visit):
    page = visit("/#solutions", provokes=[422])
    field(page, "variant").select_option("bicolor")
    expect_fact(page, "Out of those within 2 extra moves", "65")
    enter(field(page, "slack"), "")
    expect_fact(page, "Out of", "about 5.93 × 10²⁵")
    button(page, "Next").click()
    expect(part(page, ".listing")).to_have_text("1AC 2AC 3AB 2CA 1CB 2AB 4AC 2BC")
    enter(field(page, "disks"), "6")
    expect_fact(page, "Out of", "Too many to count here")
    expect(part(page, ".plot rect")).to_have_count(0)
    expect(part(page, ".listing")).to_contain_text("6AB")
