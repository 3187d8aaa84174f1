"""Real Chromium on the real service. A test fails if its page logs an error or leaves home."""

import re
from collections import defaultdict
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import required_program

# The first starts in half the time.
BROWSER_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser")
NO_CALLS_HOME = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# An emulated GPU costs more than it saves.
FLAGS = [*NO_CALLS_HOME, "--disable-gpu"]
PATIENCE_MS = 30_000
REFUSAL = re.compile(r"Failed to load resource: the server responded with a status of (4\d\d)")


@pytest.fixture(scope="package")
def browser():
    program = required_program(*BROWSER_NAMES)
    expect.set_options(timeout=PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=FLAGS) as launched,
    ):
        yield launched


@pytest.fixture(scope="package")
def tab(browser):
    """Lends a tab with these options. A new one would take as long as most tests do."""
    contexts, unused = {}, defaultdict(list)

    @contextmanager
    def lent(**options):
        if (key := repr(options)) not in contexts:
            contexts[key] = browser.new_context(**options)
            contexts[key].set_default_timeout(PATIENCE_MS)
        page = unused[key].pop() if unused[key] else contexts[key].new_page()
        yield page
        if not page.is_closed():
            wipe(page)
            unused[key].append(page)

    return lent


def wipe(page):
    """The page keeps its state in the tab's storage alone, and writes there even as it is left."""
    page.unroute_all(behavior="ignoreErrors")
    page.goto("/healthz")
    page.evaluate("sessionStorage.clear()")


@contextmanager
def watched(page, origin, provokes):
    faults = []

    def check_message(message):
        refusal = REFUSAL.match(message.text)
        if message.type == "error" and not (refusal and int(refusal[1]) in provokes):
            faults.append(f"{message.text} at {message.location['url']}")

    def check_request(request):
        if not request.url.startswith((f"{origin}/", f"blob:{origin}/", "data:")):
            faults.append(f"a request to {request.url}")

    listeners = {
        "console": check_message,
        "request": check_request,
        "pageerror": lambda error: faults.append(str(error)),
    }
    for event, listener in listeners.items():
        page.on(event, listener)
    yield page
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert faults == []


@pytest.fixture
def visit(tab, service):
    """Opens an address in a tab of its own. `provokes` lists the 4xx that the test will cause."""
    with ExitStack() as held:

        def open_page(address, stack=service, provokes=(), **options):
            page = held.enter_context(tab(base_url=stack.url, **options))
            held.enter_context(watched(page, stack.url, provokes)).goto(address)
            return page

        yield open_page
