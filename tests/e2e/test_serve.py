"""`hanoi serve` when all goes well, and when its processes are ended."""

import signal
import sys

import pytest

from tests.e2e.launching import TOOLS, finished_job, output, request
from tests.support.programs import from_conda_forge
from tests.support.stack import HANOI, ROOT, Stack, eventually, is_running

WARNING = "beyond loopback with no HANOI_API_KEYS"


def test_it_prints_its_url_and_a_request_that_works(serve):
    server = serve()
    suggested = server.prints(r"Try: curl '(.+)'\n")[1]
    assert suggested.startswith(server.url) and server.url.startswith("http://127.0.0.1:")
    assert request("GET", suggested).text == "1AC\n2AB\n1CB\n3AC\n1BA\n2BC\n1AC\n"
    assert WARNING not in server.printed


def test_it_compiles_in_the_background_once(serve):
    server = serve()
    server.prints('"ended", "child": "compiler", "status": 0')
    finished_job(server.url)
    assert server.printed.count('"began", "child": "compiler"') == 1


def test_a_job_outlives_a_restart_even_in_an_awkward_folder(serve, tmp_path):
    folder = tmp_path / "my données" / ("too long for a socket " * 8).strip()
    first = serve("--data-dir", folder)
    job = finished_job(first.url)
    result = request("GET", f"{first.url}{job['result']}").json()
    assert first.stop() == 0

    url = serve("--data-dir", folder).url
    kept = request("GET", f"{url}/v1/jobs/{job['id']}").json()
    assert (kept["status"], kept["created_at"]) == ("succeeded", job["created_at"])
    assert request("GET", f"{url}{job['result']}").json() == result


def test_with_redis_url_it_waits_for_that_redis_and_starts_none(serve, tmp_path):
    with Stack(workers=0) as other:
        other.kill("redis")
        server = serve(REDIS_URL=other.private.url)
        server.prints("Jobs cannot run yet; .*/readyz says why")
        other.start("redis")
        assert other.job(finished_job(server.url))["status"] == "succeeded"
        assert "redis" not in server.children and not (tmp_path / "data").exists()
        assert server.stop() == 0
        assert other.private.is_answering()


def test_each_child_that_dies_is_started_again(serve):
    server = serve(afresh=True)
    url = server.url
    assert set(server.children) == {"redis", "api", "short worker", "long worker"}
    for disks, (name, pid) in enumerate(server.children.items(), 5):
        child = server.child(name)
        orphans = child.children(recursive=True)
        child.kill()
        eventually(lambda name=name, pid=pid: server.children[name] != pid)
        eventually(lambda orphans=orphans: not any(map(is_running, orphans)))
        finished_job(url, disks)
        assert is_running(server.child(name))


@pytest.mark.parametrize(
    ("number", "status"),
    [(signal.SIGINT, 0), (signal.SIGTERM, 0), (signal.SIGKILL, -signal.SIGKILL)],
    ids=["SIGINT", "SIGTERM", "SIGKILL"],
)
def test_no_process_is_left_behind(serve, number, status):
    if number == signal.SIGKILL and sys.platform != "linux":
        pytest.skip("only Linux tells a process that its parent has died")
    # After a kill, all depends on how the children were started.
    server = serve(afresh=number == signal.SIGKILL)
    finished_job(server.url)
    processes = server.family()
    assert len(processes) > len(server.children)
    server.process.send_signal(number)
    try:
        assert server.process.wait(60) == status
        eventually(lambda: not any(map(is_running, processes)))
    finally:
        for process in filter(is_running, processes):
            process.kill()
    not_logs = [line for line in server.printed.splitlines() if not line.startswith("{")]
    assert [line.split()[0] for line in not_logs] == ["hanoi-service", "Try:"], not_logs


def test_listening_widely_without_keys_is_warned_of(serve):
    server = serve("--host", "0.0.0.0")
    assert server.url.startswith("http://127.0.0.1:")
    assert WARNING in server.printed


def test_with_keys_there_is_no_warning_and_no_key_is_printed(serve):
    server = serve("--host", "0.0.0.0", HANOI_API_KEYS="open-sesame")
    server.prints("Try: curl -H 'Authorization: Bearer KEY'")
    assert WARNING not in server.printed and "open-sesame" not in server.printed


@pytest.mark.parametrize(
    ("published_on", "is_open"), [("127.0.0.1", False), ("[::1]", False), ("0.0.0.0", True)]
)
def test_in_a_container_the_published_address_decides_the_warning(start, published_on, is_open):
    options = "--host", "0.0.0.0", "--port", 0, "--published-on", published_on
    api = start(HANOI, "api", *options, REDIS_URL="unix:///nowhere")
    api.prints('"listening"')
    assert (WARNING in api.printed) == is_open


def test_it_runs_on_conda_forges_build_of_the_newest_supported_python(serve, tmp_path):
    python, uv = tmp_path / "venv/bin/python", TOOLS / "uv"
    output(
        from_conda_forge("python=3.14") / "python", "-m", "venv", "--without-pip", tmp_path / "venv"
    )
    output(uv, "pip", "install", "--python", python, "-r", ROOT / "requirements/runtime.txt")
    output(uv, "pip", "install", "--python", python, "--no-deps", ROOT)
    assert finished_job(serve(program=python.with_name("hanoi")).url)["status"] == "succeeded"
