"""The bar shows only on a terminal, and only while long output goes to a file."""

import os
import pty
import select
import signal
import subprocess
import termios
import time
from contextlib import contextmanager

import pytest

from tests.support.stack import HANOI, clean_environment, eventually

ENDLESS = {"moves": ("solve", "64"), "solutions": ("solutions", "5")}
LONGER_THAN_THE_BARS_DELAY = 0.7
SEVERAL_BLOCKS = 16 << 20


@pytest.fixture
def terminal():
    """Its descriptor, and a function that gives what has newly appeared on it."""
    screen, device = pty.openpty()
    termios.tcsetwinsize(device, (24, 100))
    yield device, lambda: os.read(screen, 1 << 16) if select.select([screen], [], [], 0)[0] else b""
    os.close(screen)
    os.close(device)


@contextmanager
def running(arguments, **streams):
    with subprocess.Popen([HANOI, *arguments], env=clean_environment(), **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def write_for_long(arguments, path, errors):
    """Time passes while the process is stopped, so the file stays small on any machine."""
    with path.open("wb") as file, running(arguments, stdout=file, stderr=errors) as process:
        eventually(lambda: path.stat().st_size)
        process.send_signal(signal.SIGSTOP)
        time.sleep(LONGER_THAN_THE_BARS_DELAY)
        enough = path.stat().st_size + SEVERAL_BLOCKS
        process.send_signal(signal.SIGCONT)
        eventually(lambda: path.stat().st_size > enough)
    path.unlink()


@pytest.mark.parametrize("unit", ENDLESS)
def test_long_output_to_a_file_shows_a_bar(terminal, tmp_path, unit):
    device, shown = terminal
    write_for_long(ENDLESS[unit], tmp_path / "output", device)
    assert f" {unit}/s".encode() in eventually(shown, 10)


def test_there_is_none_without_a_terminal(tmp_path):
    with (tmp_path / "errors").open("wb") as errors:
        write_for_long(ENDLESS["moves"], tmp_path / "output", errors)
    assert (tmp_path / "errors").read_bytes() == b""


def test_there_is_none_when_output_goes_to_a_pipe(terminal):
    device, shown = terminal
    with running(ENDLESS["moves"], stdout=subprocess.PIPE, stderr=device) as process:
        process.stdout.readline()
        time.sleep(LONGER_THAN_THE_BARS_DELAY)
        assert len(process.stdout.read(SEVERAL_BLOCKS)) == SEVERAL_BLOCKS
    assert shown() == b""
