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
    go_to,
    notice,
    part,
    run_commands,
    run_curl,
    share_link,
)
from tests.support.stack import Stack

KEY = "secret-k1"


@pytest.fixture(scope="module")
def locked():
    with Stack(workers=1, api_keys=KEY) as stack:
        yield stack


def expect_status(page, status):
    expect(part(page, ".job .badge")).to_have_text(status)


def submit(page, status):
    button(page, "Submit job").click()
    expect_status(page, status)


def downloaded(page, **part_wanted):
    for name, value in part_wanted.items():
        part(page, f".download [name={name}]").fill(value)
    with page.expect_download() as download:
        button(page, "Download").click()
    return download.value


def test_a_solutions_job_is_downloaded_and_shared(visit, service):
    page = visit("/#jobs")
    field(page, "kind").select_option("solutions")
    submit(page, "succeeded")
    expect_fact(page, "Total", "1,872")
    field(page, "format").select_option("csv")
    expected = service.get("/v1/solutions", disks=3, format="csv").content
    assert downloaded(page).path().read_bytes() == expected
    expect(part(page, ".plot rect")).to_have_count(20)

    shared = visit(share_link(page))
    expect_status(shared, "succeeded")
    expect(part(shared, ".recent [aria-current=true]")).to_contain_text("Solutions, 3 disks")


def test_a_running_job_shows_progress_and_is_cancelled(visit, service):
    page = visit("/#jobs")
    field(page, "kind").select_option("solutions")
    field(page, "disks").fill("4")
    submit(page, "running")
    expect(page.get_by_role("progressbar")).not_to_have_js_property("value", 0)
    expected = service.get("/v1/solutions", disks=4, offset=1, limit=2, format="text").text
    expect(part(page, ".part-note")).to_contain_text(re.compile("Only a part.* ready so far"))
    assert downloaded(page, offset="1", limit="2").path().read_text() == expected
    button(page, "Cancel job").click()
    expect_status(page, "cancelled")
    expect(button(page, "Download")).to_be_hidden()


def download_status(page):
    return page.locator("#downloads .note").last


def test_a_download_is_whole_unless_it_says_otherwise(visit, service, tmp_path):
    page = visit("/#jobs?disks=20")
    submit(page, "succeeded")
    expected = service.get("/v1/moves", disks=20, format="text").content
    expect(part(page, ".part-note")).to_have_text("The whole result: 1,048,575 moves.")
    whole = downloaded(page)
    assert whole.path().read_bytes() == expected and "part" not in whole.suggested_filename
    run_commands(page, tmp_path)
    assert (tmp_path / whole.suggested_filename).read_bytes() == expected

    some = downloaded(page, offset="1,000", limit="2,000")
    assert some.path().read_bytes().split() == expected.split()[1000:3000]
    assert some.suggested_filename.endswith("-part-1001-to-3000.txt")
    expect(part(page, ".part-note")).to_have_text("Only a part: 1,001 to 3,000 of 1,048,575 moves.")


def test_a_download_shows_progress_and_survives_a_change_of_view(visit):
    page = visit("/#jobs?disks=10")
    submit(page, "succeeded")
    with page.expect_download() as download, delayed(page, "**/result?*"):
        button(page, "Download").click()
        go_to(page, "Watch")
        expect_caption(page, "The start")
        expect(page.get_by_label("Download progress")).to_be_visible()
    assert len(download.value.path().read_text().split()) == 1023
    expect(download_status(page)).to_have_text("Received, 4.09 kB.")


def test_a_download_that_fails_says_why(visit):
    page = visit("/#jobs?disks=64", provokes=[422])
    submit(page, "succeeded")
    button(page, "Download").click()
    expect(download_status(page)).to_contain_text(
        re.compile("Nothing was saved.*set “Keep at most” to 13,743,895,347 or less")
    )


def test_a_large_result_goes_straight_to_disk(visit, service):
    page = visit("/#jobs?disks=28")
    submit(page, "succeeded")
    download = downloaded(page)
    download.cancel()
    assert download.url.startswith(f"{service.url}/v1/jobs/") and "limit" not in download.url
    expect(download_status(page)).to_contain_text("about 1.07 GB, so the browser has taken over")


