"""`hanoi compile` leaves no loop for a request or a job to compile."""

import ast
import subprocess
import sys
from pathlib import Path

import hanoi_core

# With no stored code, even a loop that only other loops call is compiled, and so is printed.
_NAME_EACH_COMPILED_LOOP = """
from hanoi_core.compiling.code_cache import CodeCache
from hanoi_core.serving import compile_every_loop

CodeCache.load_overload = lambda *_: None
CodeCache.save_overload = lambda cache, *_: print(cache._function.__name__)
compile_every_loop()
"""


def test_every_loop_in_the_source_is_compiled():
    loops = {
        node.name
        for file in Path(hanoi_core.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.FunctionDef) and "compiled" in map(ast.unparse, node.decorator_list)
    }
    printed = subprocess.check_output([sys.executable, "-c", _NAME_EACH_COMPILED_LOOP], text=True)
    assert loops
    assert loops - set(printed.split()) == set()
