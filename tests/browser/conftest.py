"""Real Chromium on the real service. A test fails if its page logs an error or leaves home."""

import re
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
def profile(browser):
    """A browser context for these options, shared because each is slow to start.

    The page keeps its state in the tab alone, so no test sees another's.
    """
    contexts = {}

    def context_for(**options):
        if (key := repr(options)) not in contexts:
            contexts[key] = browser.new_context(**options)
            contexts[key].set_default_timeout(PATIENCE_MS)
        return contexts[key]

    return context_for


@contextmanager
def watched_page(context, origin, provokes):
    faults = []

    def check_message(message):
        refusal = REFUSAL.match(message.text)
        if message.type == "error" and not (refusal and int(refusal[1]) in provokes):
            faults.append(f"{message.text} at {message.location['url']}")

    def check_request(request):
        if not request.url.startswith((f"{origin}/", f"blob:{origin}/", "data:")):
            faults.append(f"a request to {request.url}")

    with context.new_page() as page:
        page.on("console", check_message)
        page.on("request", check_request)
        page.on("pageerror", lambda error: faults.append(str(error)))
        yield page
    assert faults == []


@pytest.fixture
def visit(profile, service):
    """Opens an address in a new tab. `provokes` lists the 4xx that the test will cause."""
    with ExitStack() as pages:

        def open_page(address, stack=service, provokes=(), **options):
            context = profile(base_url=stack.url, **options)
            page = pages.enter_context(watched_page(context, stack.url, provokes))
            page.goto(address)
            return page

        yield open_page
