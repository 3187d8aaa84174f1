import pytest
from playwright.sync_api import expect

from tests.browser.reading import button, enter, expect_fact, field, part, run_curl, share_link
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
    assert downloaded(page, offset="1", limit="2").path().read_text() == expected
    button(page, "Cancel job").click()
    expect_status(page, "cancelled")
    expect(button(page, "Download")).to_be_hidden()


def test_a_large_result_goes_straight_to_disk(visit, service):
    page = visit("/#jobs?disks=21")
    submit(page, "succeeded")
    expect(part(page, ".download [name=limit]")).to_have_value("1000000")
    download = downloaded(page, limit="")
    assert download.url.startswith(f"{service.url}/v1/jobs/")
    assert download.path().stat().st_size == len(
        service.get("/v1/moves", disks=21, format="text").content
    )


def test_refusals_are_shown_in_words(visit):
    page = visit("/#jobs", provokes=[422])
    field(page, "kind").select_option("solutions")
    field(page, "disks").fill("5")
    button(page, "Submit job").click()
    expect(page.get_by_role("alert")).to_contain_text("the largest window that fits")


def test_a_key_is_asked_for_used_and_never_shown(visit, locked, tmp_path):
    page = visit("/#jobs?disks=21", stack=locked, provokes=[401])
    button(page, "Not now").click()
    expect(page.get_by_role("alert")).to_contain_text("needs a key")
    button(page, "API key").click()
    enter(page.locator("[name=key]"), "wrong")
    expect(page.get_by_role("dialog")).to_contain_text("not accepted")
    enter(page.locator("[name=key]"), KEY)
    submit(page, "succeeded")
    assert KEY not in page.content() + page.url
    assert run_curl(page, tmp_path, HANOI_API_KEY=KEY)["status"] == "succeeded"
    assert downloaded(page, limit="2").path().read_text() == "1AC\n2AB\n"
    enter(part(page, ".download [name=limit]"), "")
    expect(page.get_by_role("alert")).to_contain_text("at most 1,000,000 items at a time")
    page.reload()
    expect(button(page, "Submit job")).to_be_visible()
