import gc

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.support", "tests.e2e.launching", "tests.compose.workload")

from tests.support.fork_server import FORK_SERVER  # noqa: E402 (after the rewrite hook)
from tests.support.stack import ROOT, Stack, clean_environment  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Each full collection would otherwise scan every module and every test.
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def quick_starts():
    with FORK_SERVER.running(ROOT, clean_environment()):
        yield


@pytest.fixture(scope="session")
def service():
    """One running service with default settings, shared by the tests that do it no harm."""
    with Stack() as stack:
        yield stack
