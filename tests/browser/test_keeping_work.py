"""Nothing that a visitor has typed, played or computed is lost by a slip."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.reading import (
    alert,
    button,
    delayed,
    drawn_position,
    enter,
    expect_caption,
    expect_fact,
    field,
    go_to,
    part,
)


def test_a_double_click_on_cancel_deletes_nothing_and_delete_asks(visit, service):
    job = service.submit(kind="distances", disks=15, pegs=4, tag="double click")
    page = visit(f"/#jobs?id={job['id']}")
    box = button(page, "Cancel job").bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + 20, box["y"] + 10)
        expect(part(page, ".job .badge")).to_have_text("cancelled")
    button(page, "Delete job").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert service.job(job)["status"] == "cancelled"


@pytest.mark.parametrize("slip", ["Shift", "CapsLock", "Control", "x", "e", "F2"])
def test_a_stray_key_does_not_send_the_games_keys_into_a_confirmed_field(visit, slip):
    page = visit("/#play?disks=3")
    enter(field(page, "disks"), 4)
    page.keyboard.press(slip)
    page.keyboard.type("13")
    expect_fact(page, "Moves made", "1")
    expect(field(page, "disks")).to_have_value("4")
    page.keyboard.press("Backspace")
    page.keyboard.type("2\n")
    expect_fact(page, "To the goal", "3 moves")


def test_both_games_outlast_a_reload(visit):
    page = visit("/#play?disks=3")
    expect_fact(page, "Moves made", "0")
    page.keyboard.type("1312")
    button(page, "Restart").click()
    page.keyboard.type("12")
    page.reload()
    expect_fact(page, "Moves made", "1")
    button(page, "Bring back the earlier game").click()
    assert drawn_position(page) == [[3], [2], [1]]


@pytest.mark.parametrize("text", ["1AB 2AC", "1AB 1BA " * 3000], ids=["short", "long"])
def test_an_answer_that_is_being_typed_outlasts_a_reload(visit, text):
    page = visit("/#grade")
    field(page, "moves").fill(text)
    page.reload()
    expect(field(page, "moves")).to_have_value(text)


def test_an_answer_outlasts_a_reload_that_began_before_the_address_had_it(visit, service):
    page = visit("/#grade")
    type_and_reload = """box => {
        box.value = "1AB";
        box.dispatchEvent(new Event("input", { bubbles: true }));
        location.reload();
    }"""
    with (
        page.expect_event("load"),
        delayed(page, f"{service.url}/"),
        page.expect_event("framenavigated", lambda frame: "1AB" in frame.url),
    ):
        field(page, "moves").evaluate(type_and_reload)
    expect(field(page, "moves")).to_have_value("1AB")


def test_a_refused_rule_stays_to_be_mended(visit):
    page = visit("/#play?disks=2", provokes=[422])
    expect_fact(page, "Moves made", "0")
    enter(field(page, "allowed"), "A>B,B>C")
    expect(alert(page)).to_contain_text("Directions")
    page.keyboard.type(",C>A\n")
    expect_fact(page, "To the goal", "7 moves")


def test_pegs_and_directions_can_be_changed_in_either_order(visit):
    page = visit("/#play?disks=1&allowed=A>B,B>C,C>A", provokes=[422])
    expect_fact(page, "To the goal", "2 moves")
    enter(field(page, "allowed"), "A>B,B>C,C>D,D>A")
    expect_fact(page, "To the goal", "3 moves")
    enter(field(page, "pegs"), 5)
    expect(alert(page)).to_contain_text("Directions")
    expect(field(page, "pegs")).to_have_value("5")
    enter(field(page, "allowed"), "A>B,B>C,C>D,D>E,E>A")
    expect_fact(page, "To the goal", "4 moves")


@pytest.mark.parametrize(
    ("selector", "words"),
    [("[data-action=hint]", "Hint: move disk 1 from A to B"), (".game .peg", "Holding disk 1")],
)
def test_the_first_click_after_an_edit_counts_in_play(visit, selector, words):
    page = visit("/#play?disks=3")
    expect_fact(page, "Moves made", "0")
    field(page, "disks").fill("2")
    with delayed(page, "**/v1/position?*"):
        part(page, selector).first.click()
    expect_caption(page, words)


@pytest.mark.parametrize(
    ("name", "typed", "clicked", "number"),
    [("number", "5", "Previous", "4"), ("moves", "8", "Next", "3"), ("pegs", "4", "Next", "2")],
)
def test_the_first_click_after_an_edit_counts_in_solutions(visit, name, typed, clicked, number):
    page = visit("/#solutions?disks=3&number=1")
    expect_fact(page, "Solution", "1")
    box = field(page, name)
    box.fill(typed)
    place = button(page, clicked).bounding_box()
    page.mouse.click(place["x"] + 20, place["y"] + 10, delay=50)
    expect_fact(page, "Solution", number)


def test_the_first_click_after_an_edit_counts_in_watch(visit):
    page = visit("/#watch?disks=30")
    expect_caption(page, "The start")
    part(page, ".step").fill("5000")
    place = button(page, "Step back").bounding_box()
    with delayed(page, "**/v1/position?*"):
        page.mouse.click(place["x"] + 10, place["y"] + 10)
    expect_caption(page, "Move 4,999:")


@pytest.mark.parametrize("link", ["Tower of Hanoi", "API docs"])
@pytest.mark.parametrize("way_back", ["tab", "history"])
def test_an_answer_outlasts_a_click_on_the_logo_or_the_docs(visit, link, way_back):
    page = visit("/#grade")
    field(page, "moves").fill("1AB 2AC")
    go_to(page, link)
    expect(page).not_to_have_title(re.compile("Grade"))
    if way_back == "history":
        page.go_back()
    else:
        page.get_by_role("link", name="Tower of Hanoi").click()
        go_to(page, "Grade")
    expect(field(page, "moves")).to_have_value("1AB 2AC")


@pytest.mark.parametrize(
    ("view", "box"),
    [
        ("watch", ".step"),
        ("solutions", ".step"),
        ("solutions", "[name=number]"),
        ("solutions", "[name=moves]"),
    ],
)
def test_a_number_that_is_typed_while_a_puzzle_loads_stays(visit, view, box):
    page = visit(f"/#{view}?disks=3")
    expect_fact(page, "Moves", "7")
    with delayed(page, "**/v1/**"):
        enter(field(page, "disks"), 4)
        part(page, box).fill("12")
    expect_caption(page, "with 15 moves to go")
    expect(part(page, box)).to_have_value("12")
