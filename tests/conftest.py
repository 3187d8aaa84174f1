import gc

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support", "tests.e2e.launching", "tests.compose.workload")

from tests.support.fork_server import FORK_SERVER  # noqa: E402 (after the rewrite hook)
from tests.support.stack import ROOT, Stack, clean_environment  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests share its servers, and the page's share a browser, so each keep together.

    The short files go last, so that the processes of `make test` end at about the same time.
    """
    for item in items:
        folder = item.path.parent.name
        group = folder if folder == "browser" else f"{folder}.{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))
    items.sort(key=lambda item: item.path.parent.name in ("core", "routes"))


def pytest_collection_finish():
    # As in the API: the collector would scan every module, test and plan again and again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def quick_starts():
    with FORK_SERVER.running(ROOT, clean_environment()):
        yield


@pytest.fixture(scope="session", autouse=True)
def no_waiting_for_the_disk():
    """Only a power cut would tell: what a killed Redis has written stays in the system's cache."""
    Stack.redis_options = "--appendfsync", "no"


@pytest.fixture(scope="session")
def service():
    """One running service with default settings, shared by the tests that do it no harm."""
    with Stack() as stack:
        yield stack


@pytest.fixture(autouse=True)
def no_work_left_behind(request):
    """A job that a test has left unfinished on the shared service would slow the next ones."""
    shared = request.getfixturevalue("service") if "service" in request.fixturenames else None
    yield
    if shared:
        shared.cancel_unfinished_jobs()
