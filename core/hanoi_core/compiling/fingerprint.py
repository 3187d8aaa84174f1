"""A hash of everything that decides a loop's machine code.

numba builds the values of global names into that code, wherever they were defined. So the hash is
taken from the objects in memory. The files on disk may have changed since they were imported.
"""

import hashlib
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np


def fingerprint(function: Callable[..., Any], argument_types: tuple[Any, ...]) -> bytes:
    """Hash a function, the globals and functions that it uses, and the types of its arguments."""
    parts = [*_describe(function, seen=set()), *map(_describe_type, argument_types)]
    return hashlib.sha256(repr(parts).encode()).digest()


def _describe(value: Any, seen: set[FunctionType]) -> Iterator[object]:
    """Yield values whose `repr` stands for this one. A function in `seen` gives only its name."""
    # numba's wrappers keep the plain function here.
    value = getattr(value, "__wrapped__", value)
    if isinstance(value, FunctionType):
        yield value.__qualname__
        if value not in seen:
            seen.add(value)
            yield value.__defaults__
            yield from _describe_code(value.__code__, value.__globals__, seen)
    elif isinstance(value, ModuleType):
        yield value.__name__, getattr(value, "__version__", None)
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, value.tobytes()
    else:
        yield value, getattr(value, "_fields", None)


def _describe_code(
    code: CodeType, namespace: dict[str, Any], seen: set[FunctionType]
) -> Iterator[object]:
    """Yield the bytecode, its names and constants, and a description of each global it names."""
    yield code.co_code, code.co_names, code.co_varnames
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _describe_code(constant, namespace, seen)
        else:
            yield constant
    for name in code.co_names:
        if name in namespace:
            yield from _describe(namespace[name], seen)


def _describe_type(numba_type: Any) -> object:
    """Describe a numba type, with the fields of any named tuple in it.

    A named tuple's type prints without its fields' names, yet their order matters.
    """
    members = getattr(numba_type, "types", ())
    return str(numba_type), list(getattr(numba_type, "fields", ())), [*map(_describe_type, members)]
