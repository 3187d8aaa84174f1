"""`hanoi compile` leaves no loop for a request or a job to compile."""

import re
import sys
from pathlib import Path

import hanoi_core
from tests.e2e.launching import output

_DECORATED_OR_PASSED = re.compile(r"(?:@compiled\ndef |(?<!def )\bcompiled\()(\w+)")
# A loop that only other loops call is part of their stored code, and is not loaded by itself.
_NAME_EACH_READY_LOOP = """
from hanoi_core.compiling import fingerprint
from hanoi_core.compiling.code_cache import CodeCache
from hanoi_core.serving import compile_every_loop

ready, load = set(), CodeCache.load_overload

def load_and_note(cache, *arguments):
    list(fingerprint._describe(cache._function, seen=ready))
    return load(cache, *arguments)

CodeCache.load_overload = load_and_note
compile_every_loop()
print(*(function.__name__ for function in ready))
"""


def test_every_loop_in_the_source_is_compiled():
    source = "".join(map(Path.read_text, Path(hanoi_core.__file__).parent.rglob("*.py")))
    loops = set(_DECORATED_OR_PASSED.findall(source))
    ready = output(sys.executable, "-c", _NAME_EACH_READY_LOOP).decode().split()
    assert loops
    assert loops - set(ready) == set()
