from playwright.sync_api import expect

from tests.browser.reading import (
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
    expect(part(page, ".graph")).to_have_attribute("src", "/v1/pictures/graph.svg?disks=2&number=4")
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
    expect(page.get_by_role("alert")).to_contain_text("numbered 1 to 12")


def test_a_random_solution_of_six_disks_can_be_shared(visit):
    page = visit("/#solutions?disks=6")
    expect_fact(page, "Moves", "63")
    with page.expect_response("**/v1/solutions/sample?*") as drawn:
        button(page, "Random").click()
    (solution,) = drawn.value.json()["items"]
    expect(page.locator("#share-link")).to_contain_text(f"number={solution['number']}")
    shared = visit(share_link(page))
    expect(part(shared, ".listing")).to_have_text(" ".join(solution["moves"]))
