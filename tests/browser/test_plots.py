import pytest
from playwright.sync_api import expect

from tests.browser.reading import PHONE, expect_fact, part

LABEL_BOXES = "labels => labels.map(label => label.getBoundingClientRect().toJSON())"


def test_the_axes_have_ticks_that_measure_the_bars(visit):
    page = visit("/#distances?disks=3")
    labels = part(page, ".plot text")
    expect(labels).to_have_text([*"02468", "positions", *"0246", "moves"])
    # A distance of d has 2 to the power of its ones in binary: 8 at 7, and 2 at 4.
    bars, plot = part(page, ".plot rect"), part(page, ".plot svg")
    height = plot.evaluate("plot => plot.clientHeight")
    assert [round(8 * bars.nth(d).bounding_box()["height"] / height) for d in (7, 4)] == [8, 2]
    under_four, bar = labels.nth(8).bounding_box(), bars.nth(4).bounding_box()
    assert bar["x"] < under_four["x"] < bar["x"] + bar["width"]


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desk", "phone"])
@pytest.mark.parametrize("view", ["solutions?disks=6", "distances?disks=18"])
def test_labels_are_small_apart_and_inside_their_card(visit, view, screen):
    page = visit(f"/#{view}", **screen)
    expect(part(page, ".plot text").first).to_be_visible()
    boxes, frame = part(page, ".plot text").evaluate_all(LABEL_BOXES), part(page, ".plot")
    left = frame.bounding_box()["x"]
    for number, box in enumerate(boxes):
        assert 10 < box["height"] < 20 and box["left"] >= left - 5
        for other in boxes[:number]:
            beside = box["left"] >= other["right"] or other["left"] >= box["right"]
            assert beside or abs(box["top"] - other["top"]) >= 12


def test_the_values_are_a_table_from_which_the_keyboard_chooses(visit, service):
    lengths = service.get("/v1/solutions/lengths", disks=2).json()["items"]
    page = visit("/#solutions?disks=2")
    part(page, "summary").press("Enter")
    table = page.get_by_role("table", name="Solutions by length")
    expect(table.get_by_role("rowheader")).to_have_text([str(row["length"]) for row in lengths])
    expect(table.get_by_role("cell")).to_have_text([row["count"] for row in lengths])
    table.get_by_role("button", name="6").press("Enter")
    expect_fact(page, "Moves", "6")
    expect(table.get_by_role("button", name="6")).to_be_focused()
