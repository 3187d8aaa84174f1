"""Machine code kept on disk. A file that is stale, damaged or out of reach costs only a compile.

This replaces numba's own cache, which misses a change in another module, unpickles a file before
it checks it, raises if it cannot save, and will not read from a folder that is read-only.
Processes that miss the same file take turns, so that only the first compiles it.
"""

import hashlib
import hmac
import pickle
import secrets
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
from filelock import FileLock
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path

from hanoi_core.compiling.fingerprint import fingerprint

_CHECKSUM_BYTES = 32
_LONGEST_WAIT_SECONDS = 30


class CodeCache(NullCache):
    """One function's machine code, in a file for each processor and each set of argument types.

    A file is a checksum and then the code. The checksum is keyed by the function's fingerprint, so
    one comparison rejects both a damaged file and a stale one.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._turn = ExitStack()
        """The lock that this process holds from a miss until it has stored the code."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Return the stored code for these argument types; None tells numba to compile it."""
        target_context.refresh()
        if code := self._load(sig, target_context):
            return code
        self._wait_for_a_turn(self._paths(sig, target_context.codegen()))
        if code := self._load(sig, target_context):
            self._turn.close()
        return code

    def _wait_for_a_turn(self, paths: list[Path]) -> None:
        """Lock the first path that can be locked. A process that keeps it too long is passed by."""
        for path in paths:
            with suppress(OSError, NotImplementedError):
                lock = FileLock(f"{path}.lock", timeout=_LONGEST_WAIT_SECONDS)
                self._turn.enter_context(lock)
                return

    def _load(self, sig: Any, target_context: Any) -> Any:
        for path in self._paths(sig, target_context.codegen()):
            # Whatever goes wrong, compiling is the remedy.
            with suppress(Exception):
                stored = path.read_bytes()
                checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
                if checksum == self._checksum(sig, code):
                    return CompileResult._rebuild(target_context, *pickle.loads(code))
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        """Store newly compiled code in the first folder that takes it, or else nowhere."""
        with self._turn:
            if cres.library.has_dynamic_globals:
                return  # The code holds addresses that are good only in this process.
            for path in self._paths(sig, cres.codegen):
                with suppress(Exception):
                    code = dumps(cres._reduce())
                    _write_atomically(path, self._checksum(sig, code) + code)
                    return

    def _checksum(self, argument_types: Any, code: bytes) -> bytes:
        versions = f"{numba.__version__} {llvmlite.__version__}".encode()
        return hmac.digest(versions + fingerprint(self._function, argument_types), code, "sha256")

    def _paths(self, argument_types: Any, codegen: Any) -> list[Path]:
        """Return the paths where the file may be, in order of preference."""
        function = self._function
        variant = repr((list(map(str, argument_types)), codegen.magic_tuple())).encode()
        name = (
            f"{function.__module__}.{function.__name__}-{hashlib.sha256(variant).hexdigest()[:16]}"
        )
        return [folder / f"{name}.compiled" for folder in _folders()]


def _folders() -> list[Path]:
    """Return the folders to try: numba's setting if any, this package's, and then the user's."""
    chosen = getattr(numba.config, "CACHE_DIR", "")
    folders = [*([Path(chosen)] if chosen else []), Path(__file__).with_name("__pycache__")]
    # A container's user may have no home.
    with suppress(RuntimeError):
        folders.append(user_cache_path("hanoi-service") / "compiled")
    return folders


def _write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{secrets.token_hex(8)}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
