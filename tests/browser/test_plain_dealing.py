"""The page shows what is so, all that is needed, and in its own words."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.reading import (
    alert,
    button,
    delayed,
    enter,
    expect_caption,
    expect_fact,
    field,
    part,
    run_curl,
)
from tests.support.stack import Stack


def test_a_job_shows_no_total_before_it_has_one(visit):
    with Stack(workers=1) as idle:
        idle.kill("worker")
        job = idle.submit(kind="count", variant="bicolor", disks=6, slack=9)
        page = visit(f"/#jobs?id={job['id']}", stack=idle)
        expect(part(page, ".progress-note")).to_have_text("Its size is not known yet")
        expect(part(page, ".facts dt")).to_have_text(["Done", "Ready to read"])
        page.close()


def test_a_jobs_command_and_rows_are_its_own(visit, service, tmp_path):
    job = service.run(kind="solutions", disks=2, offset=1, tag="on show")
    page = visit(f"/#jobs?kind=moves&disks=9&id={job['id']}")
    rows = [
        f"Solution {row['number']}, {row['length']} moves{' '.join(row['moves'])}"
        for row in service.get(job["result"]).json()["items"]
    ]
    expect(part(page, ".rows li")).to_have_text(rows[:10])
    assert run_curl(page, tmp_path)["id"] == job["id"]
    part(page, ".download [name=offset]").fill("10")
    expect(part(page, ".rows li")).to_have_text(rows[10:])


@pytest.mark.parametrize(
    ("view", "faded"),
    [
        ("solutions", (".board", ".graph", ".listing", ".plot")),
        ("watch", (".facts",)),
        ("play", (".game",)),
    ],
)
def test_the_old_puzzle_fades_while_the_new_one_loads(visit, view, faded):
    page = visit(f"/#{view}?disks=3")
    expect(part(page, ".facts dd").first).to_be_visible()
    with delayed(page, "**/v1/**"):
        enter(field(page, "disks"), 2)
        for selector in faded:
            expect(part(page, selector)).to_have_css("opacity", "0.3")
    expect(part(page, faded[0])).to_have_css("opacity", "1")


def test_a_held_disks_pegs_are_marked_and_a_solved_tower_keeps_its_ending(visit):
    page = visit("/#play?disks=2")
    expect_fact(page, "Moves made", "0")
    page.keyboard.type("121")
    expect_caption(page, "Holding disk 2. It may go to C.")
    expect(part(page, ".game .peg[data-mark]")).to_have_text(["C"])
    page.keyboard.type("323")
    expect_caption(page, "That is the shortest solution.")
    for peg in part(page, ".game .peg").all():
        peg.click()
    assert "That is the shortest solution." in part(page, ".caption").inner_text()


@pytest.mark.parametrize(
    ("selector", "typed", "words"),
    [(".step", 5000, "Move 5,000:"), ("[name=disks]", 2, "with 3 moves to go")],
)
def test_enter_tries_again_after_a_failure(visit, selector, typed, words):
    page = visit("/#watch?disks=30", provokes=[429])
    expect_caption(page, "The start")
    page.route("**/v1/moves?*", lambda route: route.fulfill(status=429), times=1)
    enter(part(page, selector), typed)
    expect(alert(page)).to_contain_text("try again")
    part(page, selector).press("Enter")
    expect_caption(page, words)


def test_the_word_in_a_placeholder_can_be_typed(visit):
    page = visit("/#jobs?kind=solutions&disks=2")
    for name, word in (("allowed", "any"), ("max_length", "any"), ("limit", "All")):
        part(page, f".order [name={name}]").fill(word)
    button(page, "Submit job").click()
    expect_fact(page, "Total", "12")


@pytest.mark.parametrize(
    ("problem", "shown"),
    [
        ({"detail": "no live worker; run `hanoi worker`"}, "No live worker; run “hanoi worker”"),
        ({"detail": "a body may have at most 67,108,864 bytes"}, "A body may have at most 67.1 MB"),
        ({"detail": "it has 1 moves, not 21 moves"}, "It has 1 move, not 21 moves"),
        (
            {"detail": "too many; max_length=9 fits", "max_length": 9},
            "Too many; up to 9 moves would fit",
        ),
    ],
    ids=["backticks", "bytes", "plural", "absent field"],
)
def test_a_message_is_put_in_the_pages_words(visit, problem, shown):
    page = visit("/#watch", provokes=[422])
    expect_caption(page, "The start")
    page.route("**/v1/moves?*", lambda route: route.fulfill(status=422, json=problem))
    enter(field(page, "disks"), 2)
    expect(alert(page)).to_have_text(shown)


def test_a_real_refusal_has_no_raw_figures(visit):
    page = visit("/#jobs?disks=64", provokes=[422])
    button(page, "Submit job").click()
    button(page, "Download").click()
    expect(page.locator("#downloads .note")).to_contain_text(re.compile(r"limit of [\d.,]+ GB;"))


def test_a_length_beyond_the_slack_names_the_slack(visit):
    page = visit("/#solutions?variant=bicolor&disks=4&slack=2")
    enter(field(page, "moves"), 11)
    expect(alert(page)).to_contain_text("because “Most moves over the shortest” is 2; raise")
    enter(field(page, "moves"), 5)
    expect(alert(page)).to_have_text("The shortest solution has 8 moves")
    enter(field(page, "number"), 99999)
    expect(alert(page)).to_contain_text("because “Most moves over the shortest” is 2")


def test_refused_moves_are_red_and_legal_ones_green_whatever_the_verdict(visit):
    red, green = "rgb(184, 38, 47)", "rgb(20, 112, 63)"
    page = visit("/#grade?disks=2&on_illegal=skip&moves=1AB%0A2AB%0A2AC%0A1BC")
    expect(part(page, ".verdict h2")).to_have_text("Solved")
    colours = "rows => rows.map(row => getComputedStyle(row).borderLeftColor)"
    assert part(page, ".excerpt li").evaluate_all(colours) == [green, red, green, green]
    field(page, "on_illegal").uncheck()
    button(page, "Grade").click()
    expect(part(page, ".verdict h2")).to_have_text("Wrong at move 2")
    first, wrong, *unplayed = part(page, ".excerpt li").evaluate_all(colours)
    assert (first, wrong) == (green, red) and not {red, green} & set(unplayed)


@pytest.mark.parametrize(
    ("status", "words"), [("cancelled", "was cancelled"), ("failed", "failed")]
)
def test_a_job_that_has_stopped_promises_no_more_rows(visit, service, status, words):
    job = service.run(kind="solutions", disks=2, tag="stopped")
    page = visit("/")
    listing = {"items": [job | {"status": status}], "total": "1"}
    page.route("**/v1/jobs?*", lambda route: route.fulfill(json=listing))
    page.goto(f"/#jobs?id={job['id']}")
    expect(part(page, ".part-note")).to_contain_text(f"12 solutions kept when the job {words}.")
