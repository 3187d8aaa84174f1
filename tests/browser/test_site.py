import re

import yaml
from playwright.sync_api import expect

from tests.browser.reading import PHONE, button, expect_caption, expect_fact, part, share_link

WIDEST_STATES = [
    "watch?disks=1000&step=" + "9" * 200,
    "play?disks=5&pegs=16",
    "solutions?disks=6&number=" + "9" * 88,
    f"grade?labels={'W' * 32},{'M' * 32},C&moves={'x' * 500}",
    "jobs",
]


def test_no_view_overflows_a_phone(visit):
    page = visit("/", color_scheme="dark", **PHONE)
    for state in WIDEST_STATES:
        page.goto(f"/#{state}")
        expect(page.locator("#share-link")).to_contain_text("#" + state.split("?")[0])
        expect(part(page, ".stage")).to_be_visible()
        assert page.evaluate("() => document.documentElement.scrollWidth") == 360, state


def test_tabs_and_history_keep_each_views_state(visit):
    page = visit("/#watch?disks=5&step=8", permissions=["clipboard-read", "clipboard-write"])
    button(page, "Step forward").click()
    expect(page).to_have_url(re.compile("step=9$"))
    button(page, "Copy the link").click()
    expect(button(page, "Copy the link")).to_have_text("Copied")
    assert page.evaluate("() => navigator.clipboard.readText()") == share_link(page)
    page.get_by_role("link", name="Play", exact=True).click()
    expect_fact(page, "Moves made", "0")
    page.get_by_role("link", name="Watch", exact=True).click()
    expect_caption(page, "Move 9:")
    page.go_back()
    expect_fact(page, "Moves made", "0")


def test_the_docs_show_every_operation(visit, service):
    paths = yaml.safe_load(service.get("/openapi.yaml").text)["paths"]
    operations = [path for path in paths for method in paths[path] if method != "parameters"]
    page = visit("/")
    page.get_by_role("link", name="API docs").click()
    shown = page.locator(".opblock-summary-path")
    expect(shown).to_have_count(len(operations))
    assert sorted(shown.evaluate_all("all => all.map(one => one.dataset.path)")) == sorted(
        operations
    )
