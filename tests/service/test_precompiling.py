"""`hanoi compile` leaves no loop for a request or a job to compile."""

import ast
import sys
from pathlib import Path

import hanoi_core
from tests.e2e.launching import output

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
    loops = {
        node.name
        for file in Path(hanoi_core.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.FunctionDef) and "compiled" in map(ast.unparse, node.decorator_list)
    }
    ready = output(sys.executable, "-c", _NAME_EACH_READY_LOOP).decode().split()
    assert loops
    assert loops - set(ready) == set()