def test_refusals_are_shown_in_the_words_of_the_form(visit):
    page = visit("/#jobs?kind=solutions&disks=5", provokes=[422])
    button(page, "Submit job").click()
    expect(alert(page)).to_contain_text("set “Keep at most” to 11,452,547,072 or less")
    enter(part(page, ".order [name=offset]"), "1,5")
    expect(alert(page)).to_contain_text("Skip the first: must be a whole number")
    with Stack(workers=1, max_job_seconds=2) as frugal:
        hopeless = frugal.ended(frugal.submit(kind="solutions", variant="bicolor", disks=4))
        page = visit(f"/#jobs?kind=solutions&id={hopeless['id']}", stack=frugal)
        expect_status(page, "failed")
        advice = re.compile("set “Most moves” to [0-9]+")
        expect(part(page, ".progress-note")).to_contain_text(advice)
        page.close()


@pytest.mark.parametrize("kind", ["solutions", "count"])
def test_a_searched_enumeration_has_its_plot_of_lengths(visit, kind):
    page = visit(f"/#jobs?kind={kind}&variant=bicolor&disks=4&slack=1")
    submit(page, "succeeded")
    bars = ["8 moves: 2 solutions", "9 moves: 14 solutions"]
    expect(part(page, ".plot rect")).to_have_text(bars)


def test_a_deleted_job_is_not_shown_as_succeeded(visit, service):
    job = service.run(kind="moves", disks=3, tag="to be deleted")
    page = visit(f"/#jobs?id={job['id']}", provokes=[404])
    expect_status(page, "succeeded")
    service.client.delete(f"/v1/jobs/{job['id']}")
    expect(notice(page)).to_contain_text("That job is gone")
    expect(part(page, ".job")).to_be_hidden()
    expect(part(page, f"[data-id='{job['id']}']")).to_have_count(0)


def test_older_jobs_can_be_reached_and_windows_told_apart(visit, service):
    for window in range(12):
        service.run(kind="solutions", disks=3, offset=100 * window, limit=100, tag="windows")
    page = visit("/#jobs")
    expect(part(page, ".recent li")).to_have_count(10)
    page.get_by_role("button", name="Show more").click()
    part(page, ".recent li").filter(has_text="Items 1 to 100 ").click()
    expect(part(page, ".details")).to_contain_text("Items 1 to 100 · tag “windows”")
    button(page, "Delete job").click()
    button(page, "Delete it").click()
    expect(part(page, ".recent")).not_to_contain_text("Items 1 to 100 ")


def test_a_key_is_asked_for_used_and_never_shown(visit, locked, tmp_path):
    page = visit("/#jobs?disks=21", stack=locked, provokes=[401])
    button(page, "Not now").click()
    expect(alert(page)).to_contain_text("needs a key")
    button(page, "API key").click()
    enter(page.locator("[name=key]"), KEY)
    submit(page, "succeeded")
    assert KEY not in page.content() + page.url
    assert run_curl(page, tmp_path, HANOI_API_KEY=KEY)["status"] == "succeeded"
    assert downloaded(page).path().read_text().count("\n") == 2**21 - 1
    page.goto("/#jobs?disks=28")
    submit(page, "succeeded")
    button(page, "Download").click()
    expect(download_status(page)).to_contain_text("with a key this page can take 500 MB")


def test_a_mistyped_key_changes_nothing_and_a_key_can_be_forgotten(visit, locked):
    page = visit("/#jobs?disks=2", stack=locked, provokes=[401])
    enter(page.locator("[name=key]"), KEY)
    button(page, "API key").click()
    enter(page.locator("[name=key]"), "wrong")
    expect(page.get_by_role("dialog")).to_contain_text("not accepted")
    page.reload()
    submit(page, "succeeded")
    button(page, "API key").click()
    button(page, "Forget the key").click()
    expect(part(page, ".recent li")).to_have_count(0)
    assert KEY not in page.evaluate("() => JSON.stringify(sessionStorage)")
    expect(page.get_by_role("dialog")).to_contain_text("needs an API key")


def test_a_double_click_starts_one_download_and_cancelling_keeps_the_focus(visit, service):
    job = service.run(kind="moves", disks=5)
    page = visit(f"/#jobs?id={job['id']}")
    with delayed(page, "**/result?format=text"):
        button(page, "Download").dblclick()
        assert page.locator("#downloads li").count() == 1
        button(page, "Cancel").press("Enter")
        expect(page.locator("main")).to_be_focused()


def test_cancelling_a_job_by_keyboard_leaves_the_focus_on_the_job(visit, service):
    job = service.submit(kind="distances", disks=15, pegs=4, tag="by keyboard")
    page = visit(f"/#jobs?id={job['id']}")
    button(page, "Cancel job").press("Enter")
    expect_status(page, "cancelled")
    expect(part(page, ".job")).to_be_focused()
    page.keyboard.press("Tab")
    expect(button(page, "Delete job")).to_be_focused()
