"""A bad cache of machine code may cost a compile, and nothing else."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import hanoi_core.compiling
from tests.e2e.launching import output

LOOP = """
from hanoi_core.compiling import compiled
from parts import Pair, scaled

@compiled
def total(pair):
    return scaled(pair.first) + pair.second

print(total(Pair(3, 4)), "compiled" if total.stats.cache_misses else "loaded")
"""
PARTS = """
from typing import NamedTuple
from hanoi_core.compiling import inlined

FACTOR = 10
Pair = NamedTuple("Pair", [("first", int), ("second", int)])

@inlined
def scaled(value):
    return value * FACTOR
"""


@pytest.fixture
def loop(tmp_path):
    """Runs the loop in a new process, on a copy of the package that has no cache yet."""
    package = tmp_path / "hanoi_core"
    source = Path(hanoi_core.compiling.__file__).parent
    shutil.copytree(source, package / "compiling", ignore=shutil.ignore_patterns("__pycache__"))
    (package / "__init__.py").touch()
    (tmp_path / "loop.py").write_text(LOOP)
    (tmp_path / "parts.py").write_text(PARTS)
    folders = {"NUMBA_CACHE_DIR": str(tmp_path / "chosen"), "XDG_CACHE_HOME": str(tmp_path / "own")}
    return lambda: output(sys.executable, "-B", tmp_path / "loop.py", **folders).decode().strip()


def test_a_damaged_file_is_compiled_again_and_replaced(loop, tmp_path):
    assert loop() == "34 compiled"
    (file,) = (tmp_path / "chosen").glob("*.compiled")
    good = file.read_bytes()
    flipped = bytearray(good)
    flipped[good.index(b"\x7fELF") + 100] ^= 1
    for damaged in (b"", good[: len(good) // 2], flipped):
        file.write_bytes(damaged)
        assert loop() == "34 compiled"
    assert loop() == "34 loaded"


@pytest.mark.parametrize(
    ("old", "new", "result"),
    [
        ("FACTOR = 10", "FACTOR = 20", 64),
        ("value * FACTOR", "value + FACTOR", 17),
        ('("first", int), ("second", int)', '("second", int), ("first", int)', 43),
    ],
    ids=["constant", "inlined function", "order of fields"],
)
def test_a_change_in_another_module_is_noticed(loop, tmp_path, old, new, result):
    assert loop() == "34 compiled"
    (tmp_path / "parts.py").write_text(PARTS.replace(old, new))
    assert loop() == f"{result} compiled"


def test_processes_that_start_together_compile_once(loop):
    with ThreadPoolExecutor(3) as threads:
        printed = sorted(threads.map(lambda _: loop(), range(3)))
    assert printed == ["34 compiled", "34 loaded", "34 loaded"]


def test_folders_that_cannot_be_written_are_passed_over(loop, tmp_path):
    # A file in a folder's place stops even root.
    for folder in ("chosen", "hanoi_core/compiling/__pycache__", "own"):
        (tmp_path / folder).touch()
    assert loop() == "34 compiled"
    (tmp_path / "own").unlink()
    assert [loop(), loop()] == ["34 compiled", "34 loaded"]
