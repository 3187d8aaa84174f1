import pytest
from playwright.sync_api import expect

from tests.browser.reading import (
    button,
    drawn_position,
    enter,
    expect_caption,
    expect_fact,
    field,
    part,
    run_curl,
    share_link,
)
from tests.support.stack import eventually


def position_at(service, **query):
    return service.get("/v1/position", **query).json()["position"]


def test_stepping_and_playing_to_the_end(visit):
    page = visit("/#watch?disks=3")
    expect_fact(page, "Moves", "7")
    button(page, "Step forward").click(click_count=3)
    expect_caption(page, "Move 3: disk 1 from C to B")
    button(page, "Step back").click()
    expect_caption(page, "Move 2: disk 2 from A to B")
    assert drawn_position(page) == [[3], [2], [1]]
    part(page, ".speed").select_option("20")
    button(page, "Play").click()
    expect_caption(page, "Move 7:")
    expect(button(page, "Play")).to_be_visible()
    assert drawn_position(page) == [[], [], [3, 2, 1]]


def test_playing_crosses_windows_and_pauses(visit, service):
    page = visit("/#watch?disks=30")
    expect_caption(page, "The start")
    part(page, ".speed").select_option("1000")
    button(page, "Play").click()
    page.wait_for_function("() => document.querySelector('#watch-view .step').value > 1100")
    button(page, "Pause").click()
    expect(button(page, "Play")).to_be_visible()
    step = part(page, ".step").input_value
    assert eventually(lambda: drawn_position(page) == position_at(service, disks=30, step=step()))


def test_any_move_of_64_disks_is_one_jump_away(visit, service, tmp_path):
    page = visit("/#watch?disks=64")
    expect_fact(page, "At one move a second", "585 billion years")
    part(page, ".slider").fill("5000")
    expect_caption(page, f"Move {2**63:,}: disk 64 from A to C")
    part(page, ".slider").press("End")
    expect(part(page, ".step")).to_have_value(str(2**64 - 1))
    step = 12345678901234567891
    enter(part(page, ".step"), f"{step:,}")
    expect_caption(page, f"Move {step:,}:")
    expected = position_at(service, disks=64, step=step)
    assert drawn_position(page) == run_curl(page, tmp_path)["position"] == expected

    shared = visit(share_link(page))
    expect_caption(shared, f"Move {step:,}:")
    assert drawn_position(shared) == expected


def test_the_form_follows_the_variant_and_shows_refusals(visit):
    page = visit("/", provokes=[422])
    field(page, "variant").select_option("tricolor")
    expect(field(page, "disks")).to_have_value("9")
    expect(field(page, "pegs")).to_be_disabled()
    expect_fact(page, "Moves", "53")
    field(page, "method").select_option("recursive")
    expect_fact(page, "Moves", "57")
    field(page, "variant").select_option("classic")
    enter(field(page, "pegs"), 17)
    expect(page.get_by_role("alert")).to_contain_text("16")
    enter(field(page, "pegs"), 4)
    enter(field(page, "disks"), 15)
    field(page, "method").select_option("shortest")
    expect_fact(page, "Moves", "129")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_slow_answer_is_abandoned_for_a_newer_one(visit):
    page = visit("/#watch?disks=3")
    expect_fact(page, "Moves", "7")
    held = []
    page.route("**/v1/moves?*disks=9&*", lambda route: held.append(route))
    with page.expect_request("**/v1/moves?*disks=9&*"):
        enter(field(page, "disks"), 9)
    with page.expect_event("requestfailed"):
        enter(field(page, "disks"), 4)
    expect_fact(page, "Moves", "15")
    for route in held:
        route.continue_()
    assert drawn_position(page) == [[4, 3, 2, 1], [], []]


@pytest.mark.parametrize(("preference", "flights"), [("no-preference", 1), ("reduce", 0)])
def test_disks_fly_unless_motion_is_reduced(visit, preference, flights):
    page = visit("/#watch?disks=3", reduced_motion=preference)
    expect_caption(page, "The start")
    page.evaluate("() => { window.flights = 0; Element.prototype.animate = () => void flights++; }")
    button(page, "Step forward").click()
    expect_caption(page, "Move 1:")
    assert page.evaluate("() => flights") == flights
