import tarfile

import pytest

from tests.compose.base_images import official_images, stand_in_images
from tests.e2e.launching import output, run
from tests.support.programs import required_program, unavailable
from tests.support.stack import ROOT

LAST_RELEASE = "4c61775"
_IMAGES = pytest.StashKey[dict]()


def pytest_addoption(parser):
    parser.addoption("--stand-ins", action="store_true", help="Do not try to pull any image.")


def pytest_terminal_summary(terminalreporter, config):
    if images := config.stash.get(_IMAGES, None):
        terminalreporter.write_line(f"Base images: {', '.join(images.values())}")


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """A folder with the files of release 1.2.0."""
    folder = tmp_path_factory.mktemp("release")
    output("git", "archive", "--output", folder / "files.tar", LAST_RELEASE, cwd=ROOT)
    with tarfile.open(folder / "files.tar") as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="session")
def images(pytestconfig, release):
    """The variables that choose the base images."""
    if run(required_program("docker"), "info").returncode:
        unavailable("needs a Docker engine")
    if run("docker", "compose", "version").returncode:
        unavailable("needs Compose 2.24 or later")
    locks = [(folder / "requirements/runtime.txt").read_text() for folder in (ROOT, release)]
    official = None if pytestconfig.getoption("stand_ins") else official_images()
    pytestconfig.stash[_IMAGES] = official or stand_in_images(locks)
    return pytestconfig.stash[_IMAGES]
