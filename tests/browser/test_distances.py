from playwright.sync_api import expect

from tests.browser.reading import (
    alert,
    button,
    drawn_position,
    enter,
    expect_fact,
    field,
    go_to,
    part,
    run_curl,
)


def test_the_counts_are_plotted_and_the_farthest_position_can_be_played(visit, tmp_path):
    page = visit("/#distances?disks=2")
    bars = [
        "0 moves: 1 position",
        "1 move: 2 positions",
        "2 moves: 2 positions",
        "3 moves: 4 positions",
    ]
    expect(part(page, ".plot rect")).to_have_text(bars)
    enter(field(page, "disks"), 3)
    expect_fact(page, "Mean", "14/3, about 4.67 moves")
    assert drawn_position(page) == run_curl(page, tmp_path)["example"]
    go_to(page, "Play from there")
    expect_fact(page, "To the goal", "7 moves")


def test_many_distances_share_bars(visit):
    page = visit("/#distances?disks=12")
    expect(part(page, ".plot rect")).to_have_count(256)
    expect(part(page, ".plot rect").first).to_have_text("0 to 15 moves: 81 positions")


def test_a_large_puzzle_leads_to_a_job_with_the_same_plot(visit):
    page = visit("/#distances?disks=11&pegs=4", provokes=[422])
    alert(page).get_by_role("link", name="Run it as a job").click()
    button(page, "Submit job").click()
    expect_fact(page, "Farthest", "65 moves")
    expect(part(page, ".plot rect")).to_have_count(66)
    expect(part(page, ".rows li")).to_contain_text(["distance,count", "0,1", "1,3"])
