"""Real Chromium on the real service. A test fails if its page logs an error or leaves home."""

import re
import shutil
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSER_NAMES = ("chromium", "chromium-browser")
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
    program = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    assert program, "these tests need chromium on PATH"
    expect.set_options(timeout=PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=FLAGS) as launched,
    ):
        yield launched


@contextmanager
def watched_page(browser, origin, provokes, options):
    faults = []

    def check_message(message):
        refusal = REFUSAL.match(message.text)
        if message.type == "error" and not (refusal and int(refusal[1]) in provokes):
            faults.append(f"{message.text} at {message.location['url']}")

    def check_request(request):
        if not request.url.startswith((f"{origin}/", f"blob:{origin}/", "data:")):
            faults.append(f"a request to {request.url}")

    with browser.new_context(base_url=origin, **options) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", check_message)
        context.on("request", check_request)
        context.on("weberror", lambda failure: faults.append(str(failure.error)))
        yield context.new_page()
    assert faults == []


@pytest.fixture
def visit(browser, service):
    """Opens an address in a fresh profile. `provokes` lists the 4xx that the test will cause."""
    with ExitStack() as pages:

        def open_page(address, stack=service, provokes=(), **options):
            page = pages.enter_context(watched_page(browser, stack.url, provokes, options))
            page.goto(address)
            return page

        yield open_page
