"""A start that cannot work says what to change."""

import re
import socket

import pytest

from tests.e2e.launching import finished_job, refusal


def refused(server):
    assert server.process.wait(60) == 2, server.printed
    assert "Traceback" not in server.printed
    return server.printed


def test_a_port_that_another_program_has(serve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert re.search(f"port {port} is already in use.*--port", refused(serve("--port", port)))


def test_a_port_or_a_data_folder_that_another_hanoi_has(serve, tmp_path):
    url = serve().url
    port = url.rpartition(":")[2]
    same_port = serve("--port", port, "--data-dir", tmp_path / "other")
    assert f"port {port} is already in use" in refused(same_port)
    assert re.search("another `hanoi serve` is using .*--data-dir", refused(serve()))
    assert finished_job(url)["status"] == "succeeded"


def test_a_data_folder_that_is_a_file(serve, tmp_path):
    (tmp_path / "data").touch()
    assert re.search("cannot keep data in .*--data-dir", refused(serve()))


@pytest.mark.parametrize(
    ("name", "value"),
    [("HANOI_STORE_BYTES", "lots"), ("HANOI_LOG_LEVEL", "loud"), ("REDIS_URL", "nonsense")],
)
def test_a_bad_setting_is_named(serve, name, value):
    server = serve(**{name: value})
    assert f"Error: {name} must" in refused(server)
    assert not server.children


@pytest.mark.parametrize("role", ["api", "worker"])
def test_a_single_role_needs_redis_url(role):
    assert "REDIS_URL is not set" in refusal(role)


def test_with_no_way_to_fetch_redis_it_gives_the_install_command(tmp_path):
    nothing = dict.fromkeys(("PATH", "HOME", "XDG_CACHE_HOME"), str(tmp_path))
    message = refusal("serve", "--port", 0, "--data-dir", tmp_path / "data", **nothing)
    assert re.search(r"Set REDIS_URL, or install it: (sudo|brew|conda) .*(redis|valkey)", message)


@pytest.mark.parametrize("role", ["serve", "api", "worker"])
def test_a_mistyped_variable_for_the_keys(role):
    message = refusal(role, HANOI_API_KEY="s3cret", REDIS_URL="unix:///nowhere", seconds=60)
    assert "did you mean HANOI_API_KEYS" in message and "s3cret" not in message
