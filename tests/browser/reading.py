"""What a visitor sees on the page, and does there."""

import json
import subprocess
from contextlib import contextmanager, suppress

from playwright.sync_api import Error, expect

from tests.support.programs import required_program
from tests.support.stack import clean_environment

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}

_DRAWN_POSITION = """board => {
  const middle = (node) => {
    const box = node.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y, disk: Number(node.textContent) };
  };
  board.getAnimations({ subtree: true }).forEach((animation) => animation.finish());
  const disks = [...board.querySelectorAll(".disk")].map(middle).sort((a, b) => b.y - a.y);
  return [...board.querySelectorAll(".peg")].map(middle).map(
    (peg) => disks.filter(({ x }) => Math.abs(x - peg.x) < 2).map(({ disk }) => disk));
}"""


def part(page, selector):
    return page.locator(f"section:not([hidden]) {selector}")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def field(page, name):
    return part(page, f"[name={name}]")


def enter(box, text):
    box.fill(str(text))
    box.press("Enter")


def expect_caption(page, text):
    expect(part(page, ".caption")).to_contain_text(text)


def expect_fact(page, name, text):
    expect(part(page, f"dt:text-is('{name}') + dd")).to_have_text(text)


def drawn_position(page, board=".stage .board"):
    """The position, read from where the disks are on the screen."""
    return part(page, board).evaluate(_DRAWN_POSITION)


def alert(page):
    return page.get_by_role("alert")


def notice(page):
    return page.locator("#notice")


def go_to(page, view):
    page.get_by_role("link", name=view, exact=True).click()


@contextmanager
def delayed(page, pattern):
    """Requests that match get no answer until the block ends."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    yield
    page.unroute(pattern)
    for route in held:
        with suppress(Error):  # The page may have abandoned it.
            route.continue_()


def share_link(page):
    return page.locator("#share-link").inner_text()


def run_commands(page, folder, most=None, **environment):
    """The output of the commands that the page shows, run by a real shell."""
    required_program("curl")
    commands = page.locator("#curl").text_content().split("\ncurl ")[:most]
    return subprocess.run(
        ["sh", "-ec", "\ncurl ".join(commands)],
        cwd=folder,
        env=clean_environment(no_proxy="*", **environment),
        capture_output=True,
        check=True,
    ).stdout


def run_curl(page, folder, **environment):
    """The JSON answer to the first of those commands."""
    return json.loads(run_commands(page, folder, most=1, **environment))
