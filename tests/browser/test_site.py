import re

import pytest
import yaml
from playwright.sync_api import expect

from tests.browser.reading import (
    PHONE,
    button,
    expect_caption,
    expect_fact,
    notice,
    part,
    share_link,
)

WIDEST_STATES = [
    "watch?disks=1000&step=" + "9" * 200,
    "play?disks=5&pegs=16",
    "solutions?disks=6&number=" + "9" * 88,
    f"grade?labels={'W' * 32},{'M' * 32},C&moves={'x' * 500}",
    "distances?disks=16",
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


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("watch?variant=spiral", "“Variant”, spiral, is not possible here. This shows classic."),
        ("watch?disks=many", "“Disks”, many, is not possible here. This shows 7."),
        ("watch?variant=bicolor&disks=4&pegs=5", "“Pegs”, 5, is not possible here. This shows 3."),
        ("watch?variant=cyclic&method=longest", "“Method”, longest,"),
        ("watch?variant=star&allowed=A>B", "“Directions”, A>B, is not possible here"),
        ("watch?disks=3&step=8", "past the last, 7. This shows the end."),
        ("watch?disks=3&step=-1", "not a number. This shows the start."),
        ("watch?target=B", "“target”, B, is not possible here. This leaves it out."),
        ("play?disks=3&moves=ACACAB", "move 2 is not legal"),
        ("jobs?kind=audit", "“Kind”, audit,"),
        ("wacth", "names no view"),
    ],
)
def test_a_link_that_cannot_be_followed_exactly_says_so(visit, link, words):
    expect(notice(visit(f"/#{link}"))).to_contain_text(words)


def test_numbers_are_read_as_the_page_prints_them(visit):
    page = visit("/#watch?disks=1,000&step=1,024")
    expect_caption(page, "Move 1,024: disk 11")
    expect(notice(page)).to_be_hidden()


def test_trying_the_docs_default_request_for_solutions_keeps_the_page_small(visit):
    page = visit("/docs")
    page.locator('.opblock-get .opblock-summary-path[data-path="/v1/solutions"]').click()
    button(page, "Try it out").click()
    before = page.locator("*").count()
    button(page, "Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"number": "10"')
    assert page.locator("*").count() < before + 500


_LABELS_ON_THEIR_PLATES = """() => {
  const picture = document.documentElement.getBoundingClientRect();
  const plates = [];
  const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
  return [...document.querySelectorAll("svg > text")].map((label) => {
    const plate = label.previousSibling.getBoundingClientRect();
    const isClear = plates.every((other) => other.right <= plate.left || other.top !== plate.top);
    plates.push(plate);
    const fits = isClear && within(label.getBoundingClientRect(), plate) && within(plate, picture);
    return [getComputedStyle(label).fontSize, fits];
  });
}"""


@pytest.mark.parametrize("picture", ["position", "graph"])
@pytest.mark.parametrize("labels", ["இடது பக்கக் கம்பம்,B,வலது பக்கக் கம்பம்", f"{'W' * 32},i,{'M' * 32}"])
def test_a_pictures_labels_have_one_readable_size(visit, picture, labels):
    page = visit("/")
    page.goto(f"/v1/pictures/{picture}.svg?disks=2&labels={labels}")
    assert page.evaluate(_LABELS_ON_THEIR_PLATES) == [["16px", True]] * 3


def test_on_a_phone_what_a_tap_changes_is_on_the_screen(visit):
    page = visit("/", **PHONE)
    expect(page.get_by_text("A web service")).to_be_in_viewport()
    page.get_by_role("link", name="The longest way round").tap()
    expect_fact(page, "Moves", "80")
    expect(part(page, ".board")).to_be_in_viewport(ratio=1)
    page.goto("/#solutions")
    for tapped in (button(page, "Next"), part(page, ".plot svg")):
        tapped.tap()
        expect(part(page, ".board")).to_be_in_viewport(ratio=0.9)
    page.goto("/#grade")
    expect(part(page, "textarea")).to_be_in_viewport(ratio=1)
    expect(button(page, "Grade")).to_be_in_viewport(ratio=1)
    assert part(page, "textarea").bounding_box()["height"] > 250


def test_the_docs_fit_a_phone_and_lead_back(visit):
    page = visit("/docs", **PHONE)
    expect(page.locator(".opblock").first).to_be_visible()
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="Tower of Hanoi").tap()
    expect_caption(page, "The start")
