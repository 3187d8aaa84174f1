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
    notice,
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
    expect(alert(page)).to_contain_text("16")
    enter(field(page, "pegs"), 4)
    enter(field(page, "disks"), 15)
    field(page, "method").select_option("shortest")
    expect_fact(page, "Moves", "129")
    expect(alert(page)).to_be_hidden()


def test_a_slow_answer_is_abandoned_for_a_newer_one(visit):
    page = visit("/#watch?disks=3")
    expect_fact(page, "Moves", "7")
    with delayed(page, "**/v1/moves?*disks=9&*"):
        with page.expect_request("**/v1/moves?*disks=9&*"):
            enter(field(page, "disks"), 9)
        with page.expect_event("requestfailed"):
            enter(field(page, "disks"), 4)
        expect_fact(page, "Moves", "15")
    assert drawn_position(page) == [[4, 3, 2, 1], [], []]


@pytest.mark.parametrize(("preference", "flights"), [("no-preference", 1), ("reduce", 0)])
def test_disks_fly_unless_motion_is_reduced(visit, preference, flights):
    page = visit("/#watch?disks=3", reduced_motion=preference)
    expect_caption(page, "The start")
    page.evaluate("() => { window.flights = 0; Element.prototype.animate = () => void flights++; }")
    button(page, "Step forward").click()
    expect_caption(page, "Move 1:")
    assert page.evaluate("() => flights") == flights


@pytest.mark.parametrize(
    ("box", "typed", "wanted"),
    [(".step", "54,321", "step=54321"), ("[name=disks]", "9", "disks=9&")],
)
def test_copy_takes_what_was_just_typed_however_slow_the_server(visit, box, typed, wanted):
    page = visit("/#watch?disks=20", permissions=["clipboard-read", "clipboard-write"])
    expect_caption(page, "The start")
    with delayed(page, "**/v1/**"):
        part(page, box).fill(typed)
        button(page, "Copy the link").click()
        expect(button(page, "Copy the link")).to_have_text("Copied")
        assert wanted in page.evaluate("() => navigator.clipboard.readText()")


def test_the_address_keeps_up_while_it_plays(visit):
    page = visit("/#watch?disks=30")
    part(page, ".speed").select_option("20")
    button(page, "Play").click()
    expect(page).to_have_url(re.compile(r"step=\d\d$"))
    expect(button(page, "Pause")).to_be_visible()


@pytest.mark.parametrize(("name", "caption"), [("Play", "Move 3:"), ("Step forward", "Move 1:")])
def test_a_click_while_loading_counts(visit, name, caption):
    page = visit("/#watch?disks=5")
    expect_caption(page, "The start")
    with delayed(page, "**/v1/moves?*"):
        field(page, "disks").fill("2")
        button(page, name).click()
    expect_fact(page, "Moves", "3")
    expect_caption(page, caption)


def test_a_rule_about_directions_is_watched_and_shared(visit):
    page = visit("/#watch?disks=6")
    enter(field(page, "allowed"), "A>B, A>C, B>C, C>A")
    expect_fact(page, "Moves", "155")
    expect_fact(visit(share_link(page)), "Moves", "155")
    field(page, "variant").select_option("cyclic")
    expect(field(page, "allowed")).to_be_hidden()
    expect_fact(page, "Moves", "447")


def test_a_refused_puzzle_leaves_no_other_on_show_and_may_offer_a_job(visit):
    page = visit("/#watch?variant=cyclic&disks=3&pegs=4", provokes=[422])
    expect_caption(page, "The start")
    enter(field(page, "disks"), 11)
    expect(part(page, ".board")).to_be_hidden()
    expect(part(page, ".facts")).to_be_hidden()
    go_to(page, "Run it as a job")
    expect(button(page, "Submit job")).to_be_visible()
    for name, value in {"kind": "moves", "variant": "cyclic", "disks": "11", "pegs": "4"}.items():
        expect(field(page, name)).to_have_value(value)
    expect(notice(page)).to_be_hidden()
