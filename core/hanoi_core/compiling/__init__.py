"""Tools for loops that numba compiles. It is slow to load, so import this only when needed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic
from numpy.typing import NDArray

from hanoi_core.compiling.code_cache import CodeCache

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile at the first call, to code that runs without Python's lock and is kept on disk."""
    dispatcher: Any = numba.njit(nogil=True)(function)
    dispatcher._cache = CodeCache(function)
    return cast(F, dispatcher)


def inlined(function: F) -> F:
    """Compile a helper into the loops that use it, where a call would cost more than its work.

    It cannot make arrays, and so need not count references to those that it is given.
    """
    options: dict[str, Any] = {"forceinline": True, "_nrt": False}
    return cast(F, numba.njit(**options)(function))


trailing_zeros = cast(Callable[[int], int], numbers.trailing_zeros)
"""A function for compiled code that returns the place of a number's lowest bit that is set."""


def _memcpy(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Emit the LLVM instructions for `copy_bytes`."""
    out, at, source, begin, end = values

    def address(array: Any, array_type: Any, offset: Any) -> Any:
        return builder.gep(context.make_array(array_type)(context, builder, array).data, [offset])

    size, argument_types = builder.sub(end, begin), signature.args
    addresses = address(out, argument_types[0], at), address(source, argument_types[2], begin)
    cgutils.raw_memcpy(builder, *addresses, size, 1)
    return builder.add(at, size)


def _typed_memcpy(_typing: Any, out: Any, at: Any, source: Any, begin: Any, end: Any) -> Any:
    """Return the signature of `copy_bytes` and its code generator, as numba's `intrinsic` asks."""
    return numba.int64(out, numba.int64, source, numba.int64, numba.int64), _memcpy


Bytes = NDArray[np.uint8]
copy_bytes = cast(Callable[[Bytes, int, Bytes, int, int], int], intrinsic(_typed_memcpy))
"""A function for compiled code: `copy_bytes(out, at, source, begin, end)`.

It puts `source[begin:end]` into `out` at `at`, and returns where the copy ends there. Bounds are
not checked, and the two ranges must not overlap. A slice would do the same, but costs more than a
short copy itself.
"""
