"""The wheel, built from what the Dockerfile copies and installed away from the checkout."""

import re
import shutil
import sys
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.utils import canonicalize_name

from tests.e2e.launching import TOOLS, finished_job, output, request
from tests.support.stack import ROOT

DOCKERFILE = (ROOT / "Dockerfile").read_text()
COPIED = {
    source
    for words in map(str.split, re.findall(r"^COPY (?!--from)(.+)", DOCKERFILE, re.MULTILINE))
    for source in words[:-1]
}
STATIC = ROOT / "service/hanoi_service/static"


def files_in(folder):
    found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return [path for path in found if path.is_file()]


def runtime_packages():
    lock = (ROOT / "requirements/runtime.txt").read_text()
    pinned = set(re.findall(r"^([\w-]+)==", lock, re.MULTILINE))
    return {
        distribution.locate_file(file.parts[0])
        for distribution in metadata.distributions()
        if canonicalize_name(distribution.name) in pinned
        for file in distribution.files
        if file.parts[0] not in ("..", "__pycache__")
    }


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    context = tmp_path_factory.mktemp("context")
    for source in COPIED:
        (context / source).parent.mkdir(exist_ok=True)
        (shutil.copytree if (ROOT / source).is_dir() else shutil.copy)(
            ROOT / source, context / source
        )
    output(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=context)
    (built,) = context.glob("dist/*.whl")
    return built


@pytest.fixture
def installed(wheel, tmp_path):
    """The `bin` of an environment that has the wheel, and borrows only the runtime's packages."""
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    only_the_wheel = ("--offline", "--no-cache", "--no-deps", "--python", home / "bin/python")
    output(TOOLS / "uv", "pip", "install", *only_the_wheel, wheel, cwd=tmp_path)
    (packages,) = home.glob("lib/*/site-packages")
    for source in runtime_packages():
        (packages / source.name).symlink_to(source)
    return home / "bin"


def test_the_build_context_holds_just_what_is_copied():
    admitted = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    assert set(admitted) == COPIED


def test_the_image_pins_its_dependencies_and_does_not_run_as_root():
    assert "--require-hashes -r /opt/hanoi/runtime.txt" in DOCKERFILE
    assert int(re.findall(r"^USER (\d+)", DOCKERFILE, re.MULTILINE)[-1]) > 0


def test_the_wheel_has_every_file_of_the_five_packages(wheel):
    expected = {
        path.relative_to(package.parent).as_posix()
        for layer in ("contract", "core", "jobs", "service", "worker")
        for package in [ROOT / layer / f"hanoi_{layer}"]
        for path in files_in(package)
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


def test_the_installed_wheel_serves_a_job_the_page_and_the_docs(installed, serve, tmp_path):
    locate = "import hanoi_service; print(hanoi_service.__file__)"
    location = output(installed / "python", "-c", locate, cwd=tmp_path).decode()
    assert Path(location).is_relative_to(installed.parent)

    url = serve(program=installed / "hanoi").url
    finished_job(url)
    for path in files_in(STATIC):
        served = request("GET", f"{url}/static/{path.relative_to(STATIC)}")
        assert served.content == path.read_bytes(), path
    assets = re.findall(r'(?:src|href)="(/[^"]+)"', request("GET", f"{url}/docs").text)
    assert assets
    for path in ("/", "/openapi.yaml", *assets):
        assert request("GET", url + path).status_code == 200, path
